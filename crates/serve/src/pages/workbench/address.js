// The question lives in the page's address, so that a reload, a bookmark, a link or Back brings it back.

import { taskOf } from "./tasks.js";

/** Safari allows only so many changes of the address in a while. */
const MILLISECONDS_BETWEEN_CHANGES = 400;
const NOT_FIELDS = ["task", "game", "command"];

/** A change that is waiting for its turn. @type {string | undefined} */
let waiting;
let timer = 0;

export function readAddress() {
  waiting = undefined;
  const address = new URLSearchParams(location.hash.slice(1));
  return { task: taskOf(address), fields: new Map([...address].filter(([name]) => !NOT_FIELDS.includes(name))) };
}

const addressOf = (/** @type {import("./question.js").Question} */ question) =>
  `#${new URLSearchParams([["task", question.task.name], ...question.fields])}`;

function flush() {
  try {
    if (waiting) history.replaceState(null, "", waiting);
    waiting = undefined;
  } catch {
    // The change stays waiting.
  }
}

/** Writes the question into the address: at once, unless that has just been done. */
export function writeAddress(/** @type {import("./question.js").Question} */ question) {
  waiting = addressOf(question);
  if (timer) return;
  flush();
  timer = window.setTimeout(() => {
    timer = 0;
    if (waiting) writeAddress(question);
  }, MILLISECONDS_BETWEEN_CHANGES);
}

/** Must come before a change that Back should undo. */
export function beginStep() {
  flush();
  history.pushState(null, "", location.hash || "#");
}

/** Goes to another address of this page. */
export function go(/** @type {string} */ address) {
  flush();
  location.hash = address;
}
