// The line to the table. It comes back by itself, and the page's token brings it to the same seat.

import { socketAddress } from "../dom.js";

/**
 * What `serve/table/scene.rs` sends. Players count from 0.
 * @typedef {{ word: string, symbol: string, colour: string }} Suit
 * @typedef {{ id: number, rank: string, suit: Suit | null, powers: string, isAction: boolean }} Card
 * @typedef {{ suit?: Suit, rank?: string }} Named what a request names
 * @typedef {string | { play?: number, request?: number, swap?: number }} Choice
 * @typedef {{ choice: Choice, label: string, named: Named | null }} Option
 * @typedef {{ ticket: number, prompt: string, options: Option[] }} Decision
 * @typedef {{ isReady: boolean, isReplaced: boolean, isPresent: boolean, isHost: boolean }} Person
 * @typedef {{ name: string, bot: string, person: Person | null, wins: number }} Chair
 *
 * @typedef {object} Game
 * @property {string[]} names of those who were dealt in, whoever has their chairs now
 * @property {number | null} you which of them the reader is
 * @property {number[] | null} scores in a match
 * @property {Card[] | null} hand
 * @property {Card} top
 * @property {number[]} held how many cards each player has
 * @property {boolean[]} isOut whether each player is out of the game, for holding too many cards
 * @property {number} pack
 * @property {number} penalty
 * @property {Named | null} request
 * @property {number | null} turn
 * @property {{ after: number, seconds: number } | null} pause for jumping in; `after` tells one pause from the next
 * @property {boolean} isReversed
 * @property {string[]} log
 * @property {Decision | null} decision if it is this page's
 * @property {{ headline: string, reason: string | null, comparison: string, matchGoesOn: boolean } | null} result
 *
 * @typedef {object} Scene
 * @property {string} link
 * @property {{ title: string, lines: string[] }[]} rules
 * @property {number | null} you
 * @property {{ bots: string[] } | null} host if the reader is the host
 * @property {string | null} hostName if the host has a seat
 * @property {boolean} hasFreeSeat
 * @property {boolean} allowsHints
 * @property {boolean} hurriesBots
 * @property {number} games how many are over
 * @property {Chair[]} chairs
 * @property {Game | null} game
 *
 * @typedef {{ ticket: number, chances: { choice: Choice, chance: number }[] }} Hint
 * @typedef {{ scene?: Scene, hint?: Hint, refused?: string, record?: string, gone?: string, heartbeat?: true }} Message
 */

const RETRY_MILLISECONDS = 1000;
/** The server sends a heartbeat every five seconds. After this long with no message, the line is dead. */
const SILENCE_MILLISECONDS = 12_000;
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
  let silence = setTimeout(startAgain, SILENCE_MILLISECONDS);
  socket.onopen = () => socket.send(JSON.stringify({ token }));
  socket.onclose = startAgain;
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = setTimeout(startAgain, SILENCE_MILLISECONDS);
    /** @type {Message} */
    const message = JSON.parse(data);
    if (message.gone) hangUp();
    onMessage(message);
  };

  // On a dead line the browser may take minutes to report the close, so nothing waits for that.
  function hangUp() {
    clearTimeout(silence);
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }

  function startAgain() {
    hangUp();
    onLoss();
    setTimeout(() => connect(onMessage, onLoss), RETRY_MILLISECONDS);
  }
}

/**
 * Sends an order of `serve/table/order.rs`.
 * @param {string} name
 * @param {object} details
 */
export function order(name, details = {}) {
  socket.send(JSON.stringify({ do: name, ...details }));
}
