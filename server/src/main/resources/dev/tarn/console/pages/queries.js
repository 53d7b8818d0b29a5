// Running and recent statements, and the loads among them.
import { list, post } from "../api.js";
import { address, h } from "../dom.js";
import { count, duration, oneLine } from "../format.js";
import { firstExtent, listOf, live } from "../ui/list.js";
import { badge, button, copyButton, dialog, empty, heading, notice, problem, select, stack } from "../ui/parts.js";
import { profile } from "../ui/profile.js";
import { sqlBlock } from "../ui/sql-mode.js";

/** @import { Item } from "../api.js" */
/** @import { Visit } from "../main.js" */
/** @import { ListColumn } from "../ui/list.js" */

/** @type {Record<string, import("../ui/parts.js").Tone>} */
const ENDS = { finished: "good", failed: "bad", cancelled: "warn" };

/** @param {Visit} visit */
export function queriesPage(visit) {
  const [id] = visit.path;
  return id
    ? queryPage(id, visit)
    : listPage("Queries", "queries", visit, [
        ["Statement", (query) => opener(query, h("code", {}, oneLine(query("STATEMENT")))), "wide"],
        ["Rows", (query) => query("STATE") === "finished" && count(query("RESULT_ROWS")), "number"],
      ]);
}

/** @param {Visit} visit */
export function loadsPage(visit) {
  return listPage("Loads", "load_history", visit, [
    ["Table", (load) => opener(load, load("TABLE_NAME"))],
    ["By", (load) => /^(?:insert|copy into|load data|stream load|upload)/i.exec(load("STATEMENT"))?.[0].toUpperCase()],
    [
      "Label or error",
      (load) => h("span", { class: "clipped", title: load("ERROR") }, load("ERROR") || load("LABEL")),
      "wide",
    ],
    ["Loaded", (load) => count(load("LOADED_ROWS")), "number"],
    [
      "Rejected",
      (load) => (load("REJECTED_ROWS") === "0" ? "0" : badge(count(load("REJECTED_ROWS")), "warn")),
      "number",
    ],
  ]);
}

/** @param {string} title @param {string} subject @param {Visit} visit @param {ListColumn<Item>[]} columns */
async function listPage(title, subject, { session, signal }, columns) {
  const search = h("input", {
    type: "search",
    placeholder: "Search",
    "aria-label": "Search",
    oninput: () => view.refresh(),
  });
  const state = select([["", "Any state"], "running", ...Object.keys(ENDS)], "", {
    "aria-label": "State",
    onchange: () => view.refresh(),
  });
  const extent = firstExtent();
  /** @param {Item} item */
  const wanted = (item) =>
    ["", isRunning(item) ? "running" : item("STATE")].includes(state.value) &&
    ["STATEMENT", "USER_NAME", "ERROR", "LABEL"].some((column) =>
      item(column).toLowerCase().includes(search.value.toLowerCase()),
    );
  const view = await live(signal, async () => {
    const items = (await list(subject)).filter(wanted).sort((a, b) => Number(isRunning(b)) - Number(isRunning(a)));
    return listOf(
      items,
      `No ${title.toLowerCase()}`,
      [
        ["State", stateOf],
        ...columns,
        ["Time", (item) => duration(item("TOTAL_MS")), "number"],
        ["User", (item) => item("USER_NAME")],
        ["Started", (item) => item("STARTED_AT")],
        ["", (item) => isRunning(item) && cancelButton(item)],
      ],
      extent,
    );
  });
  const note = `${session.administrator ? "Everyone's" : "Your own"}, from every client, since this server started.`;
  return stack(heading({ title, note }, search, state), view.element);
}

/** @param {string} id @param {Visit} visit */
async function queryPage(id, { signal, editor }) {
  const view = await live(signal, async () => {
    const [query] = await list("queries", [], { id });
    if (!query) {
      return empty("This query has left the history", "The server keeps the last 1,000.");
    }
    const text = query("STATEMENT");
    const measurable = !query("PROFILE") && /^\s*(select|with)\b/i.test(text);
    const note = h(
      "span",
      {},
      stateOf(query),
      ` ${query("USER_NAME")} from ${query("HOST")}, in ${query("DB")}, at ${query("STARTED_AT")}`,
    );
    return stack(
      heading(
        { title: `Query ${id}`, above: [["Queries", address("queries")]], note },
        isRunning(query) && cancelButton(query),
        measurable &&
          button("Open with EXPLAIN ANALYZE", {
            "data-key": "analyze",
            onclick: () => editor.open(`EXPLAIN ANALYZE ${text};`),
          }),
        button("Open in the editor", { "data-key": "open", onclick: () => editor.open(`${text};`) }),
      ),
      query("STATE") === "failed" && notice("bad", query("ERROR")),
      h("div", { class: "card statement" }, copyButton(text), sqlBlock(text)),
      profile(query),
    );
  });
  return view.element;
}

/** @param {Item} query */
function isRunning(query) {
  return !(query("STATE") in ENDS);
}

/** @param {Item} query */
function stateOf(query) {
  return badge(query("STATE"), ENDS[query("STATE")] ?? "busy");
}

/** @param {Item} query @param {Node | string} label */
function opener(query, label) {
  return h(
    "a",
    { class: "clipped", href: address("queries", query("QUERY_ID")), "data-key": query("QUERY_ID") },
    label,
  );
}

/** @param {Item} query */
function cancelButton(query) {
  const onclick = () =>
    post("kill", { query: query("QUERY_ID") }).catch((failure) => dialog("Cannot cancel", problem(failure)));
  return button("Cancel", { class: "small", "data-key": `cancel-${query("QUERY_ID")}`, onclick }, "stop");
}
