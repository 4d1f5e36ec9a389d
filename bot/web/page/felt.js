/** Places and cards, for a game or a review. It shows what it is given, and takes no input. */

import { Cards } from "./cards.js";
import { element, putAt, svg } from "./dom.js";
import { arrowPath, layOut } from "./layout.js";
import { COLUMNS, FOUNDATIONS } from "./piles.js";
import { pileName, say, spokenName } from "./texts.js";

/** @import { Art } from "./art.js" */
/** @import { Piles } from "./types.js" */

/**
 * @typedef {{palette: string[], puzzle: boolean, kings_only: boolean}} Look
 * @typedef {{from: string, to: string, count: number, kind?: string}} Arrow `kind` is its class.
 */

/** In the order that the keyboard goes through them. */
export const TARGETS = ["f", ...COLUMNS, "w", "s"];
export const STACKS = ["s", "w", ...COLUMNS, ...FOUNDATIONS];

export class Felt {
  layout = layOut(400, 600, true);
  /** @type {Piles} */
  piles = {};
  /** @type {Look | undefined} */
  look;
  /** Whether room is kept under the columns for a line of text. */
  hasNotices = false;
  slots = eachPile(STACKS, () =>
    element("div", { className: "slot" }, element("canvas", { width: 0 })),
  );
  /** @type {Arrow[]} */
  #arrows = [];
  #count = element("span", { className: "count" });
  #drawing = svg("svg", { class: "arrows" });

  /**
   * @param {Art} art
   * @param {HTMLElement} root
   * @param {HTMLElement} cloth Fills the root, and is hidden from screen readers.
   * @param {Record<string, HTMLElement>} labels What stands for each of `TARGETS` instead.
   */
  constructor(art, root, cloth, labels) {
    this.art = art;
    this.root = root;
    this.labels = labels;
    cloth.append(...Object.values(this.slots), this.#count, this.#drawing);
    this.cards = new Cards(cloth, art);
    for (const pile of COLUMNS) this.slots[pile].dataset.number = pile;
    new ResizeObserver(() => this.measure()).observe(root);
  }

  /** @param {Piles} piles */
  show(piles) {
    this.piles = piles;
    this.cards.sortInto(piles);
    this.cards.place(this.layout, Boolean(this.look?.puzzle));
    this.#count.textContent = String(piles.s.length || "");
    for (const pile of TARGETS) {
      this.labels[pile].setAttribute("aria-label", `${pileName(pile)}: ${this.#inWords(pile)}`);
    }
    if (this.#arrows.length) this.point(this.#arrows);
  }

  /**
   * Draws an arrow for each of these moves, and no others.
   *
   * @param {Arrow[]} arrows
   */
  point(arrows) {
    this.#arrows = arrows;
    const paths = arrows.flatMap(({ from, to, count, kind = "" }) => {
      const card = this.topSprites(from, count)[0]?.box;
      return card ? svg("path", { class: kind, d: arrowPath(card, this.topOf(to), count) }) : [];
    });
    this.#drawing.replaceChildren(...paths);
  }

  /** @param {string} pile */
  topOf(pile) {
    return this.cards.sprites[pile].at(-1)?.box ?? this.layout.slots[pile];
  }

  /**
   * @param {string} pile
   * @param {number} count
   */
  topSprites(pile, count) {
    return count ? this.cards.sprites[pile].slice(-count) : [];
  }

  /** Lays everything out again, with no gliding. */
  measure() {
    const { look, root } = this;
    if (!look || !root.clientHeight) return;
    this.layout = layOut(root.clientWidth, root.clientHeight, !look.puzzle, this.hasNotices);
    const { width, slots, areas } = this.layout;
    this.art.prepare(look.palette, width);
    root.style.setProperty("--card", `${width}px`);
    root.classList.toggle("kings-only", look.kings_only);
    for (const pile of STACKS) putAt(this.slots[pile], slots[pile]);
    FOUNDATIONS.forEach((pile, place) => this.#print(pile, `suit-${place >> 1}`));
    this.#print("s", "redeal");
    this.slots.s.hidden = look.puzzle;
    for (const pile of TARGETS) {
      this.labels[pile].hidden = !areas[pile];
      if (areas[pile]) putAt(this.labels[pile], areas[pile]);
    }
    putAt(this.#count, slots.s);
    this.setStill(true);
    this.fill();
    // Reading a size applies the new places while gliding is still turned off.
    void root.offsetWidth;
    this.setStill(false);
  }

  /** @param {boolean} isStill */
  setStill(isStill) {
    this.cards.isStill = this.root.classList.toggle("still", isStill);
  }

  /** Puts what lies on the felt into a new layout. */
  fill() {
    this.show(this.piles);
  }

  /**
   * @param {string} pile
   * @param {string} drawing
   */
  #print(pile, drawing) {
    this.art.paint(/** @type {HTMLCanvasElement} */ (this.slots[pile].firstChild), drawing);
  }

  /**
   * A pile's cards, from the one that moves next.
   *
   * @param {string} pile
   */
  #inWords(pile) {
    if (pile === "s") return String(this.piles.s.length);
    let cards = FOUNDATIONS.flatMap((each) => this.piles[each].slice(-1));
    if (pile !== "f") cards = [...this.piles[pile]].reverse();
    if (pile === "w" && !this.look?.puzzle) cards = cards.slice(0, 3);
    return cards.map(spokenName).join(", ") || say("empty");
  }
}

/**
 * @template Made
 * @param {string[]} piles
 * @param {(pile: string) => Made} make
 */
export function eachPile(piles, make) {
  return Object.fromEntries(piles.map((pile) => [pile, make(pile)]));
}
