// What the catalog holds, fetched when the tree or the completion first needs it.
import { list } from "./api.js";
import { RESERVED } from "./ui/sql-mode.js";

/** @import { Item } from "./api.js" */

/** Doris's name for the catalog of Tarn's own databases. */
export const INTERNAL = "internal";

/** Tells of "change", when a statement may have changed the catalog. */
export const catalogEvents = new EventTarget();

/** @type {Map<string, Promise<Item[]>>} */
const kept = new Map();

/** A listing, kept until {@link forgetNames}. @param {string} subject @param {...string} name */
export function known(subject, ...name) {
  const key = JSON.stringify([subject, name]);
  let items = kept.get(key);
  if (!items) {
    items = list(subject, name);
    kept.set(key, items);
    items.catch(() => kept.delete(key));
  }
  return items;
}

export function forgetNames() {
  kept.clear();
  catalogEvents.dispatchEvent(new Event("change"));
}

/** @param {string} database */
export function isSystem(database) {
  return ["information_schema", "mysql", "sys"].includes(database);
}

/** A name as SQL, with quotes only where it needs them. @param {...string} parts */
export function sqlName(...parts) {
  return parts
    .map((part) =>
      /^[A-Za-z_]\w*$/.test(part) && !RESERVED.has(part.toUpperCase()) ? part : "`" + part.replaceAll("`", "``") + "`",
    )
    .join(".");
}
