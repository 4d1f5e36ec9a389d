/** Keeps the table in step with the server: the saved position, with the sure steps on top. */

import { call, isTrouble, persist } from "./api.js";
import { sound, warn } from "./notices.js";
import { after, pilesOf } from "./piles.js";
import { Playback } from "./playback.js";
import { Queue } from "./queue.js";
import { state, update } from "./state.js";
import { inBrowser } from "./storage.js";
import { refusalText, say } from "./texts.js";

/** @import { Answer } from "./api.js" */
/** @import { Entry, Request, Wish } from "./queue.js" */
/** @import { Table } from "./table.js" */
/** @import { Piles, Snapshot, Step } from "./types.js" */

const SLIP_MS = 420;
const DEALING = { patience: 180_000 };

/**
 * @typedef {object} Listener
 * @property {(game: Snapshot) => Promise<void>} prepare Before showing.
 * @property {(game: Snapshot, before: Snapshot | undefined, own: boolean) => void} changed
 * @property {(game: Snapshot) => void} shown The cards have caught up with the snapshot.
 * @property {(answer: Answer) => void} refused
 * @property {(seconds?: number) => void} raceStarts Without seconds, no race is about to.
 */

export class Game {
  /** @type {(wish: Wish, saved: Snapshot) => Request | undefined} What a gesture means. */
  decide = () => undefined;
  #playback = new Playback(
    (piles) => this.table.show(piles),
    () => this.redraw(),
  );
  #isFinishing = false;
  /** Whether the cards have yet to reach the saved position. */
  #isBehind = false;
  /** How many steps that are not saved the table shows. */
  #ahead = 0;
  /** Of the last poll's answer, until any other snapshot comes. */
  #tag = "";
  /** @type {(() => void)[]} */
  #whenSettled = [];
  #queue = new Queue(crypto.randomUUID().slice(0, 8), inBrowser, {
    decide: (wish, saved) => {
      if (wish.kind !== "action") return this.decide(wish, saved);
      const action = saved.actions.find((each) => each === wish.action);
      return action && { action };
    },
    post: async (address, body) => this.#prepared(await persist("POST", address, body)),
    heard: (before, own) => this.#heard(before, own),
    changed: () => this.#showQueue(),
    refused: (entry, answer) => this.#refused(entry, answer),
    lost: (entry) => this.#lost(entry),
    passed: (entry) => this.#passed(entry),
  });

  /**
   * @param {Table} table
   * @param {Listener} listener
   */
  constructor(table, listener) {
    this.table = table;
    this.listener = listener;
    // These run first, so that the touch or the key that skips plays no card.
    for (const name of ["pointerdown", "keydown"]) {
      addEventListener(name, (event) => this.#skipFinish() && event.stopPropagation(), true);
    }
  }

  get saved() {
    return this.#queue.saved;
  }

  /** Whether all that the player has done is saved. */
  get isSettled() {
    return this.#queue.isEmpty;
  }

  /** Whether closing the page now would lose a move. */
  get isAtRisk() {
    return !this.isSettled && !this.#queue.isStored;
  }

  /** @param {Wish} wish */
  add(wish) {
    if (state.access === "in" && !state.starting) this.#queue.add(wish);
  }

  /** @param {string} action */
  act(action) {
    this.add({ kind: "action", action });
  }

  /**
   * Opens another game, once this one is saved.
   *
   * @param {object} start
   */
  async start(start, address = "api/games") {
    if (state.starting) return;
    update({ starting: true });
    if (!this.isSettled) await new Promise((done) => this.#whenSettled.push(() => done(null)));
    const answer = await this.#prepared(await persist("POST", address, start, DEALING));
    if (answer.status === 200) this.#queue.hear(answer.body, { action: "start" });
    else this.listener.refused(answer);
    update({ starting: false });
  }

  /** Sends the moves that a closed or reloaded page has left waiting. */
  takeOver() {
    if (this.saved) this.#queue.takeOver(this.saved.player_id);
  }

  /** Forgets the waiting moves, and returns whether there were any. */
  abandon() {
    return this.#queue.abandon();
  }

  /** Shows the saved position, and the sure steps on top of it. */
  redraw() {
    if (!this.saved) return;
    const { steps } = this.#queue.outlook;
    const wasBehind = this.#isBehind;
    this.#playback.stop();
    for (const { move, to } of steps.slice(this.#ahead)) {
      if (move === "d") sound("draw");
      else sound(to[0] === "f" ? "home" : "move");
    }
    [this.#isBehind, this.#ahead] = [false, steps.length];
    this.table.show(steps.reduce(after, pilesOf(this.saved)));
    if (wasBehind) this.listener.shown(this.saved);
  }

  /**
   * Catches up with the chat and other tabs.
   *
   * @param {boolean} onlyNews Whether an answer with no body will do, if nothing has changed.
   */
  async refresh(onlyNews = false) {
    if (state.starting) return;
    const tag = onlyNews ? this.#tag : "";
    const ask = async () => this.#prepared(await call("GET", "api/game", undefined, { tag }));
    const answer = await this.#queue.refresh(ask);
    if (!answer) return;
    update({ trouble: isTrouble(answer) ? answer : undefined });
    if (isTrouble(answer) || answer.status === 304) return;
    this.#tag = answer.tag ?? "";
    this.listener.raceStarts(answer.body.race_starts_in);
    if (answer.status !== 200) this.listener.refused(answer);
  }

  /** @param {Answer} answer */
  async #prepared(answer) {
    // A player with no game has a language and a theme too.
    const profile = answer.body.palette ? answer.body : answer.body.game;
    if (profile) await this.listener.prepare(profile);
    return answer;
  }

  /** Cuts Finish's flight of cards short. Returns whether there was one. */
  #skipFinish() {
    const skips = this.#isFinishing && this.#playback.isPlaying;
    if (skips) this.redraw();
    return skips;
  }

  #showQueue() {
    const { steps, waiting } = this.#queue.outlook;
    if (steps.length || this.#ahead || (this.#isBehind && !this.#playback.isPlaying)) this.redraw();
    if (waiting.length || state.waits) {
      const { cards } = this.table;
      const spots = waiting.flatMap((wish) => ("spot" in wish ? wish.spot : []));
      const sprites = spots.flatMap(({ pile, index }) => cards.sprites[pile]?.[index] ?? []);
      cards.mark("waiting", sprites);
    }
    update({ saving: !this.isSettled, waits: waiting.length > 0 });
    if (this.isSettled) this.#whenSettled.splice(0).forEach((done) => done());
  }

  /**
   * @param {Entry} entry
   * @param {Answer} answer
   */
  #refused({ waited }, answer) {
    if (waited && answer.status !== 401) warn(`${say("not-played")} ${refusalText(answer.body)}`);
    else this.listener.refused(answer);
  }

  /** @param {Entry} entry */
  #lost({ wish, request, waited }) {
    const game = /** @type {Snapshot} */ (this.saved);
    if (wish.kind === "cancel" || (game.status === "won" && !request)) return;
    if (request) warn(`${say("not-kept")} ${game.ending ? "" : say("moved-on")}`);
    else if (waited) warn(`${game.slip?.text ?? ""} ${say("not-kept")}`, false);
  }

  /**
   * A card may have gone home by itself meanwhile, which is what its drop asked for.
   *
   * @param {Entry} entry
   */
  #passed({ wish, waited }) {
    const isMove = wish.kind === "action" || (wish.kind === "drop" && wish.targets[0] !== "f");
    if (waited && isMove && !this.saved?.ending) warn(say("not-played"), false);
  }

  /**
   * @param {Snapshot | undefined} before
   * @param {Request} [own]
   */
  #heard(before, own) {
    const game = /** @type {Snapshot} */ (this.saved);
    const same = before?.id === game.id;
    const moved = !same || game.version !== before.version;
    this.#tag = "";
    if (own && !this.isSettled) this.#ahead = Math.max(this.#ahead - 1, 0);
    this.table.setUp(game);
    if (moved || own) {
      this.#playback.stop();
      this.#isBehind = true;
      this.#isFinishing = own !== undefined && "action" in own && own.action === "finish";
      // Otherwise the next wish is decided at once, and the table is drawn with it.
      if (this.isSettled) this.#animate(game, same && moved ? before : undefined, own);
    }
    update({ game });
    this.listener.changed(game, before, Boolean(own));
    if (!this.#isBehind) this.listener.shown(game);
    if (!before) this.takeOver();
  }

  /**
   * @param {Snapshot} game
   * @param {Snapshot | undefined} before
   * @param {Request | undefined} own
   */
  #animate(game, before, own) {
    const begun = this.#ahead > 0;
    this.#ahead = 0;
    if (before && own && game.slip && "step" in own && begun) {
      this.table.cards.shake(this.table.topSprites(own.step.to, own.step.count));
      this.#playback.play([this.table.piles], SLIP_MS);
    } else if (before && own && !game.slip && playsATurn(own)) {
      this.#playTurn(pilesOf(before), game.last_turn, begun);
    } else {
      this.#isBehind = false;
      this.redraw();
    }
  }

  /**
   * @param {Piles} piles Before the turn.
   * @param {Step[]} steps
   * @param {boolean} begun Whether the first step is on the table already.
   */
  #playTurn(piles, steps, begun) {
    const frames = steps.map((step) => (piles = after(piles, step)));
    const atOnce = this.table.isHurried || (begun && steps.length === 1);
    this.#isBehind = !atOnce && frames.length > 0;
    this.#playback.play(atOnce ? [] : frames);
  }
}

/** @param {Request} request */
function playsATurn(request) {
  const shortcuts = ["keep-drawing", "all-home", "finish"];
  return "step" in request || ("action" in request && shortcuts.includes(request.action));
}
