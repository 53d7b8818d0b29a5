const KEY = "tarn.theme";
const SYSTEM_IS_DARK = matchMedia("(prefers-color-scheme: dark)");

/** Tells of "change", for what is drawn on a canvas. */
export const themeEvents = new EventTarget();

export function startTheme() {
  apply();
  SYSTEM_IS_DARK.addEventListener("change", apply);
}

/** A choice that equals the system's is forgotten, so the console follows the system again. */
export function toggleTheme() {
  const next = document.documentElement.dataset["theme"] === "dark" ? "light" : "dark";
  if (next === systemTheme()) {
    localStorage.removeItem(KEY);
  } else {
    localStorage.setItem(KEY, next);
  }
  apply();
}

/** The present value of a colour of base.css. @param {string} name */
export function colour(name) {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

function apply() {
  document.documentElement.dataset["theme"] = localStorage.getItem(KEY) ?? systemTheme();
  themeEvents.dispatchEvent(new Event("change"));
}

function systemTheme() {
  return SYSTEM_IS_DARK.matches ? "dark" : "light";
}
