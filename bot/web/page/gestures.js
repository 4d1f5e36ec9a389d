/** Tells taps, drags, pinches and double taps apart. It knows nothing of cards or the document. */

// A card follows a press that has strayed this far. Up to twice as far, it is still a tap.
const LEAST_DRAG = 7;
// When two thumbs tap in turn, the first lifts within this long of the second's landing.
const OVERLAP_MS = 120;
// The usual double-click time of desktops, which is longer than a phone's.
const REPEAT_MS = 500;
// How far a repeated tap may be from the last, in pixels.
const REPEAT_REACH = { samePile: 48, otherPile: 16 };

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {id: number, time: number}} Touch
 */

/**
 * What one press does, as it turns out.
 *
 * @typedef {object} Handler
 * @property {string} [pile] The pile that it began on.
 * @property {(by: Point, isDrag: boolean) => void} carry `isDrag` once it can't be a tap.
 * @property {() => void} tap
 * @property {() => void} drop
 * @property {() => void} end Comes last, even if the press came to nothing.
 */

/** @typedef {{start: Touch, farthest: number, handler: Handler}} Press */

export class Gestures {
  /** @type {Map<number, Press>} */
  #presses = new Map();
  #pinching = false;
  /** @type {Point & {time: number, pile?: string}} */
  #lastTap = { x: 0, y: 0, time: -Infinity };

  get isIdle() {
    return !this.#presses.size;
  }

  /**
   * @param {Touch} touch
   * @param {boolean} isOnlyFinger If so, any press that seems to be down has lost its end.
   * @param {Handler} handler
   */
  down(touch, isOnlyFinger, handler) {
    if (isOnlyFinger) this.cancel();
    if (this.#pinching) return;
    const others = [...this.#presses.values()];
    this.#presses.set(touch.id, { start: touch, farthest: 0, handler });
    if (others.length > 1 || others[0]?.farthest >= LEAST_DRAG) this.#pinch();
  }

  /** @param {Touch} touch */
  move({ id, x, y }) {
    const press = this.#presses.get(id);
    if (!press) return;
    const by = { x: x - press.start.x, y: y - press.start.y };
    press.farthest = Math.max(press.farthest, Math.hypot(by.x, by.y));
    if (press.farthest < LEAST_DRAG) return;
    if (this.#presses.size > 1) this.#pinch();
    else press.handler.carry(by, press.farthest >= 2 * LEAST_DRAG);
  }

  /** @param {Touch} touch */
  up({ id, time }) {
    const press = this.#presses.get(id);
    if (!press) return;
    const [first, second] = this.#presses.values();
    if (second && (press !== first || time - second.start.time > OVERLAP_MS)) return this.#pinch();
    this.#presses.delete(id);
    if (press.farthest >= 2 * LEAST_DRAG) press.handler.drop();
    else if (!this.#repeats(press, time)) press.handler.tap();
    press.handler.end();
  }

  /** Every press comes to nothing. */
  cancel() {
    for (const { handler } of this.#presses.values()) handler.end();
    this.#presses.clear();
    this.#pinching = false;
  }

  /** Nothing counts until every finger has lifted. */
  #pinch() {
    this.cancel();
    this.#pinching = true;
  }

  /**
   * Whether this tap belongs to the last, and would play what that one uncovered or put down.
   *
   * @param {Press} press
   * @param {number} time
   */
  #repeats({ start, handler: { pile } }, time) {
    const last = this.#lastTap;
    this.#lastTap = { x: start.x, y: start.y, time, pile };
    const reach = !pile || pile === last.pile ? REPEAT_REACH.samePile : REPEAT_REACH.otherPile;
    const near = Math.hypot(start.x - last.x, start.y - last.y) < reach;
    return pile !== "s" && near && start.time - last.time < REPEAT_MS;
  }
}
