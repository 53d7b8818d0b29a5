// Completion from the catalog: columns of the tables that the statement names, tables, databases, files and functions.
import { INTERNAL, known, sqlName } from "../names.js";
import { KEYWORDS } from "./sql-mode.js";

/** @import { Item } from "../api.js" */
/** @typedef {{caption: string, value: string, meta: string, score: number}} Suggestion */

const PART = "(?:`(?:[^`]|``)+`|[\\p{L}\\p{N}_$]+)";
const NAME = `${PART}(?:\\.${PART})*`;
const QUALIFIER = new RegExp(`(${NAME})\\.[\\p{L}\\p{N}_$]*$`, "u");
const BEFORE_TABLE = "\\b(?:from|join|into|update|table|desc|describe|use)\\s+";
const AT_TABLE = new RegExp(`${BEFORE_TABLE}[\\p{L}\\p{N}_$]*$`, "iu");
const TABLES = new RegExp(`${BEFORE_TABLE}(${NAME})(?=(?:\\s+as)?\\s+(${PART})|)`, "giu");
const REACH = 4000;
const MOST_TABLES = 12;

/**
 * @param {string} text the whole script
 * @param {number} cursor
 * @param {string} database the current one
 * @returns {Promise<Suggestion[]>}
 */
export async function suggestions(text, cursor, database) {
  const before = text.slice(Math.max(0, cursor - REACH), cursor).replace(/^.*;/s, "");
  const statement = before + text.slice(cursor, cursor + REACH).replace(/;.*/s, "");
  const tables = [...statement.matchAll(TABLES)].slice(0, MOST_TABLES).map(([, name = "", alias = ""]) => {
    const parts = partsOf(name);
    return { parts: parts.length > 1 ? parts : [database, ...parts], aliases: [...partsOf(alias), parts.at(-1) ?? ""] };
  });
  const qualifier = partsOf(QUALIFIER.exec(before.slice(-500))?.[1] ?? "");
  const [first] = qualifier;
  if (first !== undefined) {
    const table = qualifier.length === 1 && tables.find(({ aliases }) => aliases.some((alias) => same(alias, first)));
    return table ? columns(table.parts) : below(qualifier);
  }
  const places = [tablesOf(database), named("databases", [], "database", 2), catalogs()];
  const others = AT_TABLE.test(before) ? [] : [...tables.map(({ parts }) => columns(parts)), functions(), keywords()];
  return (await Promise.all([...places, ...others])).flat();
}

/** @param {string[]} qualifier @returns {Promise<Suggestion[]>} */
async function below(qualifier) {
  const [first = "", ...rest] = qualifier;
  if (same(first, INTERNAL)) {
    return rest.length === 0 ? named("databases", [], "database", 2) : below(rest);
  }
  if ((await catalogs()).some(({ caption }) => same(caption, first))) {
    return named("files", qualifier, (file) => file("Kind"), 3);
  }
  return rest.length === 0 ? tablesOf(first) : columns(qualifier);
}

/** @param {string[]} table */
function columns(table) {
  return named("columns", table, (column) => column("Type"), 4);
}

/** @param {string} database */
function tablesOf(database) {
  return named("tables", [database], (table) => (table("Table_type").includes("VIEW") ? "view" : "table"), 3);
}

async function catalogs() {
  const all = await known("catalogs").catch(() => []);
  return all.map((catalog) => suggestion(catalog("CatalogName"), "catalog", 2));
}

async function functions() {
  return (await named("functions", [], "function", 0)).map((each) => ({ ...each, value: each.caption }));
}

function keywords() {
  return KEYWORDS.map((word) => ({ caption: word, value: word, meta: "keyword", score: 1 }));
}

/**
 * The first column of a listing. A name that is half typed does not exist, and gives nothing.
 * @param {string} subject @param {string[]} name @param {string | ((item: Item) => string)} meta @param {number} score
 */
async function named(subject, name, meta, score) {
  const items = await known(subject, ...name).catch(() => []);
  return items.map((item) => suggestion(item(""), typeof meta === "string" ? meta : meta(item), score));
}

/** @param {string} name @param {string} meta @param {number} score */
function suggestion(name, meta, score) {
  return { caption: name, value: sqlName(name), meta, score };
}

/** @param {string} name */
function partsOf(name) {
  return (name.match(new RegExp(PART, "gu")) ?? []).map((part) =>
    part.startsWith("`") ? part.slice(1, -1).replaceAll("``", "`") : part,
  );
}

/** @param {string} left @param {string} right */
function same(left, right) {
  return left.toLowerCase() === right.toLowerCase();
}
