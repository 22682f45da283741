// Which rows of the table of cards belong to the deck that the ranks and the suits make.

/** @typedef {import("./question.js").Question} Question */

/**
 * @param {Question} question
 * @param {string} list
 */
export const namesIn = (question, list) =>
  question
    .value(list)
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);

/**
 * The rows that a rank's single suits may have. Any other name with a dash, such as `skip-all`, is a rank of its own.
 * @param {Question} question
 * @param {string} rank
 */
export const suitRows = (question, rank) => namesIn(question, "suits").map((suit) => `${rank}-${suit}`);

/**
 * Whether a field is about a card that has left the deck. Its powers are kept, in case its name is typed again.
 * @param {Question} question
 * @param {string} field
 */
export function isOfAFormerCard(question, field) {
  const [table, ...rest] = field.toLowerCase().split(".");
  const row = rest.slice(0, -1).join(".");
  // Until the engine has said which ranks and suits the preset has, every card is taken to be there.
  if (table !== "cards" || !row || !question.value("ranks") || !question.value("suits")) return false;
  const rows = namesIn(question, "ranks").flatMap((rank) => [rank, ...suitRows(question, rank)]);
  return !rows.some((name) => name.toLowerCase() === row);
}
