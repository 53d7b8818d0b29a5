// The picture of a table's partitions and buckets.
import { clamp, fill, h } from "../dom.js";
import { bytes, count, counted } from "../format.js";
import { badge, button, facts, field, meter, notice, select, stack } from "./parts.js";

/** @import { Item } from "../api.js" */
/** @typedef {{number: number, rows: number, bytes: number, replicas: string[], health: "good" | "degraded" | "lost"}} Bucket */
/** @typedef {{name: string, range: string, rows: number, bytes: number, skew: number, faults: number, buckets: Bucket[]}} Partition */

/** A partition is skewed if its largest bucket has this many times the mean. A few rows are never even, and do not count. */
const SKEWED = 2;
const LEAST_ROWS_PER_BUCKET = 100;
const CELLS_PER_STEP = 4000;
const ROWS_PER_STEP = 100;

/** @type {Record<string, (a: Partition, b: Partition) => number>} */
const ORDERS = {
  Range: () => 0,
  Size: (a, b) => b.bytes - a.bytes,
  Skew: (a, b) => b.skew - a.skew,
  Faults: (a, b) => b.faults - a.faults,
};

/** @param {Item[]} listed the rows of SHOW PARTITIONS @param {Item[] | null} buckets null for a user who may not see them */
export function layout(listed, buckets) {
  const byPartition = Map.groupBy(buckets ?? [], (bucket) => bucket("Partition"));
  const partitions = listed.map((row) => partitionOf(row, byPartition.get(row("PartitionName")) ?? []));
  const all = partitions.flatMap((partition) => partition.buckets);
  const faulty = all.filter(({ health }) => health !== "good").length;
  const skewed = partitions.filter(({ skew }) => skew >= SKEWED).length;
  const picture = h("div", { class: "picture" });
  const detail = h(
    "p",
    { class: "detail", "aria-live": "polite" },
    buckets && "Point at a bucket, or move with the arrow keys.",
  );
  const draw = () => fill(picture, ...rowsOf(partitions.toSorted(ORDERS[order.value]), detail));
  const order = select(Object.keys(ORDERS), faulty > 0 && partitions.length > ROWS_PER_STEP ? "Faults" : "Range", {
    onchange: draw,
  });
  picture.addEventListener("keydown", (event) => move(event, picture));
  draw();
  return stack(
    buckets
      ? facts(
          ["Partitions", count(partitions.length)],
          ["Buckets", count(all.length)],
          ["Skew", skewed > 0 ? badge(counted(skewed, "skewed partition"), "warn") : badge("None", "good")],
          [
            "Replicas",
            faulty > 0 ? badge(`Faults in ${counted(faulty, "bucket")}`, "bad") : badge("All healthy", "good"),
          ],
        )
      : notice("plain", "Buckets and replicas are shown to administrators."),
    h(
      "div",
      { class: "card layout" },
      h("div", { class: "controls" }, field("Order by", order), buckets && legend()),
      picture,
      detail,
    ),
  );
}

/** @param {Item} row @param {Item[]} listed @returns {Partition} */
function partitionOf(row, listed) {
  const buckets = listed.map(bucketOf).sort((a, b) => a.number - b.number);
  const mean = buckets.reduce((sum, { rows }) => sum + rows, 0) / buckets.length;
  return {
    name: row("PartitionName"),
    range: row("Range"),
    rows: Number(row("RowCount")),
    bytes: Number(row("DataSize")),
    skew: mean >= LEAST_ROWS_PER_BUCKET ? greatest(buckets.map(({ rows }) => rows)) / mean : 0,
    faults: buckets.filter(({ health }) => health !== "good").length,
    buckets,
  };
}

/** @param {Item} row @returns {Bucket} */
function bucketOf(row) {
  const replicas = row("Replicas").split(",");
  const good = replicas.filter((status) => status === "OK").length;
  const health = good === replicas.length ? "good" : good > 0 ? "degraded" : "lost";
  return { number: Number(row("Bucket")), rows: Number(row("Rows")), bytes: Number(row("Bytes")), replicas, health };
}

/** @param {Partition[]} partitions @param {HTMLElement} detail */
function rowsOf(partitions, detail) {
  const widest = greatest(partitions.map(({ buckets }) => buckets.length));
  const largest = greatest(partitions.flatMap(({ buckets }) => buckets.map((bucket) => bucket.bytes)));
  const heaviest = greatest(partitions.map((partition) => partition.bytes));
  const step = clamp(Math.floor(CELLS_PER_STEP / Math.max(1, widest)), 1, ROWS_PER_STEP);
  const titles = [
    "Partition",
    widest > 1 ? `Buckets 0 to ${widest - 1}` : widest === 1 ? "Bucket" : "",
    "Rows",
    "Size",
    widest > 0 ? "Skew" : "",
  ];
  const rows = h(
    "div",
    { role: "grid", "aria-label": "Partitions and buckets" },
    h("div", { role: "row" }, ...titles.map((title) => h("span", { role: "columnheader" }, title))),
  );
  /** @param {Partition} partition */
  const row = (partition) =>
    h(
      "div",
      { role: "row" },
      h("span", { role: "rowheader", title: partition.range }, partition.name),
      widest > 0
        ? h(
            "span",
            { class: "buckets", style: { "--buckets": String(widest) } },
            ...partition.buckets.map((bucket) => cell(partition, bucket, largest, detail)),
          )
        : meter(partition.bytes / heaviest),
      h("span", { role: "gridcell" }, count(partition.rows)),
      h("span", { role: "gridcell" }, bytes(partition.bytes)),
      h(
        "span",
        { role: "gridcell" },
        partition.skew > 0 && badge(`${partition.skew.toFixed(1)}×`, partition.skew >= SKEWED ? "warn" : "plain"),
      ),
    );
  const extend = () => {
    const shown = rows.children.length - 1;
    rows.append(...partitions.slice(shown, shown + step).map(row));
    more.hidden = shown + step >= partitions.length;
  };
  const more = button("Show more partitions", { class: "quiet more", onclick: extend });
  extend();
  rows.querySelector(".bucket")?.setAttribute("tabindex", "0");
  return [rows, more];
}

/** @param {Partition} partition @param {Bucket} bucket @param {number} largest @param {HTMLElement} detail */
function cell(partition, bucket, largest, detail) {
  const text = `${partition.name}, bucket ${bucket.number}: ${counted(bucket.rows, "row")}, ${bytes(bucket.bytes)}. Replicas: ${bucket.replicas.join(", ")}.`;
  const tell = () => fill(detail, text);
  const weight = bucket.bytes === 0 ? 0 : 12 + (88 * bucket.bytes) / largest;
  return h("span", {
    class: `bucket ${bucket.health}`,
    role: "gridcell",
    tabindex: -1,
    "aria-label": text,
    style: { "--weight": `${weight}%` },
    onfocus: tell,
    onpointerenter: tell,
  });
}

/** @param {KeyboardEvent} event @param {HTMLElement} picture */
function move(event, picture) {
  const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
  const from = event.target;
  if (step && from instanceof HTMLElement && from.parentElement?.matches(".buckets")) {
    const [down = 0, across = 0] = step;
    const rows = [...picture.querySelectorAll(".buckets")];
    const cells = rows[rows.indexOf(from.parentElement) + down]?.children ?? [];
    const to = cells[clamp([...from.parentElement.children].indexOf(from) + across, 0, cells.length - 1)];
    event.preventDefault();
    if (to instanceof HTMLElement) {
      from.tabIndex = -1;
      to.tabIndex = 0;
      to.focus();
    }
  }
}

function legend() {
  /** @param {string} kind @param {string} label */
  const key = (kind, label) => h("span", {}, h("span", { class: kind }), label);
  return h(
    "div",
    { class: "legend" },
    key("ramp", "Small to large"),
    key("bucket degraded", "A replica is at fault"),
    key("bucket lost", "No good replica"),
  );
}

/** @param {number[]} numbers */
function greatest(numbers) {
  return numbers.reduce((a, b) => Math.max(a, b), 0);
}
