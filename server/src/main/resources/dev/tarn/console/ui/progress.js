import { fill, h } from "../dom.js";
import { duration } from "../format.js";
import { button } from "./parts.js";

/** @typedef {{signal: AbortSignal, progress: (share: number) => void}} Watcher */

/** A bar with the time so far and a way to cancel. It shows only while it has work. */
export class Progress {
  #bar = h("progress", { max: 1 });
  #text = h("span", { class: "muted" });
  /** @type {AbortController | null} */
  #running = null;
  element = h(
    "div",
    { class: "progress", hidden: true },
    this.#bar,
    this.#text,
    button("Cancel", { onclick: () => this.cancel() }, "stop"),
  );

  get busy() {
    return this.#running !== null;
  }

  cancel() {
    this.#running?.abort();
  }

  /**
   * Cancels any earlier work.
   * @template T
   * @param {string} label
   * @param {(watcher: Watcher) => Promise<T>} work
   */
  async during(label, work) {
    this.cancel();
    const running = new AbortController();
    const start = performance.now();
    /** @param {number} share 0 while it is unknown */
    const progress = (share) => {
      if (share > 0) {
        this.#bar.value = share;
      } else {
        this.#bar.removeAttribute("value");
      }
      const percent = share > 0 ? ` ${Math.floor(100 * share)}%` : "";
      fill(this.#text, `${label}${percent} · ${duration(performance.now() - start)}`);
    };
    this.#running = running;
    this.#bar.ariaLabel = label;
    this.element.hidden = false;
    progress(0);
    try {
      return await work({ signal: running.signal, progress });
    } finally {
      if (this.#running === running) {
        this.#running = null;
        this.element.hidden = true;
      }
    }
  }
}
