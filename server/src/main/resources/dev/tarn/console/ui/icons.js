const SVG = "http://www.w3.org/2000/svg";

/** Strokes on a grid of 16. */
const PATHS = {
  catalog: "M8 2 2 5l6 3 6-3zM2 8l6 3 6-3M2 11l6 3 6-3",
  chevron: "m6 4 4 4-4 4",
  close: "m4 4 8 8M12 4l-8 8",
  column: "M6 3h4v10H6z",
  database: "M3 4c0-2.7 10-2.7 10 0s-10 2.7-10 0v8c0 2.7 10 2.7 10 0V4M3 8c0 2.7 10 2.7 10 0",
  download: "M8 2v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
  file: "M4 2h5l3.5 3.5V14H4zM9 2v3.5h3.5",
  folder: "M2 3.5h4.5L8 5.5h6V13H2z",
  history: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 4.5V8l2.5 1.5",
  logout: "M6.5 2.5H3v11h3.5M10.5 5l3 3-3 3M13.5 8h-7",
  refresh: "M13 8a5 5 0 1 1-1.5-3.6L13 6M13 2.5V6H9.5",
  run: "M4.5 3v10L13 8z",
  stop: "M4 4h8v8H4z",
  table: "M2 3h12v10H2zM2 6.5h12M6.5 6.5V13",
  theme: "M13.5 9.5a5.8 5.8 0 1 1-7-7 4.6 4.6 0 0 0 7 7",
  upload: "M8 11V3M4.5 6 8 2.5 11.5 6M3 13.5h10",
  view: "M1.5 8c3-6 10-6 13 0-3 6-10 6-13 0M8 6.2a1.8 1.8 0 1 0 0 3.6 1.8 1.8 0 0 0 0-3.6",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 16 16");
  picture.setAttribute("aria-hidden", "true");
  picture.classList.add("icon", `icon-${name}`);
  picture.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return picture;
}
