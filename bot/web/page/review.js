/** The analysis board. It is loaded when opened, and asks the server only for the review itself. */

import { call, isTrouble } from "./api.js";
import { element, pause, stillness } from "./dom.js";
import { latinKey } from "./keyboard.js";
import { ignoreFlicks } from "./pointer.js";
import { Path } from "./review_path.js";
import "./review_timeline.js"; // Named here, so that it loads beside the view and not after it.
import { ReviewView } from "./review_view.js";
import { refusalText, say } from "./texts.js";

/** @import { Art } from "./art.js" */
/** @import { Card } from "./types.js" */
/** @import { ReviewJson } from "./wire.js" */

const ASK_AGAIN_MS = { searching: 1000, offline: 3000 };
// How long a move stays in sight: one with a note to read, any other, a draw, an automatic one.
const PACE_MS = { explained: 2400, move: 560, draw: 280, automatic: 150 };
const LEAP = 10;
// How far a finger slides on the felt for each move, in pixels.
const SLIDE = 26;
const WHEEL = 60;

/**
 * @typedef {object} Host
 * @property {string} id The game's.
 * @property {Art["drawings"]} drawings
 * @property {() => void} leave
 * @property {(body: object, address: string) => Promise<unknown>} play Starts a game.
 * @property {(cards: {waste: Card[], stock: Card[]}, art: Art) => void} look
 */

const styled = new Promise((onload) => {
  const link = { rel: "stylesheet", href: "review.css", onload, onerror: onload };
  document.head.append(element("link", link));
});

/**
 * Returns a function that closes it.
 *
 * @param {Host} host
 */
export function openReview(host) {
  const review = new Review(host);
  void review.load();
  return () => review.close();
}

export class Review {
  /** @type {ReviewJson | undefined} */
  data;
  /** @type {Path | undefined} */
  path;
  at = 0;
  showsHidden = false;
  isPlaying = false;
  #view;
  #isOpen = true;
  /** Whether the player has moved about. If so, the review's arrival leaves them where they are. */
  #hasMoved = false;
  #timer = 0;
  #isDrawDue = false;
  /** @type {number | undefined} Where the cards are on their way to. */
  #goal;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.#view = new ReviewView(this);
    this.#listen(this.#view.root, this.#view.felt.root);
  }

  get turningPoint() {
    return this.data?.turning_point?.at;
  }

  /** What the last button does. */
  get onward() {
    const { data, path, at, turningPoint } = this;
    if (!data?.win || !path) return undefined;
    if (data.puzzle) return path.win ? "your-game" : "solution";
    return at === turningPoint ? "watch-win" : "turning-point";
  }

  async load() {
    const ask = () => call("GET", `api/games/${this.host.id}/review`);
    let asked = ask();
    await styled;
    if (this.#isOpen) this.#view.open();
    while (this.#isOpen) {
      const answer = await asked;
      if (!this.#isOpen) return;
      // The page's own line about the connection lies under this screen.
      if (isTrouble(answer)) this.#view.warn(say("offline"));
      else if (answer.status >= 400) return this.#view.warn(refusalText(answer.body));
      else this.#take(answer.body);
      if (answer.status === 200) return;
      await pause(isTrouble(answer) ? ASK_AGAIN_MS.offline : ASK_AGAIN_MS.searching);
      if (this.#isOpen) asked = ask();
    }
  }

  close() {
    this.#isOpen = false;
    clearTimeout(this.#timer);
    this.#view.close();
  }

  /** @param {number} at */
  seek(at) {
    this.#stop();
    this.#show(at);
  }

  /** @param {number} moves On, or back if it is negative. */
  step(moves) {
    if (!this.path) return;
    const from = this.#goal ?? this.at;
    const goal = this.path.stopFrom(from, moves);
    if (moves !== 1 || this.isPlaying || stillness.matches) return this.seek(goal);
    this.seek(from);
    this.#playTo(goal);
  }

  togglePlaying() {
    const { path, isPlaying } = this;
    if (!path) return;
    this.seek(this.at);
    if (isPlaying) return;
    this.isPlaying = true;
    if (this.at < path.last) return this.#playTo(path.last);
    this.#show(path.start);
    this.#timer = setTimeout(() => this.#playTo(path.last), PACE_MS.move);
  }

  toggleHidden() {
    this.showsHidden = !this.showsHidden;
    this.#draw();
  }

  /**
   * Shows the game or the win, from where the two part.
   *
   * @param {"game" | "win"} line
   */
  follow(line, moves = 0) {
    const { data } = this;
    if (!data?.win) return;
    this.#lay(new Path(data, line === "win" ? data.win : null));
    this.seek(data.win.start);
    if (moves) this.step(moves);
  }

  watchWin() {
    if (!this.data?.win) return;
    this.follow("win");
    this.togglePlaying();
  }

  goOnward() {
    if (this.onward === "watch-win" || this.onward === "solution") this.watchWin();
    else this.follow("game");
  }

  playOn() {
    const from = this.path?.playOn(this.at);
    this.seek(this.at);
    if (from) void this.host.play(from, `api/games/${this.host.id}/play-on`);
  }

  look() {
    if (!this.path || this.data?.puzzle) return;
    this.seek(this.at);
    const { w: waste, s: stock } = this.path.cardsAt(this.at, this.showsHidden).piles;
    this.host.look({ waste, stock }, this.#view.felt.art);
  }

  /** @param {ReviewJson} data */
  #take(data) {
    const isNews = !this.data || Boolean(data.marks) !== Boolean(this.data.marks);
    this.data = data;
    this.#view.warn("");
    if (isNews) {
      const path = new Path(data, data.puzzle ? data.win : null);
      const first = path.standingAt(path.last) === "won" ? 0 : path.last;
      if (!this.#hasMoved) this.at = this.turningPoint ?? first;
      this.#lay(path);
    }
    this.#draw();
  }

  /** @param {Path} path */
  #lay(path) {
    this.path = path;
    this.#view.lay();
  }

  /** @param {number} at */
  #show(at) {
    [this.at, this.#hasMoved] = [at, true];
    this.#draw();
  }

  /**
   * Once a frame, since a finger sends more places than that. It draws after the frame and not in
   * it, so that drawing and the browser's painting are two short tasks.
   */
  #draw() {
    const draw = () => {
      this.#isDrawDue = false;
      if (this.#isOpen) this.#view.draw();
    };
    if (!this.#isDrawDue) requestAnimationFrame(() => setTimeout(draw));
    this.#isDrawDue = true;
  }

  #stop() {
    clearTimeout(this.#timer);
    [this.isPlaying, this.#goal] = [false, undefined];
  }

  /** @param {number} goal */
  #playTo(goal) {
    const path = /** @type {Path} */ (this.path);
    this.#show(Math.min(this.at + 1, goal));
    if (this.at === goal) return this.#stop();
    if (!this.isPlaying) this.#goal = goal;
    const { move, note } = path.moveAt(this.at) ?? {};
    let pace = note ? PACE_MS.explained : move === "d" ? PACE_MS.draw : PACE_MS.move;
    if (!path.stops.includes(this.at)) pace = PACE_MS.automatic;
    this.#timer = setTimeout(() => this.#playTo(goal), pace);
  }

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} felt
   */
  #listen(root, felt) {
    /** @type {Record<string, () => void>} */
    const keys = {
      arrowleft: () => this.step(-1),
      arrowright: () => this.step(1),
      pageup: () => this.step(LEAP),
      pagedown: () => this.step(-LEAP),
      home: () => this.step(-Infinity),
      end: () => this.step(Infinity),
      space: () => this.togglePlaying(),
      t: () => this.follow("game"),
      w: () => this.watchWin(),
      h: () => this.toggleHidden(),
      l: () => this.look(),
    };
    root.addEventListener("keydown", (event) => {
      const { altKey, ctrlKey, metaKey, repeat, target } = event;
      let key = latinKey(event);
      // Elsewhere these scroll the text.
      if (target === this.#view.timeline.root) {
        key = { arrowup: "arrowright", arrowdown: "arrowleft" }[key] ?? key;
      }
      if (altKey || ctrlKey || metaKey || !keys[key]) return;
      if (key === "space" && target instanceof HTMLButtonElement) return;
      event.preventDefault();
      if (!repeat || /^(arrow|page)/.test(key)) keys[key]();
    });

    /** @type {{x: number, at: number} | undefined} */
    let slide;
    felt.addEventListener("pointerdown", ({ isPrimary, clientX }) => {
      slide = isPrimary ? { x: clientX, at: this.at } : undefined;
    });
    felt.addEventListener("pointermove", ({ buttons, clientX }) => {
      if (!buttons) slide = undefined;
      if (!slide || !this.path) return;
      const moves = Math.trunc((clientX - slide.x) / SLIDE);
      if (moves || (this.at !== slide.at && !this.isPlaying)) {
        this.seek(this.path.stopFrom(slide.at, moves));
      }
    });
    felt.addEventListener("click", ({ target, clientX, detail }) => {
      const hasSlid = detail && slide && Math.abs(clientX - slide.x) >= SLIDE;
      if (target instanceof HTMLButtonElement && !hasSlid) this.look();
    });
    ignoreFlicks(felt);

    let rolled = 0;
    const roll = (/** @type {WheelEvent} */ { deltaY, ctrlKey }) => {
      rolled += ctrlKey ? 0 : deltaY;
      if (Math.abs(rolled) < WHEEL) return;
      this.step(Math.sign(rolled));
      rolled = 0;
    };
    felt.addEventListener("wheel", roll, { passive: true });
  }
}
