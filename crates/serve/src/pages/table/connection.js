// The line to the table. It comes back by itself, and the page's token brings it to the same seat.

import { socketAddress } from "../dom.js";

/** @import { Greeting, Message, Order } from "../messages.js" */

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
  socket.onopen = () => socket.send(JSON.stringify(/** @satisfies {Greeting} */ ({ token })));
  socket.onclose = startAgain;
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = setTimeout(startAgain, SILENCE_MILLISECONDS);
    /** @type {Message} */
    const message = JSON.parse(data);
    if ("gone" in message) hangUp();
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

export function order(/** @type {Order} */ given) {
  socket.send(JSON.stringify(given));
}
