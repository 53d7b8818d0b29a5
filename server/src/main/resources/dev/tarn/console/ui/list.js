// Plain tables, for listings that a person reads whole.
import { fill, h } from "../dom.js";
import { count } from "../format.js";
import { button, empty, problem } from "./parts.js";

/** @import { Child } from "../dom.js" */
/** @template T @typedef {[title: string, cell: (item: T) => Child, style?: "number" | "code" | "wide" | "text"]} ListColumn */

const STEP = 200;
const REFRESH_MILLIS = 2000;

/**
 * @template T
 * @param {T[]} items
 * @param {string} whenEmpty
 * @param {ListColumn<T>[]} columns
 * @param {{shown: number}} [extent] outlasts the table, for one that is drawn again
 */
export function listOf(items, whenEmpty, columns, extent = { shown: STEP }) {
  if (items.length === 0) {
    return h("div", { class: "card" }, empty(whenEmpty));
  }
  const body = h("tbody");
  const more = button("", { class: "quiet more", onclick: () => draw((extent.shown += STEP)) });
  /** @param {number} shown */
  const draw = (shown) => {
    for (const item of items.slice(body.rows.length, shown)) {
      body.append(h("tr", {}, ...columns.map(([, cell, style]) => h("td", { class: style }, cell(item)))));
    }
    more.hidden = shown >= items.length;
    fill(more, `Show more (${count(items.length - shown)} left)`);
  };
  draw(extent.shown);
  const titles = columns.map(([title, , style]) =>
    h("th", { scope: "col", class: style === "number" && style }, title),
  );
  return h("div", { class: "card list" }, h("table", {}, h("thead", {}, h("tr", {}, ...titles)), body), more);
}

export function firstExtent() {
  return { shown: STEP };
}

/**
 * Content that is drawn again every few seconds while its page is open. The focus stays on the element with its data-key.
 * @param {AbortSignal} signal
 * @param {() => Promise<Node>} draw
 */
export async function live(signal, draw) {
  const element = h("div", {}, await draw());
  const refresh = async () => {
    const content = await draw().catch(problem);
    if (content.isEqualNode(element.firstChild)) {
      return;
    }
    const focused = element.contains(document.activeElement) ? document.activeElement?.getAttribute("data-key") : null;
    const scrolled = element.querySelector(".list")?.scrollLeft ?? 0;
    fill(element, content);
    element.querySelector(".list")?.scrollTo(scrolled, 0);
    /** @type {HTMLElement | null} */
    const again = focused ? element.querySelector(`[data-key="${CSS.escape(focused)}"]`) : null;
    again?.focus({ preventScroll: true });
  };
  const tick = async () => {
    if (signal.aborted) {
      return;
    }
    const selection = getSelection();
    if (!document.hidden && !(selection?.type === "Range" && element.contains(selection.anchorNode))) {
      await refresh();
    }
    setTimeout(tick, REFRESH_MILLIS);
  };
  setTimeout(tick, REFRESH_MILLIS);
  return { element, refresh };
}
