/** Signing in with a link from Discord, and signing out. */

import * as accounts from "./accounts.js";
import { persist } from "./api.js";
import { inBrowser } from "./storage.js";

// The server takes no more in one request.
const MOST_TOKENS = 20;

/** @typedef {{player: string, language: string}} Invited */

/**
 * Spends the link, once the player has agreed. A scanner or a preview that opens it spends nothing.
 *
 * @param {string} link
 * @param {(invited: Invited) => Promise<boolean>} agrees
 * @returns {Promise<"signed-in" | "declined" | "old">}
 */
export async function signIn(link, agrees) {
  const tokens = accounts.allTokens().slice(-MOST_TOKENS);
  // With the same attempt, a link whose answer was lost can be sent again, even after a reload.
  let spending = inBrowser.get("spending");
  if (spending?.link !== link) {
    const { status, body } = await persist("POST", "api/link", { link, tokens });
    if (status !== 200) return "old";
    if (!body.signed_in && !(await agrees(body))) return "declined";
    spending = { link, attempt: crypto.randomUUID() };
    inBrowser.set("spending", spending);
  }
  const { status, body } = await persist("POST", "api/session", { ...spending, tokens });
  if (status === 200) accounts.keepToken(body.player_id, body.token);
  inBrowser.set("spending");
  return status === 200 ? "signed-in" : "old";
}

/** It counts here at once, and the bot is told as soon as it can be. */
export function signOut() {
  inBrowser.set("spending");
  accounts.dropAllTokens();
  return finishSigningOut();
}

export async function finishSigningOut() {
  const tokens = accounts.endingTokens().slice(0, MOST_TOKENS);
  if (!tokens.length) return;
  const { status } = await persist("DELETE", "api/session", { tokens }, { bearer: tokens[0] });
  if (status !== 200) return;
  accounts.noteEnded(tokens);
  await finishSigningOut();
}
