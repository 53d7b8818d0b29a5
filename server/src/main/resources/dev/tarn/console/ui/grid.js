import { clamp, drag, fill, h } from "../dom.js";
import { count } from "../format.js";
import { copy, copyButton, dialog, problem } from "./parts.js";
import { Pages } from "./row-source.js";

/** @import { Order, RowSource } from "./row-source.js" */

// These match editor.css.
const ROW_HEIGHT = 28;
const HEADER_HEIGHT = 44;
const CHARACTER_WIDTH = 7.6;
const PADDING = 26;

/** Browsers cap an element's height, so beyond this the scroll bar moves faster than the rows. */
const TALLEST = 8_000_000;
const NARROWEST = 56;
const WIDEST = 440;
const HEADER = -1;

/** A table of any size, which draws only the cells in view. */
export class Grid {
  #id = `grid-${Math.random().toString(36).slice(2)}`;
  #view = h("div", { class: "grid-view", role: "rowgroup" });
  #sizer = h("div", {}, this.#view);
  #scroller = h(
    "div",
    { class: "grid", role: "grid", tabindex: 0, "aria-label": "Rows", "aria-readonly": "true" },
    this.#sizer,
  );
  #failure = h("div");
  element = h("div", { class: "grid-box" }, this.#failure, this.#scroller);
  #source;
  #pages;
  #widths;
  #numberWidth;
  #fitted = false;
  #active = { row: 0, column: 0 };
  #top = 0;
  #scrolledTo = 0;
  #frame = 0;

  /** @param {RowSource} source */
  constructor(source) {
    this.#source = source;
    this.#pages = this.#pagesIn(null);
    this.#widths = source.columns.map(({ name, type }) => fit(Math.max(name.length + 2, 0.85 * type.length)));
    this.#numberWidth = count(source.count).length * CHARACTER_WIDTH + PADDING;
    this.#scroller.ariaRowCount = String(source.count + 1);
    this.#scroller.ariaColCount = String(source.columns.length);
    this.#scroller.addEventListener("scroll", () => this.#draw());
    this.#scroller.addEventListener("keydown", (event) => this.#press(event));
    new ResizeObserver(() => this.#redraw()).observe(this.#scroller);
  }

  /** @param {Order | null} order */
  #pagesIn(order) {
    return new Pages(this.#source, order, () => this.#redraw());
  }

  #redraw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
  }

  get #bodyHeight() {
    return this.#scroller.clientHeight - HEADER_HEIGHT;
  }

  /** The pixels of rows that one pixel of scrolling passes. */
  get #scale() {
    const whole = this.#source.count * ROW_HEIGHT;
    return whole <= TALLEST ? 1 : (whole - this.#bodyHeight) / (TALLEST - this.#bodyHeight);
  }

  #draw() {
    this.#fitOnce();
    const { scrollTop, clientHeight } = this.#scroller;
    if (scrollTop !== this.#scrolledTo) {
      this.#scrolledTo = scrollTop;
      this.#top = Math.max(0, scrollTop * this.#scale);
    }
    this.#sizer.style.height = `${HEADER_HEIGHT + Math.min(TALLEST, this.#source.count * ROW_HEIGHT)}px`;
    this.#sizer.style.width = `${this.#leftOf(this.#widths.length)}px`;
    this.#view.style.height = `min(100%, ${clientHeight}px)`;
    const first = Math.floor(this.#top / ROW_HEIGHT);
    const end = Math.min(this.#source.count, Math.ceil((this.#top + this.#bodyHeight) / ROW_HEIGHT));
    this.#pages.want(first, end - 1);
    const columns = this.#columnsInView();
    const rows = Array.from({ length: Math.max(0, end - first) }, (_, i) => this.#row(first + i, columns));
    fill(this.#view, this.#row(HEADER, columns), ...rows);
    this.#scroller.setAttribute("aria-activedescendant", `${this.#id}-${this.#active.row}-${this.#active.column}`);
    if (Boolean(this.#pages.failure) !== this.#failure.hasChildNodes()) {
      fill(this.#failure, Boolean(this.#pages.failure) && problem(this.#pages.failure));
    }
  }

  /** Columns get their widths from the first rows. A lone one, such as a plan, may be as wide as it needs. */
  #fitOnce() {
    if (!this.#fitted && this.#pages.row(0)) {
      this.#fitted = true;
      const sample = Array.from({ length: 200 }, (_, index) => this.#pages.row(index));
      this.#widths = this.#widths.map((width, column) => {
        const longest = Math.max(4, ...sample.map((row) => row?.[column]?.length ?? 0));
        return Math.max(width, fit(longest, this.#widths.length === 1 ? 4 * WIDEST : WIDEST));
      });
    }
  }

  /** @param {number} column */
  #leftOf(column) {
    return this.#widths.slice(0, column).reduce((sum, width) => sum + width, this.#numberWidth);
  }

  #columnsInView() {
    const { scrollLeft, clientWidth } = this.#scroller;
    let right = this.#numberWidth;
    return this.#widths.flatMap((width, column) => {
      right += width;
      return right > scrollLeft && right - width < scrollLeft + clientWidth
        ? [{ column, left: right - width, width }]
        : [];
    });
  }

  /** @param {number} row @param {{column: number, left: number, width: number}[]} columns */
  #row(row, columns) {
    const top = row === HEADER ? 0 : Math.round(HEADER_HEIGHT + row * ROW_HEIGHT - this.#top);
    const cells = columns.map(({ column, left, width }) => {
      const cell = row === HEADER ? this.#title(column) : this.#cell(row, column);
      cell.id = `${this.#id}-${row}-${column}`;
      cell.ariaColIndex = String(column + 1);
      cell.style.left = `${left}px`;
      cell.style.width = `${width}px`;
      cell.classList.toggle("number", this.#source.columns[column]?.kind === "number");
      cell.classList.toggle("active", row === this.#active.row && column === this.#active.column);
      return cell;
    });
    return h(
      "div",
      { role: "row", class: row === HEADER && "titles", "aria-rowindex": row + 2, style: { top: `${top}px` } },
      h(
        "div",
        { class: "ordinal", "aria-hidden": "true", style: { width: `${this.#numberWidth}px` } },
        row >= 0 && count(row + 1),
      ),
      ...cells,
    );
  }

  /** @param {number} column */
  #title(column) {
    const { name, type } = this.#source.columns[column] ?? {};
    const { order } = this.#pages;
    const width = this.#widths[column] ?? 0;
    const handle = h("span", {
      class: "handle",
      onpointerdown: (/** @type {PointerEvent} */ event) => drag(event, (dx) => this.#resize(column, width + dx)),
    });
    return h(
      "div",
      {
        role: "columnheader",
        title: name,
        "aria-sort": order?.column === column && (order.descending ? "descending" : "ascending"),
        onclick: (/** @type {MouseEvent} */ event) => event.target !== handle && this.#sort(column),
      },
      h("strong", {}, name),
      h("small", {}, type),
      handle,
    );
  }

  /** @param {number} row @param {number} column */
  #cell(row, column) {
    const value = this.#pages.row(row)?.[column];
    /** The cell is drawn again at the first press, so a dblclick would never reach it. @param {MouseEvent} event */
    const onmousedown = (event) => {
      event.preventDefault();
      this.#scroller.focus();
      this.#moveTo(row, column);
      if (event.detail === 2) {
        this.#inspect();
      }
    };
    const state = value === undefined ? "pending" : value === null && "null";
    return h(
      "div",
      { role: "gridcell", class: state, onmousedown },
      value === null ? "NULL" : value?.replace(/\r?\n/g, "↵"),
    );
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { row, column } = this.#active;
    const command = event.ctrlKey || event.metaKey;
    const page = Math.max(1, Math.floor(this.#bodyHeight / ROW_HEIGHT));
    /** @param {number} step */
    const across = (step) =>
      event.shiftKey ? this.#resize(column, (this.#widths[column] ?? 0) + 40 * step) : this.#moveTo(row, column + step);
    /** @type {Record<string, (() => unknown) | false>} */
    const actions = {
      ArrowUp: () => this.#moveTo(row - 1, column),
      ArrowDown: () => this.#moveTo(row + 1, column),
      ArrowLeft: () => across(-1),
      ArrowRight: () => across(1),
      PageUp: () => this.#moveTo(Math.max(0, row - page), column),
      PageDown: () => this.#moveTo(row + page, column),
      Home: () => this.#moveTo(command ? 0 : row, 0),
      End: () => (command ? this.#moveTo(Infinity, column) : this.#moveTo(row, Infinity)),
      Enter: !command && (() => (row === HEADER ? this.#sort(column) : this.#inspect())),
      c: command && row !== HEADER && (() => this.#whole().then((value) => copy(value ?? ""))),
    };
    const action = !event.altKey && actions[event.key];
    if (action) {
      event.preventDefault();
      action();
    }
  }

  /** @param {number} toRow @param {number} toColumn */
  #moveTo(toRow, toColumn) {
    const row = clamp(toRow, HEADER, this.#source.count - 1);
    const column = clamp(toColumn, 0, this.#widths.length - 1);
    this.#active = { row, column };
    if (row !== HEADER) {
      this.#top = clamp(this.#top, (row + 1) * ROW_HEIGHT - this.#bodyHeight, row * ROW_HEIGHT);
      this.#scroller.scrollTop = this.#top / this.#scale;
      this.#scrolledTo = this.#scroller.scrollTop;
    }
    const rightmost = this.#leftOf(column) - this.#numberWidth;
    const leftmost = Math.min(rightmost, this.#leftOf(column + 1) - this.#scroller.clientWidth);
    this.#scroller.scrollLeft = clamp(this.#scroller.scrollLeft, leftmost, rightmost);
    this.#draw();
  }

  /** @param {number} column @param {number} width */
  #resize(column, width) {
    this.#widths[column] = Math.max(NARROWEST, width);
    this.#redraw();
  }

  /** Ascending, then descending, then as the query gave them. @param {number} column */
  #sort(column) {
    if (this.#source.sorts) {
      const before = this.#pages.order?.column === column ? this.#pages.order : null;
      this.#pages = this.#pagesIn(before?.descending ? null : { column, descending: before !== null });
      this.#scroller.scrollTop = 0;
      this.#moveTo(HEADER, column);
    }
  }

  /** The active cell's value. One that ends in an ellipsis may have been cut, and is read again. */
  async #whole() {
    const { row, column } = this.#active;
    const shown = this.#pages.row(row)?.[column];
    return shown === undefined || shown?.endsWith("…")
      ? ((await this.#source.read(row, 1, this.#pages.order))[0]?.[column] ?? null)
      : shown;
  }

  async #inspect() {
    const title = `${this.#source.columns[this.#active.column]?.name}, row ${count(this.#active.row + 1)}`;
    try {
      const value = await this.#whole();
      dialog(
        title,
        h("pre", { class: "value", tabindex: 0 }, value ?? "NULL"),
        h("footer", {}, copyButton(value ?? "")),
      );
    } catch (failure) {
      dialog(title, problem(failure));
    }
  }
}

/** @param {number} characters */
function fit(characters, widest = WIDEST) {
  return clamp(Math.ceil(characters * CHARACTER_WIDTH) + PADDING, NARROWEST, widest);
}
