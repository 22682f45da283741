// Finds the ball or the card that someone means by what they typed.

import { announced, balls, cards, game } from "./game.js";

/** Alphabetical order. It ignores letter case, accents, spaces, punctuation and a number's leading zeros. */
export const { compare: alphabetically } = new Intl.Collator("en", {
  sensitivity: "base",
  ignorePunctuation: true,
  numeric: true,
});

/**
 * The text before and after each dash in a label, such as a song's title and its artist.
 * @param {string} label
 */
function halves(label) {
  return [...label.matchAll(/ [-–—] /g)].flatMap(({ 0: dash, index }) => [
    label.slice(0, index),
    label.slice(index + dash.length),
  ]);
}

/**
 * The balls that fit best: an exact label comes before a loosely spelled one, and a whole label before half of one.
 * @param {string} typed
 */
export function ballsNamed(typed) {
  const isAlike = (/** @type {string} */ text) => alphabetically(text, typed) === 0;
  const matches = [
    balls.filter((ball) => game.labels[ball] === typed),
    balls.filter((ball) => isAlike(game.labels[ball]) || isAlike(announced(ball))),
    balls.filter((ball) => halves(game.labels[ball]).some(isAlike)),
  ];
  return matches.find((found) => found.length > 0) ?? [];
}

/** @param {string} typed */
export function cardNamed(typed) {
  const bare = (/** @type {string} */ name) => name.replace(/^no\.?\s*(?=\d)/i, "");
  return (
    cards.find(([name]) => name === typed) ?? cards.find(([name]) => alphabetically(bare(name), bare(typed)) === 0)
  );
}
