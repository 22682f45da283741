// How the builders read, write and show statistics, targets and conditions.

import { entries } from "./labels.js";

/**
 * @typedef {import("./question.js").Question} Question
 * @typedef {import("./builders.js").Syntax} Syntax
 * @typedef {import("./builders.js").Part} Part
 */

/** Takes out the spaces around signs and brackets. Any other space is a mistake that the user must see, as in “15 min”. */
const tightened = (/** @type {string} */ item) => item.replace(/ *([()<>=~%]) */g, "$1");
const kindOf = (/** @type {Question} */ question, /** @type {string} */ metric) =>
  question.metrics.find(({ name }) => name === metric)?.kind ?? "count";
const metrics = (/** @type {Question} */ question) => entries(question.metrics);
const measures = (/** @type {Question} */ question, /** @type {string} */ metric) =>
  entries(question.schema.statistics.measures[kindOf(question, metric)]);
const comparisons = (/** @type {Question} */ question) => entries(question.schema.statistics.comparisons);
const firstMetric = (/** @type {Question} */ question) => question.metrics[0]?.name ?? "rounds";

/** Its groups are a measure and a metric, or else a metric, a comparison and a number, or else a metric alone. */
function statisticPattern(/** @type {Question} */ question) {
  const names = Object.values(question.schema.statistics.measures)
    .flat()
    .map(({ name }) => name);
  const ofAMetric = names.filter((name) => name !== "P").join("|");
  return String.raw`(?:(${ofAMetric})\(([^()]+)\)|P\(([^()<>=&|]+)(<=|>=|<|>|=)([^()<>=&|]*)\)|([^()<>=~]+))`;
}

/**
 * The parts are the metric, the measure, a comparison and its number, and then the groups of what follows.
 * @param {Question} question
 * @param {string} item
 * @param {string} follows
 */
function read(question, item, follows = "") {
  const [found, measure, metric, compared, comparison = "<=", number = "0", alone, ...rest] =
    new RegExp(`^${statisticPattern(question)}${follows}$`).exec(tightened(item)) ?? [];
  return found
    ? [metric ?? compared ?? alone, measure ?? (compared ? "P" : "mean"), comparison, number, ...rest]
    : undefined;
}

/** @type {Syntax["write"]} */
function write(question, [metric, measure, comparison, number]) {
  const fitting = measures(question, metric).map(([name]) => name);
  const own = fitting.includes(measure) ? measure : fitting[0];
  return own === "P" ? `P(${metric}${comparison}${number})` : `${own}(${metric})`;
}

/** @type {Syntax["draw"]} */
function draw(question, [metric, measure], part) {
  const comparison =
    measure === "P" ? [part.menu(2, "Comparison", comparisons(question)), part.number(3, "Compared with")] : [];
  return [
    part.menu(0, "Figure", metrics(question)),
    part.menu(1, "Measure", measures(question, metric)),
    ...comparison,
  ];
}

/** @type {Syntax} */
export const STATISTICS = {
  between: "\n",
  add: "Add a figure",
  example: (question) => `median(${firstMetric(question)})`,
  read,
  write,
  draw,
};

/** @type {Syntax} */
export const STATISTIC = { ...STATISTICS, between: "", add: "Choose a figure" };

/** @type {Syntax} */
export const TARGETS = {
  between: "\n",
  add: "Add a target",
  example: (question) => `median(${firstMetric(question)})<=50`,
  read: (question, item) => read(question, item, "(<=|>=|<|>|~)([^()<>=~]*)"),
  write: (question, parts) => write(question, parts) + parts[4] + parts[5],
  draw: (question, parts, part) => [
    ...draw(question, parts, part),
    "should be",
    part.menu(4, "Aim", entries(question.schema.statistics.goals)),
    part.number(5, "Goal"),
  ],
};

/** `METRIC<=N & …` @type {Syntax} */
export const CONDITIONS = {
  between: "&",
  add: "Add a condition",
  example: () => "rounds<=40",
  read: (_, item) => /^([^()<>=|!]+)(<=|>=|<|>|=)([^()<>=|a-z]*)$/.exec(tightened(item))?.slice(1),
  write: (_, parts) => parts.join(""),
  draw: (question, _, part) => [
    part.menu(
      0,
      "Figure",
      metrics(question).filter(([name]) => name !== "player_wins"),
    ),
    part.menu(1, "Comparison", comparisons(question)),
    part.number(2, "Number"),
  ],
};
