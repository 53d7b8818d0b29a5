import { fill, h } from "../dom.js";
import { count } from "../format.js";
import { colour, themeEvents } from "../theme.js";
import { EVERY_NUMBER, MOST_SERIES, NONE, seriesOf, suggest } from "./chart-data.js";
import { field, select } from "./parts.js";

/** @import { Plan, Series } from "./chart-data.js" */
/** @import { RowSource } from "./row-source.js" */

const MOST_ROWS = 10_000;
const MOST_CELLS = 500_000;
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

/** @type {Promise<unknown> | undefined} */
let library;

/** A chart of a result's first rows, with the controls to change it. @param {RowSource} source @param {AbortSignal} signal */
export async function chart(source, signal) {
  const { columns } = source;
  const wanted = Math.min(MOST_ROWS, Math.floor(MOST_CELLS / columns.length));
  const [rows] = await Promise.all([source.read(0, wanted, null), (library ??= loadLibrary())]);
  const plan = suggest({ columns, rows });
  const canvas = h("div", { class: "canvas", role: "img" });
  const note = h("span", { class: "muted" });
  const drawing = echarts.init(canvas, undefined, { width: 1, height: 1 });

  function draw() {
    const { series, omitted, summed } = seriesOf({ columns, rows }, plan);
    const x = columns[plan.x];
    drawing.setOption(options(plan, x?.kind ?? "text", series), true);
    canvas.ariaLabel = `A ${plan.kind} chart of ${series.map(({ name }) => name).join(", ")} by ${x?.name}`;
    const remarks = [
      rows.length < source.count && `Only the first ${count(rows.length)} rows.`,
      summed && `Summed by ${x?.name}.`,
      omitted > 0 && `${count(omitted)} more series are left out.`,
    ];
    fill(note, remarks.filter(Boolean).join(" "));
  }

  /** @param {string} label @param {"x" | "y" | "split"} role @param {[number, string][]} choices */
  const column = (label, role, choices) => {
    const control = select(
      choices.map(([index, name]) => [String(index), name]),
      String(plan[role]),
      {
        onchange: () => {
          plan[role] = Number(control.value);
          draw();
        },
      },
    );
    return field(label, control);
  };
  const kind = select(
    [
      ["bar", "Bars"],
      ["line", "Line"],
      ["area", "Area"],
      ["scatter", "Scatter"],
    ],
    plan.kind,
    {
      onchange: () => {
        plan.kind = kind.value;
        draw();
      },
    },
  );
  const all = columns.map(({ name }, index) => /** @type {[number, string]} */ ([index, name]));
  const numbers = all.filter(([index]) => columns[index]?.kind === "number");
  const sizes = new ResizeObserver(() =>
    drawing.resize({ width: canvas.clientWidth || 1, height: canvas.clientHeight || 1 }),
  );
  sizes.observe(canvas);
  themeEvents.addEventListener("change", draw, { signal });
  signal.addEventListener("abort", () => {
    sizes.disconnect();
    drawing.dispose();
  });
  draw();
  const controls = [
    field("Chart", kind),
    column("X", "x", all),
    column("Y", "y", [...numbers, [EVERY_NUMBER, "Every number"], [NONE, "Count of rows"]]),
    column("Split by", "split", [[NONE, "Nothing"], ...all]),
  ];
  return h("div", { class: "chart" }, h("div", { class: "controls" }, ...controls, note), canvas);
}

function loadLibrary() {
  return new Promise((resolve, reject) => {
    const onerror = () => {
      library = undefined;
      reject(new Error("The chart's library could not be loaded."));
    };
    document.head.append(h("script", { src: "/console/lib/echarts/echarts.common.min.js", onload: resolve, onerror }));
  });
}

/** @param {Plan} plan @param {string} xKind @param {Series[]} series */
function options({ kind }, xKind, series) {
  const axis = kind === "bar" || xKind === "text" ? "category" : xKind === "date" ? "time" : "value";
  const text = { color: colour("muted"), fontFamily: getComputedStyle(document.body).fontFamily };
  const rule = { lineStyle: { color: colour("line") } };
  return {
    animation: false,
    color: Array.from({ length: MOST_SERIES }, (_, index) => colour(`series-${index + 1}`)),
    textStyle: text,
    grid: { left: 16, right: 28, top: 40, bottom: 12, containLabel: true },
    legend: { top: 6, type: "scroll", icon: "circle", itemWidth: 9, textStyle: text, pageTextStyle: text },
    tooltip: {
      // It is drawn on the canvas, so that no value is ever read as HTML.
      renderMode: "richText",
      trigger: kind === "scatter" ? "item" : "axis",
      confine: true,
      backgroundColor: colour("raised"),
      borderColor: colour("edge"),
      textStyle: { color: colour("text") },
    },
    xAxis: {
      type: axis,
      scale: true,
      axisLine: rule,
      axisTick: rule,
      splitLine: { show: false },
      axisLabel: { ...text, hideOverlap: true, width: 160, overflow: "truncate" },
    },
    yAxis: {
      type: "value",
      scale: kind === "scatter",
      splitLine: rule,
      axisLine: { show: false },
      axisTick: { show: false },
      axisLabel: { ...text, formatter: COMPACT.format },
    },
    series: series.map(({ name, points }) => ({
      name,
      type: kind === "area" ? "line" : kind,
      data: axis === "category" ? points : inOrder(points, axis),
      areaStyle: kind === "area" ? { opacity: 0.18 } : undefined,
      showSymbol: points.length <= 40,
      symbol: "circle",
      symbolSize: 6,
      lineStyle: { width: points.length > 100 ? 1.25 : 2 },
      barMaxWidth: 56,
      itemStyle: { borderRadius: [3, 3, 0, 0] },
    })),
  };
}

/** A NULL has no place on an axis of numbers or times. @param {Series["points"]} points @param {string} axis */
function inOrder(points, axis) {
  return points
    .filter(([x]) => x !== "NULL")
    .sort(([a], [b]) => (axis === "time" ? a.localeCompare(b) : Number(a) - Number(b)));
}
