// The text box and its picker. The playground reads the line and makes the suggestions.

import { byId, el } from "./dom.js";
import { ask } from "./link.js";

const line = byId("line");
const picker = byId("suggestions");
let suggestions = [];
let suggestedFor = null;
let highlighted = -1;
let timer;

export function notify(text) {
  Object.assign(byId("notice"), { textContent: text ?? "", hidden: !text });
}

export function type(text) {
  line.value = text;
  line.focus();
  line.setSelectionRange(text.length, text.length);
  line.scrollLeft = line.scrollWidth;
  refresh();
}

export function closePicker() {
  clearTimeout(timer);
  timer = null;
  show([], null);
}

function refresh() {
  notify(null);
  highlight(-1);
  clearTimeout(timer);
  const mine = (timer = setTimeout(async () => {
    const text = line.value;
    const result = await ask("suggest", { text });
    if (timer === mine) show(result.suggestions ?? [], text);
  }, 60));
}

function show(found, text) {
  [suggestions, suggestedFor] = [found, text];
  const rows = found.flatMap(({ group, label, detail, text }, index) => [
    group !== found[index - 1]?.group && el("p", {}, group),
    el(
      "div",
      { id: `suggestion-${index}`, role: "option", onclick: () => type(text) },
      el("b", {}, label),
      detail && el("span", {}, detail),
    ),
  ]);
  picker.replaceChildren(...rows.filter(Boolean));
  picker.hidden = !found.length;
  picker.scrollTop = 0;
  line.ariaExpanded = String(!picker.hidden);
  highlight(-1);
}

function highlight(index) {
  highlighted = index;
  picker.querySelectorAll("[role=option]").forEach((row, position) => {
    row.ariaSelected = String(position === index);
  });
  const row = byId(`suggestion-${index}`);
  row?.scrollIntoView({ block: "nearest" });
  line.setAttribute("aria-activedescendant", row?.id ?? "");
}

/** True while the line is only part of a command's name, such as "/pl". */
function isUnfinished() {
  const first = suggestedFor === line.value && suggestions[0];
  return first?.group === "Commands" && !suggestions.some(({ label }) => label === line.value);
}

function onKey(event) {
  const count = suggestions.length;
  if (!count) return;
  if (event.key === "ArrowDown") highlight((highlighted + 1) % count);
  else if (event.key === "ArrowUp") highlight((Math.max(highlighted, 0) + count - 1) % count);
  else if (event.key === "Escape") closePicker();
  else if (
    (event.key === "Tab" && !event.shiftKey && suggestedFor === line.value) ||
    (event.key === "Enter" && (highlighted >= 0 || isUnfinished()))
  ) {
    type(suggestions[Math.max(highlighted, 0)].text);
  } else return;
  event.preventDefault();
}

/** `send` resolves to an error, if there is one; the line is then given back to be mended. */
export function startComposer(send) {
  line.oninput = refresh;
  line.onkeydown = onKey;
  line.onblur = closePicker;
  byId("slash").onclick = () => (picker.hidden ? type("/") : closePicker());
  // Keeps the focus, and so a phone's keyboard, in the box.
  byId("composer").onmousedown = (event) => void (event.target === line || event.preventDefault());
  byId("composer").onsubmit = async (event) => {
    event.preventDefault();
    const text = line.value.trim();
    if (!text) return;
    line.value = "";
    closePicker();
    notify(null);
    const error = await send(text);
    if (error) {
      line.value ||= text;
      notify(error);
    }
  };
}
