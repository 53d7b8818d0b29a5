import { h } from "../dom.js";
import { count, duration } from "../format.js";
import { listOf } from "./list.js";
import { facts, meter, stack } from "./parts.js";

/** @import { Item } from "../api.js" */

const OPERATOR = /^( +)(.+): rows=(\d+), time=([\d.]+) ms$/;

/** Where a statement's time went. @param {Item} query a row of query_history */
export function profile(query) {
  const [, plan = "", planning = "", measured = ""] =
    /^(.*)\n\nPlanning time: ([\d.]+) ms\n(.*)$/s.exec(query("PROFILE")) ?? [];
  const times = facts(
    ["Total", duration(query("TOTAL_MS"))],
    ["Queued", duration(query("QUEUED_MS"))],
    ...(planning ? [/** @type {[string, string]} */ (["Planning", duration(planning)])] : []),
    ["Running", duration(Number(query("RUNNING_MS")) - Number(planning))],
    ["Sending", duration(query("SENDING_MS"))],
    ["Rows", count(query("RESULT_ROWS"))],
  );
  return plan
    ? stack(
        times,
        h("h2", {}, "Operators"),
        operators(measured),
        h("h2", {}, "Plan"),
        h("pre", { class: "sql card" }, plan),
      )
    : stack(times);
}

/** @param {string} text the lines that EXPLAIN ANALYZE adds */
function operators(text) {
  const steps = text.split("\n").flatMap((line) => {
    const [, indent = "", name, rows, millis] = OPERATOR.exec(line) ?? [];
    return name ? [{ depth: indent.length / 2 - 1, name, rows, millis: Number(millis) }] : [];
  });
  const total = steps.reduce((sum, { millis }) => sum + millis, 0);
  return listOf(steps, "No operators", [
    [
      "Operator",
      ({ depth, name }) => h("span", { class: "operator", style: { "--depth": String(depth) } }, name.toLowerCase()),
    ],
    ["Rows out", ({ rows }) => count(rows), "number"],
    ["Processor time", ({ millis }) => duration(millis), "number"],
    ["Share", ({ millis }) => meter(millis / total), "wide"],
  ]);
}
