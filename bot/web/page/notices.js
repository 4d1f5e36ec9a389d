/** What the page tells the player: on the table, to a screen reader, and about the connection. */

import { BEHIND_A_PASSWORD } from "./api.js";
import { byId } from "./dom.js";
import { state, update, watch } from "./state.js";
import { inBrowser } from "./storage.js";
import { say, texts } from "./texts.js";

const LINGER_MS = 4500;
// A save that is quicker than this needs no mention.
const SLOW_MS = 600;
let warning = "";
let fading = 0;
let slowing = 0;

/**
 * A tip, a hint or a slip stays until the next touch. Anything else fades by itself too.
 *
 * @param {string} text
 * @param {"" | "tip" | "hint" | "slip"} kind
 */
export function notify(text, kind = "") {
  if (warning && (!text || kind === "tip")) return;
  clearTimeout(fading);
  const textContent = `${warning}\n${text}`.trim();
  Object.assign(byId("notice"), { textContent, className: warning ? "warning" : kind });
  if (text && !kind) fading = setTimeout(quieten, LINGER_MS);
  if (text) announce(text);
}

/**
 * Says that moves were not kept. The page may be out of sight, so this is stored until the next
 * touch. It lingers after that, since the player may be in the middle of a move.
 *
 * @param {string} text
 */
export function warn(text, replaces = true) {
  if (!replaces && inBrowser.get("warning")) return;
  inBrowser.set("warning", text.trim());
  repeatWarning();
}

export function repeatWarning() {
  warning = inBrowser.get("warning") ?? "";
  if (!warning) return;
  Object.assign(byId("notice"), { textContent: warning, className: "warning" });
  announce(warning);
}

function endWarning() {
  if (!warning) return;
  inBrowser.set("warning");
  setTimeout(() => {
    if (!warning || inBrowser.get("warning")) return;
    warning = "";
    quieten();
  }, LINGER_MS);
}

export function quieten() {
  if (byId("notice").textContent) notify("");
}

/**
 * For a screen reader alone. A card's sign is given as words, since many skip it.
 *
 * @param {string} text
 */
export function announce(text) {
  const names = new Map(Object.values(texts.cards));
  const line = document.createElement("p");
  line.textContent = text.replace(/(10|[2-9AJQK])[♣♦♥♠]/g, (sign) => names.get(sign) ?? sign);
  const log = byId("spoken");
  log.append(line);
  if (log.children.length > 3) log.firstElementChild?.remove();
}

/** @param {import("./sounds.js").Sound} name */
export function sound(name) {
  if (!inBrowser.get("sounds")) return;
  // With no connection to load them, the game is silent.
  import("./sounds.js").then(({ play }) => play(name)).catch(() => {});
}

function showConnection() {
  const { trouble, saving, waits, starting, slow, loading, access } = state;
  let words = slow ? say(saving ? "saving" : "dealing") : "";
  if (trouble?.status === BEHIND_A_PASSWORD) words = say("behind-a-password");
  else if (trouble) words = `${trouble.body.error ?? ""} ${say(saving ? "unsaved" : "offline")}`;
  const text = (words && waits ? `${words} ${say("next-wait")}` : words).trim();
  const line = byId("connection");
  if (line.textContent !== text) line.textContent = text;
  line.classList.toggle("trouble", Boolean(trouble && text));
  document.body.ariaBusy = String(saving || starting || loading || access === "opening");
}

watch(["trouble", "saving", "waits", "starting", "slow", "loading", "access"], showConnection);
watch(["saving", "starting"], () => {
  clearTimeout(slowing);
  if (state.saving || state.starting) slowing = setTimeout(() => update({ slow: true }), SLOW_MS);
  else update({ slow: false });
});
for (const event of ["pointerdown", "keydown"]) addEventListener(event, endWarning, true);
