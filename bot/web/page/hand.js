/** What a tap, a drop or a key means. The legal moves all come from the snapshot. */

import { announce, notify } from "./notices.js";
import { countFrom, pilesOf, targetOf } from "./piles.js";
import { pileName, say, shortName, spokenName } from "./texts.js";

/** @import { Game } from "./game.js" */
/** @import { Request, Wish } from "./queue.js" */
/** @import { Table } from "./table.js" */
/** @import { Snapshot, Spot, Step } from "./types.js" */

/**
 * @typedef {object} Selection
 * @property {string} pile
 * @property {number} count
 * @property {Step[]} steps Where it can go, with one step for each place.
 * @property {boolean} [hinted] Whether a hint chose it, and the player has not yet.
 */

export class Hand {
  /** @type {Selection | undefined} */
  #selection;

  /**
   * @param {Game} game
   * @param {Table} table
   */
  constructor(game, table) {
    this.game = game;
    this.table = table;
    game.decide = (wish, saved) => this.#decide(wish, saved);
  }

  draw() {
    this.game.add({ kind: "draw" });
  }

  /** @param {Spot} spot */
  tap(spot) {
    this.game.add({ kind: "tap", spot });
  }

  /**
   * Says why a card would not come with a drag.
   *
   * @param {Spot} spot
   */
  explain({ pile, index, card }) {
    if (!card || this.game.saved?.status !== "playing") return;
    this.table.cards.shake(this.table.cards.sprites[pile].slice(index, index + 1));
    notify(say("covered", { card: shortName(card) }));
  }

  /**
   * The legal move that a drop would make, once that is known.
   *
   * @param {Spot} spot
   * @param {string[]} targets The piles under the card, the most overlapped first.
   */
  stepFor(spot, targets, saved = this.game.isSettled ? this.game.saved : undefined) {
    const steps = saved ? stepsOf(saved, spot.pile, countFrom(pilesOf(saved), spot)) : [];
    return targets.flatMap((pile) => steps.filter((step) => targetOf(step) === pile)).at(0);
  }

  /**
   * @param {Spot} spot
   * @param {string[]} targets
   */
  drop(spot, targets) {
    const heights = targets.map((pile) => this.table.piles[pile]?.length ?? 0);
    this.game.add({ kind: "drop", spot, targets, heights });
  }

  /**
   * A whole pile, named by a key or a screen reader: first where from, then where to.
   *
   * @param {string} pile
   */
  choose(pile) {
    this.game.add(pile === "s" ? { kind: "draw" } : { kind: "choose", pile });
  }

  /**
   * Takes more or fewer cards of the selected sequence.
   *
   * @param {number} by
   */
  resize(by) {
    this.game.add({ kind: "resize", by });
  }

  cancel() {
    this.game.add({ kind: "cancel" });
  }

  /**
   * Selects a hinted move, so that one tap on its card or its place plays it.
   *
   * @param {Step} step
   */
  suggest(step) {
    if (step.move === "d") return this.table.light({ s: "open" });
    this.#selection = { pile: step.from, count: step.count, steps: [step], hinted: true };
    this.#show([]);
  }

  /** @param {string} pile */
  isHinted(pile) {
    return Boolean(this.#selection?.hinted) && this.#selection?.pile === pile;
  }

  /** Returns what was selected. */
  clear() {
    const selection = this.#selection;
    this.#selection = undefined;
    this.#show([]);
    return selection;
  }

  /**
   * What a wish comes to, now that the moves before it are saved.
   *
   * @param {Wish} wish
   * @param {Snapshot} saved
   * @returns {Request | undefined}
   */
  #decide(wish, saved) {
    if (wish.kind === "tap") return this.#tapped(saved, wish.spot);
    if (wish.kind === "drop") return this.#dropped(saved, wish);
    if (wish.kind === "choose") return this.#chosen(saved, wish.pile);
    if (wish.kind === "resize") return this.#resized(saved, wish.by);
    this.clear();
    if (wish.kind !== "draw" || saved.status !== "playing") return undefined;
    const step = saved.steps.find(({ move }) => move === "d");
    return step ? { step } : { move: "d" };
  }

  /**
   * @param {Snapshot} saved
   * @param {Spot} spot
   */
  #tapped(saved, spot) {
    let selection = this.clear();
    const step = selection?.steps.find((each) => targetOf(each) === spot.pile);
    if (step) return { step };
    const count = countFrom(pilesOf(saved), spot);
    if (selection?.hinted) {
      const ringed = selection.pile === spot.pile && count && count <= selection.count;
      if (ringed) return { step: selection.steps[0] };
      selection = undefined;
    }
    if (selection?.pile === spot.pile && selection.count === count) return undefined;
    const steps = stepsOf(saved, spot.pile, count);
    if (selection && selection.pile !== spot.pile && !steps.length) {
      return illegal(selection, spot.pile);
    }
    // With a selection, this tap may have been meant as a place, so it plays nothing.
    if (steps.length === 1 && !saved.puzzle && !selection) return { step: steps[0] };
    if (count) this.#select(saved, { pile: spot.pile, count, steps });
    return undefined;
  }

  /**
   * @param {Snapshot} saved
   * @param {Wish & {kind: "drop"}} wish
   */
  #dropped(saved, { spot, targets, heights }) {
    const piles = pilesOf(saved);
    // While the drop waited, the card that it was aimed at may have left.
    const meant = targets.filter((pile, nth) => (piles[pile]?.length ?? 0) >= heights[nth]);
    const step = this.stepFor(spot, meant, saved);
    const count = countFrom(piles, spot);
    if (step) return { step };
    return count && meant.length ? illegal({ pile: spot.pile, count }, meant[0]) : undefined;
  }

  /**
   * @param {Snapshot} saved
   * @param {string} pile
   */
  #chosen(saved, pile) {
    const selection = this.clear();
    const step = selection?.steps.find((each) => targetOf(each) === pile);
    if (step) return { step };
    if (!selection || selection.hinted) {
      const count = selection?.pile === pile ? selection.count : saved.sequences[pile];
      return this.#selectPile(saved, pile, count ?? 0);
    }
    return selection.pile === pile ? undefined : illegal(selection, pile);
  }

  /**
   * @param {Snapshot} saved
   * @param {number} by
   */
  #resized(saved, by) {
    if (!this.#selection) return undefined;
    const { pile, count } = this.#selection;
    return this.#selectPile(saved, pile, Math.min(Math.max(count + by, 1), saved.sequences[pile]));
  }

  /**
   * Only an empty column leaves a choice of how many cards go, and there `count` decides.
   *
   * @param {Snapshot} saved
   * @param {string} pile
   * @param {number} count
   */
  #selectPile(saved, pile, count) {
    const steps = saved.steps.filter(({ from, move }) => from === pile && move !== "d");
    const fitting = steps.filter(
      (step) => step.count === count || steps.every((each) => each === step || each.to !== step.to),
    );
    if (count) this.#select(saved, { pile, count, steps: fitting });
    else announce(this.table.buttons[pile].getAttribute("aria-label") ?? "");
    return undefined;
  }

  /**
   * @param {Snapshot} saved
   * @param {Selection} selection
   */
  #select(saved, selection) {
    if (saved.status !== "playing") return;
    const { pile, count, steps } = selection;
    const card = /** @type {string} */ (pilesOf(saved)[pile].at(-count));
    if (count > saved.sequences[pile]) {
      return this.explain({ pile, index: pilesOf(saved)[pile].length - count, card });
    }
    if (!steps.length) {
      this.table.cards.shake(this.table.topSprites(pile, count));
      return notify(say("nowhere", { card: shortName(card) }));
    }
    this.#selection = selection;
    this.#show(saved.known_slips);
    const places = steps.map(({ to }) => pileName(to)).join(", ");
    announce(say("selected", { card: spokenName(card), places }));
  }

  /** @param {string[]} slips */
  #show(slips) {
    const { pile = "s", count = 0, steps = [] } = this.#selection ?? {};
    const piles = this.game.saved && count ? pilesOf(this.game.saved) : undefined;
    // Automatic moves may still be playing out.
    if (piles && `${piles[pile]}` !== `${this.table.piles[pile]}`) this.game.redraw();
    this.table.cards.mark("chosen", this.table.topSprites(pile, count));
    this.table.light(
      Object.fromEntries(steps.map(({ move, to }) => [to, slips.includes(move) ? "slip" : "open"])),
    );
  }
}

/**
 * @param {Snapshot} saved
 * @param {string} pile
 * @param {number} count
 */
function stepsOf(saved, pile, count) {
  return saved.steps.filter(
    (step) => step.from === pile && step.count === count && step.move !== "d",
  );
}

/**
 * A move that is not among the legal ones, so that the server's refusal gives the reason.
 *
 * @param {{pile: string, count: number}} source
 * @param {string} target
 * @returns {Request | undefined}
 */
function illegal({ pile, count }, target) {
  if (target === "w" || target === "s") return undefined;
  const counted = count > 1 || (pile !== "w" && target !== "f");
  return { move: `${pile}${target}${counted ? `x${count}` : ""}` };
}
