/** A server, a browser's storage and its tabs, small enough to say what each run must lead to. */

import { Queue } from "../../../bot/web/page/queue.js";

const MOST_SENDERS = 8;

/** Keeps the promises of the routes: a version is taken once, and leaves a receipt. */
export class Server {
  /** Every change, as `{move, by}`. The version is their count. */
  log = [];
  receipts = {};
  slipped = false;

  snapshot({ withSlip = true } = {}) {
    return structuredClone({
      id: "1",
      version: this.log.length,
      receipts: this.receipts,
      slip: withSlip && this.slipped ? { move: this.log.at(-1).move } : null,
      stock: [null, null, null],
    });
  }

  post({ version, sender, number, move, action }) {
    if (version !== this.log.length) return { status: 409, body: { game: this.snapshot() } };
    if (move?.startsWith("illegal")) return { status: 422, body: { error: "Not there." } };
    if (action === "hint") return { status: 200, body: this.snapshot({ withSlip: false }) };
    this.play(move ?? action, `${sender}.${number}`);
    const others = Object.entries(this.receipts).filter(([each]) => each !== sender);
    const newest = [sender, { number, version: this.log.length }];
    this.receipts = Object.fromEntries([newest, ...others].slice(0, MOST_SENDERS));
    return { status: 200, body: this.snapshot() };
  }

  play(move, by = "chat") {
    this.log.push({ move, by });
    this.slipped = move.startsWith("slip");
  }
}

export class Shelf {
  #texts = new Map();
  isBlocked = false;

  get(key) {
    return JSON.parse(this.#texts.get(key) ?? "null");
  }

  set(key, value) {
    if (this.isBlocked) return false;
    if (value === undefined) this.#texts.delete(key);
    else this.#texts.set(key, JSON.stringify(value));
    return true;
  }

  keys(start) {
    return [...this.#texts.keys()].filter((key) => key.startsWith(start));
  }
}

/** Lets every promise that can be settled be. */
export function pause() {
  return new Promise(setImmediate);
}

/** One browser, and the line between it and the server. */
export class World {
  server = new Server();
  shelf = new Shelf();
  /** The requests that are out, as `{tab, body, resolve, answer}`. */
  line = [];
  /** The ids of the wishes that some tab has said were not played. */
  told = new Set();
  /** The ids of the requests that some tab took for played. */
  confirmed = new Set();
  #pages = 0;

  open(player = "7") {
    const id = ({ sender, number }) => `${sender}.${number}`;
    const tab = new Queue(`tab${++this.#pages}`, this.shelf, {
      decide: ({ kind, move, action }) => {
        if (kind === "draw") return { step: { move: "d", from: "s" } };
        if (kind === "action") return { action };
        if (kind === "drop") return move.startsWith("illegal") ? { move } : { step: { move } };
        return undefined;
      },
      post: (_address, body) =>
        new Promise((resolve) => this.line.push((tab.sent = { tab, body, resolve }))),
      heard: (_before, own) => own && this.confirmed.add(id(tab.sent.body)),
      changed: () => {},
      refused: (entry) => this.told.add(id(entry)),
      lost: (entry) => this.told.add(id(entry)),
      passed: () => {},
    });
    tab.hear(this.server.snapshot({ withSlip: false }));
    tab.takeOver(player);
    return tab;
  }

  /** What it has sent may still arrive. */
  close(tab) {
    tab.isClosed = true;
  }

  /** The server gets a request. If its answer is then lost, the same one arrives again. */
  arrive(request) {
    request.answer = this.server.post(request.body);
  }

  async answer(request) {
    if (!request.answer) this.arrive(request);
    this.line.splice(this.line.indexOf(request), 1);
    if (!request.tab.isClosed) request.resolve(request.answer);
    await pause();
  }

  async mend() {
    while (this.line.length) await this.answer(this.line[0]);
  }

  get moves() {
    return this.server.log.map(({ move }) => move);
  }
}
