// How cards and suits are drawn.

import { h } from "../dom.js";

const sized = (/** @type {string} */ text, className = "") =>
  h("span", { className: `${className} ${text.length > 2 ? "long" : ""}` }, text);

/**
 * Paints a card's face on an element.
 * @template {HTMLElement} Holder
 * @param {Holder} element
 * @param {import("../messages.js").SeenCard} card
 */
export function paint(element, { rank, suit, powers, isAction }) {
  element.classList.add("card", suit?.colour ?? "suitless");
  element.title = element.ariaLabel = `${rank}${suit ? ` of ${suit.word}` : ""}: ${powers}`;
  // In a full hand only the corner shows, so it has all that tells one card from another.
  const marks = h("span", { className: "marks" }, suit && suit.symbol.length <= 2 && suit.symbol);
  if (isAction) marks.append(h("span", { className: "power" }, "⚡\uFE0E"));
  const corner = rank.length > 2 ? [marks, sized(rank, "rank")] : [sized(rank, "rank"), marks];
  element.prepend(h("span", { className: "corner" }, ...corner), sized(suit?.symbol ?? "✦", "pip"));
  return element;
}

/** What a request names: a suit with its shape, or a rank. */
export function named(/** @type {import("../messages.js").Named} */ request) {
  if ("rank" in request) return [request.rank];
  const { suit } = request;
  return [h("span", { className: `symbol ${suit.colour}` }, suit.symbol), suit.word !== suit.symbol && ` ${suit.word}`];
}
