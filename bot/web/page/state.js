/** All that the page knows, as one value. Whatever is drawn from it watches the fields it reads. */

/** @import { Answer } from "./api.js" */
/** @import { Snapshot } from "./types.js" */

/**
 * @typedef {object} State
 * @property {"opening" | "asking" | "in" | "out"} access "asking" is whether to spend a link.
 * @property {string} route The screen that the address names; empty for the table.
 * @property {Snapshot} [game] As the server has saved it.
 * @property {boolean} justWon Whether a win has yet to be celebrated.
 * @property {string} [declined] The game that is played in spite of an offer of something easier.
 * @property {boolean} loading Whether the route's screen is on its way.
 * @property {boolean} saving Whether anything that the player has done is on its way.
 * @property {boolean} waits Whether some of that can't be shown yet.
 * @property {boolean} starting Whether another game has been asked for.
 * @property {boolean} slow Whether saving or starting has taken long enough to mention.
 * @property {Answer} [trouble] Why the server's last answer was no use.
 */

/** @type {Readonly<State>} */
export let state = {
  access: "opening",
  route: "",
  justWon: false,
  loading: false,
  saving: false,
  waits: false,
  starting: false,
  slow: false,
};

/** @type {[(keyof State)[], (before: State) => void][]} */
const watchers = [];

/** @param {Partial<State>} changes */
export function update(changes) {
  const before = state;
  const now = (state = { ...before, ...changes });
  for (const [fields, draw] of watchers) {
    if (fields.some((field) => now[field] !== before[field])) draw(before);
  }
}

/**
 * @param {(keyof State)[]} fields
 * @param {(before: State) => void} draw Called when one of them has changed.
 */
export function watch(fields, draw) {
  watchers.push([fields, draw]);
}
