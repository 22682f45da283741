// Judges a card's claim on each prize.

import { balls, cards, game } from "./game.js";
import { calledBalls, roundOf } from "./progress.js";

/**
 * @typedef {import("./game.js").Card} Card
 * @typedef {import("./game.js").Prize} Prize
 *
 * @typedef {object} Verdict
 * @property {"won" | "disputed" | "incomplete"} outcome a disputed card is complete, but is too late or is not in play
 * @property {string} text
 * @property {number[]} cells the cells that complete the prize
 */

export const isInPlay = (/** @type {Card} */ card) => cards.indexOf(card) < game.cardsInPlay;

/**
 * The round in which a card completed a prize, or Infinity if it has not, and the cells with which it did.
 * @param {Card} card
 * @param {Prize} prize
 * @param {number[]} rounds the round in which each ball was called, or Infinity
 */
function completion([, , cells], { needed, groups }, rounds) {
  const roundOfCell = (/** @type {number} */ cell) => (cells[cell] === game.blank ? 0 : rounds[cells[cell]]);
  const covered = groups
    .filter((group) => group.every((cell) => roundOfCell(cell) < Infinity))
    .map((group) => ({ group, round: Math.max(...group.map(roundOfCell)) }));
  if (covered.length < needed) return { round: Infinity, cells: [] };
  const earliest = covered.sort((a, b) => a.round - b.round).slice(0, needed);
  return { round: earliest[needed - 1].round, cells: earliest.flatMap(({ group }) => group) };
}

/**
 * The round in which a prize was first completed by a card in play, and the name of one card that did so.
 * @param {Prize} prize
 * @param {number[]} rounds
 */
function firstWin(prize, rounds) {
  let first = { name: "", round: Infinity };
  for (const card of cards.slice(0, game.cardsInPlay)) {
    const { round } = completion(card, prize, rounds);
    if (round < first.round) first = { name: card[0], round };
  }
  return first;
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
    const first = firstWin(prize, rounds);
    if (first.round < round) return { outcome: "disputed", text: `${complete}, but card ${first.name} won it in round ${first.round}`, cells };
    return { outcome: "won", text: complete, cells };
  });
}
