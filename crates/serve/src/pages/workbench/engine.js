// The workbench's engine, when a server does the work. The page that needs no server has another module in its place.

import { socketAddress } from "../dom.js";

/** @import { Form, FormSchema, News, OpenTable, Progress, Refusal, Resolved } from "../messages.js" */

/**
 * @typedef {object} Replies the reply to each request
 * @property {FormSchema} schema
 * @property {Resolved | Refusal} settings
 * @property {Exclude<News, { progress: Progress }> | Refusal} ask
 * @property {OpenTable | Refusal} tables
 *
 * @typedef {object} Engine
 * @property {<Request extends keyof Replies>(request: Request, form: Partial<Form>, signal?: AbortSignal, onProgress?: (progress: Progress) => void) => Promise<Replies[Request]>} send
 *   Gives the reply to a form. Aborting the signal stops the work. If there is no reply, the error says why.
 * @property {boolean} hasTables whether it can open a shared table
 */

const NO_SERVER =
  "the server does not answer. If it has stopped, run `oddsmith serve` again and open the address that it prints";
const NEW_KEY =
  "the server has been started again, and has a new key. Open the address that it printed in another tab. This tab then works again";
const KEY = "oddsmith-key";

localStorage.setItem(KEY, new URLSearchParams(location.search).get("key") ?? "");

/** The newest key that any tab of this browser has been given. */
const query = () => `?key=${localStorage.getItem(KEY)}`;

/** @type {Engine["send"]} */
async function send(request, form, signal, onProgress) {
  if (request === "ask") return ask(form, signal, onProgress);
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(form) };
  const response = await fetch(`/${request}${query()}`, { ...(request !== "schema" && post), signal }).catch(() => {
    throw new Error(NO_SERVER);
  });
  if (!response.ok) throw new Error(response.status === 403 ? NEW_KEY : await response.text());
  return response.json();
}

/**
 * A run lasts as long as its socket.
 * @param {Partial<Form>} form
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
    socket.onopen = () => socket.send(JSON.stringify(form));
    socket.onclose = () => reject(new Error(NO_SERVER));
    socket.onmessage = ({ data }) => {
      /** @type {News | Refusal} */
      const message = JSON.parse(data);
      if ("progress" in message) return onProgress?.(message.progress);
      resolve(message);
      hangUp();
    };
  });
}

/** @type {Engine} */
export const engine = { send, hasTables: true };
