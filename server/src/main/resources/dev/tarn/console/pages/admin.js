// The pages for administrators.
import { list } from "../api.js";
import { address, h } from "../dom.js";
import { bytes, count, parseBytes } from "../format.js";
import { firstExtent, listOf, live } from "../ui/list.js";
import { badge, facts, heading, meter, notice, stack } from "../ui/parts.js";

/** @import { Item } from "../api.js" */
/** @import { Visit } from "../main.js" */

/** It is not refreshed, because each look writes to every backend. */
export async function backendsPage() {
  const backends = await list("backends");
  return stack(
    heading({
      title: "Backends",
      note: "The disks and buckets that hold replicas, each tested with a write just now.",
    }),
    h("div", { class: "backends" }, ...backends.map(backendCard)),
  );
}

/** @param {Item} backend */
function backendCard(backend) {
  const alive = backend("Alive") === "true";
  /** @param {string} column */
  const size = (column) => bytes(parseBytes(backend(column)));
  const disk = `${size("AvailCapacity")} free of ${size("TotalCapacity")}`;
  return h(
    "section",
    { class: "card backend" },
    h(
      "header",
      {},
      h("h2", {}, `Backend ${backend("BackendId")}`),
      badge(backend("StorageMedium")),
      badge(JSON.parse(backend("Tag")).location),
      backend("SystemDecommissioned") === "true" && badge("leaving", "warn"),
      alive ? badge("alive", "good") : badge("down", "bad"),
    ),
    h("code", {}, backend("Location")),
    facts(
      ["Replicas", count(backend("TabletNum"))],
      ["Data", size("DataUsedCapacity")],
      ["Kept for the past", size("TrashUsedCapacity")],
    ),
    backend("TotalCapacity") &&
      h("div", {}, meter(parseFloat(backend("UsedPct")) / 100), h("small", { class: "muted" }, disk)),
    !alive && notice("bad", `Since ${backend("LastHeartbeat")}: ${backend("ErrMsg")}`),
  );
}

/** @param {Visit} visit */
export async function upkeepPage({ signal }) {
  const extent = firstExtent();
  const view = await live(signal, async () => {
    const [jobs, errors, copies] = await Promise.all([list("upkeep"), list("upkeep_errors"), list("hot_copies")]);
    return stack(
      listOf(jobs, "No jobs", [
        ["Job", (job) => h("strong", {}, job("JOB")), "wide"],
        ["Runs", (job) => count(job("RUNS")), "number"],
        ["Last run", (job) => job("LAST_RUN") || "Not yet"],
        ["Failures", (job) => (job("FAILURES") === "0" ? badge("none", "good") : badge(count(job("FAILURES")), "bad"))],
        ["Last failure", (job) => job("LAST_FAILURE")],
      ]),
      h("h2", {}, "Errors"),
      listOf(errors, "No job has failed", [
        ["Time", (error) => error("FAILED_AT")],
        ["Job", (error) => error("JOB")],
        ["Error", (error) => error("ERROR"), "text"],
      ]),
      h("h2", {}, "Hot copies"),
      listOf(
        copies,
        "No table has a hot copy yet",
        [
          ["Table", copyLink],
          ["Columns", (copy) => h("span", { class: "clipped" }, copy("COLUMN_NAMES").replaceAll(",", ", ")), "wide"],
          ["Rows", (copy) => count(copy("TABLE_ROWS")), "number"],
          ["Size", (copy) => bytes(copy("BYTES")), "number"],
          [
            "State",
            (copy) =>
              copy("BEHIND") === "1"
                ? badge("catching up", "busy")
                : badge(copy("PINNED") === "1" ? "pinned" : "current", "good"),
          ],
        ],
        extent,
      ),
    );
  });
  return stack(heading({ title: "Upkeep", note: "This server's background jobs, since it started." }), view.element);
}

/** @param {Item} copy */
function copyLink(copy) {
  const name = [copy("TABLE_SCHEMA"), copy("TABLE_NAME")];
  const label = name.join(".") + (copy("ROLLUP_NAME") && ` (${copy("ROLLUP_NAME")})`);
  return h("a", { href: address("table", ...name), "data-key": label }, label);
}
