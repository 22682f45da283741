// What settings and options are called, in a player's words.

/** @type {Record<string, string>} */
const LABELS = {
  preset: "Start from", title: "Title", players: "Players",
  // Bingo
  balls: "Balls", "first-ball": "Lowest number", rows: "Rows on a card", columns: "Columns on a card", "cards-per-player": "Cards for each player",
  layout: "Where numbers stand", "free-centre": "Free centre", lines: "What counts as a line", unique: "What never repeats", prizes: "Prizes",
  precalled: "Calls made beforehand", "seconds-per-call": "Seconds for each call", words: "Songs or words", "word-columns": "Columns of that list to use",
  "bingo cards": "File of cards", "per-card": "Figures for each card", sets: "Sets of cards", awards: "Awards",
  prize: "Pattern", within: "Within this many calls", pays: "Pays",
  // A hall
  nights: "Nights in a season", "turnout-spread": "Players, give or take", costs: "Costs of a night", "round-to": "Round shares up to",
  "minutes-between": "Minutes between games", packs: "Packs on sale", programme: "Games of a night", "packs cards": "Cards", price: "Price",
  share: "Share of buyers", "pays-times": "Multiplies a prize by", continues: "Keeps the calls of the game before", jackpot: "Jackpot",
  grows: "Jackpot grows by", cap: "Jackpot grows up to", "within-grows": "Extra calls each night",
  // Shed
  hand: "Cards dealt to each", decks: "Decks", suits: "Suits", ranks: "Ranks", stacking: "Passing a penalty on", overrides: "Same rank overrides a request",
  "request-lasts": "A request lasts", "draw-limit": "Most cards to draw", "play-drawn": "May play a card just drawn", "after-penalty": "After a penalty",
  "finish-on-action": "May finish on an action card", "last-penalty": "A winning card's penalty is drawn", "out-at": "Knocked out at this many cards",
  opening: "The first card", "empty-pack": "When the pack runs out", multiples: "Several cards at once", "jump-in": "Jumping in", blocked: "If nobody can play",
  match: "Points that win a match", "max-turns": "Most turns in a game", bots: "How the players play", detail: "Measure choices and comebacks",
  "seconds-per-turn": "Seconds for each turn", "shed cards": "Cards and their powers", strategy: "Ways to play",
  penalty: "Next player draws", request: "Names a suit or rank", wild: "Wild", skip: "Skips", reverse: "Reverses", "skip-if-two": "Skips between two", again: "Plays again",
  cancel: "Cancels a penalty", hands: "Moves hands", "sheds-suit": "Discards its whole suit", points: "Points", "on-own-rank": "May go on its own rank",
  restricted: "Only without the suit", copies: "Copies (in each suit, if it has one)", suitless: "Has no suit",
  // Options
  vary: "What to try", target: "What I want", maximise: "Make this as large as possible", minimise: "Make this as small as possible", "for-all": "It must work for all of",
  budget: "Games to search with", exact: "Use exact odds", sample: "Play only this many combinations", scenarios: "Table of combinations", variant: "Changes to try",
  independent: "Give each change its own luck", show: "Figures to show first", "set-code": "Set code of the printed cards", draws: "How many orders", where: "Each game must have", precision: "Play until this precise",
  confidence: "Confidence of the intervals", games: "Games to play", "hall games": "Seasons to play", seed: "Seed of the shuffles",
};

/**
 * @param {import("./question.js").Question} question
 * @param {string} name a key, which in a table is dotted
 * @returns {string}
 */
export function labelOf(question, name) {
  const [table, ...rest] = name.split(".");
  if (rest.length > 1) return `${rest.slice(0, -1).join(".")}: ${columnLabel(table, String(rest.at(-1))).toLowerCase()}`;
  if (name === "balls" && question.value("words")) return "Songs or words to use";
  if (name === "players" && question.command.name === "calls") return "Players who turn up";
  return LABELS[`${question.game.name} ${name}`] ?? LABELS[name] ?? name;
}

/**
 * @param {string} table
 * @param {string} column
 */
export const columnLabel = (table, column) => LABELS[`${table} ${column}`] ?? LABELS[column] ?? column;

/** What a choice of a menu is called. */
export const choiceLabel = (/** @type {string} */ choice) => ({ true: "yes", false: "no" })[choice] ?? choice;

/**
 * A message with the form's labels in place of the command line's flags and keys.
 * @param {import("./question.js").Question} question
 * @param {string} message
 */
export function inTheFormsWords(question, message) {
  const withLabels = message.replace(/(?<![\w-])--([a-z][a-z-]*[a-z])(?: ([\w-]+(?:\.\d\w*)?))?|[`‘]([^`‘’\s]+)[`’]/g, (whole, flag, next = "", quoted) => {
    const key = question.keyNamed(flag ?? quoted);
    if (!key) return whole;
    const label = labelOf(question, flag ?? quoted);
    return /^\d/.test(next) || key.choices.includes(next) ? `“${label}: ${next}”` : `“${label}” ${next}`.trimEnd();
  });
  return withSongs(question, withLabels);
}

/**
 * Where a list of songs or words is played, that is what a text calls the balls.
 * @param {import("./question.js").Question} question
 * @param {string} text
 */
export function withSongs(question, text) {
  return question.value("words") ? text.replace(/(?<=^|\d )([bB])alls\b(?!=)/g, (_, first) => `${first === "B" ? "S" : "s"}ongs or words`) : text;
}
