// Builds a message's nodes. `context` is markdown's, plus `bot`, `press`, `choose` and `dismiss`.

import { el } from "./dom.js";
import { markdown } from "./markdown.js";

const BUTTON_STYLES = [null, "primary", "secondary", "success", "danger", "secondary"];
const PICTURE = /^image\/(png|jpeg|gif|webp)$/;

export function messageParts(message, context) {
  const body = el(
    "div.body",
    {},
    message.loading && el("p.thinking", {}, dots(), `${context.bot} is thinking…`),
    message.content && el("div.content.markdown", {}, markdown(message.content, context)),
    message.attachments.map((file) => (PICTURE.test(file.content_type) ? picture(file) : download(file))),
    message.components.map((row) =>
      el("div.row", {}, row.components.map((item) => component(item, message, context))),
    ),
    message.ephemeral && privateNote(message, context),
  );
  return [el("img.avatar", { src: "icon.svg", alt: "" }), byline(message, context), body];
}

const dots = () => el("span.dots", {}, el("i"), el("i"), el("i"));

function byline({ time, edited, user, command }, { bot, names }) {
  const date = new Date(time * 1000);
  const day = date.toDateString() === new Date().toDateString() ? {} : { day: "numeric", month: "short" };
  const clock = date.toLocaleString([], { ...day, hour: "numeric", minute: "2-digit" });
  return el(
    "div.byline",
    {},
    el("b", {}, bot),
    el("span.badge", {}, "APP"),
    el("time", { title: edited ? "Edited" : "" }, clock),
    command && el("span.used", {}, `${names[user]} used `, el("span", {}, `/${command}`)),
  );
}

function privateNote(message, { dismiss }) {
  const button = el("button", { onclick: () => dismiss(message) }, "Dismiss message");
  return el("p.private", {}, "Only you can see this · ", button);
}

function picture({ url, filename, description }) {
  const image = el("img", { src: url, alt: description ?? filename });
  return el("a.picture", { href: url, target: "_blank", title: description ?? "" }, image);
}

function download({ url, filename, size }) {
  const amount = size < 1000 ? `${size} bytes` : `${(size / 1000).toFixed(1)} kB`;
  const properties = { href: url, download: filename };
  return el("a.file", properties, el("span", {}, filename), el("small", {}, `${amount} · Download`));
}

function component(item, message, { press, choose }) {
  const disabled = Boolean(item.disabled);
  if (item.options) {
    const onclick = ({ currentTarget }) => choose(message, item, currentTarget);
    const text = item.placeholder || "Make a selection";
    const properties = { disabled, onclick, ariaHasPopup: "dialog" };
    return el("button.select", properties, el("span", {}, text));
  }
  const spec = `button.button.${BUTTON_STYLES[item.style]}`;
  const onclick = ({ currentTarget }) =>
    item.url ? open(item.url, "_blank", "noreferrer") : press(message, item, currentTarget);
  return el(
    spec,
    { disabled, onclick },
    el("span.label", {}, item.label),
    item.url && el("span", {}, "↗"),
  );
}
