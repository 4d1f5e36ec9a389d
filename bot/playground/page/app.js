// Keeps the page in step with the playground.
// The address remembers the player, channel and language.

import { closePicker, notify, startComposer, type } from "./composer.js";
import { fillIn, pickControl, pickFrom } from "./dialogs.js";
import { byId, el } from "./dom.js";
import { act, connect, now } from "./link.js";
import { refreshTimes } from "./markdown.js";
import { messageParts } from "./message.js";

const STARTERS_SHOWN = 4;
// The bot answers here faster than it can through Discord, and faster than a double tap.
const HOLD_MS = 400;
const scroller = byId("scroller");
const messages = byId("messages");
const unread = new Set();
let view;

const context = {
  type,
  dismiss: (message) => act("dismiss", { message: message.id }),
  press: (message, { custom_id }, button) => use(message, button, "press", { custom_id }),
  async choose(message, select, button) {
    const values = await pickFrom(select);
    if (values) await use(message, button, "choose", { custom_id: select.custom_id, values });
  },
};

/** Does an action, and any form that the bot answers it with. Resolves to an error, if any. */
async function interact(action, fields) {
  const { error, modal } = await act(action, fields);
  const values = modal && (await fillIn(modal));
  return values ? interact("submit", { values }) : error;
}

async function use(message, control, action, fields) {
  const article = () => byId(`message-${message.id}`);
  if (!hold(article())) return;
  article()?.querySelector(".failure")?.remove();
  control.classList.add("waiting");
  const error = await interact(action, { message: message.id, ...fields });
  control.classList.remove("waiting");
  if (!error) return;
  const failure = el("p.failure", { role: "alert" }, error);
  keepingPlace(() => article()?.querySelector(".body").append(failure));
}

/** Keeps a message's controls from being used for a moment. False if they are held already. */
function hold(article) {
  if (article?.hasAttribute("data-held")) return false;
  article?.setAttribute("data-held", "");
  setTimeout(() => article?.removeAttribute("data-held"), HOLD_MS);
  return true;
}

function keepingPlace(change) {
  const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 8;
  change();
  if (atEnd) scrollToEnd();
}

function scrollToEnd() {
  scroller.scrollTop = scroller.scrollHeight;
}

/** Pictures are decoded before they are shown, so that an edit neither flickers nor jumps. */
async function build(message) {
  const article = el("article", { id: `message-${message.id}` }, messageParts(message, context));
  article.classList.toggle("ephemeral", message.ephemeral);
  article.classList.toggle("pinged", message.pinged);
  await Promise.allSettled([...article.querySelectorAll("img")].map((image) => image.decode()));
  return article;
}

async function showMessage({ message }) {
  const article = await build(message);
  const old = byId(article.id);
  if (!old) {
    keepingPlace(() => messages.append(article));
    if (message.user === view.players[view.player].id) scrollToEnd();
    return;
  }
  const focused = [...old.querySelectorAll("button")].indexOf(document.activeElement);
  keepingPlace(() => {
    old.className = article.className;
    old.replaceChildren(...article.children);
  });
  old.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
}

async function sit(player, channel, locale = view?.locale) {
  closePicker();
  if (player !== view?.player) unread.clear();
  const { error } = await act("sit", { player, channel, locale });
  // The address may name a seat that does not exist.
  if (error && (player || channel) && !view) await sit(0, 0);
  else notify(error);
}

async function useControls() {
  if (!view) return;
  const { skip, locale } = (await pickControl(view, new Date(now()))) ?? {};
  if (locale) await sit(view.player, view.channel, locale);
  if (!skip) return;
  const { error } = await act("skip", { to: skip });
  notify(error);
  refreshTimes();
  scrollToEnd();
}

function showSwitches() {
  const tab = (index, current, name, onclick, ...children) =>
    el("button", { ariaLabel: name, title: name, ariaPressed: index === current, onclick }, children);
  const channels = view.channels.map((channel, index) => {
    const [sigil, name] = channel.private ? ["@", "DM"] : ["#", channel.name];
    const onclick = () => sit(view.player, index);
    const button = tab(index, view.channel, name, onclick, el("i", {}, sigil), name);
    button.classList.toggle("unread", unread.has(index));
    return button;
  });
  const players = view.players.map(({ name, admin }, index) => {
    const parts = [el("i", {}, `${index + 1}`), el("span", {}, name), admin && el("small", {}, "admin")];
    return tab(index, view.player, name, () => sit(index, view.channel), ...parts);
  });
  byId("channels").replaceChildren(...channels);
  byId("players").replaceChildren(...players);
}

function placeName() {
  const channel = view.channels[view.channel];
  return channel.private ? "your DM" : `#${channel.name}`;
}

async function showView(next) {
  Object.assign(context, { names: next.names, bot: next.bot, locale: next.locale });
  const articles = await Promise.all(next.messages.map(build));
  view = next;
  unread.delete(view.channel);
  history.replaceState(null, "", `#${view.player + 1}/${view.channel + 1}/${view.locale}`);
  const { name, admin } = view.players[view.player];
  byId("line").placeholder = `${name}${admin ? " (admin)" : ""} in ${placeName()}`;
  showSwitches();
  messages.replaceChildren(...articles);
  scrollToEnd();
}

function showWelcome({ commands }) {
  if (!view) return;
  const starter = ({ label, detail, text }) =>
    el("button", { onclick: () => type(text) }, el("b", {}, label), el("span", {}, detail));
  const advice = commands.length
    ? "Try one of these, or type / to see every command."
    : "Waiting for the bot to connect…";
  byId("welcome").replaceChildren(
    el("img", { src: "icon.svg", alt: "" }),
    el("h2", {}, `Welcome to ${placeName()}`),
    el("p", {}, advice),
    ...commands.slice(0, STARTERS_SHOWN).map(starter),
    el("p", {}, "You can play as three people. The clock button skips time and changes the language."),
  );
}

// A notice or a phone's keyboard takes room from the oldest messages, not the newest.
let height = scroller.clientHeight;
new ResizeObserver(() => {
  scroller.scrollTop += Math.max(0, height - scroller.clientHeight);
  height = scroller.clientHeight;
}).observe(scroller);

byId("controls").onclick = useControls;
startComposer((text) => interact("send", { text }));
connect({
  open() {
    const [, player = 1, channel = 1, locale] = /^#([1-9])\/([1-9])(?:\/([\w-]+))?$/.exec(location.hash) ?? [];
    sit(player - 1, channel - 1, locale);
  },
  close: () => notify("The playground has stopped. This page will reconnect when it is back."),
  view: showView,
  commands: showWelcome,
  message: (event) => view && showMessage(event),
  deleted: ({ id }) => byId(`message-${id}`)?.remove(),
  unread({ channel }) {
    unread.add(channel);
    if (view) showSwitches();
  },
});
