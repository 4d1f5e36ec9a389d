/** Draws any screen: one that the server describes (see ../screens.py), or the page's own. */

import { element } from "./dom.js";

/** @import { ChoiceJson, LineJson, RowJson, ScreenJson, SpanJson } from "./wire.js" */

/**
 * @typedef {Partial<ChoiceJson> & {label: string, id?: string, run?: () => void}} Choice
 * @typedef {{label?: string, choices: Choice[], after?: Node}} Group
 * @typedef {LineJson | string} Line
 *
 * @typedef {object} Screen
 * @property {Line | null} [title]
 * @property {Line[]} [figures]
 * @property {(Line | Node)[]} [lines]
 * @property {RowJson[]} [table]
 * @property {Line[]} [footer]
 * @property {ScreenJson["picture"]} [picture]
 * @property {Group[]} [choices]
 */

// A choice with more letters than this has a row to itself.
const LONGEST_IN_A_ROW = 24;
// More choices than this are read as a list, one to a row.
const MOST_IN_ROWS = 8;
/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

/**
 * All but its title, which the dialog and the panel each have a place for.
 *
 * @param {Screen} screen
 * @param {(choice: Choice) => void} choose
 */
export function drawScreen(screen, choose) {
  const { figures = [], lines = [], table = [], footer = [], picture, choices = [] } = screen;
  const groups = choices.filter((group) => group.choices.length);
  // Tabs stand above what they change, so that they stay under the finger.
  const tabs = groups.filter(({ label, choices }) => !label && choices.some((c) => c.current));
  const dotted = figures.flatMap((each, nth) => [nth ? " · " : "", ...drawLine(each)]);
  return [
    ...tabs.flatMap((group) => drawGroup(group, choose, "tabs")),
    ...(figures.length ? [element("p", { className: "figures" }, ...dotted)] : []),
    ...lines.map((line) => (line instanceof Node ? line : paragraph(line))),
    ...(table.length ? [element("table", {}, element("tbody", {}, ...table.map(drawRow)))] : []),
    ...footer.map((line) => paragraph(line, "aside")),
    ...(picture ? [element("img", picture)] : []),
    ...groups.flatMap((group) => (tabs.includes(group) ? [] : drawGroup(group, choose))),
  ];
}

/**
 * @param {Line} line
 * @returns {(Node | string)[]}
 */
export function drawLine(line) {
  if (typeof line === "string") return [line];
  const icon = line.icon ? [element("span", { ariaHidden: "true" }, `${line.icon} `)] : [];
  return [...icon, ...line.spans.map(drawSpan)];
}

/** @param {Line} line */
function paragraph(line, tone = typeof line === "string" ? "plain" : line.tone) {
  return element("p", { className: tone }, ...drawLine(line));
}

/** @param {SpanJson} span */
function drawSpan({ text, kind, strong, at }) {
  /** @type {Node | string} */
  let drawn = text;
  if (kind === "name") drawn = element("bdi", {}, text);
  else if (kind === "code" || kind === "command") drawn = element("code", {}, text);
  else if (kind !== "words") drawn = timeInWords(at, kind);
  return strong ? element("strong", {}, drawn) : drawn;
}

/**
 * @param {number} at
 * @param {"relative" | "date" | "clock"} kind
 */
function timeInWords(at, kind) {
  const { lang } = document.documentElement;
  if (kind !== "relative") {
    const dateStyle = kind === "date" ? "medium" : undefined;
    return new Date(at * 1000).toLocaleString(lang, { dateStyle, timeStyle: "short" });
  }
  const ahead = at - Date.now() / 1000;
  const [unit, seconds] = UNITS.find(([, each]) => Math.abs(ahead) >= 2 * each) ?? UNITS[2];
  return new Intl.RelativeTimeFormat(lang).format(Math.round(ahead / seconds), unit);
}

/** @param {RowJson} row */
function drawRow({ place, name, cells: [score = "", ...rest], own }) {
  const small = rest.length ? [element("small", {}, rest.join(" · "))] : [];
  return element(
    "tr",
    own ? { ariaCurrent: "true" } : {},
    element("td", {}, place),
    element("th", { scope: "row" }, element("bdi", {}, name), ...small),
    element("td", {}, score),
  );
}

/** @param {Choice} choice */
function isLong({ label, detail = "" }) {
  return Math.max(label.length, detail.length) > LONGEST_IN_A_ROW;
}

/**
 * @param {Group} group
 * @param {(choice: Choice) => void} choose
 */
function drawGroup({ label, choices, after }, choose, kind = "") {
  const isSwitch = choices.some(({ current }) => current);
  const isList =
    choices.length > MOST_IN_ROWS || choices.filter(isLong).length > choices.length / 2;
  const buttons = choices.map((choice) => {
    const { id, style = "plain", detail, current = false, enabled = true } = choice;
    const small = detail ? [element("small", {}, detail)] : [];
    const text = [element("bdi", {}, choice.label), ...small];
    const button = element("button", { className: style, ...(id && { id }) }, ...text);
    if (isList || isLong(choice)) button.classList.add("wide");
    // Not `disabled`, which would take the focus from a key that has just turned to the last page.
    if (!enabled && !current) button.ariaDisabled = "true";
    else if (!current) button.onclick = () => choose(choice);
    if (isSwitch) button.ariaPressed = String(current);
    return button;
  });
  const row = element("div", { className: `choices ${kind}` }, ...buttons);
  if (label) Object.assign(row, { role: "group", ariaLabel: label });
  return [...(label ? [element("h3", {}, label)] : []), row, ...(after ? [after] : [])];
}
