/**
 * The shapes that the modules share. Those that the server sends are in wire.d.ts.
 *
 * @typedef {import("./wire.js").GameJson} Snapshot
 * @typedef {import("./wire.js").StepJson} Step
 * @typedef {import("./wire.js").CardsJson} Cards
 * @typedef {import("./wire.js").NamedJson} Named
 * @typedef {import("./wire.js").ShownSlipJson} ShownSlip
 *
 * @typedef {string | null} Card A code such as "TS", or null for a card not yet seen.
 * @typedef {Record<string, Card[]>} Piles Each from the bottom up. The names are "1" to "7",
 *   "s" (the stock), "w" (the waste) and "f0" to "f7" (the foundations).
 *
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 *
 * @typedef {object} Spot A card where the player saw it; or just a pile, if `index` is -1.
 * @property {string} pile "f" stands for all the foundations.
 * @property {number} index
 * @property {Card} card
 */
export {};
