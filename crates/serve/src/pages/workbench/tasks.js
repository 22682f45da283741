// What people come to do. A task is a command, with the few fields that matter to it and an example to begin from.

/**
 * @typedef {object} Subject what some tasks are about. Its tasks share their settings.
 * @property {string} name
 * @property {string} title
 * @property {string} game
 * @property {Record<string, string>} settings the settings that it begins with
 *
 * @typedef {object} Task
 * @property {string} name
 * @property {Subject} subject
 * @property {string} command
 * @property {string} title
 * @property {string} about
 * @property {string[]} fields those of the short form
 * @property {Record<string, string>} options the options that it begins with
 * @property {Record<string, string>} [needs] settings that it turns on, unless the user has given them a value
 * @property {boolean} [isAboutMusic] whether its balls are songs, and its target the time by which a game must be over
 * @property {boolean} [isMinor] whether the first screen leaves it out
 */

/** @type {Subject} */
const BINGO = { name: "bingo", title: "Bingo", game: "bingo", settings: { players: "20" } };
/** @type {Subject} */
const BOUGHT = { name: "bought", title: "Bingo", game: "bingo", settings: { preset: "75-ball" } };
/** @type {Subject} */
const HALL = { name: "hall", title: "Bingo for money", game: "hall", settings: { costs: "150" } };
/** @type {Subject} */
const PAY_TABLE = {
  name: "pay-table",
  title: "Bingo for money",
  game: "bingo",
  settings: Object.fromEntries([
    ["preset", "90-ball"],
    ...[
      ["house", "full-house", "10000"],
      ["two", "two-lines", "275"],
      ["one", "line", "5"],
    ].flatMap(([name, prize, pays]) => [
      [`awards.${name}.prize`, prize],
      [`awards.${name}.within`, "45"],
      [`awards.${name}.pays`, pays],
    ]),
  ]),
};
/** @type {Subject} */
const SHED = { name: "shed", title: "A card game like UNO", game: "shed", settings: { preset: "uno" } };

const CARD = ["preset", "words", "players", "rows", "columns"];
const HALL_FIELDS = [
  "preset",
  "players",
  "turnout",
  "turnout-spread",
  "nights",
  "costs",
  "per-player",
  "currency",
  "packs",
  "extras",
  "programme",
  "tiers",
];
const SWEEP = "Plays every combination of the values that you give, and charts the results.";
const COMPARE = "Plays the game with and without a change, and says whether the difference is more than chance.";

/** @type {Task[]} */
export const TASKS = [
  {
    name: "length",
    subject: BINGO,
    command: "simulate",
    title: "How long will a game take?",
    about: "The calls and minutes until each prize is won, and how often it is shared.",
    fields: ["preset", "players", "cards-per-player", "seconds-per-call", "prizes"],
    options: { games: "100k" },
    needs: { "seconds-per-call": "20" },
  },
  {
    name: "party",
    subject: BINGO,
    command: "tune",
    title: "Fit a music bingo to my time",
    about:
      "Finds the most songs or words with which nine games in ten are over in time. Then choose Use these settings, and print the cards.",
    fields: ["words", "target", "players", "seconds-per-call", "rows", "columns", "free-centre", "lines"],
    options: { vary: "balls=400..4", target: "P(minutes<=30)>=90%", games: "50k" },
    needs: { "seconds-per-call": "45", lines: "all" },
    isAboutMusic: true,
  },
  {
    name: "cards",
    subject: BINGO,
    command: "cards",
    title: "Print cards",
    about:
      "Cards with numbers, songs or words, and a page that calls the game and checks claims. Once they are printed, “Prepare the calls, or a playlist” finds a good order.",
    fields: ["title", ...CARD, "free-centre", "cards-per-player", "balls", "prizes", "per-page"],
    options: {},
  },
  {
    name: "calls",
    subject: BINGO,
    command: "calls",
    title: "Prepare the calls, or a playlist",
    about:
      "For cards that you have printed: orders that end with one winner, say, and a caller that follows them. With songs, each order is also a playlist, under Files.",
    fields: ["set-code", "where", "draws", "title", ...CARD, "cards-per-player", "balls", "prizes"],
    options: { where: "winners=1", draws: "3" },
  },
  {
    name: "check",
    subject: BOUGHT,
    command: "check",
    title: "Check cards that I bought or made",
    about: "Finds cards that repeat each other, or have a number where it cannot be.",
    fields: ["cards", "preset", "words", "rows", "columns", "balls"],
    options: {},
  },
  {
    name: "odds",
    subject: BINGO,
    command: "odds",
    title: "What are the exact odds?",
    about: "The chance that a prize is won by each call, down to the jackpots.",
    fields: ["preset", "players", "cards-per-player", "prizes"],
    options: {},
  },
  {
    name: "bingo-sweep",
    subject: BINGO,
    command: "sweep",
    title: "Try a range of settings",
    about: SWEEP,
    fields: ["vary", "show", "preset"],
    options: { vary: "players=10..100:10", games: "100k" },
    isMinor: true,
  },
  {
    name: "bingo-tune",
    subject: BINGO,
    command: "tune",
    title: "Find settings that meet a target",
    about: "Finds the first value, or the nearest, that gives what you want.",
    fields: ["vary", "target", "preset"],
    options: { vary: "players=1..200", target: "P(rounds<=40)>=90%" },
    isMinor: true,
  },
  {
    name: "bingo-compare",
    subject: BINGO,
    command: "compare",
    title: "What does a change do?",
    about: COMPARE,
    fields: ["variant", "preset", "players"],
    options: { variant: "cards-per-player=2", games: "100k" },
    isMinor: true,
  },

  {
    name: "season",
    subject: HALL,
    command: "simulate",
    title: "Will our bingo nights make money?",
    about:
      "The profit of a night and a season, the reserve to keep, and what the jackpot costs. Legal limits on prizes are yours to check.",
    fields: HALL_FIELDS,
    options: { games: "1k" },
  },
  {
    name: "break-even",
    subject: HALL,
    command: "tune",
    title: "How many players do we need?",
    about: "Finds the smallest turnout, of those that you let it try, at which a season is likely to make a profit.",
    fields: ["target", "vary", ...HALL_FIELDS.filter((name) => name !== "players")],
    options: { vary: "players=20..150", target: "P(season_profit>0)>=90%", games: "400" },
  },
  {
    name: "hall-compare",
    subject: HALL,
    command: "compare",
    title: "What would a new price or prize do?",
    about: COMPARE,
    fields: ["variant", ...HALL_FIELDS],
    options: { variant: "players=60", games: "1k" },
  },
  {
    name: "hall-sweep",
    subject: HALL,
    command: "sweep",
    title: "Try a range of settings",
    about: SWEEP,
    fields: ["vary", "show", ...HALL_FIELDS],
    options: { vary: "players=30..70:10", games: "400" },
    isMinor: true,
  },
  {
    name: "return",
    subject: PAY_TABLE,
    command: "odds",
    title: "What does a pay table return?",
    about: "For fixed-odds bingo: the exact return, and each award's chance.",
    fields: ["awards", "preset"],
    options: {},
  },
  {
    name: "award",
    subject: PAY_TABLE,
    command: "tune",
    title: "Find the award for a given return",
    about: "Works out the exact return for each value of an award.",
    fields: ["target", "vary", "awards"],
    options: { vary: "awards.two.pays=100..500", target: "mean(payout)~95%", exact: "true" },
    isMinor: true,
  },
  {
    name: "simulated-return",
    subject: PAY_TABLE,
    command: "simulate",
    title: "Simulate a pay table",
    about: "For a table that has no exact answer.",
    fields: ["awards", "preset"],
    options: { games: "1M" },
    isMinor: true,
  },

  {
    name: "review",
    subject: SHED,
    command: "review",
    title: "Review my game",
    about:
      "Plays it with weak and strong players, and says what needs attention: jams, unfair seats, and cards that are too strong or do nothing.",
    fields: ["title", "preset", "for-all", "hand", "seconds-per-turn", "suits", "ranks", "cards"],
    options: { "for-all": "players=2..6", games: "30k" },
    needs: { "seconds-per-turn": "8" },
  },
  {
    name: "invent",
    subject: SHED,
    command: "simulate",
    title: "Invent a card game",
    about: "Name its suits and cards, give the cards powers, and see at once how it plays.",
    fields: ["title", "preset", "suits", "ranks", "cards", "players", "hand", "seconds-per-turn"],
    options: { games: "20k" },
    needs: { "seconds-per-turn": "8" },
  },
  {
    name: "play",
    subject: SHED,
    command: "simulate",
    title: "How does my game play?",
    about: "How long it takes, whether the starter has an advantage, and which cards are strongest.",
    fields: ["title", "preset", "players", "hand", "seconds-per-turn", "per-card", "suits", "ranks", "cards"],
    options: { games: "50k" },
    needs: { "seconds-per-turn": "8", "per-card": "true" },
  },
  {
    name: "house-rule",
    subject: SHED,
    command: "compare",
    title: "What does a house rule change?",
    about: COMPARE,
    fields: ["variant", "preset", "players"],
    options: { variant: "play-drawn=false", games: "50k" },
  },
  {
    name: "design",
    subject: SHED,
    command: "tune",
    title: "Find a good design",
    about: "Searches the combinations of the settings that you let it choose, for one that meets your targets.",
    fields: ["vary", "target", "maximise", "minimise", "for-all", "budget", "preset", "players", "seconds-per-turn"],
    options: { vary: "hand=3..10", target: "mean(minutes)~6\nedge(winner_seat)<=5%", budget: "500k" },
    needs: { "seconds-per-turn": "8" },
  },
  {
    name: "kit",
    subject: SHED,
    command: "kit",
    title: "Print my game",
    about: "Every card to cut out, and the rules for each size of table.",
    fields: ["title", "preset", "for-all", "hand", "suits", "ranks", "cards"],
    options: { "for-all": "players=2..6" },
  },
  {
    name: "shed-sweep",
    subject: SHED,
    command: "sweep",
    title: "Which setting matters?",
    about: SWEEP,
    fields: ["vary", "show", "preset"],
    options: { vary: "players=2..6\nhand=5..9:2", games: "10k" },
  },
];

/**
 * The task that an address names. One from before there were tasks has only a game and a command.
 * @param {URLSearchParams} address
 */
export function taskOf(address) {
  const general = TASKS.filter(
    ({ subject, command }) =>
      subject.game === address.get("game") && command === (address.get("command") ?? "simulate"),
  );
  return (
    TASKS.find(({ name }) => name === address.get("task")) ??
    general.find(({ name, subject }) => name.startsWith(subject.game) || name === "play") ??
    general[0]
  );
}
