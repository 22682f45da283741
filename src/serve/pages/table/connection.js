// The line to the table. It comes back by itself, and the page's token brings it to the same seat.

import { socketAddress } from "../dom.js";

/**
 * What `serve/table/scene.rs` sends. Players count from 0.
 * @typedef {{ word: string, symbol: string, colour: string }} Suit
 * @typedef {{ id: number, rank: string, suit: Suit | null, powers: string }} Card
 * @typedef {{ suit?: Suit, rank?: string }} Named what a request names
 * @typedef {string | { play?: number, request?: number, swap?: number }} Choice
 * @typedef {{ choice: Choice, label: string, named: Named | null }} Option
 * @typedef {{ ticket: number, prompt: string, options: Option[] }} Decision
 * @typedef {{ isReady: boolean, isReplaced: boolean, isPresent: boolean }} Person
 * @typedef {{ name: string, bot: string, person: Person | null, wins: number, score: number | null }} Chair
 *
 * @typedef {object} Game
 * @property {Card[] | null} hand
 * @property {Card} top
 * @property {number[]} held how many cards each player has
 * @property {number} pack
 * @property {number} penalty
 * @property {Named | null} request
 * @property {number | null} turn
 * @property {boolean} isReversed
 * @property {string[]} log
 * @property {Decision | null} decision if it is this page's
 * @property {{ headline: string, comparison: string, matchGoesOn: boolean } | null} result
 *
 * @typedef {object} Scene
 * @property {string} link
 * @property {string[]} rules
 * @property {number | null} you
 * @property {{ bots: string[] } | null} host
 * @property {boolean} allowsHints
 * @property {boolean} hurriesBots
 * @property {number} games how many are over
 * @property {Chair[]} chairs
 * @property {Game | null} game
 *
 * @typedef {{ ticket: number, chances: { choice: Choice, chance: number }[] }} Hint
 * @typedef {{ scene?: Scene, hint?: Hint, refused?: string, record?: string, gone?: string }} Message
 */

const RETRY_MILLISECONDS = 1000;
const place = `oddsmith-${location.pathname}`;
const token = localStorage.getItem(place) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
localStorage.setItem(place, token);

/** @type {WebSocket} */
let socket;

/**
 * @param {(message: Message) => void} onMessage
 * @param {() => void} onLoss
 */
export function connect(onMessage, onLoss) {
  socket = new WebSocket(socketAddress(`${location.pathname}/socket`));
  socket.onopen = () => socket.send(JSON.stringify({ token }));
  socket.onclose = () => {
    onLoss();
    setTimeout(() => connect(onMessage, onLoss), RETRY_MILLISECONDS);
  };
  socket.onmessage = ({ data }) => {
    /** @type {Message} */
    const message = JSON.parse(data);
    if (message.gone) socket.onclose = null;
    onMessage(message);
  };
}

/**
 * Sends an order of `serve/table/order.rs`.
 * @param {string} name
 * @param {object} details
 */
export function order(name, details = {}) {
  socket.send(JSON.stringify({ do: name, ...details }));
}
