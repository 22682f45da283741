// The page's address holds the document, for a bookmark or a link. Back and Forward only change the task.

import { taskOf } from "./tasks.js";

/** Safari allows only so many changes of the address in a while. */
const MILLISECONDS_BETWEEN_CHANGES = 400;
const NOT_FIELDS = ["task", "game", "command"];
/** Marks an entry of the history that this page wrote, unlike a link that was followed. */
const WRITTEN_HERE = "oddsmith";

/** A change that is waiting for its turn. @type {string | undefined} */
let waiting;
let timer = 0;

export function readAddress() {
  waiting = undefined;
  clearTimeout(timer);
  timer = 0;
  const address = new URLSearchParams(location.hash.slice(1));
  const fields = new Map([...address].filter(([name]) => !NOT_FIELDS.includes(name)));
  return { task: taskOf(address), fields, wasWrittenHere: history.state === WRITTEN_HERE };
}

export const addressOf = (/** @type {import("./question.js").Question} */ question) =>
  `#${new URLSearchParams([["task", question.task.name], ...question.fields, ...question.fieldsOfOtherTasks])}`;

function flush() {
  try {
    if (waiting) history.replaceState(WRITTEN_HERE, "", waiting);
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

/** Must come before the page turns to another task by itself, so that Back returns to this one. */
export function beginStep() {
  flush();
  history.pushState(WRITTEN_HERE, "", location.hash || "#");
}

/** Goes to another address of this page. */
export function go(/** @type {string} */ address) {
  flush();
  location.hash = address;
}
