import { fill, h } from "../dom.js";
import { button, problem } from "./parts.js";

/**
 * Tabs, whose panels are made when first shown. The arrow keys move between them.
 * @param {[title: string, make: () => Node | Promise<Node>][]} pages
 * @param {string} [first]
 * @param {(title: string) => void} [chosen]
 */
export function tabs(pages, first, chosen) {
  const all = pages.map(([title, make], index) => ({
    title,
    make,
    made: false,
    tab: button(title, {
      role: "tab",
      onclick: () => choose(index),
      onkeydown: (/** @type {KeyboardEvent} */ event) => move(event, index),
    }),
    panel: h("div", { role: "tabpanel", "aria-label": title }),
  }));

  /** @param {number} index */
  async function choose(index) {
    all.forEach(({ tab, panel }, other) => {
      tab.ariaSelected = String(other === index);
      tab.tabIndex = other === index ? 0 : -1;
      panel.hidden = other !== index;
    });
    const page = all[index];
    if (page) {
      chosen?.(page.title);
      if (!page.made) {
        page.made = true;
        fill(page.panel, await Promise.resolve().then(page.make).catch(problem));
      }
    }
  }

  /** @param {KeyboardEvent} event @param {number} index */
  function move(event, index) {
    const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (target !== undefined) {
      event.preventDefault();
      const next = (target + all.length) % all.length;
      all[next]?.tab.focus();
      choose(next);
    }
  }

  choose(
    Math.max(
      0,
      all.findIndex(({ title }) => title === first),
    ),
  );
  return {
    bar: h("div", { role: "tablist" }, ...all.map(({ tab }) => tab)),
    panels: h("div", { class: "panels" }, ...all.map(({ panel }) => panel)),
  };
}
