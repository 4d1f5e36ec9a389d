/** A review's timeline: a slider over bands that say what is known. */

import { element } from "./dom.js";
import { ignoreFlicks } from "./pointer.js";
import { say } from "./texts.js";

/** @import { Path } from "./review_path.js" */

// A finger this near the turning point, in pixels, means it.
const SNAP = 5;

export class Timeline {
  #bands = element("div", { className: "bands" });
  #flag = element("div", { className: "flag", hidden: true });
  #thumb = element("div", { className: "thumb" });
  #track = element("div", { className: "track" }, this.#bands, this.#flag, this.#thumb);
  root = element("div", { className: "timeline", tabIndex: 0 }, this.#track);
  #last = 0;
  /** @type {number | undefined} */
  #turningPoint;

  /** @param {(at: number) => void} seek */
  constructor(seek) {
    const { root } = this;
    root.setAttribute("role", "slider");
    root.setAttribute("aria-label", say("timeline"));
    root.setAttribute("aria-valuemin", "0");
    let box = new DOMRect();
    const follow = (/** @type {PointerEvent} */ { clientX }) => {
      const at = Math.min(Math.max((clientX - box.x) / box.width, 0), 1) * this.#last;
      const flag = this.#turningPoint ?? Infinity;
      seek(Math.abs(at - flag) < (SNAP / box.width) * this.#last ? flag : Math.round(at));
    };
    root.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      box = this.#track.getBoundingClientRect();
      root.setPointerCapture(event.pointerId);
      follow(event);
    });
    root.addEventListener("pointermove", (event) => {
      if (root.hasPointerCapture(event.pointerId)) follow(event);
    });
    ignoreFlicks(root);
  }

  /**
   * @param {Path} path
   * @param {number | undefined} turningPoint
   */
  lay(path, turningPoint) {
    [this.#last, this.#turningPoint] = [path.last, turningPoint];
    this.root.setAttribute("aria-valuemax", String(path.stops.length - 1));
    // Each position owns the half move on either side of it.
    const bands = path.stretches.map(({ from, to, standing }) => {
      const band = element("div", { className: standing });
      band.style.flexGrow = String(Math.min(to - 0.5, path.last) - Math.max(from - 0.5, 0) || 1);
      return band;
    });
    this.#bands.replaceChildren(...bands);
    this.#flag.hidden = turningPoint === undefined;
    this.#flag.style.left = this.#share(turningPoint ?? 0);
  }

  /**
   * @param {number} at
   * @param {number} number
   * @param {string} words For a screen reader.
   */
  show(at, number, words) {
    this.#thumb.style.translate = this.#share(at);
    this.root.setAttribute("aria-valuenow", String(number));
    this.root.setAttribute("aria-valuetext", words);
  }

  /** @param {number} at */
  #share(at) {
    return `${(100 * at) / (this.#last || 1)}%`;
  }
}
