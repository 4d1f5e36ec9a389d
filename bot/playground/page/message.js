// Builds a message's nodes. `context` is markdown's, plus `bot`, `press`, `choose` and `dismiss`.

import { el } from "./dom.js";
import { inline, link, markdown } from "./markdown.js";

const BUTTON_STYLES = [null, "primary", "secondary", "success", "danger", "secondary"];
const PICTURE = /^image\/(png|jpeg|gif|webp)$/;

export const labelOf = ({ emoji, label }) => [emoji?.name, label].filter(Boolean).join(" ");

export function messageParts(message, context) {
  const unused = new Set(message.attachments);
  const take = (url) => {
    const file = message.attachments.find(({ filename }) => url === `attachment://${filename}`);
    unused.delete(file);
    return file;
  };
  const embeds = message.embeds.map((each) => embed(each, take, context));
  const body = el(
    "div.body",
    {},
    message.loading && el("p.thinking", {}, dots(), `${context.bot} is thinking…`),
    message.content && el("div.content.markdown", {}, markdown(message.content, context)),
    [...unused].map((file) => (PICTURE.test(file.content_type) ? picture(file) : download(file))),
    embeds,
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

function picture({ url, filename, description }, spec = "a.picture") {
  const image = el("img", { src: url, alt: description ?? filename });
  return el(spec, { href: url, target: "_blank", title: description ?? "" }, image);
}

function download({ url, filename, size }) {
  const amount = size < 1000 ? `${size} bytes` : `${(size / 1000).toFixed(1)} kB`;
  const properties = { href: url, download: filename };
  return el("a.file", properties, el("span", {}, filename), el("small", {}, `${amount} · Download`));
}

function embed(data, take, context) {
  // Discord shows mentions raw in titles and field names, and no markdown in authors and footers.
  const heading = (text) => inline(text, { ...context, names: null });
  const [image, thumbnail] = [take(data.image?.url), take(data.thumbnail?.url)];
  const linked = /^https?:/.test(data.url ?? "");
  const time = data.timestamp && new Date(data.timestamp).toLocaleString();
  const footer = [data.footer?.text, time].filter(Boolean).join(" · ");
  const field = ({ name, value, inline: beside }) =>
    el(
      beside ? "div.field.beside" : "div.field",
      {},
      el("b", {}, heading(name)),
      el("div.markdown", {}, markdown(value, context)),
    );
  const node = el(
    "div.embed",
    {},
    thumbnail && picture(thumbnail, "a.thumbnail"),
    data.author && el("div.author", {}, data.author.name),
    data.title && el("div.title", {}, linked ? link(data.url, heading(data.title)) : heading(data.title)),
    data.description && el("div.markdown", {}, markdown(data.description, context)),
    data.fields?.length > 0 && el("div.fields", {}, data.fields.map(field)),
    image && picture(image),
    footer && el("div.footer", {}, footer),
  );
  if (data.color) node.style.borderLeftColor = `#${data.color.toString(16).padStart(6, "0")}`;
  return node;
}

function component(item, message, { press, choose }) {
  const disabled = Boolean(item.disabled);
  if (item.options) {
    const chosen = item.options.filter((option) => option.default).map(labelOf).join(", ");
    const onclick = ({ currentTarget }) => choose(message, item, currentTarget);
    const text = chosen || item.placeholder || "Make a selection";
    const properties = { disabled, onclick, ariaHasPopup: "dialog" };
    return el(chosen ? "button.select.chosen" : "button.select", properties, el("span", {}, text));
  }
  const spec = `button.button.${BUTTON_STYLES[item.style]}`;
  const onclick = ({ currentTarget }) =>
    item.url ? open(item.url, "_blank", "noreferrer") : press(message, item, currentTarget);
  return el(
    spec,
    { disabled, onclick },
    item.emoji && el("span.emoji", {}, item.emoji.name),
    item.label && el("span.label", {}, item.label),
    item.url && el("span", {}, "↗"),
  );
}
