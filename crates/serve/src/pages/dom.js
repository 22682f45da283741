// What the pages share. Text only ever enters them as text.

/** @typedef {Node | string | false | null | undefined} Child */

export const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
export const capital = (/** @type {string} */ text) => text.charAt(0).toUpperCase() + text.slice(1);
const present = (/** @type {Child[]} */ children) => children.flatMap((child) => (child ? [child] : []));

/**
 * Makes an element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  element.append(...present(children));
  return Object.assign(element, properties);
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Draws an element's children again if the facts behind them have changed. The keyboard's focus, and the cursor in a box, stay where they were.
 * @param {Element} element
 * @param {unknown} facts
 * @param {() => Child[]} draw
 */
export function redraw(element, facts, draw) {
  if (drawnFrom.get(element) === JSON.stringify([facts])) return;
  drawnFrom.set(element, JSON.stringify([facts]));
  const { id, value, selectionStart, selectionEnd } = /** @type {Partial<HTMLInputElement>} */ (
    element.contains(document.activeElement) ? document.activeElement : {}
  );
  element.replaceChildren(...present(draw()));
  const successor = id ? byId(id) : undefined;
  successor?.focus({ preventScroll: true });
  if (typeof selectionStart === "number" && successor?.value === value)
    successor?.setSelectionRange?.(selectionStart, selectionEnd ?? selectionStart);
}

/** A message, with what stands between its backticks as code. */
export function withCode(/** @type {string} */ text) {
  return capital(text)
    .split("`")
    .map((part, place) => (place % 2 ? h("code", {}, part) : part));
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The address of a WebSocket of this server. */
export const socketAddress = (/** @type {string} */ path) => `${location.origin.replace("http", "ws")}${path}`;
