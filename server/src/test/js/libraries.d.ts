// The libraries that the page loads as plain scripts.
declare const ace: typeof import("ace-builds");
declare const echarts: typeof import("echarts");
