// The music task's search, as a host thinks of it: the most songs with which the game is over within so many minutes.

/** @typedef {import("./question.js").Question} Question */

const DEADLINE = /^P\(minutes<=([^()]*)\)>=90%$/;

/** Whether the target is a deadline. An old link may have another. */
export const hasDeadline = (/** @type {Question} */ question) =>
  Boolean(question.task.isAboutMusic) && DEADLINE.test(question.value("target"));

/** The target as the engine takes it: with several prizes, the game is over when the last is won. */
export function targetToSend(/** @type {Question} */ question, /** @type {string} */ target) {
  const last = question.metrics.findLast(({ name }) => /^minutes_\d+$/.test(name));
  return last && hasDeadline(question) ? target.replace("minutes", last.name) : target;
}

export const minutesOf = (/** @type {string} */ target) => DEADLINE.exec(target)?.[1] ?? "";
export const targetOf = (/** @type {string} */ minutes) => `P(minutes<=${minutes.replace(/[()]/g, "")})>=90%`;

/** The range as the engine takes it. The task's own is cut down to what fills a card and what the list has. */
export function rangeToSend(/** @type {Question} */ question, /** @type {string} */ range) {
  if (!question.task.isAboutMusic || range !== question.task.options.vary) return range;
  const cells = Number(question.value("rows")) * Number(question.value("columns"));
  const most = Math.min(parseInt(range.replace("balls=", "")), question.listLength);
  const fewest = cells - Number(question.value("free-centre") === "true");
  return `balls=${most}..${Math.min(fewest || 1, most)}`;
}
