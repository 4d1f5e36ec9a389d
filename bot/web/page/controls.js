/** What the tools and a screen's choices do, and which screen each address shows. */

import { call, persist } from "./api.js";
import { pause } from "./dom.js";
import { notify, sound, warn } from "./notices.js";
import * as own from "./own_screens.js";
import { closeDialog, openDialog, openPanel } from "./panels.js";
import { back, go, toTable } from "./router.js";
import { copy, share } from "./sharing.js";
import { signOut } from "./sign_in.js";
import { state, update, watch } from "./state.js";
import { inBrowser } from "./storage.js";
import { refusalText, say } from "./texts.js";

/** @import { Game } from "./game.js" */
/** @import { Choice, Screen } from "./screen.js" */
/** @import { ShowMe } from "./show_me.js" */

// After this long, the menu is shown without the choices that are still on their way.
const MENU_WAIT_MS = 700;

export class Controls {
  /** Rises with each screen that is asked for, so that a late answer shows nothing. */
  #visits = 0;
  /** Whether the next screen is this one at another tab or page. */
  #turning = false;
  #hasWelcomed = false;
  /** @type {(() => void) | undefined} */
  #closeReview;

  /**
   * @param {Game} game
   * @param {ShowMe} showMe
   */
  constructor(game, showMe) {
    this.game = game;
    this.showMe = showMe;
    watch(["route", "access"], () => this.#showRoute());
  }

  /**
   * A tool's button or key. It asks first where the server has a question.
   *
   * @param {string} tool
   */
  use = (tool) => {
    const { game, access } = state;
    if (access !== "in") return;
    if (tool === "menu") return void go("menu");
    if (tool === "sign-out") return this.#signOut();
    if (!game) return;
    if (tool === "look") return void go("waste");
    if (tool in game.questions) return void go(`ask/${tool}`);
    const finishes = game.actions.includes("finish") && !game.stock.includes(null);
    if (tool === "draw-or-finish") this.#act(finishes ? "finish" : "keep-drawing");
    else this.#act(tool);
  };

  /** @param {Choice} choice */
  choose = (choice) => {
    const { run, start, page, change, action, analyse, turns = false } = choice;
    this.#turning = turns && Boolean(page);
    if (run) run();
    else if (start) void this.start(start);
    else if (page) void go(page, turns);
    else if (change) void this.#load(++this.#visits, "POST", change, true);
    else if (action) this.#act(action);
    else if (analyse) void go(`review/${analyse}`);
    else if (choice.share) void share(choice.share).then(() => this.game.refresh());
    else if (choice.copy) void copy(choice.copy);
  };

  /**
   * @param {object} start
   * @param {string} [address]
   */
  async start(start, address) {
    toTable();
    await this.game.start(start, address);
    // The button that had the focus has gone.
    if (!state.route && !state.game?.ending) this.game.table.buttons[1].focus();
  }

  /** For a player who has no game. After a refusal, the next poll asks again. */
  async welcome() {
    if (this.#hasWelcomed) return;
    this.#hasWelcomed = true;
    const { status, body } = await persist("GET", "api/choices");
    this.#hasWelcomed = status === 200;
    if (state.game || state.access === "out") return;
    const offer = status === 200 ? { choices: own.playGroups(body) } : refusal(body);
    openPanel({ ...offer, title: say("welcome") }, this.choose, { kind: "welcome" });
  }

  /** An ending offers a review that has opened. Over a game in play, only the menu does. */
  async mentionReview() {
    const { game, route } = state;
    if (!game || game.ending || game.timed || route) return;
    const { body } = await call("GET", "api/choices");
    const review = body.waiting?.find((/** @type {Choice} */ each) => each.analyse);
    if (review && state.game === game) notify(say("in-the-menu", { choice: review.label }), "tip");
  }

  /** @param {string} action */
  #act(action) {
    toTable();
    if (action === "show-slip") void this.showMe.start();
    else this.game.act(action);
  }

  #signOut() {
    void signOut();
    if (this.game.abandon()) warn(say("not-kept"));
    toTable();
    update({ access: "out" });
  }

  /** @param {boolean} on */
  #setSounds = (on) => {
    inBrowser.set("sounds", on);
    sound("home");
    void this.#load(++this.#visits, "GET", "settings", true);
  };

  async #showRoute() {
    const { route, game, access } = state;
    const [visit, turned] = [++this.#visits, this.#turning];
    const [name, argument] = route.split("/");
    this.#turning = false;
    this.#closeReview?.();
    this.#closeReview = undefined;
    update({ loading: false });
    if (access !== "in" || !route) return closeDialog();
    /** @param {Screen | undefined} screen */
    const show = (screen) => (screen ? openDialog(screen, this.choose) : toTable());
    if (name === "menu") await this.#showMenu(visit);
    else if (name === "keys") show(own.keys(game));
    else if (name === "waste") show(game && own.waste(game, this.game.table.art));
    else if (name === "ask") show(game && own.question(game, argument));
    else if (/^review\/\d+$/.test(route)) await this.#showReview(visit, argument);
    else if (/^[a-z-]+(\?|$)/.test(route)) await this.#load(visit, "GET", route, turned);
    else toTable();
  }

  /**
   * @param {number} visit
   * @param {string} id
   */
  async #showReview(visit, id) {
    openDialog({ title: say("loading") }, this.choose);
    update({ loading: true });
    const loaded = await import("./review.js").catch(() => undefined);
    if (visit !== this.#visits) return;
    update({ loading: false });
    if (!loaded) {
      // A browser may remember that a module failed, until the page is loaded again.
      const choices = [{ choices: [{ label: say("try-again"), run: () => location.reload() }] }];
      return openDialog({ title: say("review"), lines: [say("not-loaded")], choices }, this.choose);
    }
    closeDialog();
    this.#closeReview = loaded.openReview({
      id,
      drawings: this.game.table.art.drawings,
      leave: back,
      play: (start, address) => this.start(start, address),
      look: (cards, art) => openDialog(own.waste(cards, art), this.choose, { routed: false }),
    });
  }

  /** @param {number} visit */
  async #showMenu(visit) {
    const asked = persist("GET", "api/choices");
    openDialog({ title: say("menu") }, this.choose);
    update({ loading: true });
    if (!(await Promise.race([asked, pause(MENU_WAIT_MS)])) && visit === this.#visits) {
      openDialog(own.menu(state.game, undefined, this.use), this.choose);
    }
    const { status, body } = await asked;
    if (visit !== this.#visits) return;
    const menu = own.menu(state.game, status === 200 ? body : undefined, this.use);
    openDialog(status === 200 ? menu : { ...menu, ...refusal(body) }, this.choose);
    update({ loading: false });
  }

  /**
   * @param {number} visit
   * @param {string} method
   * @param {string} address
   * @param {boolean} turned
   */
  async #load(visit, method, address, turned) {
    if (!turned) openDialog({ title: say("loading") }, this.choose);
    update({ loading: true });
    const { status, body } = await persist(method, `api/pages/${address}`);
    if (method === "POST") {
      // The language may have changed, which the welcome and the page's own words must follow.
      this.#hasWelcomed = false;
      await this.game.refresh();
    }
    if (visit !== this.#visits) return;
    if (status === 200 && state.route === "settings") {
      body.choices.unshift(own.sounds(Boolean(inBrowser.get("sounds")), this.#setSounds));
    }
    openDialog(status === 200 ? body : refusal(body), this.choose, { turned });
    update({ loading: false });
  }
}

/** @param {{error?: string, when?: number}} body */
function refusal(body) {
  return { lines: [refusalText(body)] };
}
