import { address, fill, h } from "../dom.js";
import { catalogEvents, forgetNames, INTERNAL, isSystem, known, sqlName } from "../names.js";
import { icon } from "./icons.js";
import { iconButton } from "./parts.js";

/** @import { Icon } from "./icons.js" */
/**
 * @typedef {object} Branch
 * @property {string} name
 * @property {Icon} [icon] a message has none
 * @property {string} [detail]
 * @property {string} [page] the address that it opens
 * @property {() => Promise<Branch[]>} [children]
 */
/** @typedef {{branch: Branch, key: string, level: number}} Line */

const MOST_CHILDREN = 500;

/** Catalogs, databases, tables, columns and files. A level is read when it is opened. */
export class CatalogTree {
  #list = h("div", { role: "tree", "aria-label": "Catalog" });
  #filter = h("input", {
    type: "search",
    placeholder: "Filter tables and files",
    "aria-label": "Filter tables and files",
  });
  element = h(
    "aside",
    { class: "sidebar" },
    h("div", { class: "toolbar" }, this.#filter, iconButton("refresh", "Read the catalog again", forgetNames)),
    this.#list,
  );
  #open;
  #insert;
  #current = "";
  #drawings = 0;
  /** @type {Line[]} */
  #lines = [];

  /** @param {string} database the one to open @param {(text: string) => void} insert puts a column's name in the editor */
  constructor(database, insert) {
    this.#open = new Set([keyOf("", INTERNAL), keyOf(keyOf("", INTERNAL), database)]);
    this.#insert = insert;
    this.#filter.addEventListener("input", () => this.#draw());
    this.#list.addEventListener("keydown", (event) => this.#press(event));
    catalogEvents.addEventListener("change", () => this.#draw());
    this.#draw();
  }

  async #draw() {
    const drawing = ++this.#drawings;
    const lines = await this.#linesBelow(catalogs, "", 1);
    if (drawing === this.#drawings) {
      const focused = this.#list.contains(document.activeElement);
      this.#lines = lines;
      fill(this.#list, ...lines.map((line) => this.#item(line)));
      this.#select(
        Math.max(
          0,
          lines.findIndex(({ key }) => key === this.#current),
        ),
        focused,
      );
    }
  }

  /** @param {() => Promise<Branch[]>} children @param {string} parent @param {number} level @returns {Promise<Line[]>} */
  async #linesBelow(children, parent, level) {
    const wanted = this.#filter.value.toLowerCase();
    /** @type {Branch[]} */
    const all = await children().catch((/** @type {Error} */ failure) => [{ name: failure.message }]);
    const found = all.filter(
      ({ name, icon }) => !["table", "view", "file"].includes(icon ?? "") || name.toLowerCase().includes(wanted),
    );
    const rest = found.length - MOST_CHILDREN;
    /** @type {Branch[]} */
    const remark =
      rest > 0
        ? [{ name: `${rest} more; use the filter` }]
        : found.length === 0
          ? [{ name: all.length === 0 ? "Empty" : "No match" }]
          : [];
    const lines = [...found.slice(0, MOST_CHILDREN), ...remark].map(async (branch) => {
      const key = keyOf(parent, branch.name);
      const below =
        branch.children && this.#open.has(key) ? await this.#linesBelow(branch.children, key, level + 1) : [];
      return [{ branch, key, level }, ...below];
    });
    return (await Promise.all(lines)).flat();
  }

  /** @param {Line} line */
  #item(line) {
    const { branch, key, level } = line;
    const twisty = h("span", { class: "twisty" }, branch.children && icon("chevron"));
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      this.#select(this.#lines.indexOf(line), true);
      return twisty.contains(/** @type {Node} */ (event.target)) ? this.#toggle(line) : this.#activate(line);
    };
    return h(
      "div",
      {
        role: "treeitem",
        tabindex: -1,
        class: !branch.icon && "muted",
        title: branch.name,
        "aria-level": level,
        "aria-expanded": branch.children && String(this.#open.has(key)),
        style: { "--level": String(level) },
        onclick,
      },
      twisty,
      branch.icon && icon(branch.icon),
      h("span", { class: "name" }, branch.name),
      branch.detail && h("small", {}, branch.detail),
    );
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const index = this.#lines.findIndex(({ key }) => key === this.#current);
    const line = this.#lines[index];
    if (!line) {
      return;
    }
    const open = this.#open.has(line.key);
    const parent = this.#lines.findLastIndex(({ level }, other) => other < index && level < line.level);
    const action = {
      ArrowDown: () => this.#select(index + 1, true),
      ArrowUp: () => this.#select(index - 1, true),
      Home: () => this.#select(0, true),
      End: () => this.#select(this.#lines.length - 1, true),
      ArrowRight: () => (open ? this.#select(index + 1, true) : this.#toggle(line)),
      ArrowLeft: () => (open ? this.#toggle(line) : this.#select(parent, true)),
      Enter: () => this.#activate(line),
    }[event.key];
    if (action && !event.altKey) {
      event.preventDefault();
      action();
    }
  }

  /** @param {number} index @param {boolean} focus */
  #select(index, focus) {
    const item = this.#list.children[index];
    if (item instanceof HTMLElement) {
      this.#current = this.#lines[index]?.key ?? "";
      this.#list.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
      item.tabIndex = 0;
      if (focus) {
        item.focus();
      }
    }
  }

  /** @param {Line} line */
  #activate(line) {
    if (line.branch.page) {
      location.hash = line.branch.page;
    } else if (line.branch.icon === "column") {
      this.#insert(sqlName(line.branch.name));
    } else {
      this.#toggle(line);
    }
  }

  /** @param {Line} line */
  #toggle({ branch, key }) {
    if (branch.children && !this.#open.delete(key)) {
      this.#open.add(key);
    }
    this.#draw();
  }
}

/** @param {string} parent @param {string} name */
function keyOf(parent, name) {
  return `${parent}/${encodeURIComponent(name)}`;
}

/** @returns {Promise<Branch[]>} */
async function catalogs() {
  const names = (await known("catalogs")).map((catalog) => catalog("CatalogName")).filter((name) => name !== INTERNAL);
  return [INTERNAL, ...names].map((name) => ({
    name,
    icon: "catalog",
    children: () => (name === INTERNAL ? databases() : files([name])),
  }));
}

/** @returns {Promise<Branch[]>} */
async function databases() {
  const names = (await known("databases")).map((database) => database(""));
  return names
    .sort((a, b) => Number(isSystem(a)) - Number(isSystem(b)))
    .map((name) => ({ name, icon: "database", children: () => tables(name) }));
}

/** @param {string} database @returns {Promise<Branch[]>} */
async function tables(database) {
  return (await known("tables", database)).map((table) => ({
    name: table(""),
    icon: table("Table_type").includes("VIEW") ? "view" : "table",
    page: address("table", database, table("")),
    children: async () =>
      (await known("columns", database, table(""))).map((column) => ({
        name: column("Field"),
        icon: "column",
        detail: column("Type"),
      })),
  }));
}

/** @param {string[]} path @returns {Promise<Branch[]>} */
async function files(path) {
  return (await known("files", ...path)).map((entry) => {
    const name = entry("Name");
    return entry("Kind") === "folder"
      ? { name, icon: "folder", children: () => files([...path, name]) }
      : { name, icon: "file", page: address("files", ...path, name) };
  });
}
