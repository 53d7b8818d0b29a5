// Logs in, draws the frame, and shows the page that the address names.
import { sessionEvents } from "./api.js";
import { address, fill, h } from "./dom.js";
import { logIn, logOut } from "./login.js";
import { backendsPage, upkeepPage } from "./pages/admin.js";
import { catalogPage, filesPage } from "./pages/catalog.js";
import { EditorPage } from "./pages/editor.js";
import { loadsPage, queriesPage } from "./pages/queries.js";
import { tablePage } from "./pages/table.js";
import { uploadPage } from "./pages/upload.js";
import { startTheme, toggleTheme } from "./theme.js";
import { button, iconButton, problem } from "./ui/parts.js";
import { CatalogTree } from "./ui/tree.js";

/**
 * @typedef {object} Visit
 * @property {string[]} path what follows the page's name in the address
 * @property {AbortSignal} signal aborts when the user leaves the page
 * @property {import("./api.js").Session} session
 * @property {EditorPage} editor
 */
/** @typedef {(visit: Visit) => Node | Promise<Node>} Page */

/** @type {Map<string, {section: string, page: Page}>} */
const PAGES = new Map([
  ["catalog", { section: "Catalog", page: catalogPage }],
  ["table", { section: "Catalog", page: tablePage }],
  ["files", { section: "Catalog", page: filesPage }],
  ["upload", { section: "Upload", page: uploadPage }],
  ["queries", { section: "Queries", page: queriesPage }],
  ["loads", { section: "Loads", page: loadsPage }],
  ["backends", { section: "Backends", page: backendsPage }],
  ["upkeep", { section: "Upkeep", page: upkeepPage }],
]);

startTheme();
const session = await logIn();
sessionEvents.addEventListener("ended", () => location.reload());

const sections = [
  "Editor",
  "Catalog",
  "Upload",
  "Queries",
  "Loads",
  ...(session.administrator ? ["Backends", "Upkeep"] : []),
];
const links = sections.map((name) => h("a", { href: address(name.toLowerCase()) }, name));
const editor = new EditorPage(session);
const sidebar = new CatalogTree(session.database, (text) => editor.insert(text)).element;
const page = h("div", { class: "page", tabindex: -1 });
let leaving = new AbortController();

fill(
  document.body,
  button("Skip to the content", { class: "skip", onclick: () => (page.hidden ? editor.focus() : page.focus()) }),
  h(
    "header",
    { class: "top" },
    h("span", { class: "brand" }, h("img", { src: "/console/icon.svg", alt: "", width: 24, height: 24 }), "Tarn"),
    h("nav", { "aria-label": "Pages" }, ...links),
    h("span", { class: "user" }, session.user),
    iconButton("theme", "Switch between light and dark", toggleTheme),
    iconButton("logout", "Log out", logOut),
  ),
  h("div", { class: "frame" }, sidebar, h("main", {}, editor.element, page)),
);
addEventListener("hashchange", show);
// A file dropped beside the target would otherwise replace the console.
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
show();

async function show() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [name = "", ...path] = location.hash.slice(2).split("/");
  const found = PAGES.get(name);
  const section = found?.section ?? "Editor";
  document.title = `${section} · Tarn`;
  links.forEach((link) => (link.ariaCurrent = link.textContent === section ? "page" : null));
  sidebar.hidden = !["Editor", "Catalog"].includes(section);
  editor.element.hidden = Boolean(found);
  page.hidden = !found;
  fill(page);
  if (!found) {
    editor.focus();
    return;
  }
  if (!sidebar.contains(document.activeElement)) {
    page.focus();
  }
  let content;
  try {
    content = await found.page({ path: path.map(decodeURIComponent), signal, session, editor });
  } catch (failure) {
    content = problem(failure);
  }
  if (!signal.aborted) {
    fill(page, content);
  }
}
