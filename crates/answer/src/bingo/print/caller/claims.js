// Judges a card's claim on each prize.

import { balls, cards, game } from "./game.js";
import { calledBalls, roundOf } from "./progress.js";

/**
 * @typedef {import("./game.js").Card} Card
 * @typedef {import("./game.js").Prize} Prize
 *
 * @typedef {object} Verdict
 * @property {"won" | "disputed" | "incomplete"} outcome a disputed card is complete, but is too late, too early or not in play
 * @property {string} text
 * @property {number[]} cells the cells that complete the prize
 */

export const isInPlay = (/** @type {Card} */ card) => cards.indexOf(card) < game.cardsInPlay;

/** @typedef {{ round: number, cells: number[] }} Completion the round is Infinity for what is not complete yet */

const byRound = (/** @type {Completion} */ a, /** @type {Completion} */ b) =>
  a.round === b.round ? 0 : a.round - b.round;

/** @returns {Completion} when all the parts are complete, with all their cells */
function together(/** @type {Completion[]} */ parts) {
  const round = Math.max(...parts.map((part) => part.round));
  return { round, cells: round === Infinity ? [] : parts.flatMap((part) => part.cells) };
}

/** The cells of a card in the order in which prizes count them. The numbers of a ticket come before the gaps of their row. */
function packedCells(/** @type {number[]} */ cells) {
  const rank = (/** @type {number} */ cell) => 2 * Math.floor(cell / game.columns) + Number(cells[cell] === game.blank);
  return game.hasTickets ? [...cells.keys()].sort((a, b) => rank(a) - rank(b)) : [...cells.keys()];
}

/**
 * The round in which a card completed the pattern of a prize, and the cells with which it did.
 * @param {Card} card
 * @param {Prize} prize
 * @param {number[]} rounds the round in which each ball was called, or Infinity
 */
function completion([, , cells], { alternatives }, rounds) {
  const places = packedCells(cells);
  const ofCell = (/** @type {number} */ cell) => ({
    round: cells[cell] === game.blank ? 0 : rounds[cells[cell]],
    cells: [cell],
  });
  const ofGroup = (/** @type {number[]} */ group) => together(group.map((place) => ofCell(places[place])));
  const ofNeed = (/** @type {import("./game.js").Need} */ { needed, groups }) =>
    together(groups.map(ofGroup).sort(byRound).slice(0, needed));
  return alternatives.map((needs) => together(needs.map(ofNeed))).sort(byRound)[0];
}

/**
 * Each round in which a card in play completed the pattern of a prize, ascending, with the name of one card that did so.
 * @param {Prize} prize
 * @param {number[]} rounds
 */
function completions(prize, rounds) {
  /** @type {Map<number, string>} */
  const names = new Map();
  for (const card of cards.slice(0, game.cardsInPlay)) {
    const { round } = completion(card, prize, rounds);
    if (round < Infinity && !names.has(round)) names.set(round, card[0]);
  }
  return [...names].map(([round, name]) => ({ round, name })).sort((a, b) => a.round - b.round);
}

/**
 * @param {Card} card
 * @param {import("./progress.js").Progress} progress
 * @returns {Verdict[]} one for each prize
 */
export function judge(card, progress) {
  const rounds = balls.map(() => Infinity);
  calledBalls(progress).forEach((ball, place) => (rounds[ball] = roundOf(progress, place + 1)));
  return game.prizes.map((prize) => {
    const { round, cells } = completion(card, prize, rounds);
    if (round === Infinity) return { outcome: "incomplete", text: `${prize.title}: not yet`, cells };
    const complete = `${prize.title}: complete since round ${round}`;
    if (!isInPlay(card)) return { outcome: "disputed", text: `${complete}, but this card is not in play`, cells };
    const win = completions(prize, rounds).at(prize.nth - 1);
    if (!win || round < win.round)
      return {
        outcome: "disputed",
        text: `${complete}, but this prize is for the ${prize.ordinal} to complete it`,
        cells,
      };
    if (win.round < round)
      return { outcome: "disputed", text: `${complete}, but card ${win.name} won it in round ${win.round}`, cells };
    return { outcome: "won", text: complete, cells };
  });
}
