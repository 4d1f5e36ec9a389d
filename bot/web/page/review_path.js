/** A review's moves as one line to walk along. This file uses no DOM. */

import { COLUMNS, FOUNDATIONS, foundationUnder } from "./piles.js";

/** @import { ReviewJson, ReviewLineJson } from "./wire.js" */
/** @import { Piles } from "./types.js" */

/** @typedef {"won" | "unknown" | "lost"} Standing "won" if a win is known, "lost" if proved. */

const PILES = [...COLUMNS, "s", "w", ...FOUNDATIONS];

/** The game as it was played; or its beginning, and then the win. */
export class Path {
  #review;

  /**
   * @param {ReviewJson} review
   * @param {ReviewLineJson | null | undefined} win
   */
  constructor(review, win) {
    const { game } = review;
    const line = win ?? game;
    this.#review = review;
    this.win = win;
    /** Where it leaves the game. */
    this.start = line.start;
    this.positions = [...game.positions.slice(0, line.start), ...line.positions];
    /** Each leads from the position of the same index to the next. */
    this.steps = [...game.steps.slice(0, line.start), ...line.steps];
    this.last = this.steps.length;
    /** The positions between moves. A puzzle counts only its moves by hand. */
    this.stops = review.puzzle
      ? [...new Set([0, ...line.turns, this.last])]
      : this.positions.map((_position, at) => at);
  }

  /**
   * How many moves have been begun.
   *
   * @param {number} at
   */
  numberAt(at) {
    return this.stops.findIndex((stop) => stop >= at);
  }

  /**
   * The position that is so many moves on or back.
   *
   * @param {number} at
   * @param {number} moves
   */
  stopFrom(at, moves) {
    const isBetween = !this.stops.includes(at);
    const number = this.numberAt(at) + moves - Number(isBetween && moves > 0);
    return this.stops[Math.min(Math.max(number, 0), this.stops.length - 1)];
  }

  /**
   * The move that led here, and not one that followed it by itself.
   *
   * @param {number} at
   */
  moveAt(at) {
    return at ? this.steps[this.stops[this.numberAt(at) - 1]] : undefined;
  }

  /**
   * @param {number} at
   * @returns {Standing}
   */
  standingAt(at) {
    return this.win ? "won" : standingAt(this.#review, at);
  }

  /** The stretches of one standing, each from a position up to the next stretch's first. */
  get stretches() {
    const standings = this.positions.map((_position, at) => this.standingAt(at));
    const starts = standings.flatMap((each, at) => (each === standings[at - 1] ? [] : at));
    return starts.map((from, nth) => {
      return { from, to: starts[nth + 1] ?? this.last + 1, standing: standings[from] };
    });
  }

  /**
   * What to ask for, to play on from here. Gives nothing where that can't be done.
   *
   * @param {number} at
   */
  playOn(at) {
    const win = at > this.start ? this.win : null;
    const from = win ? at - this.start : at;
    if (from > (win ?? this.#review.game).last_playable) return undefined;
    return { line: win ? "win" : "game", at: from };
  }

  /**
   * `hidden` says of each card whether it lay face down.
   *
   * @param {number} at
   * @param {boolean} showsHidden
   * @returns {{piles: Piles, hidden: Record<string, boolean[]>}}
   */
  cardsAt(at, showsHidden) {
    /** @type {ReturnType<Path["cardsAt"]>} */
    const { piles, hidden } = { piles: {}, hidden: {} };
    this.positions[at].split(",").forEach((codes, place) => {
      const [pile, cards] = [PILES[place], codes.match(/../g) ?? []];
      hidden[pile] = cards.map(isHidden);
      piles[pile] = FOUNDATIONS.includes(pile)
        ? foundationUnder(cards[0] ?? null)
        : cards.map((card) => (showsHidden || !isHidden(card) ? card.toUpperCase() : null));
    });
    return { piles, hidden };
  }
}

/**
 * In the game as it was played.
 *
 * @param {ReviewJson} review
 * @param {number} at
 * @returns {Standing}
 */
export function standingAt({ marks }, at) {
  if (at <= (marks?.won_until ?? -1)) return "won";
  return at >= (marks?.lost_from ?? Infinity) ? "lost" : "unknown";
}

/** @param {string} card */
function isHidden(card) {
  return card !== card.toUpperCase();
}
