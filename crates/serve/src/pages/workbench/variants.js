// The lines of "Changes to try". A line that changes one setting goes to the engine as data, so no name needs quoting.

/** @typedef {import("./question.js").Question} Question */

/**
 * The two sides of `KEY=VALUE`. A card's name may have `=` in it, so the key ends at the first `=` that follows a whole key.
 * @param {Question} question
 * @param {string} line
 */
export function splitAtKey(question, line) {
  const sign = [...line.matchAll(/=/g)].find(({ index }) => question.keyNamed(line.slice(0, index)))?.index;
  return sign === undefined ? undefined : { key: line.slice(0, sign), value: line.slice(sign + 1) };
}

/**
 * The one change that a line makes. A line with a name, several changes or quoting gives nothing.
 * @param {Question} question
 * @param {string} line
 */
export function singleChange(question, line) {
  const change = splitAtKey(question, line);
  if (!change || /[='"\\]/.test(change.value)) return undefined;
  const isQuoted = /['"\\]/.test(change.key) && !question.resolved.has(change.key);
  return isQuoted ? undefined : change;
}

/**
 * A line as the engine takes it.
 * @param {Question} question
 * @param {string} line
 */
export function variantToSend(question, line) {
  const change = singleChange(question, line.trim());
  return change ? JSON.stringify({ changes: [change] }) : line;
}
