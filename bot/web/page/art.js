/** Paints the bot's own card art (see render/art/tracing.py) in the player's colours. */

const CARD_WIDTH = 100;
export const TALLNESS = 1.26;

/** @typedef {[path: string, ink: number, width: number, matrix: number[]]} Mark */

export class Art {
  /** @type {Map<string, HTMLCanvasElement>} */
  #painted = new Map();
  /** @type {string[]} */
  #palette = [];
  #pixels = 0;
  /** Changes whenever what has been painted is out of date. */
  edition = "";

  /** @param {Record<string, Mark[]>} drawings */
  constructor(drawings) {
    this.drawings = drawings;
  }

  /**
   * @param {string[]} palette
   * @param {number} width A card's, in CSS pixels.
   */
  prepare(palette, width) {
    const pixels = Math.round(width * Math.min(devicePixelRatio, 3));
    const edition = `${pixels} ${palette}`;
    if (edition === this.edition) return;
    [this.edition, this.#palette, this.#pixels] = [edition, palette, pixels];
    this.#painted.clear();
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {string} name A card's code, or another drawing's name.
   */
  paint(canvas, name) {
    const picture = this.#painted.get(name) ?? this.#draw(name);
    this.#blank(canvas).drawImage(picture, 0, 0);
  }

  /** Draws every picture before it is needed, each in a task of its own. */
  paintAhead() {
    const name = Object.keys(this.drawings).find((each) => !this.#painted.has(each));
    if (!name || !this.#pixels) return;
    this.#draw(name);
    setTimeout(() => this.paintAhead());
  }

  /** @param {HTMLCanvasElement} canvas */
  #blank(canvas) {
    const height = Math.round(this.#pixels * TALLNESS);
    // Setting a size makes a new bitmap, even if the size is the same.
    if (canvas.width !== this.#pixels || canvas.height !== height) {
      [canvas.width, canvas.height] = [this.#pixels, height];
    }
    // This option keeps a hundred small canvases off the graphics card.
    const context = canvas.getContext("2d", { willReadFrequently: true });
    context?.clearRect(0, 0, canvas.width, height);
    return /** @type {CanvasRenderingContext2D} */ (context);
  }

  /** @param {string} name */
  #draw(name) {
    const canvas = document.createElement("canvas");
    const context = this.#blank(canvas);
    const scale = this.#pixels / CARD_WIDTH;
    context.lineCap = context.lineJoin = "round";
    for (const [path, ink, width, matrix] of this.drawings[name]) {
      context.setTransform(new DOMMatrix(matrix.map((each) => each * scale)));
      context.fillStyle = context.strokeStyle = this.#palette[ink];
      const shape = new Path2D(width ? path : `${path}Z`);
      if (!width) context.fill(shape);
      // A hairline on a filled shape hides the seam between its two mirrored halves.
      context.lineWidth = width || 0.8 / scale / Math.hypot(matrix[0], matrix[1]);
      context.stroke(shape);
    }
    this.#painted.set(name, canvas);
    return canvas;
  }
}
