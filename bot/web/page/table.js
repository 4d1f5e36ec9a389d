/** The felt of the game in play: what lies under a finger, what is lit, and room for notices. */

import { byId, element, putAt, stillness } from "./dom.js";
import { Felt, STACKS, TARGETS, eachPile } from "./felt.js";
import { overlap } from "./layout.js";
import { pilesOf } from "./piles.js";

/** @import { Art } from "./art.js" */
/** @import { Box, Piles, Snapshot, Spot } from "./types.js" */

export class Table extends Felt {
  hasNotices = true;
  /** @type {Snapshot | undefined} */
  #game;
  /** @type {Record<string, string>} The class of each light, by pile. */
  #lit = {};
  #lights = eachPile(STACKS, () => element("div"));

  /** @param {Art} art */
  constructor(art) {
    const buttons = eachPile(TARGETS, (value) => element("button", { className: "pile", value }));
    super(art, byId("table"), byId("cloth"), buttons);
    /** They stand for the piles, to a keyboard and a screen reader. */
    this.buttons = buttons;
    byId("cloth").append(...Object.values(this.#lights));
    byId("piles").append(...TARGETS.map((pile) => buttons[pile]));
    new ResizeObserver(() => this.#makeRoomForNotice()).observe(byId("notice"));
  }

  /** Whether no card may keep the player waiting: by their wish, or since a clock is running. */
  get isHurried() {
    return stillness.matches || Boolean(this.#game?.timed);
  }

  /**
   * Takes on a game's colours and kind. Another game's cards are dealt out at once.
   *
   * @param {Snapshot} game
   */
  setUp(game) {
    const before = this.#game;
    this.look = this.#game = game;
    if (before?.version !== game.version) this.layout.floor = Infinity;
    if (before?.id !== game.id) {
      this.piles = pilesOf(game);
      this.cards.sortInto(this.piles);
      this.measure();
      if (!this.isHurried) this.cards.deal(this.layout.slots.s);
    } else if (`${before.palette}${before.language}` !== `${game.palette}${game.language}`) {
      this.measure();
    }
  }

  /** @param {Piles} piles */
  show(piles) {
    super.show(piles);
    this.slots.s.classList.toggle("spent", !this.#game?.steps.some(({ move }) => move === "d"));
    this.light(this.#lit);
  }

  /**
   * Lights the top of these piles, and no others.
   *
   * @param {Record<string, string>} lit
   */
  light(lit) {
    this.#lit = lit;
    for (const [pile, light] of Object.entries(this.#lights)) {
      light.className = lit[pile] ? `light ${lit[pile]}` : "";
      if (lit[pile]) putAt(light, this.topOf(pile));
    }
  }

  fill() {
    putAt(byId("notices"), this.layout.notice);
    super.fill();
    this.#makeRoomForNotice();
  }

  /**
   * What lies at a point of the table.
   *
   * @param {{x: number, y: number}} point
   * @returns {Spot | undefined}
   */
  spotAt({ x, y }) {
    const tip = { x, y, width: 1, height: 1 };
    const finger = { x: x - 8, y: y - 8, width: 16, height: 16 };
    const pile = this.pilesUnder(tip)[0] ?? this.pilesUnder(finger)[0];
    if (!pile) return undefined;
    const sprites = this.cards.sprites[pile] ?? [];
    let index = sprites.findLastIndex(({ box }) => overlap(box, tip));
    if (index < 0) index = sprites.findLastIndex(({ box }) => overlap(box, finger));
    // Bare felt is no place, or a tap meant to put a card down would play it.
    if (index < 0 && !overlap(this.layout.slots[pile] ?? finger, finger)) return undefined;
    return { pile, index, card: sprites[index]?.card ?? null };
  }

  /**
   * The piles that `box` overlaps, the most overlapped first.
   *
   * @param {Box} box
   */
  pilesUnder(box) {
    return Object.entries(this.layout.areas)
      .map(([pile, area]) => ({ pile, shared: overlap(area, box) }))
      .filter(({ shared }) => shared)
      .sort((one, other) => other.shared - one.shared)
      .map(({ pile }) => pile);
  }

  /** The room is kept until the next move, so that no card shifts under the finger. */
  #makeRoomForNotice() {
    const { textContent, offsetHeight } = byId("notice");
    const { y, height } = this.layout.notice;
    if (!textContent || !this.#game) return;
    this.layout.floor = Math.min(this.layout.floor, y + height - offsetHeight - 4);
    this.show(this.piles);
  }
}
