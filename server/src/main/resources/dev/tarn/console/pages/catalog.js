// The catalogs, a database's tables, and the folders and files of a catalog.
import { get, list } from "../api.js";
import { address, h } from "../dom.js";
import { bytes, count } from "../format.js";
import { INTERNAL, isSystem, sqlName } from "../names.js";
import { Grid } from "../ui/grid.js";
import { icon } from "../ui/icons.js";
import { listOf } from "../ui/list.js";
import { badge, button, heading, notice, problem, stack } from "../ui/parts.js";
import { givenRows } from "../ui/row-source.js";
import { tabs } from "../ui/tabs.js";

/** @import { Table } from "../api.js" */
/** @import { Visit } from "../main.js" */
/** @import { Icon } from "../ui/icons.js" */

/** The server lists no more of one folder. */
const MOST_FILES = 5000;

/** @type {[string, string]} */
export const TOP = ["Catalog", address("catalog")];

/** @param {Visit} visit */
export async function catalogPage({ path: [database] }) {
  if (database) {
    return databasePage(database);
  }
  const [databases, catalogs] = await Promise.all([list("databases"), list("catalogs")]);
  const names = databases.map((item) => item("")).sort((a, b) => Number(isSystem(a)) - Number(isSystem(b)));
  const tiles = names.map((name) =>
    h(
      "a",
      { class: "card tile", href: address("catalog", name) },
      icon("database"),
      h("span", {}, name),
      isSystem(name) && badge("system"),
    ),
  );
  return stack(
    heading({ title: "Catalog", note: "Everything that you may see." }),
    h("h2", {}, "Databases"),
    h("div", { class: "tiles" }, ...tiles),
    h("h2", {}, "Catalogs of files"),
    listOf(
      catalogs.filter((catalog) => catalog("CatalogName") !== INTERNAL),
      "No catalogs",
      [
        ["Name", (catalog) => link("catalog", catalog("CatalogName"), address("files", catalog("CatalogName")))],
        ["Type", (catalog) => catalog("Type")],
        ["Access", (catalog) => (catalog("ReadOnly") === "Yes" ? "Read only" : "Read and write")],
        ["Path", (catalog) => catalog("Path"), "code"],
        ["Comment", (catalog) => catalog("Comment"), "text"],
      ],
    ),
  );
}

/** @param {string} database */
async function databasePage(database) {
  const tables = await list("status", [database]);
  const upload = h("a", { class: "button", href: address("upload", database) }, icon("upload"), "Upload a file");
  return stack(
    heading({ title: database, above: [TOP] }, !isSystem(database) && upload),
    listOf(tables, "No tables yet", [
      [
        "Name",
        (table) =>
          link(
            table("Engine") && table("Engine") !== "View" ? "table" : "view",
            table("Name"),
            address("table", database, table("Name")),
          ),
      ],
      ["Engine", (table) => table("Engine") || "View"],
      ["Stored rows", (table) => table("Rows") && count(table("Rows")), "number"],
      ["Size", (table) => table("Data_length") && bytes(table("Data_length")), "number"],
      ["Changed", (table) => table("Update_time")],
      ["Comment", (table) => table("Comment"), "text"],
    ]),
  );
}

/** @param {Visit} visit */
export async function filesPage({ path, editor }) {
  const entries = await list("files", path);
  const above = path
    .slice(0, -1)
    .map((name, index) => /** @type {[string, string]} */ ([name, address("files", ...path.slice(0, index + 1))]));
  const query = button(
    "Query",
    { class: "primary", onclick: () => editor.open(selectFrom(path), { run: true }) },
    "run",
  );
  const top = heading({ title: path.at(-1) ?? "", above: [TOP, ...above] }, path.length > 1 && query);
  const files = () =>
    stack(
      entries.length >= MOST_FILES && notice("warn", `Only ${count(MOST_FILES)} entries of this folder are listed.`),
      listOf(entries, "No files yet", [
        [
          "Name",
          (entry) =>
            link(
              entry("Kind") === "folder" ? "folder" : "file",
              entry("Name"),
              address("files", ...path, entry("Name")),
            ),
          "wide",
        ],
        ["Size", (entry) => entry("Kind") === "file" && bytes(entry("Bytes")), "number"],
        ["Modified", (entry) => entry("Modified")],
      ]),
    );
  if (path.length === 1 || entries.length === 0) {
    return stack(top, path.length === 1 ? files() : await sample(path).catch(problem));
  }
  const { bar, panels } = tabs([
    ["Files", files],
    ["Rows", () => sample(path)],
  ]);
  return stack(top, bar, panels);
}

/** The first rows of a table, a folder or a file. @param {string[]} name */
export async function sample(name) {
  /** @type {Table} */
  const table = await get("list", { of: "sample", name });
  return h("div", { class: "card sample" }, new Grid(givenRows(table)).element);
}

/** @param {string[]} name */
export function selectFrom(name) {
  return `SELECT * FROM ${sqlName(...name)} LIMIT 1000;`;
}

/** @param {Icon} picture @param {string} name @param {string} href */
function link(picture, name, href) {
  return h("a", { class: "named", href }, icon(picture), name);
}
