// One table or view.
import { list } from "../api.js";
import { address, h } from "../dom.js";
import { bytes, count, parseBytes } from "../format.js";
import { isSystem, sqlName } from "../names.js";
import { layout } from "../ui/layout.js";
import { listOf } from "../ui/list.js";
import { badge, button, copyButton, heading, stack } from "../ui/parts.js";
import { sqlBlock } from "../ui/sql-mode.js";
import { tabs } from "../ui/tabs.js";
import { sample, selectFrom, TOP } from "./catalog.js";

/** @import { Item } from "../api.js" */
/** @import { Visit } from "../main.js" */
/** @typedef {[string, () => Node | Promise<Node>]} Tab */

/** @param {Visit} visit */
export async function tablePage({ path: [database = "", table = "", tab], session, editor }) {
  const name = [database, table];
  // SHOW DATA answers only for Tarn's own tables, and only to a user who may see all of one.
  const [columns, sizes] = await Promise.all([list("columns", name), list("sizes", name).catch(() => null)]);
  const [base] = sizes ?? [];
  /** @type {Tab[]} */
  const stored = [
    [
      "Layout",
      async () => layout(await list("partitions", name), session.administrator ? await list("buckets", name) : null),
    ],
    ["Rollups", () => rollups(name, sizes ?? [])],
    ["History", () => snapshots(name, editor)],
  ];
  /** @type {Tab[]} */
  const defined = [["DDL", () => definition(name)]];
  const { bar, panels } = tabs(
    [
      ["Columns", () => columnList(columns)],
      ["Rows", () => sample(name)],
      ...(isSystem(database) ? [] : defined),
      ...(base ? stored : []),
    ],
    tab,
    (title) => history.replaceState(null, "", address("table", ...name, title)),
  );
  const note =
    base &&
    `${count(base("RowCount"))} stored rows · ${bytes(parseBytes(sizes?.at(-1)?.("Size") ?? ""))} on disk, with replicas and rollups`;
  return stack(
    heading(
      { title: table, above: [TOP, [database, address("catalog", database)]], note },
      base && h("a", { class: "button", href: address("upload", ...name) }, "Upload rows"),
      button("Query", { class: "primary", onclick: () => editor.open(selectFrom(name), { run: true }) }, "run"),
    ),
    bar,
    panels,
  );
}

/** @param {Item[]} columns */
function columnList(columns) {
  return listOf(columns, "No columns", [
    ["Column", (column) => h("strong", {}, column("Field"))],
    ["Type", (column) => column("Type"), "code"],
    [
      "Role",
      (column) =>
        ["YES", "true"].includes(column("Key"))
          ? badge("key", "busy")
          : !["", "NONE"].includes(column("Extra")) && badge(column("Extra")),
    ],
    ["Nullable", (column) => (column("Null").toUpperCase() === "YES" ? "Yes" : "No")],
    ["Default", (column) => column("Default"), "code"],
    ["Comment", (column) => column("Comment"), "text"],
  ]);
}

/** @param {string[]} name */
async function definition(name) {
  const [row] = await list("definition", name);
  const text = row?.("Create Table") || row?.("Create View") || "";
  return h("div", { class: "card statement" }, copyButton(text), sqlBlock(text));
}

/** @param {string[]} name @param {Item[]} sizes the rows of SHOW DATA: the table, its rollups, and a total */
async function rollups(name, sizes) {
  /** @type {Map<string, Item[]>} */
  const columns = new Map();
  let index = "";
  for (const column of await list("rollups", name)) {
    index = column("IndexName") || index;
    columns.set(index, [...(columns.get(index) ?? []), ...(column("Field") ? [column] : [])]);
  }
  /** @param {Item} column */
  const chip = (column) => {
    const merge = ["", "NONE"].includes(column("Extra")) ? "" : ` ${column("Extra")}`;
    return badge(column("Field") + merge, column("Key") === "true" ? "busy" : "plain");
  };
  return listOf(sizes.slice(1, -1), "This table has no rollups or materialized views", [
    ["Rollup", (size) => h("strong", {}, size("IndexName"))],
    ["Rows", (size) => count(size("RowCount")), "number"],
    ["Size", (size) => bytes(parseBytes(size("Size"))), "number"],
    [
      "Columns, keys first",
      (size) => h("span", { class: "chips" }, ...(columns.get(size("IndexName")) ?? []).map(chip)),
      "text",
    ],
  ]);
}

/** @param {string[]} name @param {Visit["editor"]} editor */
async function snapshots(name, editor) {
  const all = await list("history", name);
  /** @param {Item} snapshot */
  const query = (snapshot) => `SELECT * FROM ${sqlName(...name)} AT SNAPSHOT '${snapshot("snapshot_id")}' LIMIT 1000;`;
  return listOf(all, "No snapshots", [
    ["Snapshot", (snapshot) => snapshot("snapshot_id"), "number"],
    ["Made current", (snapshot) => snapshot("made_current_at")],
    ["State", (snapshot) => (snapshot === all[0] ? badge("current", "good") : badge("past")), "wide"],
    [
      "",
      (snapshot) =>
        button("Query as it was", { class: "small", onclick: () => editor.open(query(snapshot), { run: true }) }),
    ],
  ]);
}
