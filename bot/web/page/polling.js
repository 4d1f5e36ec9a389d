/** Asks for news of the game while the page is in sight and in use. */

import { state } from "./state.js";

/** @import { Game } from "./game.js" */

const POLL_MS = 3000;
// A page that nobody has touched for this long stops asking, until it is touched.
const IDLE_MS = 15 * 60_000;

/**
 * Returns a function that asks at once.
 *
 * @param {Game} game
 */
export function keepPolling(game) {
  let touchedAt = performance.now();
  let heardAt = touchedAt;
  let known = game.saved;

  function poll() {
    const now = performance.now();
    if (known?.version !== game.saved?.version) [known, heardAt] = [game.saved, now];
    const isDue = now - touchedAt < IDLE_MS && now - heardAt >= POLL_MS;
    if (isDue) ask(true);
  }

  /** @param {boolean} onlyNews */
  function ask(onlyNews) {
    if (state.access !== "in" || document.hidden) return;
    heardAt = performance.now();
    void game.refresh(onlyNews);
  }

  function wake() {
    touchedAt = performance.now();
    if (state.access === "in" && !document.hidden) game.takeOver();
    // A whole answer, since the page's own count of the time left stops while a phone sleeps.
    ask(false);
  }

  for (const event of ["pointerdown", "keydown"]) {
    addEventListener(event, () => (touchedAt = performance.now()));
  }
  for (const event of ["focus", "online", "visibilitychange"]) addEventListener(event, wake);
  setInterval(poll, 500);
  return wake;
}
