// Which rows of the table of cards belong to the deck that the ranks and the suits make.

/**
 * @typedef {import("./question.js").Fields} Fields
 * @typedef {import("./question.js").Question} Question
 */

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

/**
 * The rows of the table of cards, with a rank under its new name: in its own row, its single suits and `only-against`.
 * @param {Question} question
 * @param {Map<string, Fields>} rows
 * @param {{ from: string, to: string }} names
 */
export function withRankRenamed(question, rows, { from, to }) {
  const renamed = (/** @type {string} */ row) =>
    row === from || suitRows(question, from).includes(row) ? to + row.slice(from.length) : row;
  for (const cells of rows.values()) {
    const against = cells.get("only-against")?.split(",");
    if (against) cells.set("only-against", against.map((rank) => renamed(rank.trim())).join(","));
  }
  return new Map([...rows].map(([row, cells]) => [renamed(row), cells]));
}

/**
 * Lets a card keep its powers when its name alone is changed in the box of ranks.
 * @param {Question} question
 * @param {HTMLElement} box
 * @param {(news: string) => void} tell
 */
export function followRenaming(question, box, tell) {
  const theDeck = () => ({ ranks: namesIn(question, "ranks"), rows: question.table("cards") });
  let before = theDeck();
  box.addEventListener("focus", () => (before = theDeck()));
  box.addEventListener("change", () => {
    const ranks = namesIn(question, "ranks");
    const [place, another] = [...ranks.keys()].filter((each) => ranks[each] !== before.ranks[each]);
    const [from, to] = [before.ranks[place], ranks[place]];
    const isOneName = ranks.length === before.ranks.length && place !== undefined && another === undefined;
    if (isOneName && before.rows.has(from) && !before.ranks.includes(to) && !before.rows.has(to)) {
      question.setTable("cards", withRankRenamed(question, before.rows, { from, to }), [], "ranks");
      tell(`${to} has the powers that ${from} had.`);
    }
    before = theDeck();
  });
}
