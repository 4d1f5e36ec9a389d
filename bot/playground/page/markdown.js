// Discord's markdown, built as DOM nodes so that text can never become markup.
// `context` has `names` (by id), the reader's `locale`, and `type(text)`, which fills the text box.

import { el } from "./dom.js";
import { now } from "./link.js";

const TIME_STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
};
const UNITS = { year: 31536000, month: 2592000, day: 86400, hour: 3600, minute: 60, second: 1 };

function relative(date, locale) {
  const seconds = (date - now()) / 1000;
  const unit = Object.keys(UNITS).find((name) => Math.abs(seconds) >= UNITS[name]) ?? "second";
  return new Intl.RelativeTimeFormat(locale).format(Math.round(seconds / UNITS[unit]), unit);
}

function timestamp([, seconds, style = "f"], { locale }) {
  const date = new Date(seconds * 1000);
  const full = date.toLocaleString(locale, TIME_STYLES.F);
  const properties = { dateTime: date.toISOString(), title: full, lang: locale };
  if (style === "R") return el("time.stamp.relative", properties, relative(date, locale));
  return el("time.stamp", properties, date.toLocaleString(locale, TIME_STYLES[style]));
}

export function refreshTimes() {
  for (const time of document.querySelectorAll("time.relative")) {
    time.textContent = relative(new Date(time.dateTime), time.lang);
  }
}

setInterval(refreshTimes, 10000);

function spoiler(children) {
  const node = el("span.spoiler", { role: "button", tabIndex: 0 }, el("span", {}, children));
  node.onclick = node.onkeydown = () => node.classList.add("shown");
  return node;
}

const link = (href, children) =>
  el("a", { href, target: "_blank", rel: "noreferrer" }, children);

function mention([whole, sigil, id], { names }) {
  if (!names) return whole;
  return el("span.mention", {}, sigil[0] + (names[id] ?? "unknown").replace(/^@/, ""));
}

const wrap = (tag) => (match, context) => el(tag, {}, inline(match[1], context));

const INLINE = [
  [/\\([^A-Za-z0-9\s])/y, (match) => match[1]],
  [/(`{1,2})([^]*?[^`])\1(?!`)/y, (match) => el("code", {}, match[2])],
  [/\|\|([^]+?)\|\|/y, (match, context) => spoiler(inline(match[1], context))],
  [/\*\*((?:\\[^]|[^\\])+?)\*\*(?!\*)/y, wrap("strong")],
  [/__((?:\\[^]|[^\\])+?)__(?!_)/y, wrap("u")],
  [/\*(?=\S)((?:\*\*|\\[^]|[^*\\])+?)(?<!\s)\*(?!\*)/y, wrap("em")],
  [/\b_((?:\\[^]|[^\\_])+?)_\b/y, wrap("em")],
  [/~~([^]+?)~~/y, wrap("s")],
  [/<t:(-?\d{1,12})(?::([tTdDfFsSR]))?>/y, timestamp],
  [/<(@[!&]?|#)(\d+)>/y, mention],
  [
    /<(\/[-\w ]+):\d+>/y,
    ([, name], { type }) => el("button.mention", { onclick: () => type(`${name} `) }, name),
  ],
  [/\[([^\]\n]+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y, (m, context) => link(m[2], inline(m[1], context))],
  [/<(https?:\/\/[^\s>]+)>/y, (match) => link(match[1], match[1])],
  [/https?:\/\/[^\s<]*[^\s<.,:;"')\]]/y, (match) => link(match[0], match[0])],
];

function ruleAt(text, position) {
  for (const [pattern, build] of INLINE) {
    pattern.lastIndex = position;
    const match = pattern.exec(text);
    if (match) return [match, build];
  }
  return [[text[position]], (match) => match[0]];
}

function inline(text, context) {
  const nodes = [];
  for (let position = 0; position < text.length; ) {
    const [match, build] = ruleAt(text, position);
    const node = build(match, context);
    if (typeof node === "string" && typeof nodes.at(-1) === "string") nodes.push(nodes.pop() + node);
    else nodes.push(node);
    position += match[0].length;
  }
  return nodes;
}

function list(lines, context) {
  const first = /^ *(\d+)\./.exec(lines);
  const items = lines.split("\n").map((line) => {
    const spec = line.startsWith("  ") ? "li.nested" : "li";
    return el(spec, {}, inline(line.replace(/^ *\S+ +/, ""), context));
  });
  // Discord numbers on from the first item, whatever the later ones say.
  return first ? el("ol", { start: Number(first[1]) }, items) : el("ul", {}, items);
}

const quote = (text, context) => el("blockquote", {}, markdown(text, context));

const BLOCK = new RegExp(
  [
    /```(?:[\w+-]*\n)?(?<code>[^]+?)\n?```/,
    /^>>> (?<rest>[^]*)/,
    /^(?<quoted>> .*(?:\n> .*)*)/,
    /^(?<hashes>#{1,3}) +(?<heading>.+)/,
    /^-# +(?<subtext>.+)/,
    /^(?<items> *[-*] +.+(?:\n *[-*] +.+)*| *\d+\. +.+(?:\n *\d+\. +.+)*)/,
  ]
    .map((pattern) => `${pattern.source}\\n?`)
    .join("|"),
  "gm",
);

function block({ code, rest, quoted, hashes, heading, subtext, items }, context) {
  if (code) return el("pre", {}, code);
  if (heading) return el(`h${hashes.length + 1}`, {}, inline(heading, context));
  if (subtext) return el("small", {}, inline(subtext, context));
  if (items) return list(items, context);
  return quote(rest ?? quoted.replace(/^> /gm, ""), context);
}

export function markdown(text, context) {
  const nodes = [];
  let position = 0;
  for (const match of text.matchAll(BLOCK)) {
    nodes.push(...inline(text.slice(position, match.index), context), block(match.groups, context));
    position = match.index + match[0].length;
  }
  return [...nodes, ...inline(text.slice(position), context)];
}
