/** The two places for a screen: a dialog over the page, and a panel on the table. */

import { byId, element } from "./dom.js";
import { back, followsAScreen, toTable } from "./router.js";
import { drawLine, drawScreen } from "./screen.js";
import { say } from "./texts.js";

/** @import { Choice, Screen } from "./screen.js" */
/** @typedef {(choice: Choice) => void} Choose */

// A panel ignores pointers for this long, so that a tap meant for the table starts nothing.
const GUARD_MS = 450;
const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
/** @type {WeakMap<HTMLElement, number>} */
const guards = new WeakMap();
let pressedOutside = false;
let inPanel = "";
/** Whether the dialog's screen has an address, and so is left through the history. */
let isRouted = true;

const leave = () => (isRouted ? toTable() : closeDialog());
dialog.addEventListener("pointerdown", ({ target }) => (pressedOutside = target === dialog));
dialog.addEventListener("click", ({ target }) => pressedOutside && target === dialog && leave());
// Escape, and Android's Back.
dialog.addEventListener("cancel", (event) => {
  if (!isRouted) return;
  event.preventDefault();
  back();
});
byId("close").addEventListener("click", leave);
byId("back").addEventListener("click", back);

/** @param {HTMLElement} panel */
export function guard(panel) {
  panel.classList.add("guarded");
  clearTimeout(guards.get(panel));
  const timer = setTimeout(() => panel.classList.remove("guarded"), GUARD_MS);
  guards.set(panel, timer);
}

/**
 * @param {Screen} screen
 * @param {Choose} choose
 * @param {{turned?: boolean, routed?: boolean}} how `turned` if it is the same screen at another
 *   tab or page, where the focus keeps its place.
 */
export function openDialog(screen, choose, { turned = false, routed = true } = {}) {
  const [title, body] = [byId("dialog-title"), byId("dialog-body")];
  const before = [...body.querySelectorAll("button")];
  const focused = before.findIndex((each) => each === document.activeElement);
  [pressedOutside, isRouted] = [false, routed];
  title.replaceChildren(...drawLine(screen.title ?? say("menu")));
  document.title = title.textContent ?? "";
  body.replaceChildren(...drawScreen(screen, choose));
  byId("back").hidden = !routed || !followsAScreen();
  if (!dialog.open) dialog.showModal();
  if (turned) {
    // Where buttons have come or gone, another may have its place, and start a game.
    const now = [...body.querySelectorAll("button")];
    const named = now.find(({ textContent }) => textContent === before[focused]?.textContent);
    (now.length === before.length ? now[focused] : named)?.focus();
  } else {
    dialog.scrollTop = 0;
    guard(body);
  }
  if (!body.contains(document.activeElement)) title.focus({ preventScroll: true });
}

export function closeDialog() {
  dialog.close();
  document.title = byId("title").textContent ?? "";
}

/**
 * Shows a screen on the table. Showing the same again changes nothing.
 *
 * @param {Screen} screen
 * @param {Choose} choose
 * @param {{kind: string, key?: string, folds?: boolean}} how `folds` to let the cards be seen.
 */
export function openPanel(screen, choose, { kind, key = "", folds = false }) {
  const panel = byId("panel");
  const whole = JSON.stringify([kind, key, screen]);
  if (whole === inPanel) return;
  const takesFocus = panel.hidden || panel.contains(document.activeElement);
  const isFolded = !panel.hidden && panel.dataset.key === key && panel.matches(".folded");
  const fold = element("button", { className: "quiet fold" });
  const setFolded = (/** @type {boolean} */ folded) => {
    panel.classList.toggle("folded", folded);
    fold.textContent = say(folded ? "see-result" : "see-cards");
  };
  fold.onclick = () => setFolded(!panel.matches(".folded"));
  const title = screen.title ? [element("h2", {}, ...drawLine(screen.title))] : [];
  panel.replaceChildren(...title, ...drawScreen(screen, choose), ...(folds ? [fold] : []));
  Object.assign(panel, { hidden: false, className: kind });
  [inPanel, panel.dataset.key] = [whole, key];
  setFolded(folds && isFolded);
  // A link's question is the first thing on the page, so no tap was meant for anything else.
  if (kind !== "link") guard(panel);
  // The panel and not a button, so that one more Enter starts nothing.
  if (takesFocus) panel.focus();
}

export function closePanel() {
  inPanel = "";
  byId("panel").hidden = true;
  byId("panel").replaceChildren();
}
