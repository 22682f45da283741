// How the builders read, write and show statistics, targets and conditions.

/**
 * @typedef {import("./question.js").Question} Question
 * @typedef {import("./builders.js").Syntax} Syntax
 * @typedef {import("./builders.js").Part} Part
 */

const RELATIONS = [["<=", "at most"], [">=", "at least"], ["<", "below"], [">", "above"]];
const COMPARISONS = [...RELATIONS, ["=", "exactly"]];
const GOALS = [["~", "close to"], ...RELATIONS];
const MEASURES = {
  count: [["mean", "on average"], ["median", "typically (the median)"], ["p95", "in 19 cases of 20, up to"], ["P", "the chance that it is"]],
  rate: [["mean", "as a share"]],
  category: [["edge", "the largest share, above an even share"], ["P", "the chance that it is"]],
};
/** Its groups are a measure and a metric, or else a metric, a comparison and a number, or else a metric alone. */
const STATISTIC_PATTERN = String.raw`(?:(mean|median|p95|edge)\(([^()]+)\)|P\(([^()<>=&|]+)(<=|>=|<|>|=)([^()<>=&|]*)\)|([^()<>=~]+))`;

/** Takes out the spaces around signs and brackets. Any other space is a mistake that the user must see, as in “15 min”. */
const tightened = (/** @type {string} */ item) => item.replace(/ *([()<>=~%]) */g, "$1");
const kindOf = (/** @type {Question} */ question, /** @type {string} */ metric) => question.metrics.find(({ name }) => name === metric)?.kind ?? "count";
const metrics = (/** @type {Question} */ question) => question.metrics.map(({ name, label }) => [name, label]);
const firstMetric = (/** @type {Question} */ question) => question.metrics[0]?.name ?? "rounds";

/**
 * The parts are the metric, the measure, a comparison and its number, and then the groups of what follows.
 * @param {string} item
 * @param {string} follows
 */
function read(item, follows = "") {
  const [found, measure, metric, compared, comparison = "<=", number = "0", alone, ...rest] = new RegExp(`^${STATISTIC_PATTERN}${follows}$`).exec(tightened(item)) ?? [];
  return found ? [metric ?? compared ?? alone, measure ?? (compared ? "P" : "mean"), comparison, number, ...rest] : undefined;
}

/** @type {Syntax["write"]} */
function write(question, [metric, measure, comparison, number]) {
  const fitting = MEASURES[kindOf(question, metric)].map(([name]) => name);
  const own = fitting.includes(measure) ? measure : fitting[0];
  return own === "P" ? `P(${metric}${comparison}${number})` : `${own}(${metric})`;
}

/** @type {Syntax["draw"]} */
function draw(question, [metric, measure], part) {
  const comparison = measure === "P" ? [part.menu(2, "Comparison", COMPARISONS), part.number(3, "Compared with")] : [];
  return [part.menu(0, "Figure", metrics(question)), part.menu(1, "Measure", MEASURES[kindOf(question, metric)]), ...comparison];
}

/** @type {Syntax} */
export const STATISTICS = { between: "\n", add: "Add a figure", example: (question) => `median(${firstMetric(question)})`, read: (_, item) => read(item), write, draw };

/** @type {Syntax} */
export const STATISTIC = { ...STATISTICS, between: "", add: "Choose a figure" };

/** @type {Syntax} */
export const TARGETS = {
  between: "\n",
  add: "Add a target",
  example: (question) => `median(${firstMetric(question)})<=50`,
  read: (_, item) => read(item, "(<=|>=|<|>|~)([^()<>=~]*)"),
  write: (question, parts) => write(question, parts) + parts[4] + parts[5],
  draw: (question, parts, part) => [...draw(question, parts, part), "should be", part.menu(4, "Aim", GOALS), part.number(5, "Goal")],
};

/** `METRIC<=N & …` @type {Syntax} */
export const CONDITIONS = {
  between: "&",
  add: "Add a condition",
  example: () => "rounds<=40",
  read: (_, item) => /^([^()<>=|!]+)(<=|>=|<|>|=)([^()<>=|a-z]*)$/.exec(tightened(item))?.slice(1),
  write: (_, parts) => parts.join(""),
  draw: (question, _, part) => [part.menu(0, "Figure", metrics(question).filter(([name]) => name !== "player_wins")), part.menu(1, "Comparison", COMPARISONS), part.number(2, "Number")],
};
