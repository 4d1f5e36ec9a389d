/** Who is signed in here. The browser holds each player's token, and each tab keeps to one. */

import { PREFIX, inBrowser, inTab } from "./storage.js";

/**
 * @typedef {object} Accounts
 * @property {Record<string, string>} tokens By player.
 * @property {string} last Who signed in last, and so gets a new tab.
 * @property {string[]} [ending] Tokens that were signed out, of which the bot has yet to hear.
 */

/** @returns {Accounts} */
function read() {
  return inBrowser.get("accounts") ?? { tokens: {}, last: "" };
}

/** @param {Partial<Accounts>} changes */
function write(changes) {
  inBrowser.set("accounts", { ...read(), ...changes });
}

/** This tab's. It is read for each request, so that a sign-out in any tab counts at once. */
export function token() {
  return read().tokens[inTab.get("player")] ?? "";
}

export function allTokens() {
  return Object.values(read().tokens);
}

/**
 * @param {string} player
 * @param {string} given
 */
export function keepToken(player, given) {
  write({ tokens: { ...read().tokens, [player]: given }, last: player });
  inTab.set("player", player);
}

/**
 * The bot no longer takes this token.
 *
 * @param {string} dead
 */
export function dropToken(dead) {
  const others = Object.entries(read().tokens).filter(([, each]) => each !== dead);
  write({ tokens: Object.fromEntries(others) });
}

/** Signs every player out of every tab, with or without a connection. */
export function dropAllTokens() {
  write({ tokens: {}, last: "", ending: [...endingTokens(), ...allTokens()] });
}

export function endingTokens() {
  return read().ending ?? [];
}

/** @param {string[]} ended */
export function noteEnded(ended) {
  write({ ending: endingTokens().filter((each) => !ended.includes(each)) });
}

/** Chooses the tab's player. */
export function openAccounts() {
  // Release 1.2.0 kept a bare token for the browser and for each tab, and no player's id.
  for (const shelf of [inBrowser, inTab]) {
    const old = shelf.use((storage) => storage.getItem(PREFIX));
    const { last, ending } = read();
    if (old && !ending) keepToken(old.slice(0, 8), old);
    if (old && last && shelf === inTab) write({ last });
    shelf.use((storage) => storage.removeItem(PREFIX));
  }
  if (!token()) inTab.set("player", read().last);
}
