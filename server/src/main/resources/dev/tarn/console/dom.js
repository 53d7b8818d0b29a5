// Every node is built here, from text, so no name or value can ever be read as markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {string | number | boolean | undefined | Record<string, string> | ((event: never) => unknown)} Attribute */

/**
 * Makes an element. A function is a listener ("onclick"), an object is CSS properties, and false is left out.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, Attribute>} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (typeof value === "object") {
      Object.entries(value).forEach(([property, setting]) => element.style.setProperty(property, setting));
    } else if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return fill(element, ...children);
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return element;
}

/** The address of a page. @param {...string} path */
export function address(...path) {
  return "#/" + path.map(encodeURIComponent).join("/");
}

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/**
 * Follows a drag that has just begun on an element.
 * @param {PointerEvent} start
 * @param {(dx: number, dy: number) => void} move
 */
export function drag(start, move) {
  const end = new AbortController();
  const { signal } = end;
  start.preventDefault();
  addEventListener("pointermove", (at) => move(at.clientX - start.clientX, at.clientY - start.clientY), { signal });
  addEventListener("pointerup", () => end.abort(), { signal });
  addEventListener("pointercancel", () => end.abort(), { signal });
}
