/**
 * The address's fragment. `#/stats` names a screen, and none the table. Anything before the first
 * slash is a link from Discord.
 */

import { pause } from "./dom.js";
import { state, update } from "./state.js";

// A browser ignores a step back to an entry that it has forgotten.
const MOST_WAIT_MS = 1000;

/** @type {Promise<void> | undefined} Set while the history is on its way back to the table. */
let leaving;

export function linkInAddress() {
  return location.hash.slice(1).split("/")[0];
}

function routeInAddress() {
  return location.hash.split("/").slice(1).join("/");
}

/** How many screens lie between this one and the entry that they were opened from. */
function depth() {
  return history.state?.depth ?? 0;
}

/** Whether Back leads to another screen. */
export function followsAScreen() {
  return Boolean(history.state?.from);
}

/** @param {string} route */
function addressOf(route) {
  return route ? `#/${route}` : location.pathname;
}

/** Takes any link out of the address, and follows the address from then on. */
export function startRouting() {
  const route = routeInAddress();
  history.replaceState(history.state, "", addressOf(route));
  update({ route });
  addEventListener("popstate", () => leaving || update({ route: routeInAddress() }));
}

/**
 * @param {string} route
 * @param {boolean} replaces Whether Back passes over the screen that is shown now.
 */
export async function go(route, replaces = false) {
  if (leaving) await leaving;
  const entry = { depth: depth() + 1, from: state.route };
  if (replaces) history.replaceState(history.state, "", addressOf(route));
  else if (route !== state.route) history.pushState(entry, "", addressOf(route));
  update({ route });
}

export function back() {
  if (followsAScreen()) history.back();
  else toTable();
}

/** Goes back past every screen, so that one more Back leaves the page. */
export function toTable() {
  if (!state.route) return;
  const arrive = () => {
    history.replaceState(null, "", addressOf(""));
    leaving = undefined;
  };
  if (depth()) {
    const popped = new Promise((done) => addEventListener("popstate", done, { once: true }));
    leaving = Promise.race([popped, pause(MOST_WAIT_MS)]).then(arrive);
    history.go(-depth());
  } else {
    arrive();
  }
  update({ route: "" });
}
