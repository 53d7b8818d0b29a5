const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const THREE_DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const UNITS = ["B", "KB", "MB", "GB", "TB", "PB"];

/** @typedef {number | string | null | undefined} Figure */

/** @param {Figure} value */
export function count(value) {
  return WHOLE.format(Number(value));
}

/** Such as "1,200 rows". @param {Figure} value @param {string} noun */
export function counted(value, noun) {
  return `${count(value)} ${noun}${Number(value) === 1 ? "" : "s"}`;
}

/** @param {Figure} value */
export function bytes(value) {
  const size = Number(value);
  const unit = Math.min(UNITS.length - 1, Math.floor(Math.log2(size) / 10));
  return size < 1024 ? `${count(size)} B` : `${THREE_DIGITS.format(size / 1024 ** unit)} ${UNITS[unit]}`;
}

/** The inverse, for the sizes that SHOW prints. @param {string} text */
export function parseBytes(text) {
  const [number, unit = ""] = text.split(" ");
  return Number(number) * 1024 ** Math.max(0, UNITS.indexOf(unit));
}

/** @param {Figure} value milliseconds */
export function duration(value) {
  const millis = Number(value);
  if (millis < 1000) {
    return `${millis < 10 ? millis.toFixed(1) : Math.round(millis)} ms`;
  }
  const seconds = Math.floor(millis / 1000);
  return seconds < 60 ? `${(millis / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** @param {string} text */
export function oneLine(text) {
  return text.replace(/\s+/g, " ").trim();
}
