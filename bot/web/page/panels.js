/** What lies over the table: the menu, the waste, a question, and the result. */

import { persist } from "./api.js";
import { byId, element } from "./dom.js";
import { refusalText, say, spokenName, texts } from "./texts.js";

/** @import { Art } from "./art.js" */
/** @import { Card, Choice, Snapshot } from "./types.js" */

// A panel ignores pointers for this long, so that a tap meant for the table starts nothing.
const GUARD_MS = 450;
const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
let pressedOutside = false;
let inPanel = "";

dialog.addEventListener("pointerdown", ({ target }) => (pressedOutside = target === dialog));
dialog.addEventListener(
  "click",
  ({ target }) => pressedOutside && target === dialog && dialog.close(),
);
byId("close").addEventListener("click", () => dialog.close());

/**
 * @typedef {object} Controls
 * @property {(action: string) => void} act
 * @property {(tool: string) => void} use As `act`, but it asks first where that is due.
 * @property {(start: object) => void} start
 */

/**
 * @param {string} label
 * @param {() => void} onclick
 */
function button(label, onclick, className = "", detail = "") {
  const small = detail ? [element("small", {}, detail)] : [];
  const press = () => {
    dialog.close();
    onclick();
  };
  return element("button", { className, onclick: press }, element("bdi", {}, label), ...small);
}

/** @param {HTMLElement} panel */
export function guard(panel) {
  panel.classList.add("guarded");
  setTimeout(() => panel.classList.remove("guarded"), GUARD_MS);
}

/**
 * @param {string} title
 * @param {Node[]} content
 */
function open(title, ...content) {
  pressedOutside = false;
  byId("dialog-title").textContent = title;
  byId("dialog-body").replaceChildren(...content);
  guard(byId("dialog-body"));
  if (!dialog.open) dialog.showModal();
  byId("close").focus();
}

/** @param {Node[]} buttons */
function row(buttons) {
  return element("div", { className: "choices" }, ...buttons);
}

/**
 * What there is to play.
 *
 * @param {Controls} controls
 */
async function choices({ start }) {
  const { status, body } = await persist("GET", "api/choices");
  if (status !== 200) return { isListed: false, content: [element("p", {}, refusalText(body))] };
  const grades = Object.entries({ "": say("suited"), ...texts.difficulties });
  const options = grades.map(([value, name]) => element("option", { value }, name));
  const grade = element("select", {}, ...options);
  const offer = (/** @type {Choice} */ choice) => {
    const begin = () => start({ ...choice.start, difficulty: grade.value || null });
    return button(choice.label, begin, "", choice.detail);
  };
  const waiting = [element("h3", {}, say("waiting")), row(body.waiting.map(offer))];
  const content = [
    ...(body.waiting.length ? waiting : []),
    element("h3", {}, say("new")),
    row(body.new.map(offer)),
    element("label", {}, say("difficulty"), grade),
  ];
  return { isListed: true, content };
}

/**
 * @param {Snapshot | undefined} game
 * @param {Controls} controls
 */
export async function openMenu(game, controls) {
  const tools = ["all-home", "restart", "resign"].filter((tool) => game?.actions.includes(tool));
  if (game?.waste.length) tools.unshift("look");
  const help = [say("help-touch"), game?.rule ?? "", say("help-keys"), say("help-discord")];
  const offers = element("div", { className: "offers" });
  open(
    game?.player ?? say("menu"),
    row(tools.map((tool) => button(say(tool), () => controls.use(tool)))),
    offers,
    element(
      "details",
      {},
      element("summary", {}, say("help")),
      ...help.map((text) => element("p", {}, text)),
    ),
    button(say("sign-out"), () => controls.use("sign-out"), "quiet"),
  );
  offers.append(...(game ? (await choices(controls)).content : []));
  guard(byId("dialog-body"));
}

/**
 * @param {Snapshot} game
 * @param {Art} art
 */
export function openWaste({ waste, stock }, art) {
  /** @param {Card[]} cards */
  const laidOut = (cards) => {
    const items = [...cards].reverse().map((card) => {
      const canvas = element("canvas", { role: "img", ariaLabel: spokenName(card) });
      art.paint(canvas, card ?? "back");
      return element("li", {}, canvas);
    });
    return element("ol", { className: "spread" }, ...items);
  };
  const seen = stock.some(Boolean) ? [element("h3", {}, say("next-first")), laidOut(stock)] : [];
  open(say("top-first"), waste.length ? laidOut(waste) : element("p", {}, say("empty")), ...seen);
}

/**
 * @param {Snapshot} game
 * @param {string} action "restart", "resign" or "hint"
 * @param {Controls} controls
 */
export function ask(game, action, { act }) {
  const restarts = action === "restart";
  const costly = restarts ? game.restart_is_help : game.ranked;
  const cost = costly ? say(restarts ? "restart-is-help" : "no-second-try") : "";
  const score = !restarts && game.rated ? say("scores-nothing") : "";
  open(
    say(action),
    ...(game.brought_back && action === "resign" ? [element("p", {}, game.note)] : []),
    element("p", {}, `${say(`ask-${action}`)} ${cost} ${score}`),
    row([
      button(say("keep-playing"), () => {}, "main"),
      button(say(`yes-${action}`), () => act(action), "danger"),
    ]),
  );
}

export function closeDialog() {
  dialog.close();
}

/**
 * Fills the panel on the table, or hides it.
 *
 * @param {string} key Showing the same again changes nothing.
 * @param {(Node | string)[]} content
 */
function fillPanel(key, ...content) {
  const panel = byId("panel");
  if (key === inPanel) return;
  const appears = panel.hidden;
  inPanel = key;
  panel.replaceChildren(...content);
  panel.hidden = !content.length;
  panel.classList.remove("folded");
  guard(panel);
  // The panel and not a button, so that one more Enter starts nothing.
  if (appears && !panel.hidden) panel.focus();
}

/**
 * @param {Snapshot} game
 * @param {Controls} controls
 */
export function showEnding({ id, ending, figures, status, slip, actions }, { start, act }) {
  if (!ending) return fillPanel("");
  const fold = element("button", { className: "quiet fold" }, say("see-cards"));
  fold.onclick = () => {
    fold.textContent = say(byId("panel").classList.toggle("folded") ? "see-result" : "see-cards");
  };
  const onward = ending.next.map((choice, place) =>
    button(choice.label, () => start(choice.start), place ? "" : "main", choice.detail),
  );
  if (actions.includes("undo")) onward.push(button(say("undo"), () => act("undo")));
  fillPanel(
    JSON.stringify([id, ending]),
    element("h2", { className: status }, ending.headline),
    element("p", { className: "figures" }, figures.join(" · ")),
    ...[...(slip ? [slip.text] : []), ...ending.lines].map((line) => element("p", {}, line)),
    row(onward),
    ...(status === "won" ? [] : [fold]),
  );
}

/** @param {Controls} controls */
export async function showWelcome(controls) {
  if (inPanel === "welcome" || inPanel === "choices") return;
  fillPanel("welcome", element("h2", {}, say("welcome")));
  const { isListed, content } = await choices(controls);
  if (inPanel !== "welcome") return;
  // Under another key, the next poll asks for the choices again.
  fillPanel(isListed ? "choices" : "refusal", element("h2", {}, say("welcome")), ...content);
}

/**
 * @param {string} player
 * @param {boolean} isSignedIn Whether this tab has another player.
 * @returns {Promise<boolean>}
 */
export function askToContinue(player, isSignedIn) {
  return new Promise((resolve) => {
    const answer = (/** @type {boolean} */ agrees) => () => {
      fillPanel("");
      resolve(agrees);
    };
    const answers = [button(say("continue-as", { name: player }), answer(true), "main")];
    answers[0].id = "continue";
    if (isSignedIn) answers.push(button(say("cancel"), answer(false)));
    fillPanel("link", element("p", {}, say("signs-in")), row(answers));
    byId("panel").classList.remove("guarded");
  });
}

export function showSignedOut() {
  fillPanel("signed out", element("p", {}, `${say("signed-out")}.`));
}
