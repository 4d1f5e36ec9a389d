/** The heading above the table, and the row of tools. */

import { byId, element } from "./dom.js";
import { state, watch } from "./state.js";
import { say } from "./texts.js";

/** @import { ProfileJson, RowJson } from "./wire.js" */

// The places of these roles in a palette: see `Ink` in render/palette.py.
const INKS = { gold: 12, felt: 15, print: 16, panel: 17, soft: 18 };
const COUNTDOWN_SECONDS = 3600;
const NAME = document.title;

/** @type {number | undefined} */
let endsAt;

/** @param {ProfileJson} profile */
export function showProfile({ palette }) {
  for (const [role, place] of Object.entries(INKS)) {
    document.documentElement.style.setProperty(`--${role}`, palette[place]);
  }
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", palette[INKS.panel]);
}

function showBars() {
  const game = state.access === "out" ? undefined : state.game;
  document.body.classList.toggle("bare", !game);
  document.body.classList.toggle("signed-out", ["asking", "out"].includes(state.access));
  byId("title").textContent = game?.title ?? NAME;
  byId("player").textContent = game?.player ?? "";
  if (!state.route) document.title = game?.title ?? NAME;
  showRacers(game?.racers ?? []);
  if (!game) return;
  byId("figures").textContent = game.figures.join(" · ");
  byId("rule").textContent = game.rule;
  endsAt = game.seconds_left === null ? undefined : performance.now() + game.seconds_left * 1000;
  showTimeLeft();
  const can = (/** @type {string} */ action) => game.actions.some((each) => each === action);
  // Finish may come at any moment, so it takes only the place of a tool that can't be used.
  const spare = ["keep-drawing", "redo"].find((tool) => !can(tool));
  byId("tools").dataset.spare = spare ?? "";
  for (const button of byId("tools").querySelectorAll("button")) {
    const tool = button.value;
    if (tool === "menu" || button.matches(".offer")) continue;
    const replaced = tool === (can("finish") ? spare : "finish");
    button.hidden = replaced || !game.tools.some((each) => each === tool);
    // Not `disabled`: a press may be queued behind a move that will allow it.
    button.setAttribute("aria-disabled", String(!can(tool)));
  }
}

/** @param {RowJson[]} racers */
function showRacers(racers) {
  const items = racers.map(({ place, name, cells, own }) =>
    element(
      "li",
      own ? { ariaCurrent: "true" } : {},
      element("b", {}, place && `${place} `, element("bdi", {}, name)),
      element("span", {}, cells.join(" ")),
    ),
  );
  Object.assign(byId("racers"), { hidden: !items.length, ariaLabel: say("race") });
  byId("racers").firstElementChild?.replaceChildren(...items);
}

function showTimeLeft() {
  const seconds = endsAt ? Math.max(Math.round((endsAt - performance.now()) / 1000), 0) : Infinity;
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  byId("time").textContent = seconds < COUNTDOWN_SECONDS ? say("time-left", { time }) : "";
}

watch(["game", "access"], showBars);
setInterval(showTimeLeft, 1000);
