/** Signs in, puts the page together, and says what each change of the game means for it. */

import { call, forgetToken, persist, useLink } from "./api.js";
import { Art } from "./art.js";
import { showBars, showProfile } from "./bars.js";
import { celebrate } from "./celebration.js";
import { countDown } from "./countdown.js";
import { byId } from "./dom.js";
import { Game } from "./game.js";
import { Hand } from "./hand.js";
import { listenToKeys } from "./keyboard.js";
import { announce, notify, showConnection } from "./notices.js";
import * as panels from "./panels.js";
import { listenToPointers } from "./pointer.js";
import { ShowMe } from "./show_me.js";
import { Table } from "./table.js";
import { refusalText, say, texts, useTexts } from "./texts.js";

/** @import { Answer } from "./api.js" */
/** @import { Profile, Snapshot } from "./types.js" */

const POLL_MS = 3000;
// A page that nobody has touched for this long stops asking for news, until it is touched.
const IDLE_MS = 15 * 60_000;
// A save that is quicker than this needs no mention.
const SLOW_MS = 600;

let signedOut = false;
let inTrouble = false;
let saving = false;
let dealing = false;
let celebrates = false;
let slow = 0;
let touchedAt = performance.now();
let heardAt = performance.now();

/** @param {Answer} [answer] */
function trouble(answer) {
  heardAt = performance.now();
  if (!answer && !inTrouble) return;
  inTrouble = Boolean(answer);
  const state = say(saving && !dealing ? "unsaved" : "offline");
  showConnection(answer ? `${answer.body.error ?? ""} ${state}`.trim() : "", inTrouble);
}

/** @param {string} address */
async function load(address) {
  return (await persist(() => call("GET", address), trouble)).body;
}

/** @param {Profile} profile */
async function prepare(profile) {
  if (profile.language !== texts.language) useTexts(await load(`texts/${profile.language}.json`));
  showProfile(profile);
}

/**
 * @param {Snapshot} now
 * @param {Snapshot | undefined} before
 * @param {boolean} own
 */
function changed(now, before, own) {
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
  const last = now.last_turn.at(-1);
  const marked = last && last.move !== "d" && !now.ending;
  table.cards.mark("last", marked ? table.topSprites(last.to, last.count).slice(0, 1) : []);
  if (celebrates) celebrate(table);
  celebrates = false;
  panels.showEnding(now, controls);
}

/** @param {boolean} busy */
function waiting(busy) {
  saving = busy;
  document.body.ariaBusy = String(busy);
  clearTimeout(slow);
  dealing &&= busy;
  const mention = () => inTrouble || showConnection(say(dealing ? "dealing" : "saving"));
  if (busy) slow = setTimeout(mention, SLOW_MS);
  else if (!inTrouble) showConnection("");
}

/** @param {Answer} answer */
async function refused({ status, body }) {
  if (status === 401) {
    signOut();
  } else if (status === 404 && body.palette) {
    await prepare(body);
    await panels.showWelcome(controls);
  } else if (status === 409) {
    if (!body.game.ending) notify(say("moved-on"));
  } else {
    notify(refusalText(body));
  }
}

function signOut() {
  signedOut = true;
  forgetToken();
  document.body.classList.add("bare", "signed-out");
  panels.closeDialog();
  panels.showSignedOut();
}

/** @type {panels.Controls} */
const controls = {
  act: (action) => game.act(action),
  start(start) {
    if (dealing) return;
    dealing = true;
    game.start(start);
  },
  async use(tool) {
    const { saved } = game;
    if (signedOut) return;
    if (tool === "menu") return panels.openMenu(saved, controls);
    if (tool === "sign-out") {
      await persist(() => call("DELETE", "api/session"), trouble);
      return signOut();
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

function poll() {
  const now = performance.now();
  if (signedOut || document.hidden || now - touchedAt > IDLE_MS || now - heardAt < POLL_MS) return;
  heardAt = now;
  void game.refresh();
}

function wake() {
  touchedAt = performance.now();
  heardAt = -Infinity;
  poll();
}

/** @param {number} [seconds] */
function raceStarts(seconds) {
  countDown(seconds, wake);
}

const loading = Promise.all([load("art.json"), load("texts.json").then(useTexts)]);
const linkWorked = await useLink(trouble);
const table = new Table(new Art((await loading)[0]));
const game = new Game(table, { prepare, changed, shown, waiting, trouble, refused, raceStarts });
const hand = new Hand(game, table);
const showMe = new ShowMe(hand);

listenToPointers(hand, () => controls.use("look"));
listenToKeys(hand, controls.use);
for (const button of byId("tools").querySelectorAll("button")) {
  button.addEventListener("click", () => controls.use(button.value));
}
for (const event of ["pointerdown", "keydown"]) {
  addEventListener(event, () => (touchedAt = performance.now()));
}
for (const event of ["focus", "online", "visibilitychange"]) addEventListener(event, wake);
addEventListener("hashchange", () => location.reload());
addEventListener("beforeunload", (event) => inTrouble && saving && event.preventDefault());

await game.refresh();
if (!linkWorked && !signedOut) notify(say("old-link"));
document.body.ariaBusy = "false";
setInterval(poll, 500);
