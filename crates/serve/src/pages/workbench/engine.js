// The workbench's engine, when a server does the work. The page that needs no server has another module in its place.

import { socketAddress } from "../dom.js";

/**
 * @typedef {{ played: number, expected: number, warnings: string[] }} Progress
 *
 * @typedef {object} Engine
 * @property {(request: "schema" | "settings" | "ask" | "tables", form: string, signal?: AbortSignal, onProgress?: (progress: Progress) => void) => Promise<any>} send
 *   Gives the reply to a form, which is JSON. Aborting the signal stops the work. If there is no reply, the error says why.
 * @property {boolean} hasTables whether it can open a shared table
 */

const NO_SERVER = "the server does not answer. If it has stopped, run `oddsmith serve` again and open the address that it prints";
const NEW_KEY = "the server has been started again, and has a new key. Open the address that it printed in another tab. This tab then works again";
const KEY = "oddsmith-key";

localStorage.setItem(KEY, new URLSearchParams(location.search).get("key") ?? "");

/** The newest key that any tab of this browser has been given. */
const query = () => `?key=${localStorage.getItem(KEY)}`;

/** @type {Engine["send"]} */
async function send(request, form, signal, onProgress) {
  if (request === "ask") return ask(form, signal, onProgress);
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: form };
  const response = await fetch(`/${request}${query()}`, { ...(request !== "schema" && post), signal }).catch(() => {
    throw new Error(NO_SERVER);
  });
  if (!response.ok) throw new Error(response.status === 403 ? NEW_KEY : await response.text());
  return response.json();
}

/**
 * A run lasts as long as its socket.
 * @param {string} form
 * @param {AbortSignal} [signal]
 * @param {(progress: Progress) => void} [onProgress]
 */
function ask(form, signal, onProgress) {
  signal?.throwIfAborted();
  const socket = new WebSocket(socketAddress(`/ask${query()}`));
  const hangUp = () => {
    socket.onmessage = null;
    socket.close();
  };
  signal?.addEventListener("abort", hangUp);
  return new Promise((resolve, reject) => {
    socket.onopen = () => socket.send(form);
    socket.onclose = () => reject(new Error(NO_SERVER));
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.progress) return onProgress?.(message.progress);
      resolve(message);
      hangUp();
    };
  });
}

/** @type {Engine} */
export const engine = { send, hasTables: true };
