/** Shows a turn's moves one after another, in a time that has a limit. This file uses no DOM. */

/** @import { Piles } from "./types.js" */

const STEP_MS = 190;
const IN_ALL_MS = 4000;
// Cards that leave closer together than this leave in one frame.
const LEAST_MS = 40;

export class Playback {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {(piles: Piles) => void} show
   * @param {() => void} done
   */
  constructor(show, done) {
    this.show = show;
    this.done = done;
  }

  get isPlaying() {
    return this.#timer !== undefined;
  }

  /**
   * It goes by the clock, so a slow phone leaves frames out and takes no longer.
   *
   * @param {Piles[]} frames
   */
  play(frames, pace = Math.min(STEP_MS, IN_ALL_MS / frames.length)) {
    const begun = performance.now();
    /** @param {number} least */
    const next = (least) => {
      this.stop();
      const due = Math.max(least, Math.floor((performance.now() - begun) / pace));
      if (due >= frames.length) return this.done();
      this.show(frames[due]);
      this.#timer = setTimeout(() => next(due + 1), Math.max(pace, LEAST_MS));
    };
    next(0);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
