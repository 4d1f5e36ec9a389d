/** Puts the page together, and says what each change of the game means for it. */

import { dropToken, openAccounts, token } from "./accounts.js";
import { persist } from "./api.js";
import { Art } from "./art.js";
import { showProfile } from "./bars.js";
import { celebrate } from "./celebration.js";
import { Controls } from "./controls.js";
import { countDown } from "./countdown.js";
import { byId } from "./dom.js";
import { Game } from "./game.js";
import { Hand } from "./hand.js";
import { listenToKeys } from "./keyboard.js";
import { announce, notify, repeatWarning, sound } from "./notices.js";
import { keepOffering } from "./offers.js";
import { invitation, signedOut } from "./own_screens.js";
import { closePanel, openPanel } from "./panels.js";
import { listenToPointers } from "./pointer.js";
import { keepPolling } from "./polling.js";
import { go, linkInAddress, startRouting, toTable } from "./router.js";
import { ShowMe } from "./show_me.js";
import { finishSigningOut, signIn } from "./sign_in.js";
import { state, update, watch } from "./state.js";
import { Table } from "./table.js";
import { refusalText, say, texts, useTexts } from "./texts.js";

/** @import { Answer } from "./api.js" */
/** @import { Snapshot } from "./types.js" */
/** @import { ProfileJson } from "./wire.js" */

/** @param {string} address */
async function load(address) {
  return (await persist("GET", address)).body;
}

/** @param {string} language */
async function speak(language) {
  if (language !== texts.language) useTexts(await load(`texts/${language}.json`));
}

/** @param {ProfileJson} profile */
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
  const same = before?.id === now.id;
  if (state.access === "out") return;
  if (same && now.version === before.version && !own) {
    const offers = (/** @type {Snapshot} */ game) => game.actions.includes("finish");
    if (offers(now) && !offers(before)) notify(now.note, "tip");
    return;
  }
  hand.clear();
  showMe.stop();
  showMe.ring(now.slip?.named ?? []);
  table.point(now.arrow ? [now.arrow] : []);
  // A new game wants the table, and a question or a pile may be out of date.
  if (before && !own && (!same || /^(ask|waste)/.test(state.route))) toTable();
  update({ justWon: same && now.status === "won" && before.status !== "won" });
  if (!now.slip && !now.hint) announce(same ? now.last_words : now.title);
  const hinted = now.steps.find(({ move }) => move === now.hint?.move);
  if (hinted) hand.suggest(hinted);
  if (now.hint) notify(now.hint.text, "hint");
  else if (now.slip && !now.ending) notify(now.slip.text, "slip");
  else if (same && now.assisted && !before.assisted) notify(say("assisted"));
  else notify(now.note, "tip");
  if (own && now.slip) sound("slip");
  if (now.brought_back) void go("ask/resign");
}

/** @param {Snapshot} now */
function shown(now) {
  if (state.access === "out") return;
  const last = now.last_turn.at(-1);
  const marked = last && last.move !== "d" && !now.ending;
  table.cards.mark("last", marked ? table.topSprites(last.to, last.count).slice(0, 1) : []);
  if (state.justWon) {
    celebrate(table);
    sound("win");
  }
  update({ justWon: false });
  const how = { kind: now.status, key: now.id, folds: now.status !== "won" };
  const screen = now.ending ?? now.prompt;
  if (!screen || (!now.version && state.declined === now.id)) closePanel();
  else if (now.version) openPanel(screen, controls.choose, how);
  else openPanel(declinable(screen, now.id), controls.choose, { ...how, folds: false });
}

/**
 * What comes before a game's first move is an offer of something else.
 *
 * @param {import("./screen.js").Screen} offer
 * @param {string} id The game's.
 */
function declinable(offer, id) {
  const run = () => {
    update({ declined: id });
    closePanel();
    table.buttons[1].focus();
  };
  const choices = [...(offer.choices ?? []), { choices: [{ label: say("play-now"), run }] }];
  return { ...offer, choices };
}

/** @param {Answer} answer */
async function refused({ status, body }) {
  if (status === 401) {
    dropToken(token());
    update({ access: "out" });
  } else if (status === 404 && body.palette) {
    await controls.welcome();
  } else {
    notify(refusalText(body));
  }
}

/** @param {import("./sign_in.js").Invited} invited */
async function agrees({ player, language }) {
  await speak(language);
  const agreed = await new Promise((answer) => {
    const screen = invitation(player, answer, Boolean(token()));
    openPanel(screen, ({ run }) => run?.(), { kind: "link" });
    update({ access: "asking" });
  });
  closePanel();
  update({ access: "opening" });
  return agreed;
}

/** @param {number} [seconds] */
function raceStarts(seconds) {
  countDown(seconds, wake);
}

watch(["access"], () => {
  if (state.access !== "out") return;
  update({ saving: false, waits: false, starting: false, trouble: undefined });
  openPanel(signedOut(), () => {}, { kind: "signed-out" });
});
openAccounts();
addEventListener("hashchange", () => linkInAddress() && location.reload());
const art = load("art.json");
useTexts(await load("texts.json"));
const linkWas = linkInAddress() && (await signIn(linkInAddress(), agrees));
startRouting();
void finishSigningOut();

const table = new Table(new Art(await art));
const game = new Game(table, { prepare, changed, shown, refused, raceStarts });
const hand = new Hand(game, table);
const showMe = new ShowMe(hand);
const controls = new Controls(game, showMe);
const wake = keepPolling(game);

listenToPointers(hand, () => controls.use("look"));
listenToKeys(hand, controls.use);
keepOffering(controls.choose);
for (const button of byId("tools").querySelectorAll("button")) {
  button.addEventListener("click", () => controls.use(button.value));
}
addEventListener("storage", () => {
  if (state.access === "in" && !token()) update({ access: "out" });
  else if (state.access === "out" && token()) location.reload();
});
addEventListener("beforeunload", (event) => game.isAtRisk && event.preventDefault());

await game.refresh();
if (state.access === "opening") {
  update({ access: "in" });
  if (linkWas === "old") notify(say("old-link"));
  else void controls.mentionReview();
  repeatWarning();
}
