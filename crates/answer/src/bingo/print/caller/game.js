// The game and the cards that the page was made for. A ball is its place in the pool, from 0.

/**
 * @typedef {object} Game
 * @property {string[]} labels what is printed on each ball
 * @property {boolean} hasWords
 * @property {string} letters the letters that head the columns, if any
 * @property {number} columns
 * @property {boolean} hasTickets
 * @property {number} blank what stands for a cell without a ball
 * @property {string[]} blanks what each cell shows if it has no ball
 * @property {number} precalled
 * @property {Prize[]} prizes
 * @property {number} cardsInPlay how many of the cards, from the first, are held by players who have turned up
 * @property {number[][]} orders the prepared draws
 *
 * @typedef {{ needed: number, groups: number[][] }} Need met when `needed` of its groups of cells are covered
 *
 * @typedef {object} Prize
 * @property {string} title
 * @property {Need[][]} alternatives a card completes the pattern by meeting every need of any one of these
 * @property {number} nth the prize is won in the nth round in which some card completes the pattern
 * @property {string | null} ordinal `2nd`, unless it goes to the first
 *
 * @typedef {[name: string, player: string, balls: number[]]} Card
 */

export const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {[Game, Card[]]} */
export const [game, cards] = JSON.parse(byId("data").textContent);
/** `checksum` changes with anything in the game. `cardsChecksum` changes only with the balls and the cards. */
export const { checksum = "", cardsChecksum = "" } = byId("data").dataset;
export const balls = [...game.labels.keys()];

export const letterOf = (/** @type {number} */ ball) =>
  game.letters[Math.floor((ball * game.letters.length) / balls.length)];
export const announced = (/** @type {number} */ ball) =>
  (game.letters && !game.hasWords ? `${letterOf(ball)} ` : "") + game.labels[ball];
