/** The screens that only a browser has. */

import { element } from "./dom.js";
import { toTable } from "./router.js";
import { say, spokenName, texts } from "./texts.js";

/** @import { Art } from "./art.js" */
/** @import { Choice, Group, Screen } from "./screen.js" */
/** @import { Card, Snapshot } from "./types.js" */
/** @import { ChoicesJson } from "./wire.js" */

/**
 * What there is to play.
 *
 * @param {ChoicesJson} choices
 * @returns {Group[]}
 */
export function playGroups({ first, waiting, new: fresh }) {
  const grades = Object.entries({ "": say("suited"), ...texts.difficulties });
  const options = grades.map(([value, name]) => element("option", { value }, name));
  const grade = element("select", {}, ...options);
  grade.onchange = () => {
    for (const choice of fresh) choice.start &&= { ...choice.start, difficulty: grade.value };
  };
  return [
    { choices: first },
    { label: say("waiting"), choices: waiting },
    { label: say("new"), choices: fresh, after: element("label", {}, say("difficulty"), grade) },
  ];
}

/**
 * @param {Snapshot | undefined} game
 * @param {ChoicesJson | undefined} choices Unset until they have come.
 * @param {(tool: string) => void} use
 * @returns {Screen}
 */
export function menu(game, choices, use) {
  /** @returns {Choice} */
  const tool = (/** @type {string} */ name) => ({ label: say(name), run: () => use(name) });
  /** @param {Snapshot["actions"]} actions */
  const allowed = (...actions) => actions.filter((each) => game?.actions.includes(each)).map(tool);
  const look = game?.waste.length ? [tool("look")] : [];
  const last = allowed("restart", "resign");
  const help = { label: say("help"), page: "keys" };
  return {
    title: say("menu"),
    choices: [
      { choices: [...(game?.ending ? [] : look), ...allowed("all-home")] },
      ...(choices ? playGroups(choices) : []),
      { label: say("more"), choices: [...(choices?.pages ?? []), help] },
      { label: say("this-game"), choices: [...(game?.ending ? look : []), ...last] },
      { choices: [{ ...tool("sign-out"), id: "sign-out" }] },
    ],
  };
}

/**
 * @param {Snapshot | undefined} game
 * @returns {Screen}
 */
export function keys(game) {
  const lines = [say("help-touch"), ...(game ? [game.rule] : []), say("help-keys")];
  const choices = [{ choices: [{ label: say("rules"), page: "rules" }] }];
  return { title: say("help"), lines, choices };
}

/**
 * The one setting that belongs to the browser, and not to the player.
 *
 * @param {boolean} areOn
 * @param {(on: boolean) => void} set
 * @returns {Group}
 */
export function sounds(areOn, set) {
  const choices = [true, false].map((on) => ({
    label: say(on ? "on" : "off"),
    current: on === areOn,
    run: () => set(on),
  }));
  return { label: say("sounds"), choices };
}

/**
 * @param {{waste: Card[], stock: Card[]}} piles
 * @param {Art} art
 * @returns {Screen}
 */
export function waste({ waste, stock }, art) {
  /** @param {Card[]} cards */
  const laidOut = (cards) => {
    const items = [...cards].reverse().map((card) => {
      const canvas = element("canvas", { role: "img", ariaLabel: spokenName(card) });
      art.paint(canvas, card ?? "back");
      return element("li", {}, canvas);
    });
    return element("ol", { className: "spread" }, ...items);
  };
  const seen = stock.some(Boolean) ? [element("h3", {}, say("next-first")), laidOut(stock)] : [];
  const lines = [waste.length ? laidOut(waste) : say("empty"), ...seen];
  return { title: say("top-first"), lines };
}

/**
 * @param {Snapshot} game
 * @param {string} action
 * @returns {Screen | undefined}
 */
export function question({ questions, brought_back, note }, action) {
  if (!Object.hasOwn(questions, action)) return undefined;
  /** @type {Choice[]} */
  const choices = [
    { label: say("keep-playing"), style: "main", run: toTable },
    { label: say(`yes-${action}`), style: "danger", action },
  ];
  const why = brought_back && action === "resign" ? [note] : [];
  return { title: say(action), lines: [...why, questions[action]], choices: [{ choices }] };
}

/**
 * @param {string} name
 * @param {(agrees: boolean) => void} answer
 * @param {boolean} isSignedIn Whether this tab has another player to stay with.
 * @returns {Screen}
 */
export function invitation(name, answer, isSignedIn) {
  const label = say("continue-as", { name });
  /** @type {Choice[]} */
  const choices = [{ label, id: "continue", style: "main", run: () => answer(true) }];
  if (isSignedIn) choices.push({ label: say("cancel"), run: () => answer(false) });
  return { lines: [say("signs-in")], choices: [{ choices }] };
}

/**
 * On an iPhone, a page on the home screen has storage of its own, and no link opens there.
 *
 * @returns {Screen}
 */
export function signedOut() {
  const why = `${say("signed-out")}.`;
  if (!("standalone" in navigator && navigator.standalone)) return { lines: [why] };
  const box = element("input", { type: "url" });
  box.oninput = () => {
    const link = /#([\w-]{43})/.exec(box.value)?.[1];
    if (link) location.hash = link;
  };
  return { lines: [why, element("label", { className: "above" }, say("paste-link"), box)] };
}
