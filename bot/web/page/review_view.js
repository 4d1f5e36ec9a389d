/** Draws the analysis board: the felt, what is said of the position, and the controls. */

import { Art } from "./art.js";
import { element, svg } from "./dom.js";
import { Felt, TARGETS, eachPile } from "./felt.js";
import { standingAt } from "./review_path.js";
import { Timeline } from "./review_timeline.js";
import { say } from "./texts.js";

/** @import { Review } from "./review.js" */
/** @import { Path } from "./review_path.js" */
/** @import { ReviewJson } from "./wire.js" */

// Where review.css shows the list of moves.
const ROOMY = matchMedia(
  "(min-aspect-ratio: 13/10) and (min-width: 900px) and (min-height: 600px)",
);
// Over more moves than this at once, the cards jump.
const MOST_GLIDED = 3;
const ICONS = {
  leave: "M11 5 4 12l7 7M4 12h16",
  "hidden-cards": "M2 12q10-13 20 0-10 13-20 0M9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  "play-on": "M5 21V3M5 15q0-6 7-6h8M16 5l4 4-4 4",
  previous: "m15 5-7 7 7 7",
  next: "m9 5 7 7-7 7",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  "turning-point": "m12 3 9 9-9 9-9-9z",
  "watch-win": "m12 3 3 6 6 1-4.5 4.5L18 21l-6-3-6 3 1.5-6.5L3 10l6-1z",
  solution: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  "your-game": "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
};
/** @type {Record<string, string>} Shown to a mouse that rests on a button. */
const KEYS = {
  "hidden-cards": "H",
  previous: "←",
  next: "→",
  "turning-point": "T",
  "watch-win": "W",
};

export class ReviewView {
  #review;
  #tools;
  #title = element("h2", { id: "review-title" }, say("review"));
  #heading = element("strong");
  #standing = element("span");
  #progress = element("progress");
  #warning = element("p");
  #words = element("div");
  #said = element("div", { className: "said", tabIndex: 0 });
  #moves = element("ol", { className: "moves" });
  /** What `#words` holds, so that it keeps its scrolling and its focus while that is the same. */
  #wordsKey = "";
  #drawnAt = 0;

  /** @param {Review} review */
  constructor(review) {
    this.#review = review;
    this.felt = madeFelt(review.host.drawings);
    this.timeline = new Timeline((at) => review.seek(at));
    const { leave, hidden, ...lower } = (this.#tools = {
      leave: tool("leave", () => review.host.leave()),
      hidden: tool("hidden-cards", () => review.toggleHidden()),
      playOn: tool("play-on", () => review.playOn()),
      previous: tool("previous", () => review.step(-1)),
      play: tool("play", () => review.togglePlaying()),
      next: tool("next", () => review.step(1)),
      onward: tool("turning-point", () => review.goOnward()),
    });
    hidden.setAttribute("role", "switch");
    hidden.setAttribute("aria-checked", "false");
    this.#progress.setAttribute("aria-label", say("searching"));
    this.#words.setAttribute("aria-live", "polite");
    this.#warning.setAttribute("role", "alert");
    // The timeline does the same for keys and screen readers.
    this.#moves.setAttribute("aria-hidden", "true");
    this.#said.append(
      element("p", { className: "caption" }, this.#heading, this.#standing),
      this.#warning,
      this.#progress,
      this.#words,
    );
    this.root = element(
      "dialog",
      { id: "review", className: "empty" },
      element("div", { className: "top" }, leave, this.#title, hidden),
      this.felt.root,
      this.#said,
      this.#moves,
      this.timeline.root,
      element("div", { className: "tools" }, ...Object.values(lower)),
    );
    this.root.setAttribute("aria-labelledby", "review-title");
    this.root.addEventListener("close", () => this.root.isConnected && review.host.leave());
  }

  open() {
    document.body.append(this.root);
    this.root.showModal();
    ROOMY.onchange = () => this.draw();
    this.#tools.leave.focus();
  }

  close() {
    // Closing gives the focus back to where it was.
    this.root.close();
    this.root.remove();
    ROOMY.onchange = null;
  }

  /** @param {string} text Why no review is coming just now; empty if one is. */
  warn(text) {
    if (this.#warning.textContent !== text) this.#warning.textContent = text;
    this.root.classList.toggle("stalled", Boolean(text));
  }

  /** Takes on a new path. */
  lay() {
    const { data, path, turningPoint } = this.#review;
    if (!data || !path) return;
    const line = data.puzzle ? `${say(path.win ? "solution" : "your-game")} · ` : "";
    document.title = this.#title.textContent = line + data.title;
    this.#tools.hidden.hidden = data.puzzle;
    this.timeline.lay(path, turningPoint);
    this.#listMoves(path);
    if (this.felt.look) return;
    this.root.classList.remove("empty");
    this.felt.look = data;
    this.felt.piles = path.cardsAt(this.#review.at, false).piles;
    this.felt.measure();
    this.felt.art.paintAhead();
    if (document.activeElement === this.#tools.leave) this.timeline.root.focus();
  }

  draw() {
    const { data, path, at, turningPoint, showsHidden, isPlaying, onward } = this.#review;
    if (!data || !path) return;
    const turn = at === turningPoint ? data.turning_point : null;
    this.#drawCards(path, turn);
    const number = path.numberAt(at);
    const place = { number: String(number), total: String(path.stops.length - 1) };
    const move = path.moveAt(at)?.words;
    const plain = move ? say("move-of", { ...place, move }) : say("the-start");
    const heading = turn ? say("turning-at", { number: String(at + 1) }) : plain;
    const standing = data.marks || path.win ? path.standingAt(at) : "";
    const known = standing && say(`standing-${standing}`);
    this.#heading.textContent = heading;
    Object.assign(this.#standing, { textContent: known, className: standing });
    this.timeline.show(at, number, `${heading}. ${known}`);
    this.#progress.value = data.progress;
    this.#progress.hidden = data.progress >= 1;
    this.#drawWords(data, path, turn);
    this.#markMove(number);

    const tools = this.#tools;
    tools.hidden.setAttribute("aria-checked", String(showsHidden));
    tools.playOn.setAttribute("aria-disabled", String(!path.playOn(at)));
    tools.previous.setAttribute("aria-disabled", String(!at));
    tools.next.setAttribute("aria-disabled", String(at === path.last));
    tools.onward.style.visibility = onward ? "" : "hidden";
    if (onward) label(tools.onward, onward);
    label(tools.play, isPlaying ? "pause" : "play");
  }

  /**
   * @param {Path} path
   * @param {ReviewJson["turning_point"]} turn
   */
  #drawCards(path, turn) {
    const { felt } = this;
    const { at, showsHidden } = this.#review;
    const { piles, hidden } = path.cardsAt(at, showsHidden);
    const isSwitched = felt.cards.isStockOpen !== showsHidden;
    felt.setStill(isSwitched || Math.abs(at - this.#drawnAt) > MOST_GLIDED);
    [this.#drawnAt, felt.cards.isStockOpen] = [at, showsHidden];
    felt.root.classList.toggle("open", showsHidden);
    felt.show(piles);
    const secret = Object.keys(piles).flatMap((pile) =>
      showsHidden ? felt.cards.sprites[pile].filter((_each, nth) => hidden[pile][nth]) : [],
    );
    felt.cards.mark("secret", secret);
    const last = turn ? undefined : path.steps[at - 1];
    felt.cards.mark("last", last ? felt.topSprites(last.to, last.count).slice(0, 1) : []);
    const played = turn?.played ? [{ ...turn.played, kind: "played" }] : [];
    felt.point(turn ? [...played, { ...turn.better, kind: "better" }] : []);
  }

  /**
   * @param {ReviewJson} data
   * @param {Path} path
   * @param {ReviewJson["turning_point"]} turn
   */
  #drawWords(data, path, turn) {
    const review = this.#review;
    let lines = data.progress < 1 ? [say("searching")] : data.summary;
    if (turn) lines = [`${turn.why} ${turn.foresight}`];
    else if (data.puzzle) lines = [path.moveAt(review.at)?.note || data.rule];
    else if (path.win && review.at > path.start) lines = [say("on-win")];
    if (this.#wordsKey === `${lines}`) return;
    this.#wordsKey = `${lines}`;
    this.#words.replaceChildren(...lines.map((line) => element("p", {}, line)));
    if (turn) this.#words.prepend(this.#sides(data, turn));
    // It only grows, or the cards would change size to and fro while the player scrubs.
    const { scrollHeight, clientHeight } = this.#said;
    if (scrollHeight > clientHeight) this.root.style.setProperty("--said", `${scrollHeight}px`);
    this.#said.scrollTop = 0;
  }

  /**
   * The move that was played, beside the better one.
   *
   * @param {ReviewJson} data
   * @param {NonNullable<ReviewJson["turning_point"]>} turn
   */
  #sides(data, turn) {
    /** @type {(line: "game" | "win", word: string, move: string, more?: string) => HTMLElement} */
    const side = (line, word, move, more = "") => {
      const onclick = () => {
        this.#review.follow(line, 1);
        this.timeline.root.focus();
      };
      const name = element("small", {}, say(word), more);
      return element("button", { className: word, onclick }, name, " ", move);
    };
    const then = ` · ${say(`standing-${standingAt(data, turn.at + 1)}`)}`;
    const played = turn.played ? [side("game", "played", turn.played.words, then)] : [];
    const both = [...played, side("win", "better", turn.better.words)];
    return element("div", { className: "sides" }, ...both);
  }

  /** @param {Path} path */
  #listMoves(path) {
    const items = path.stops.slice(1).map((at) => {
      const kind = path.win && at > path.start ? "better" : path.standingAt(at);
      const onclick = () => this.#review.seek(at);
      const words = element("span", {}, path.moveAt(at)?.words ?? "");
      return element("li", { className: kind, onclick }, words);
    });
    this.#moves.replaceChildren(...items);
  }

  /** @param {number} number */
  #markMove(number) {
    this.#moves.querySelector(".now")?.classList.remove("now");
    const item = this.#moves.children[number - 1];
    item?.classList.add("now");
    if (ROOMY.matches) item?.scrollIntoView({ block: "nearest" });
  }
}

/** @param {Art["drawings"]} drawings */
function madeFelt(drawings) {
  const labels = eachPile(TARGETS, (pile) => {
    const opens = pile === "s" || pile === "w";
    const made = element(opens ? "button" : "div", { className: "pile" });
    if (!opens) made.setAttribute("role", "img");
    return made;
  });
  const cloth = element("div", { className: "cloth" });
  cloth.setAttribute("aria-hidden", "true");
  // It can take the focus, so that keys still work after a click on it.
  const root = element("div", { className: "felt", tabIndex: -1 }, cloth);
  root.append(...TARGETS.map((pile) => labels[pile]));
  const felt = new Felt(new Art(drawings), root, cloth, labels);
  felt.slots.s.classList.add("spent");
  return felt;
}

/**
 * @param {keyof ICONS} name
 * @param {() => void} onclick
 */
function tool(name, onclick) {
  const button = element("button", { onclick });
  label(button, name);
  return button;
}

/**
 * @param {HTMLButtonElement} button
 * @param {keyof ICONS} name
 */
function label(button, name) {
  if (button.value === name) return;
  button.value = name;
  button.title = KEYS[name] ? `${say(name)} (${KEYS[name]})` : say(name);
  const icon = svg("path", { d: ICONS[name] });
  const picture = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, icon);
  button.replaceChildren(picture, element("span", {}, say(name)));
}
