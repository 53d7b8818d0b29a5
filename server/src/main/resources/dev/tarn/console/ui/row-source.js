// Where a grid's rows come from.
import { get } from "../api.js";

/** @import { Column, Result, Row, Table } from "../api.js" */
/** @typedef {{column: number, descending: boolean}} Order */
/**
 * @typedef {object} RowSource
 * @property {Column[]} columns
 * @property {number} count
 * @property {boolean} sorts
 * @property {(offset: number, count: number, order: Order | null) => Promise<Row[]>} read one row alone comes whole
 */

const PAGE_ROWS = 200;
const KEPT_PAGES = 100;
const MOST_REQUESTS = 2;

/** @param {Result} result @returns {RowSource} */
export function keptRows({ id, columns, count }) {
  return {
    columns,
    count,
    sorts: true,
    read: async (offset, count, order) => {
      const sorting = order && { sort: order.column, descending: order.descending };
      /** @type {Table} */
      const page = await get("rows", { result: id, offset, count, ...sorting });
      return page.rows;
    },
  };
}

/** @param {Table} table @returns {RowSource} */
export function givenRows({ columns, rows }) {
  return {
    columns,
    count: rows.length,
    sorts: false,
    read: async (offset, count) => rows.slice(offset, offset + count),
  };
}

/** The pages near what a grid shows. Only those still in view are asked for, so a fast scroll queues nothing. */
export class Pages {
  /** @type {Map<number, Row[]>} */
  #kept = new Map();
  /** @type {Set<number>} */
  #asked = new Set();
  /** @type {unknown} */
  failure = null;

  /** @param {RowSource} source @param {Order | null} order @param {() => void} arrived */
  constructor(source, order, arrived) {
    this.source = source;
    this.order = order;
    this.arrived = arrived;
  }

  /** @param {number} index */
  row(index) {
    return this.#kept.get(Math.floor(index / PAGE_ROWS))?.[index % PAGE_ROWS];
  }

  /** @param {number} first @param {number} last */
  want(first, last) {
    for (const index of [first, last, last + PAGE_ROWS / 2, first - PAGE_ROWS / 2]) {
      const page = Math.floor(index / PAGE_ROWS);
      const missing = index >= 0 && index < this.source.count && !this.#kept.has(page) && !this.#asked.has(page);
      if (missing && this.#asked.size < MOST_REQUESTS && !this.failure) {
        this.#fetch(page);
      }
    }
  }

  /** @param {number} page */
  async #fetch(page) {
    this.#asked.add(page);
    try {
      this.#kept.set(page, await this.source.read(page * PAGE_ROWS, PAGE_ROWS, this.order));
      if (this.#kept.size > KEPT_PAGES) {
        this.#kept.delete(this.#kept.keys().next().value ?? page);
      }
    } catch (failure) {
      this.failure = failure;
    }
    this.#asked.delete(page);
    this.arrived();
  }
}
