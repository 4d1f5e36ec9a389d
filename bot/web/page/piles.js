/** Cards in piles. Nothing here knows whether a move is allowed. */

/** @import { Card, Cards, Piles, Spot, Step } from "./types.js" */

export const COLUMNS = [..."1234567"];
export const FOUNDATIONS = [..."01234567"].map((place) => `f${place}`);
const RANKS = "A23456789TJQK";

/**
 * @param {Cards} snapshot
 * @returns {Piles}
 */
export function pilesOf({ columns, stock, waste, foundations }) {
  return Object.fromEntries([
    ["s", stock],
    ["w", waste],
    ...columns.map((cards, place) => [COLUMNS[place], cards]),
    ...foundations.map((top, place) => [`f${place}`, foundationUnder(top)]),
  ]);
}

/**
 * A whole foundation, given its top card.
 *
 * @param {Card} top
 */
export function foundationUnder(top) {
  return top ? [...RANKS.slice(0, RANKS.indexOf(top[0]) + 1)].map((rank) => rank + top[1]) : [];
}

/**
 * @param {Piles} piles
 * @param {Step} step
 * @returns {Piles}
 */
export function after(piles, { from, to, count, shows }) {
  const left = piles[from].slice(0, -count);
  const carried = piles[from].slice(-count);
  if (to === "s") carried.reverse();
  else if (shows && from === "s") carried[0] = shows;
  else if (shows) left[left.length - 1] = shows;
  return { ...piles, [from]: left, [to]: [...piles[to], ...carried] };
}

/**
 * How many cards come along with the one at `spot`; 0 if it is no longer there.
 *
 * @param {Piles} piles
 * @param {Spot} spot
 */
export function countFrom(piles, { pile, index, card }) {
  return card && piles[pile]?.[index] === card ? piles[pile].length - index : 0;
}

/**
 * The pile that a player aims at for a step: the foundations count as one.
 *
 * @param {Step} step
 */
export function targetOf(step) {
  return step.to[0];
}
