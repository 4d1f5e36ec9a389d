// Forms and select menus. Each resolves to the values given, or to null if it is cancelled.

import { el } from "./dom.js";

function show(title, fields, read, submitLabel) {
  return new Promise((resolve) => {
    const finish = (values) => {
      dialog.close();
      dialog.remove();
      resolve(values);
    };
    const onsubmit = (event) => {
      event.preventDefault();
      finish(read(event.submitter));
    };
    const footer = el(
      "footer",
      {},
      el("button.button.secondary", { type: "button", onclick: () => finish(null) }, "Cancel"),
      submitLabel && el("button.button.primary", {}, submitLabel),
    );
    const form = el("form", { onsubmit }, el("h2", {}, title), el("div.scroll", {}, fields), footer);
    const dialog = el("dialog", { ariaLabel: title, oncancel: () => finish(null) }, form);
    dialog.onmousedown = ({ target }) => target === dialog && finish(null);
    document.body.append(dialog);
    dialog.showModal();
  });
}

export function fillIn({ title, inputs }) {
  const boxes = inputs.map((input) =>
    el(input.multiline ? "textarea" : "input", {
      value: input.value,
      placeholder: input.placeholder ?? "",
      required: input.required,
      minLength: input.min_length,
      maxLength: input.max_length,
      spellcheck: false,
    }),
  );
  const fields = inputs.map(({ label }, index) => el("label.entry", {}, el("b", {}, label), boxes[index]));
  const answer = show(title, fields, () => boxes.map((box) => box.value), "Submit");
  // In a box that opens with text, typing goes on from its end.
  boxes[0]?.setSelectionRange(boxes[0].value.length, boxes[0].value.length);
  return answer;
}

const SKIPS = [
  ["day", "Skip to the next day", "See the daily post with today's results, and any reminder due before it."],
  ["month", "Skip to the next month", "See the season end. Finish /puzzle first to be its champion."],
  ["hour", "Skip an hour", "See a competition start, or a deadline pass."],
];

/** Resolves to `{ skip }` or `{ locale }`. */
export function pickControl({ languages, locale }, time) {
  const skips = SKIPS.map(([value, label, detail]) =>
    el("button.option", { name: "skip", value }, el("span", {}, el("b", {}, label), el("small", {}, detail))),
  );
  const locales = Object.entries(languages).map(([value, label]) =>
    el("button.option", { name: "locale", value, lang: value, ariaPressed: value === locale }, label),
  );
  const fields = [
    el("small", {}, `It is ${time.toLocaleString([], { dateStyle: "full", timeStyle: "short" })} here.`),
    ...skips,
    el("small", {}, "Your Discord language. Posts follow the server's, which the admin sets."),
    el("div.languages", {}, locales),
  ];
  return show("Time and language", fields, ({ name, value }) => ({ [name]: value }));
}

export function pickFrom({ placeholder, options }) {
  const title = placeholder ?? "Make a selection";
  const text = (option) =>
    el("span", {}, el("b", {}, option.label), option.description && el("small", {}, option.description));
  const rows = options.map((option) => el("button.option", { value: option.value }, text(option)));
  return show(title, rows, (row) => [row.value]);
}
