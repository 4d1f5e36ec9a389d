/** Where everything lies, for a table of any size. Lengths are in card widths unless named. */

import { TALLNESS } from "./art.js";
import { COLUMNS, FOUNDATIONS } from "./piles.js";

/** @import { Box, Card } from "./types.js" */

const WIDEST_CARD = 132;
const NUMBERS_HEIGHT = 15;
const NOTICE_HEIGHT = 46;
// How much of a covered card shows. The least still shows its whole name.
const FACE_UP = { least: 0.34, most: 0.58 };
const FACE_DOWN = { least: 0.11, most: 0.22 };
const FAN_ACROSS = 0.43;
const FAN_DOWN = 0.38;

/**
 * @typedef {object} Layout
 * @property {boolean} wide Whether the waste and the foundations are at the sides.
 * @property {number} width A card's, in pixels.
 * @property {Record<string, Box>} slots Each pile's first card.
 * @property {Record<string, Box>} areas What can be touched of each pile. "f" is all of home.
 * @property {Box} notice
 * @property {number} floor Columns close up to stay above this, if that is enough.
 */

/**
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @returns {Box}
 */
function box(x, y, width, height = width * TALLNESS) {
  return { x, y, width, height };
}

/**
 * @param {number} across The table's size, in pixels.
 * @param {number} down
 * @param {boolean} hasStock
 * @returns {Layout}
 */
export function layOut(across, down, hasStock, hasNotices = true) {
  return (across > down * 1.2 ? wide : upright)(across, down, hasStock, hasNotices);
}

/** @type {typeof layOut} Home is at the top, and the stock is under the thumb. */
function upright(across, down, hasStock, hasNotices) {
  const clear = hasNotices ? NOTICE_HEIGHT : 4;
  const width = Math.floor(Math.min((across - 6) / 7.42, (down - 34 - clear) / 8, WIDEST_CARD));
  const gap = Math.min((across - 6 - 7 * width) / 6, width * 0.14);
  const span = 7 * width + 6 * gap;
  const left = (across - span) / 2;
  const small = (span - 7 * gap) / 8;
  const top = 4 + small * TALLNESS + 4 + NUMBERS_HEIGHT;
  const low = down - width * TALLNESS - 8;
  const stock = box(left + span - width, low, width);
  const waste = box(stock.x - (hasStock ? width + 3 * gap : 0), low, width);
  const { slots, areas } = columns(left, top, width, gap, low - clear);
  FOUNDATIONS.forEach((pile, place) => (slots[pile] = box(left + place * (small + gap), 4, small)));
  areas.f = box(left, 4, span, small * TALLNESS);
  areas.w = box(left, low, waste.x + width - left, waste.height);
  return {
    wide: false,
    width,
    slots: { ...slots, s: stock, w: waste },
    areas: hasStock ? { ...areas, s: stock } : areas,
    notice: box(left, top, span, low - top - 6),
    floor: down,
  };
}

/** @type {typeof layOut} */
function wide(across, down, hasStock) {
  const top = NUMBERS_HEIGHT + 3;
  const width = Math.floor(Math.min((across - 8) / 11.5, (down - top - 6) / 5.3, WIDEST_CARD));
  const gap = Math.min((across - 8 - 10 * width) / 15, width * 0.16);
  const left = (across - 10 * width - 13 * gap) / 2;
  const first = left + width + 3 * gap;
  const home = first + 7 * width + 9 * gap;
  const row = width * (TALLNESS + 0.08);
  const stock = box(left, top, width);
  const waste = box(left, top + (hasStock ? row + gap : 0), width);
  const { slots, areas } = columns(first, top, width, gap, down - 6);
  FOUNDATIONS.forEach((pile, place) => {
    slots[pile] = box(home + (place % 2) * (width + gap), top + (place >> 1) * row, width);
  });
  areas.f = box(home, top, 2 * width + gap, 3 * row + stock.height);
  areas.w = box(left, waste.y, width, down - 6 - waste.y);
  return {
    wide: true,
    width,
    slots: { ...slots, s: stock, w: waste },
    areas: hasStock ? { ...areas, s: stock } : areas,
    notice: box(first, top, 7 * width + 6 * gap, down - top - 6),
    floor: down,
  };
}

/**
 * @param {number} left
 * @param {number} top
 * @param {number} width
 * @param {number} gap
 * @param {number} bottom
 */
function columns(left, top, width, gap, bottom) {
  /** @type {Pick<Layout, "slots" | "areas">} */
  const { slots, areas } = { slots: {}, areas: {} };
  COLUMNS.forEach((pile, place) => {
    slots[pile] = box(left + place * (width + gap), top, width);
    areas[pile] = box(slots[pile].x - gap / 2, top, width + gap, bottom - top);
  });
  return { slots, areas };
}

/**
 * The place of each card of a pile.
 *
 * @param {Layout} layout
 * @param {string} pile
 * @param {Card[]} cards
 * @param {boolean} wholeWaste Whether every card of the waste must show.
 * @returns {Box[]}
 */
export function spread(layout, pile, cards, wholeWaste) {
  if (COLUMNS.includes(pile)) return column(layout, pile, cards);
  if (pile === "w") return fan(layout, cards.length, wholeWaste);
  return cards.map(() => layout.slots[pile]);
}

/**
 * A long column closes up, and then its cards shrink.
 *
 * @param {Layout} layout
 * @param {string} pile
 * @param {Card[]} cards
 */
function column({ slots, areas, floor }, pile, cards) {
  const [slot, room] = [slots[pile], areas[pile].height];
  const strips = cards.slice(0, -1).map((card) => (card ? FACE_UP : FACE_DOWN));
  const least = strips.reduce((sum, strip) => sum + strip.least, TALLNESS);
  const most = strips.reduce((sum, strip) => sum + strip.most, TALLNESS);
  const width = Math.min(slot.width, room / least);
  // Large cards are easy to touch, so they need less of the extra room.
  const wanted = Math.min(Math.max((100 - width) / 48, 0.25), 1);
  const spare = Math.max(Math.min(room, floor - slot.y) / width - least, 0);
  const ease = Math.min(wanted, spare / (most - least || 1));
  let y = slot.y;
  return cards.map((_card, index) => {
    const place = box(slot.x + (slot.width - width) / 2, y, width);
    const strip = strips[index];
    if (strip) y += (strip.least + (strip.most - strip.least) * ease) * width;
    return place;
  });
}

/**
 * As many of the waste's newest cards as there is room for.
 *
 * @param {Layout} layout
 * @param {number} count
 * @param {boolean} whole
 */
function fan({ wide, width, slots, areas }, count, whole) {
  const slot = slots.w;
  const room = wide ? areas.w.height - slot.height : areas.w.width - width;
  const natural = (wide ? FAN_DOWN : FAN_ACROSS) * width;
  const steps = whole ? count - 1 : Math.min(count - 1, Math.floor(room / natural));
  const step = Math.min(natural, room / (steps || 1));
  return Array.from({ length: count }, (_nothing, index) => {
    const depth = Math.min(count - 1 - index, steps);
    if (wide) return box(slot.x, slot.y + (steps - depth) * step, width);
    return box(slot.x - depth * step, slot.y, width);
  });
}

/**
 * @param {Box} one
 * @param {Box} other
 */
export function overlap(one, other) {
  const across = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  const down = Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y);
  return Math.max(across, 0) * Math.max(down, 0);
}

/**
 * The outline of an arrow from a card to its place, as an SVG path.
 *
 * @param {Box} card
 * @param {Box} place
 * @param {number} count How many cards go. Of the first of several, only the top shows.
 */
export function arrowPath(card, place, count) {
  const unit = card.width;
  const x = card.x + unit / 2;
  const y = card.y + (count > 1 ? FACE_UP.least * unit : card.height * 0.65);
  const [across, down] = [place.x + place.width / 2 - x, place.y + place.height * 0.65 - y];
  const length = Math.hypot(across, down) || 1;
  const [cos, sin] = [across / length, down / length];
  const neck = length - 0.42 * unit;
  // It starts off the card's middle, where the stock's count is.
  const side = [
    [Math.min(0.3 * unit, neck), 0.06 * unit],
    [neck, 0.06 * unit],
    [neck, 0.22 * unit],
  ];
  const outline = [...side, [length, 0], ...side.map(([on, off]) => [on, -off]).reverse()];
  return `M${outline.map(([on, off]) => [x + on * cos - off * sin, y + on * sin + off * cos])}Z`;
}
