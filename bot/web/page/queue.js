/**
 * What the player has done and the server has not yet saved. This file uses no DOM.
 *
 * Each gesture is a wish. A wish is turned into a request only when its turn comes, from the
 * snapshot that the wish before it led to. The line of wishes is stored in the browser, and the
 * next page to open takes it over. Two tabs may then send the same request, which is safe: the
 * server accepts a version once, and its receipts say whose request that was.
 */

/** @import { Answer } from "./api.js" */
/** @import { Snapshot, Spot, Step } from "./types.js" */

/**
 * @typedef {{kind: "draw" | "cancel"}
 *   | {kind: "tap", spot: Spot}
 *   | {kind: "drop", spot: Spot, targets: string[], heights: number[]}
 *   | {kind: "choose", pile: string}
 *   | {kind: "resize", by: number}
 *   | {kind: "action", action: string}} Wish
 *
 * @typedef {{step: Step} | {move: string} | {action: string}} Request
 *   A legal move; an illegal one, sent to learn the reason; or a button.
 *
 * @typedef {object} Entry
 * @property {string} sender The page that it was made in.
 * @property {number} number
 * @property {string} game
 * @property {Wish} wish
 * @property {boolean} waited Whether it had to wait for others.
 * @property {number} [version] What it is meant for. Unset until the entry before it is done.
 * @property {Request} [request]
 *
 * @typedef {object} Shelf
 * @property {(key: string) => any} get
 * @property {(key: string, value?: unknown) => boolean} set
 * @property {(start: string) => string[]} keys
 *
 * @typedef {object} Host
 * @property {(wish: Wish, saved: Snapshot) => Request | undefined} decide
 * @property {(address: string, body: object) => Promise<Answer>} post Tries until it is answered.
 * @property {(before: Snapshot | undefined, own?: Request) => void} heard `saved` is new.
 * @property {() => void} changed The line is longer or shorter.
 * @property {(entry: Entry, answer: Answer) => void} refused
 * @property {(entry: Entry) => void} lost Its position did not come about.
 * @property {(entry: Entry) => void} passed It came to no request.
 */

/** The version of a position that did not come about. */
const NEVER = -1;
/** @type {Step} */
const DRAW = { move: "d", from: "s", to: "w", count: 1 };

export class Queue {
  /** @type {Snapshot | undefined} */
  saved;
  /** Whether the line would outlive this page. */
  isStored = true;
  /** @type {Entry[]} */
  #entries = [];
  #count = 0;
  #working = false;
  /** Rises with each request and snapshot, so that a slow answer can be seen to be old. */
  #events = 0;
  #player = "";

  /**
   * @param {string} sender Letters and digits, and new for each page.
   * @param {Shelf} shelf
   * @param {Host} host
   */
  constructor(sender, shelf, host) {
    this.sender = sender;
    this.shelf = shelf;
    this.host = host;
  }

  get isEmpty() {
    return !this.#entries.length;
  }

  /**
   * The line in two parts: the steps that are sure to be legal, and the wishes that wait behind
   * them. The server has listed only the first, but an unseen card can always be drawn.
   */
  get outlook() {
    const entries = this.#entries.filter(({ wish }) => wish.kind !== "cancel");
    const [{ request } = {}] = entries;
    const steps = [];
    if (request && "step" in request && this.isStored && this.#fits(entries[0])) {
      steps.push(request.step);
      const { stock } = /** @type {Snapshot} */ (this.saved);
      const unseen = stock[0] === null ? stock.length - Number(request.step.from === "s") : 0;
      for (const { wish, version } of entries.slice(1, 1 + unseen)) {
        if (wish.kind !== "draw" || version !== undefined) break;
        steps.push(DRAW);
      }
    }
    return { steps, waiting: entries.slice(Math.max(steps.length, 1)).map(({ wish }) => wish) };
  }

  /** @param {Wish} wish */
  add(wish) {
    if (!this.saved) return;
    const { id: game, version } = this.saved;
    const waited = this.#entries.at(-1)?.game === game;
    const entry = { sender: this.sender, number: ++this.#count, game, wish, waited };
    this.#entries.push(waited ? entry : { ...entry, version });
    if (this.#working) this.#store();
    else void this.#work();
  }

  /**
   * Takes over what this player's other pages have left waiting, whether they are open or not.
   *
   * @param {string} player
   */
  takeOver(player) {
    this.#player = player;
    const keys = this.shelf.keys(`waiting ${player} `).filter((key) => key !== this.#key);
    if (!keys.length) return;
    /** @type {Entry[]} */
    const left = keys.flatMap((key) => this.shelf.get(key) ?? []);
    this.#entries.push(...left.map((entry) => ({ ...entry, waited: true })));
    this.#store();
    if (this.isStored) keys.forEach((key) => this.shelf.set(key));
    if (!this.#working) void this.#work();
  }

  /** Forgets every player's waiting moves. Returns whether there were any. */
  abandon() {
    const keys = this.shelf.keys("waiting ");
    const any = keys.length > 0 || !this.isEmpty;
    this.#entries = [];
    keys.forEach((key) => this.shelf.set(key));
    return any;
  }

  /**
   * Asks for the game as it stands. Gives nothing if newer news has come or is on its way.
   *
   * @param {() => Promise<Answer>} ask
   */
  async refresh(ask) {
    if (!this.isEmpty) return undefined;
    const events = this.#events;
    const answer = await ask();
    if (events !== this.#events) return undefined;
    if (answer.status === 200) this.hear(answer.body);
    return answer;
  }

  /**
   * @param {Snapshot} game
   * @param {Request} [own] What this page sent, if that is what led to it.
   */
  hear(game, own) {
    const before = this.saved;
    if (before?.id === game.id && game.version < before.version) return;
    this.#events++;
    this.saved = game;
    this.host.heard(before, own);
  }

  get #key() {
    return `waiting ${this.#player} ${this.sender}`;
  }

  #store() {
    this.isStored = this.shelf.set(this.#key, this.isEmpty ? undefined : this.#entries);
    this.host.changed();
  }

  /** @param {Entry} entry */
  #fits({ game, version }) {
    return this.saved?.id === game && this.saved.version === version;
  }

  async #work() {
    this.#working = true;
    while (!this.isEmpty) {
      const [entry] = this.#entries;
      if (!entry.request && !this.#decide(entry)) continue;
      this.#events++;
      this.#store();
      const answer = await this.host.post(...postOf(entry));
      if (entry !== this.#entries[0]) continue;
      // The line stays stored, for when the player has signed in again.
      if (answer.status === 401) return this.host.refused(entry, answer);
      this.#settle(entry, answer);
    }
    this.#working = false;
    this.#store();
  }

  /**
   * Gives the first entry its request, or else takes it off the line.
   *
   * @param {Entry} entry
   */
  #decide(entry) {
    const saved = /** @type {Snapshot} */ (this.saved);
    const played = versionAfter(entry, saved);
    if (played !== undefined) return this.#shift(played);
    if (!this.#fits(entry)) {
      this.#shift(NEVER);
      return this.host.lost(entry);
    }
    entry.request = this.host.decide(entry.wish, saved);
    if (entry.request) return true;
    this.#shift(saved.version);
    return this.host.passed(entry);
  }

  /**
   * @param {Entry} entry
   * @param {Answer} answer
   */
  #settle(entry, answer) {
    const request = /** @type {Request} */ (entry.request);
    /** @type {Snapshot | undefined} */
    const game = answer.status === 200 ? answer.body : answer.body.game;
    if (!game) {
      // What follows a move that was shown was meant for the position after it.
      this.#shift("step" in request ? NEVER : /** @type {number} */ (entry.version));
      return this.host.refused(entry, answer);
    }
    // A hint changes nothing, and leaves no receipt.
    const played = versionAfter(entry, game) ?? (answer.status === 200 ? game.version : undefined);
    const isLatest = answer.status === 200 || game.receipts[entry.sender]?.number === entry.number;
    this.#shift(played ?? NEVER);
    this.hear(game, isLatest && game.version <= Number(entry.version) + 1 ? request : undefined);
    if (played === undefined) this.host.lost(entry);
  }

  /**
   * Takes the first entry off the line.
   *
   * @param {number} version What it has led to.
   */
  #shift(version) {
    this.#entries.shift();
    if (!this.isEmpty) this.#entries[0].version ??= version;
  }
}

/**
 * The version that an entry has led to, if the game's receipts say that it has been dealt with.
 *
 * @param {Entry} entry
 * @param {Snapshot} game
 */
function versionAfter({ game: id, sender, number }, game) {
  const receipt = game.id === id ? game.receipts[sender] : undefined;
  if (!receipt || receipt.number < number) return undefined;
  return receipt.number === number && !game.slip ? receipt.version : NEVER;
}

/**
 * @param {Entry} entry
 * @returns {[string, object]}
 */
function postOf({ game, version, sender, number, request = { move: "" } }) {
  const what = "step" in request ? { move: request.step.move } : request;
  const address = `api/games/${game}/${"action" in request ? "actions" : "moves"}`;
  return [address, { version, sender, number, ...what }];
}
