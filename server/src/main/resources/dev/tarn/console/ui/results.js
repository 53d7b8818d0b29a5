// What a statement gave: its rows as a grid or a chart, its profile, and its downloads.
import { job, list } from "../api.js";
import { fill, h } from "../dom.js";
import { counted, duration } from "../format.js";
import { chart } from "./chart.js";
import { Grid } from "./grid.js";
import { button, empty, problem } from "./parts.js";
import { profile } from "./profile.js";
import { Progress } from "./progress.js";
import { keptRows } from "./row-source.js";
import { tabs } from "./tabs.js";

/** @import { Result } from "../api.js" */
/** @typedef {{query: number, text: string, millis: number, affected: number, result?: Result}} Outcome */

const FORMATS = { csv: "CSV", xlsx: "Excel", json: "JSON", parquet: "Parquet" };

/** @param {Outcome} outcome */
export function summary({ result, affected, millis }) {
  const what = result ? counted(result.count, "row") : affected > 0 ? `${counted(affected, "row")} affected` : "Done";
  return `${what} · ${duration(millis)}`;
}

/** @param {Outcome} outcome @param {AbortSignal} signal aborts when the view is replaced */
export function outcomeView(outcome, signal) {
  const { result } = outcome;
  if (!result) {
    return h("div", { class: "outcome", role: "status" }, empty(summary(outcome), h("code", {}, outcome.text)));
  }
  const source = keptRows(result);
  const progress = new Progress();
  const failure = h("div");
  const { bar, panels } = tabs([
    ["Rows", () => new Grid(source).element],
    ["Chart", () => (result.count > 0 ? chart(source, signal) : empty("No rows to draw"))],
    ["Profile", () => profileOf(outcome.query)],
  ]);
  /** @param {string} format */
  const save = (format) =>
    download(result, format, progress).then(
      () => fill(failure),
      (reason) => fill(failure, problem(reason)),
    );
  const status = h("span", { class: "summary", role: "status" }, summary(outcome));
  return h(
    "div",
    { class: "outcome" },
    h("div", { class: "toolbar" }, bar, status, progress.element, downloadMenu(save)),
    failure,
    panels,
  );
}

/** @param {number} id */
async function profileOf(id) {
  const [query] = await list("queries", [], { id });
  return query ? h("div", { class: "padded" }, profile(query)) : empty("This query has left the history");
}

/** @param {(format: string) => unknown} save */
function downloadMenu(save) {
  /** @type {HTMLElement[]} */
  const items = Object.entries(FORMATS).map(([format, label], index) => {
    const onclick = () => {
      menu.hidePopover();
      save(format);
    };
    const onkeydown = (/** @type {KeyboardEvent} */ event) =>
      items[{ ArrowDown: index + 1, ArrowUp: index - 1 }[event.key] ?? -1]?.focus();
    return h("button", { type: "button", role: "menuitem", onclick, onkeydown }, label, h("small", {}, `.${format}`));
  });
  const menu = h("div", { class: "menu", popover: "auto", role: "menu", "aria-label": "Formats" }, ...items);
  const opener = button("Download", { "aria-haspopup": "menu" }, "download");
  opener.popoverTargetElement = menu;
  menu.addEventListener("beforetoggle", () => {
    const { right, bottom } = opener.getBoundingClientRect();
    menu.style.right = `min(${document.documentElement.clientWidth - right}px, 100vw - 180px)`;
    menu.style.top = `min(${bottom + 4}px, 100dvh - 150px)`;
  });
  menu.addEventListener("toggle", () => items[0]?.focus());
  return h("div", { class: "download" }, opener, menu);
}

/** @param {Result} result @param {string} format @param {Progress} progress */
async function download(result, format, progress) {
  /** @type {{ticket: string}} */
  const { ticket } = await progress.during("Writing", (watcher) =>
    job("download", { result: result.id, format }, watcher),
  );
  h("a", { href: `/console/download/${ticket}`, download: true }).click();
}
