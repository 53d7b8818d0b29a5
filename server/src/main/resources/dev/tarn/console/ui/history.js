// The scripts that a user has run in this browser.
import { fill, h } from "../dom.js";
import { oneLine } from "../format.js";
import { badge, button, dialog, empty } from "./parts.js";

/** @typedef {{text: string, time: number, failed: boolean}} Entry */

const MOST_ENTRIES = 100;
const LONGEST_TEXT = 20_000;

export class History {
  #key;

  /** @param {string} user */
  constructor(user) {
    this.#key = `tarn.history.${user}`;
  }

  /** @param {string} script @param {boolean} failed */
  add(script, failed) {
    const text = script.trim();
    if (text.length <= LONGEST_TEXT) {
      const entries = [{ text, time: Date.now(), failed }, ...this.#entries().filter((entry) => entry.text !== text)];
      keep(localStorage, this.#key, JSON.stringify(entries.slice(0, MOST_ENTRIES)));
    }
  }

  /** @param {(text: string) => void} chosen */
  open(chosen) {
    const choices = h("div", { class: "history" });
    const search = h("input", {
      type: "search",
      placeholder: "Search",
      "aria-label": "Search the history",
      autofocus: true,
    });
    const draw = () => {
      const found = this.#entries().filter(({ text }) => text.toLowerCase().includes(search.value.toLowerCase()));
      const buttons = found.map(({ text, time, failed }) => {
        const onclick = () => {
          box.close();
          chosen(text);
        };
        const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
        return h(
          "button",
          { type: "button", onclick },
          h("code", {}, oneLine(text)),
          failed && badge("failed", "bad"),
          h("small", {}, when),
        );
      });
      fill(choices, ...buttons, found.length === 0 && empty("No statements"));
    };
    const clear = () => {
      localStorage.removeItem(this.#key);
      draw();
    };
    const box = dialog(
      "History",
      search,
      choices,
      h("footer", {}, button("Clear the history", { class: "quiet", onclick: clear })),
    );
    box.addEventListener("keydown", (event) => {
      const stops = [search, ...choices.querySelectorAll("button")];
      const at = stops.findIndex((stop) => stop === event.target);
      const next = { ArrowDown: at + 1, ArrowUp: at - 1 }[event.key];
      if (next !== undefined || (event.key === "Enter" && at === 0)) {
        event.preventDefault();
        return next === undefined ? stops[1]?.click() : stops[next]?.focus();
      }
    });
    search.addEventListener("input", draw);
    draw();
  }

  /** @returns {Entry[]} */
  #entries() {
    return JSON.parse(localStorage.getItem(this.#key) ?? "[]");
  }
}

/** Stores what is only a convenience, so a full store is no failure. @param {Storage} store @param {string} key @param {string} value */
export function keep(store, key, value) {
  try {
    store.setItem(key, value);
  } catch {
    store.removeItem(key);
  }
}
