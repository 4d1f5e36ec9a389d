/** Keys name piles as typed moves do: 3 then 5, W then F, D. */

import { TARGETS } from "./felt.js";
import { quieten } from "./notices.js";

/** @import { Hand } from "./hand.js" */

/** @type {Record<string, string>} */
const TOOLS = { u: "undo", r: "redo", h: "hint", k: "draw-or-finish", l: "look", m: "menu" };

/**
 * @param {Hand} hand
 * @param {(tool: string) => void} use
 */
export function listenToKeys(hand, use) {
  const { buttons } = hand.table;

  /** @param {number} by */
  function moveFocus(by) {
    const shown = TARGETS.map((pile) => buttons[pile]).filter(({ hidden }) => !hidden);
    const at = shown.findIndex((button) => button === document.activeElement);
    shown.at(at < 0 ? 1 : (at + by) % shown.length)?.focus();
  }

  /** @type {Record<string, () => void>} */
  const named = {
    ArrowLeft: () => moveFocus(-1),
    ArrowRight: () => moveFocus(1),
    ArrowUp: () => hand.resize(1),
    ArrowDown: () => hand.resize(-1),
    Escape: () => hand.cancel(),
  };

  document.addEventListener("keydown", (event) => {
    if (event.altKey || !hand.game.saved || document.querySelector("dialog[open]")) return;
    const key = latinKey(event);
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z") return;
      use(event.shiftKey ? "redo" : "undo");
    } else if (named[event.key]) {
      named[event.key]();
    } else if (event.repeat) {
      // A key that is held down must not run through the stock.
      if (event.key === "Tab") return;
    } else if (TOOLS[key]) {
      use(TOOLS[key]);
    } else if (/^[1-7wfd]$/.test(key)) {
      // The hint still has to say where its card goes.
      if (!hand.isHinted(key)) quieten();
      hand.choose(key === "d" ? "s" : key);
    } else {
      return;
    }
    event.preventDefault();
  });
}

/**
 * The key's own letter or digit; or, as on a Russian or French keyboard, the one in its place.
 *
 * @param {KeyboardEvent} event
 */
export function latinKey({ key, code }) {
  return (/^[a-z\d]$/i.test(key) ? key : code.replace(/^(Key|Digit)/, "")).toLowerCase();
}
