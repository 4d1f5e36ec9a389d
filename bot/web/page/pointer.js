/** Taps and drags, by finger, pen or mouse. */

import { overlap } from "./layout.js";
import { quieten } from "./notices.js";
import { countFrom, pilesOf } from "./piles.js";

/** @import { Sprite } from "./cards.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Spot } from "./types.js" */

// A card follows a press that has strayed this far. Up to twice as far, it is still a tap.
const LEAST_DRAG = 7;
// The second half of a double click would play the card that the first half uncovered.
const DOUBLE_TAP_MS = 280;
// A card that is let go while this much of it is still over its own pile is put back.
const PUT_BACK = 0.6;

/**
 * @typedef {object} Press
 * @property {number} pointer
 * @property {{x: number, y: number}} origin
 * @property {Spot | undefined} spot
 * @property {Sprite[]} carried Empty until it is a drag.
 * @property {string[]} targets
 * @property {string} [lit] The pile that would take the cards.
 * @property {number} farthest How far it has strayed, in pixels.
 */

/**
 * @param {Hand} hand
 * @param {() => void} lookThroughWaste
 */
export function listenToPointers(hand, lookThroughWaste) {
  const { table, game } = hand;
  const surface = /** @type {HTMLElement} */ (table.buttons.s.parentElement);
  /** @type {Press | undefined} */
  let press;
  let corner = { x: 0, y: 0 };
  let lastTap = { x: 0, y: 0, time: -Infinity, pile: "", index: 0 };
  let pointedAt = -Infinity;

  /** @param {PointerEvent} event */
  const pointOf = (event) => ({ x: event.clientX - corner.x, y: event.clientY - corner.y });

  /** @param {Spot} spot */
  function liftable(spot) {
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
   * @param {Press} pressed
   * @param {number} time
   */
  function tap({ spot, origin }, time) {
    if (!spot) return hand.cancel();
    if (spot.pile === "s") return hand.draw();
    const near = Math.hypot(origin.x - lastTap.x, origin.y - lastTap.y) < LEAST_DRAG;
    const uncovered = spot.pile === lastTap.pile && spot.index < lastTap.index;
    const doubled = near && uncovered && time - lastTap.time < DOUBLE_TAP_MS;
    lastTap = { ...origin, time, pile: spot.pile, index: spot.index };
    if (spot.pile === "w" && countFrom(table.piles, spot) > 1) lookThroughWaste();
    else if (!doubled) hand.tap(spot);
  }

  /** @param {PointerEvent} event */
  function showCursor(event) {
    corner = table.root.getBoundingClientRect();
    const spot = table.spotAt(pointOf(event));
    const idle = spot?.pile === "s" ? "pointer" : "default";
    surface.style.cursor = spot && liftable(spot).length ? "grab" : idle;
  }

  /** @param {PointerEvent} event */
  function end(event) {
    if (press?.pointer !== event.pointerId) return;
    const ended = press;
    const { spot, carried, targets, farthest } = ended;
    const kept = carried.every(({ held }) => held);
    const dragged = farthest >= 2 * LEAST_DRAG;
    [press, pointedAt] = [undefined, event.timeStamp];
    carried.forEach((sprite) => table.cards.release(sprite));
    if (carried.length && dragged) table.light({});
    if (event.type === "pointerup" && kept) {
      // A finger that slides off the stock still meant to draw.
      if (!dragged || spot?.pile === "s") tap(ended, event.timeStamp);
      else if (spot && targets.length) hand.drop(spot, targets);
      else if (spot && !carried.length) hand.explain(spot);
    }
    if (carried.length) table.show(table.piles);
  }

  surface.addEventListener("pointerdown", (event) => {
    if (event.button || isFromScreenReader(event)) return;
    if (press?.carried.length) return;
    // A second thumb may tap before the first has lifted.
    if (press) tap(press, event.timeStamp);
    corner = table.root.getBoundingClientRect();
    const origin = pointOf(event);
    const spot = table.spotAt(origin);
    press = { pointer: event.pointerId, origin, spot, carried: [], targets: [], farthest: 0 };
    surface.setPointerCapture(event.pointerId);
    quieten();
  });

  surface.addEventListener("pointermove", (event) => {
    if (!press && event.pointerType === "mouse") return showCursor(event);
    if (press?.pointer !== event.pointerId || !press.spot) return;
    const { x, y } = pointOf(event);
    const { spot, origin, farthest } = press;
    const by = { x: x - origin.x, y: y - origin.y };
    const reach = (press.farthest = Math.max(farthest, Math.hypot(by.x, by.y)));
    if (farthest < LEAST_DRAG && reach >= LEAST_DRAG) {
      press.carried = liftable(spot);
    } else if (!press.carried.every(({ held }) => held)) {
      // An automatic move has taken one of the cards away.
      press.carried.forEach((sprite) => sprite.held && table.cards.release(sprite));
      return table.show(table.piles);
    }
    if (!press.carried.length) return;
    table.cards.hold(press.carried, by);
    if (reach < 2 * LEAST_DRAG) return;
    if (farthest < 2 * LEAST_DRAG) hand.cancel();
    const { box } = press.carried[0];
    const card = { ...box, x: box.x + by.x, y: box.y + by.y };
    const atHome = overlap(card, table.layout.areas[spot.pile]) > PUT_BACK * box.width * box.height;
    const others = table.pilesUnder(card).filter((pile) => ![spot.pile, "w", "s"].includes(pile));
    press.targets = atHome ? [] : others;
    const step = hand.stepFor(spot, press.targets);
    // Lighting lays the page out again, which is too slow for every frame of a drag.
    if (step?.to !== press.lit) table.light(step ? { [step.to]: "open" } : {});
    press.lit = step?.to;
  });

  surface.addEventListener("pointerup", end);
  surface.addEventListener("pointercancel", end);
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  // A click that no pointer led up to comes from the keyboard or a screen reader.
  surface.addEventListener("click", (event) => {
    const pointed = event.detail > 0 && event.timeStamp - pointedAt < 500;
    if (!pointed && event.target instanceof HTMLButtonElement) hand.choose(event.target.value);
  });
}

/**
 * On phones, a screen reader's double tap comes as a pointer with no size or no pressure.
 *
 * @param {PointerEvent} event
 */
function isFromScreenReader({ width, height, pressure, pointerType }) {
  const onAndroid = navigator.userAgent.includes("Android");
  return (!width && !height) || (onAndroid && pointerType === "mouse" && !pressure);
}
