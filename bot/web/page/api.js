/** Calling the server. Addresses are relative, so that a path prefix works. */

import { token } from "./accounts.js";
import { pause } from "./dom.js";
import { update } from "./state.js";

const PATIENCE = 15_000;
const NO_ANSWER = 0;
/** A proxy wants a password of its own, in the header that carries our token. */
export const BEHIND_A_PASSWORD = 407;
const WORTH_RETRYING = [NO_ANSWER, BEHIND_A_PASSWORD, 429, 502, 503, 504];

/** @typedef {{status: number, body: any, tag?: string}} Answer */

/**
 * One try. The status is 0 if there was no answer from the bot.
 *
 * @param {string} method
 * @param {string} address
 * @param {object} [body]
 * @param {{patience?: number, bearer?: string, tag?: string}} options With the `tag` of an
 *   earlier answer, the status is 304 if that one still holds.
 * @returns {Promise<Answer>}
 */
export async function call(method, address, body, options = {}) {
  const { patience = PATIENCE, bearer = token(), tag } = options;
  const json = { "Content-Type": "application/json", Authorization: `Bearer ${bearer}` };
  let status = NO_ANSWER;
  try {
    const response = await fetch(address, {
      method,
      headers: address.startsWith("api/") ? { ...json, ...(tag && { "If-None-Match": tag }) } : {},
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(patience),
    });
    const isOurs = response.headers.get("Content-Type")?.includes("json");
    if (response.status === 401 && !isOurs) status = BEHIND_A_PASSWORD;
    const answer = response.status === 304 ? {} : await response.json();
    // Meanwhile another tab may have signed this player in anew, which ends their older token.
    const isRenewed = response.status === 401 && !options.bearer && token() && token() !== bearer;
    if (isRenewed) return await call(method, address, body, options);
    return { status: response.status, body: answer, tag: response.headers.get("ETag") ?? "" };
  } catch {
    return { status, body: {} };
  }
}

/** @param {Answer} answer */
export function isTrouble({ status }) {
  return WORTH_RETRYING.includes(status);
}

/**
 * Tries until the bot answers. The page says so meanwhile.
 *
 * @param {Parameters<typeof call>} request
 */
export async function persist(...request) {
  for (let failures = 0; ; failures++) {
    const answer = await call(...request);
    update({ trouble: isTrouble(answer) ? answer : undefined });
    if (!isTrouble(answer)) return answer;
    await pause(Math.min(250 * 2 ** failures, 3000) * (1 + Math.random() / 2));
  }
}
