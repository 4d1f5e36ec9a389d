/** The 104 cards on the table. Given any piles, each card glides to its place in them. */

import { TALLNESS } from "./art.js";
import { element, stillness } from "./dom.js";
import { spread } from "./layout.js";
import { COLUMNS } from "./piles.js";

/** @import { Art } from "./art.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Box, Card, Piles } from "./types.js" */

const DECK_SIZE = 104;
const GLIDE_MS = 240;
const ABOVE_THE_REST = 200;
// Enough to stay in sight under the cards that are still on their way to a pile.
const DRAWN_OF_A_STACK = 4;

/**
 * @typedef {object} Sprite
 * @property {HTMLCanvasElement} canvas
 * @property {Card} card
 * @property {string} pile
 * @property {Box} box
 * @property {string} picture
 * @property {string} edition
 * @property {number} landsAt When its glide ends.
 * @property {boolean} held
 */

export class Cards {
  /** @type {Record<string, Sprite[]>} */
  sprites = {};
  /** Whether the stock's next card shows, if it is known. */
  isStockOpen = false;
  /** Whether cards jump to their places. Many at once glide too slowly on a phone. */
  isStill = false;
  #landing = 0;

  /**
   * @param {HTMLElement} parent
   * @param {Art} art
   */
  constructor(parent, art) {
    this.art = art;
    this.sprites.s = Array.from({ length: DECK_SIZE }, () => ({
      canvas: parent.appendChild(element("canvas", { className: "card unseen" })),
      card: null,
      pile: "s",
      box: { x: 0, y: 0, width: 0, height: 0 },
      picture: "",
      edition: "",
      landsAt: 0,
      held: false,
    }));
  }

  /**
   * Keeps each sprite that can stay where it is, and sends the rest to the places left over.
   *
   * @param {Piles} piles
   */
  sortInto(piles) {
    /** @type {Sprite[]} */
    const loose = [];
    for (const [pile, cards] of Object.entries(piles)) {
      const sprites = (this.sprites[pile] ??= []);
      const differs = sprites.findIndex(
        ({ card }, index) =>
          index >= cards.length || (card && cards[index] && card !== cards[index]),
      );
      if (differs >= 0) loose.push(...sprites.splice(differs));
    }
    /** @param {(sprite: Sprite, card: Card) => boolean} suits */
    const fill = (suits) => {
      for (const [pile, cards] of Object.entries(piles)) {
        cards.forEach((card, index) => {
          const found = this.sprites[pile][index] ? -1 : loose.findIndex((s) => suits(s, card));
          if (found >= 0) [this.sprites[pile][index]] = loose.splice(found, 1);
        });
      }
    };
    fill((sprite, card) => sprite.card === card);
    fill(() => true);
    for (const [pile, cards] of Object.entries(piles)) {
      this.sprites[pile].forEach((sprite, index) => {
        const place = `${pile} ${index}`;
        if (sprite.canvas.dataset.place === place && sprite.card === cards[index]) return;
        if (sprite.pile !== pile) this.release(sprite);
        [sprite.card, sprite.pile] = [cards[index], pile];
        Object.assign(sprite.canvas.dataset, { place, card: sprite.card ?? "" });
      });
    }
  }

  /**
   * @param {Layout} layout
   * @param {boolean} wholeWaste
   */
  place(layout, wholeWaste) {
    const now = performance.now();
    let gliding = false;
    for (const [pile, sprites] of Object.entries(this.sprites)) {
      const boxes = spread(
        layout,
        pile,
        sprites.map(({ card }) => card),
        wholeWaste,
      );
      sprites.forEach((sprite, index) => {
        const [box, next, far] = [0, 1, DRAWN_OF_A_STACK].map((above) => boxes[index + above]);
        const flies = sprite.landsAt > now && !this.isStill;
        const unseen = isSame(box, far) && !flies;
        const { style, classList } = sprite.canvas;
        gliding ||= flies;
        sprite.box = box;
        classList.toggle("unseen", unseen);
        classList.toggle("flat", isSame(box, next));
        classList.toggle("buried", pile === "w" && Boolean(next) && !wholeWaste);
        if (!unseen) this.#paint(sprite, pile === "w" && Boolean(next) && !layout.wide);
        if (sprite.held) return;
        style.zIndex = String(1 + index + (flies ? ABOVE_THE_REST : 0));
        // A card is scaled about its centre.
        const inset = (box.width - layout.width) / 2;
        style.translate = `${box.x + inset}px ${box.y + inset * TALLNESS}px`;
        style.scale = String(box.width / layout.width);
      });
    }
    clearTimeout(this.#landing);
    if (gliding) this.#landing = setTimeout(() => this.place(layout, wholeWaste), GLIDE_MS);
  }

  /**
   * Carries sprites with a finger, `by` so many pixels from where they belong.
   *
   * @param {Sprite[]} sprites
   * @param {{x: number, y: number}} by
   */
  hold(sprites, by) {
    sprites.forEach((sprite, index) => {
      const { canvas, box } = sprite;
      if (!sprite.held) {
        canvas.classList.add("held");
        canvas.style.zIndex = String(2 * ABOVE_THE_REST + index);
        canvas.style.scale = "1.05";
      }
      sprite.held = true;
      canvas.style.translate = `${box.x + by.x}px ${box.y + by.y}px`;
    });
  }

  /**
   * It glides to its place, above the rest, at the next `place`.
   *
   * @param {Sprite} sprite
   */
  release(sprite) {
    sprite.held = false;
    sprite.landsAt = performance.now() + GLIDE_MS;
    sprite.canvas.classList.remove("held");
  }

  /**
   * Gives these cards a class of their own, and takes it from all others.
   *
   * @param {string} name
   * @param {Sprite[]} marked
   */
  mark(name, marked) {
    for (const sprite of Object.values(this.sprites).flat()) {
      sprite.canvas.classList.toggle(name, marked.includes(sprite));
    }
  }

  /** @param {Sprite[]} sprites */
  shake(sprites) {
    const swings = [0, -9, 9, -6, 6, 0].map((percent) => `translateX(${percent}%)`);
    for (const { canvas } of stillness.matches ? [] : sprites) {
      canvas.animate({ transform: swings }, 340);
    }
  }

  /**
   * Deals the columns out, row by row.
   *
   * @param {Box} from
   */
  deal(from) {
    COLUMNS.forEach((pile, across) => {
      this.sprites[pile].forEach(({ canvas }, row) => {
        const start = { translate: `${from.x}px ${from.y}px`, visibility: "hidden", offset: 0 };
        const delay = Math.min(row, 7) * 49 + across * 7;
        canvas.animate([start], {
          delay,
          duration: GLIDE_MS,
          easing: "ease-out",
          fill: "backwards",
        });
      });
    });
  }

  /**
   * @param {Sprite} sprite
   * @param {boolean} onlySideShows
   */
  #paint(sprite, onlySideShows) {
    const face = sprite.card ? `${onlySideShows ? "side-" : ""}${sprite.card}` : "back";
    const picture = sprite.pile === "s" && !this.isStockOpen ? "stock" : face;
    if (picture === sprite.picture && sprite.edition === this.art.edition) return;
    const turns = sprite.picture && isBack(picture) !== isBack(sprite.picture);
    [sprite.picture, sprite.edition] = [picture, this.art.edition];
    this.art.paint(sprite.canvas, picture);
    if (turns && !stillness.matches && !this.isStill) {
      sprite.canvas.animate(
        { transform: ["scaleX(0.1)", "none"] },
        { duration: 170, easing: "ease-out" },
      );
    }
  }
}

/** @param {string} picture */
function isBack(picture) {
  return picture === "back" || picture === "stock";
}

/**
 * @param {Box} box
 * @param {Box | undefined} other
 */
function isSame(box, other) {
  return box.x === other?.x && box.y === other.y;
}
