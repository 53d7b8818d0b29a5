// The small parts that every page is made of.
import { fill, h } from "../dom.js";
import { icon } from "./icons.js";

/** @import { Attribute, Child } from "../dom.js" */
/** @import { Icon } from "./icons.js" */
/** @typedef {"good" | "bad" | "warn" | "busy" | "plain"} Tone */

/** @param {string} label @param {Record<string, Attribute>} attributes @param {Icon} [picture] */
export function button(label, attributes, picture) {
  return h("button", { type: "button", ...attributes }, picture && icon(picture), label);
}

/** @param {Icon} picture @param {string} label @param {() => unknown} onclick */
export function iconButton(picture, label, onclick) {
  return button("", { class: "quiet square", title: label, "aria-label": label, onclick }, picture);
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/** @param {(string | [value: string, label: string])[]} choices @param {string} chosen @param {Record<string, Attribute>} attributes */
export function select(choices, chosen, attributes) {
  const options = choices
    .map((choice) => (typeof choice === "string" ? [choice, choice] : choice))
    .map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", attributes, ...options);
}

/** @param {string} text @param {Tone} [tone] */
export function badge(text, tone = "plain") {
  return h("span", { class: `badge ${tone}` }, text);
}

/** @param {Tone} tone @param {...Child} content */
export function notice(tone, ...content) {
  return h("div", { class: `notice ${tone}`, role: tone === "bad" ? "alert" : "status" }, ...content);
}

/** @param {unknown} failure */
export function problem(failure) {
  return notice("bad", failure instanceof Error ? failure.message : String(failure));
}

/** @param {string} title @param {...Child} advice */
export function empty(title, ...advice) {
  return h("div", { class: "empty" }, h("strong", {}, title), h("p", {}, ...advice));
}

/** A horizontal bar. @param {number} share from 0 to 1 */
export function meter(share) {
  return h(
    "span",
    { class: "meter", "aria-hidden": "true" },
    h("span", { style: { width: `${100 * (share || 0)}%` } }),
  );
}

/**
 * @param {{title: string, above?: [label: string, href: string][], note?: Child}} page
 * @param {...Child} actions
 */
export function heading({ title, above = [], note }, ...actions) {
  const trail = above.map(([label, href]) => h("a", { href }, label));
  return h(
    "header",
    { class: "heading" },
    h(
      "div",
      {},
      trail.length > 0 && h("nav", { class: "trail", "aria-label": "Above this page" }, ...trail),
      h("h1", {}, title),
      note && h("p", { class: "muted" }, note),
    ),
    h("div", { class: "actions" }, ...actions),
  );
}

/** A row of figures. @param {...[label: string, value: Child]} pairs */
export function facts(...pairs) {
  return h(
    "dl",
    { class: "facts" },
    ...pairs.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value))),
  );
}

/** @param {...Child} children */
export function stack(...children) {
  return h("div", { class: "stack" }, ...children);
}

/** Opens a modal dialog, which Escape closes. @param {string} title @param {...Child} content */
export function dialog(title, ...content) {
  /** @type {HTMLDialogElement} */
  const box = h(
    "dialog",
    { "aria-label": title, onclose: () => box.remove() },
    h(
      "header",
      {},
      h("h2", {}, title),
      iconButton("close", "Close", () => box.close()),
    ),
    ...content,
  );
  document.body.append(box);
  box.showModal();
  return box;
}

/** Copies text. The clipboard's own interface exists only on HTTPS and localhost. @param {string} text */
export function copy(text) {
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply, { once: true, capture: true });
  document.execCommand("copy");
}

/** @param {string} text */
export function copyButton(text) {
  const control = button("Copy", {
    onclick: () => {
      copy(text);
      fill(control, "Copied");
    },
    onblur: () => fill(control, "Copy"),
  });
  return control;
}
