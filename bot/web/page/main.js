/** Puts the page together, and says what each change of the game means for it. */

import { dropToken, openAccounts, token } from "./accounts.js";
import { persist } from "./api.js";
import { Art } from "./art.js";
import { showBars, showProfile } from "./bars.js";
import { celebrate } from "./celebration.js";
import { countDown } from "./countdown.js";
import { byId } from "./dom.js";
import { Game } from "./game.js";
import { Hand } from "./hand.js";
import { listenToKeys } from "./keyboard.js";
import { announce, notify, repeatWarning, warn } from "./notices.js";
import * as panels from "./panels.js";
import { listenToPointers } from "./pointer.js";
import { keepPolling } from "./polling.js";
import { ShowMe } from "./show_me.js";
import { finishSigningOut, signIn, signOut } from "./sign_in.js";
import { state, update } from "./state.js";
import { Table } from "./table.js";
import { refusalText, say, texts, useTexts } from "./texts.js";

/** @import { Answer } from "./api.js" */
/** @import { Profile, Snapshot } from "./types.js" */

let celebrates = false;

/** @param {string} address */
async function load(address) {
  return (await persist("GET", address)).body;
}

/** @param {string} language */
async function speak(language) {
  if (language !== texts.language) useTexts(await load(`texts/${language}.json`));
}

/** @param {Profile} profile */
async function prepare(profile) {
  await speak(profile.language);
  showProfile(profile);
}

/**
 * @param {Snapshot} now
 * @param {Snapshot | undefined} before
 * @param {boolean} own
 */
function changed(now, before, own) {
  if (state.access === "out") return;
  const same = before?.id === now.id;
  document.body.classList.remove("bare");
  showBars(now);
  if (same && now.version === before.version && !own) return;
  hand.clear();
  showMe.stop();
  showMe.ring(now.slip?.named ?? []);
  if (!own && before) panels.closeDialog();
  celebrates = same && now.status === "won" && before.status !== "won";
  if (!now.slip && !now.hint) announce(same ? now.last_words : now.title);
  const hinted = now.steps.find(({ move }) => move === now.hint?.move);
  if (hinted) hand.suggest(hinted);
  if (now.hint) notify(now.hint.text, "hint");
  else if (now.slip && !now.ending) notify(now.slip.text, "slip");
  else if (same && now.assisted && !before.assisted) notify(say("assisted"));
  else notify(now.note, "tip");
  if (now.brought_back) panels.ask(now, "resign", controls);
}

/** @param {Snapshot} now */
function shown(now) {
  if (state.access === "out") return;
  const last = now.last_turn.at(-1);
  const marked = last && last.move !== "d" && !now.ending;
  table.cards.mark("last", marked ? table.topSprites(last.to, last.count).slice(0, 1) : []);
  if (celebrates) celebrate(table);
  celebrates = false;
  panels.showEnding(now, controls);
}

/** @param {Answer} answer */
async function refused({ status, body }) {
  if (status === 401) {
    dropToken(token());
    showSignedOut();
  } else if (status === 404 && body.palette) {
    await prepare(body);
    await panels.showWelcome(controls);
  } else {
    notify(refusalText(body));
  }
}

function showSignedOut() {
  update({ access: "out", saving: false, waits: false, starting: false, trouble: undefined });
  document.body.classList.add("bare", "signed-out");
  byId("player").textContent = "";
  panels.closeDialog();
  panels.showSignedOut();
}

/** @type {panels.Controls} */
const controls = {
  act: (action) => game.act(action),
  start: (start) => game.start(start),
  async use(tool) {
    const { saved } = game;
    if (state.access !== "in") return;
    if (tool === "menu") return panels.openMenu(saved, controls);
    if (tool === "sign-out") {
      void signOut();
      if (game.abandon()) warn(say("not-kept"));
      return showSignedOut();
    }
    if (!saved) return;
    if (tool === "look") panels.openWaste(saved, table.art);
    else if (tool === "show-slip") await showMe.start();
    else if (tool === "restart" || tool === "resign") panels.ask(saved, tool, controls);
    else if (tool === "hint" && saved.rated && saved.actions.includes(tool)) {
      panels.ask(saved, tool, controls);
    } else game.act(tool === "keep-drawing" && saved.actions.includes("finish") ? "finish" : tool);
  },
};

/** @param {import("./sign_in.js").Invited} invited */
async function agrees({ player, language }) {
  await speak(language);
  update({ access: "asking" });
  const agreed = await panels.askToContinue(player, Boolean(token()));
  update({ access: "opening" });
  return agreed;
}

/** @param {number} [seconds] */
function raceStarts(seconds) {
  countDown(seconds, wake);
}

openAccounts();
addEventListener("hashchange", () => location.reload());
const art = load("art.json");
useTexts(await load("texts.json"));
const link = location.hash.slice(1);
const linkWas = link && (await signIn(link, agrees));
history.replaceState(null, "", location.pathname);
void finishSigningOut();

const table = new Table(new Art(await art));
const game = new Game(table, { prepare, changed, shown, refused, raceStarts });
const hand = new Hand(game, table);
const showMe = new ShowMe(hand);
const wake = keepPolling(game);

listenToPointers(hand, () => controls.use("look"));
listenToKeys(hand, controls.use);
for (const button of byId("tools").querySelectorAll("button")) {
  button.addEventListener("click", () => controls.use(button.value));
}
addEventListener("storage", () => {
  if (state.access === "in" && !token()) showSignedOut();
  else if (state.access === "out" && token()) location.reload();
});
addEventListener("beforeunload", (event) => game.isAtRisk && event.preventDefault());

await game.refresh();
if (state.access === "opening") {
  update({ access: "in" });
  if (linkWas === "old") notify(say("old-link"));
  repeatWarning();
}
