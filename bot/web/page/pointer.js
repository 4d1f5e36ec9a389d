/** Taps and drags on the table, by finger, pen or mouse. */

import { Gestures } from "./gestures.js";
import { overlap } from "./layout.js";
import { quieten } from "./notices.js";
import { countFrom, pilesOf } from "./piles.js";

/** @import { Sprite } from "./cards.js" */
/** @import { Handler, Point } from "./gestures.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Spot } from "./types.js" */

// A card that is let go while this much of it is still over its own pile is put back.
const PUT_BACK = 0.6;
// A click that comes this soon after a pointer has lifted belongs to that pointer.
const CLICK_MS = 500;

/**
 * @param {Hand} hand
 * @param {() => void} lookThroughWaste
 */
export function listenToPointers(hand, lookThroughWaste) {
  const { table } = hand;
  const surface = /** @type {HTMLElement} */ (table.buttons.s.parentElement);
  const gestures = new Gestures();
  let corner = { x: 0, y: 0 };
  let liftedAt = -Infinity;
  let spoken = false;

  /** @param {PointerEvent} event */
  const touchOf = ({ pointerId, clientX, clientY, timeStamp }) => ({
    id: pointerId,
    x: clientX - corner.x,
    y: clientY - corner.y,
    time: timeStamp,
  });

  /** @param {Spot | undefined} spot */
  function tap(spot) {
    // The click that follows names the pile.
    if (spoken) return;
    if (!spot) hand.cancel();
    else if (spot.pile === "s") hand.draw();
    else if (spot.pile === "w" && countFrom(table.piles, spot) > 1) lookThroughWaste();
    else hand.tap(spot);
  }

  /** @param {PointerEvent} event */
  function showCursor(event) {
    corner = table.root.getBoundingClientRect();
    const spot = table.spotAt(touchOf(event));
    const idle = spot?.pile === "s" ? "pointer" : "default";
    surface.style.cursor = spot && liftable(hand, spot).length ? "grab" : idle;
  }

  surface.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    spoken = isFromScreenReader(event);
    corner = table.root.getBoundingClientRect();
    const touch = touchOf(event);
    gestures.down(touch, event.isPrimary, new CardPress(hand, table.spotAt(touch), tap));
    if (!spoken) surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    if (gestures.isIdle && event.pointerType === "mouse") showCursor(event);
    else gestures.move(touchOf(event));
  });
  surface.addEventListener("pointerup", (event) => {
    liftedAt = spoken ? -Infinity : event.timeStamp;
    gestures.up(touchOf(event));
  });
  surface.addEventListener("pointercancel", () => gestures.cancel());
  ignoreFlicks(surface);
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  // A click that no pointer led up to comes from the keyboard or a screen reader.
  surface.addEventListener("click", (event) => {
    const pointed = event.detail > 0 && event.timeStamp - liftedAt < CLICK_MS;
    if (!pointed && event.target instanceof HTMLButtonElement) hand.choose(event.target.value);
  });
}

/**
 * Chromium takes a quick drag for a scroll that coasts on, even where nothing can scroll, and
 * spends the next tap on stopping it.
 *
 * @param {HTMLElement} surface
 */
export function ignoreFlicks(surface) {
  const claim = (/** @type {TouchEvent} */ event) => {
    if (event.touches.length === 1 && event.cancelable) event.preventDefault();
  };
  surface.addEventListener("touchmove", claim, { passive: false });
}

/** @implements {Handler} */
class CardPress {
  /** @type {Sprite[] | undefined} */
  #carried;
  /** @type {string[]} The piles under the cards, the most overlapped first. */
  #targets = [];
  /** @type {string | undefined} The pile that would take the cards. */
  #lit;
  #dragged = false;

  /**
   * @param {Hand} hand
   * @param {Spot | undefined} spot
   * @param {(spot: Spot | undefined) => void} onTap
   */
  constructor(hand, spot, onTap) {
    this.hand = hand;
    this.spot = spot;
    this.pile = spot?.pile;
    this.onTap = onTap;
  }

  /** @type {Handler["carry"]} */
  carry(by, isDrag) {
    const { hand, spot } = this;
    if (!spot) return;
    if (this.#wasTaken) return this.end();
    this.#carried ??= liftable(hand, spot);
    if (!this.#carried.length) return;
    hand.table.cards.hold(this.#carried, by);
    if (!isDrag) return;
    if (!this.#dragged) {
      quieten();
      hand.cancel();
    }
    this.#dragged = true;
    this.#aim(spot, this.#carried[0], by);
  }

  tap() {
    if (!this.#letGo()) return;
    quieten();
    this.onTap(this.spot);
  }

  drop() {
    const { hand, spot } = this;
    // A finger that slides off the stock still meant to draw.
    if (spot?.pile === "s") return this.tap();
    if (!this.#letGo() || !spot) return;
    if (this.#targets.length) hand.drop(spot, this.#targets);
    else if (!this.#carried?.length) hand.explain(spot);
  }

  end() {
    const { table } = this.hand;
    this.#letGo();
    if (this.#carried?.length) table.show(table.piles);
  }

  /** Whether an automatic move has taken one of the cards away. */
  get #wasTaken() {
    return this.#carried?.some(({ held }) => !held) ?? false;
  }

  /** Returns whether all the cards were still held. */
  #letGo() {
    const { table } = this.hand;
    const kept = !this.#wasTaken;
    for (const sprite of this.#carried ?? []) if (sprite.held) table.cards.release(sprite);
    if (this.#lit) table.light({});
    this.#lit = undefined;
    return kept;
  }

  /**
   * @param {Spot} spot
   * @param {Sprite} first
   * @param {Point} by
   */
  #aim(spot, { box }, by) {
    const { table } = this.hand;
    const card = { ...box, x: box.x + by.x, y: box.y + by.y };
    const atHome = overlap(card, table.layout.areas[spot.pile]) > PUT_BACK * box.width * box.height;
    const others = table.pilesUnder(card).filter((pile) => ![spot.pile, "w", "s"].includes(pile));
    this.#targets = atHome ? [] : others;
    const to = this.hand.stepFor(spot, this.#targets)?.to;
    // Lighting lays the page out again, which is too slow for every frame of a drag.
    if (to !== this.#lit) table.light(to ? { [to]: "open" } : {});
    this.#lit = to;
  }
}

/**
 * @param {Hand} hand
 * @param {Spot} spot
 */
function liftable({ table, game }, spot) {
  const { saved, isSettled } = game;
  const count = countFrom(table.piles, spot);
  if (saved?.status !== "playing" || spot.pile === "s") return [];
  // Until the last move is saved, the sequences are not known, so the drop will decide.
  const fits = isSettled ? countFrom(pilesOf(saved), spot) <= saved.sequences[spot.pile] : true;
  const sprites = table.topSprites(spot.pile, count);
  const whole = sprites.every(({ card }) => card) && (spot.pile !== "w" || count === 1);
  return fits && whole ? sprites : [];
}

/**
 * A screen reader's double tap comes as a pointer with no size or no pressure. Some Android phones
 * give real fingers no size either, but only a screen reader hits a button's very middle.
 *
 * @param {PointerEvent} event
 */
function isFromScreenReader({ width, height, pressure, pointerType, target, clientX, clientY }) {
  if (navigator.userAgent.includes("Android") && pointerType === "mouse") return !pressure;
  if (width || height) return false;
  const box = /** @type {Element} */ (target).getBoundingClientRect();
  const off = Math.hypot(box.x + box.width / 2 - clientX, box.y + box.height / 2 - clientY);
  return off < 1.5 || navigator.vendor.startsWith("Apple");
}
