// Chooses what to draw of a result, and arranges its rows for that.

/** @import { Table } from "../api.js" */
/**
 * Columns are indexes, and {@link NONE} is none.
 * @typedef {{kind: string, x: number, y: number, split: number}} Plan
 */
/** @typedef {{name: string, points: [x: string, y: number | null][]}} Series */

export const NONE = -1;
export const EVERY_NUMBER = -2;
export const MOST_SERIES = 8;

/** Time makes a line and names make bars. The last number is usually the measure. @param {Table} table @returns {Plan} */
export function suggest({ columns, rows }) {
  const kinds = columns.map((column) => column.kind);
  const y = kinds.lastIndexOf("number");
  const labels = kinds.flatMap((kind, index) => (kind === "number" ? [] : [index]));
  const x = kinds.includes("date") ? kinds.indexOf("date") : kinds[0] === "number" && y > 0 ? 0 : (labels[0] ?? 0);
  /** @param {number} column */
  const distinct = (column) => new Set(rows.map((row) => row[column])).size;
  const repeats = distinct(x) < rows.length;
  const split =
    (repeats ? labels.find((column) => column !== x && distinct(column) <= MOST_SERIES) : undefined) ?? NONE;
  const numbers = repeats && split === NONE && x !== y ? "scatter" : "line";
  const kind = kinds[x] === "date" ? "line" : kinds[x] === "number" && x !== y ? numbers : "bar";
  return { kind, x, y: x === y ? NONE : y, split };
}

/** Rows with the same x are added up, except in a scatter. Without a measure, rows are counted. @param {Table} table @param {Plan} plan */
export function seriesOf({ columns, rows }, { kind, x, y, split }) {
  const numbers = columns.flatMap((column, index) =>
    column.kind === "number" && index !== x && index !== split ? [index] : [],
  );
  const measures = y === EVERY_NUMBER ? numbers : [y];
  /** @type {Map<string, Map<string | number, Series["points"][number]>>} */
  const groups = new Map();
  let summed = false;
  for (const [index, row] of rows.entries()) {
    for (const measure of measures) {
      const names = [
        ...(split === NONE ? [] : [row[split] ?? "NULL"]),
        ...(split === NONE || measures.length > 1 ? [columns[measure]?.name ?? "rows"] : []),
      ];
      const points = groups.get(names.join(" · ")) ?? new Map();
      groups.set(names.join(" · "), points);
      const label = row[x] ?? "NULL";
      const key = kind === "scatter" ? index : label;
      const value = measure === NONE ? 1 : Number(row[measure] ?? NaN);
      const before = points.get(key)?.[1] ?? null;
      summed ||= measure !== NONE && points.has(key);
      points.set(key, [label, Number.isFinite(value) ? (before ?? 0) + value : before]);
    }
  }
  /** @type {Series[]} */
  const all = [...groups].map(([name, points]) => ({ name, points: [...points.values()] }));
  return { series: all.slice(0, MOST_SERIES), omitted: Math.max(0, all.length - MOST_SERIES), summed };
}
