// How far a game has come, and which game follows it.

import { balls, checksum, game } from "./game.js";

/**
 * @typedef {object} Progress
 * @property {string} source "fair", "hand", the index of a prepared draw, or "replaced" for a prepared draw that the page no longer has
 * @property {number[]} order
 * @property {number} called how many balls of the order have been called
 * @property {number} precalled how many of the called balls come before round 1
 * @property {string} checksum of the page on which the game began
 */

export const FIRST_SOURCE = game.orders.length ? "0" : "fair";

export const isByHand = (/** @type {Progress} */ { source }) => source === "hand";
export const isPrepared = (/** @type {Progress} */ { source }) => source !== "hand" && source !== "fair";
export const calledBalls = (/** @type {Progress} */ { order, called }) => order.slice(0, called);
export const hasBegun = (/** @type {Progress} */ progress) =>
  progress.called > (isByHand(progress) ? 0 : progress.precalled);
/** The round of the `nth` call, counting from 1. Balls that are called beforehand are in round 0. */
export const roundOf = (/** @type {Progress} */ { precalled }, /** @type {number} */ nth) =>
  Math.max(0, nth - precalled);

/**
 * A uniformly random whole number below `bound`.
 * @param {number} bound
 * @returns {number}
 */
function below(bound) {
  const [bits] = crypto.getRandomValues(new Uint32Array(1));
  return bits < 2 ** 32 - (2 ** 32 % bound) ? bits % bound : below(bound);
}

/**
 * A fair order is fixed at the start, so that an undo cannot be used to draw again.
 * @param {string} source
 * @returns {Progress}
 */
export function newGame(source) {
  const { precalled } = game;
  if (source === "hand") return { source, order: [], called: 0, precalled, checksum };
  const left = [...balls];
  const order =
    source === "fair" ? balls.map(() => left.splice(below(left.length), 1)[0]) : game.orders[Number(source)];
  return { source, order, called: precalled, precalled, checksum };
}

/**
 * The source of the game that "New game" starts. A fair draw follows the last prepared one, which would have the same winners again.
 * @param {Progress} progress
 */
export function followingSource(progress) {
  const hasNewOrders = progress.source === "replaced" || (progress.source === "fair" && progress.checksum !== checksum);
  if (hasNewOrders) return FIRST_SOURCE;
  if (!isPrepared(progress) || !hasBegun(progress)) return progress.source;
  const following = Number(progress.source) + 1;
  return following < game.orders.length ? String(following) : "fair";
}

/**
 * Carries on with a saved game, which may have begun before `oddsmith calls` wrote this page anew.
 * @param {Progress} saved
 * @returns {Progress}
 */
export function resumed(saved) {
  if (saved.checksum === checksum) return saved;
  if (!hasBegun(saved)) return newGame(isByHand(saved) ? "hand" : FIRST_SOURCE);
  return isPrepared(saved) ? { ...saved, source: "replaced" } : saved;
}
