// The form of a task: its few fields, and under "All settings" the rest of the schema.

import { byId, capital, h, withCode } from "../dom.js";
import { SYNTAX, builder, deadline } from "./builders.js";
import { bindingOf, button, control, file, idOf, menu } from "./controls.js";
import { hasDeadline } from "./deadline.js";
import { followRenaming } from "./deck.js";
import { labelOf } from "./labels.js";
import { patterns } from "./patterns.js";
import { SET_CODE, setChooser } from "./printed-sets.js";
import { table } from "./tables.js";

/**
 * @typedef {import("../messages.js").KeySchema} Key
 * @typedef {import("./question.js").Question} Question
 * @typedef {import("./controls.js").Control} Control
 */

/** Help for the fields whose own is about the command line's syntax. @type {Record<string, string>} */
const HELP = {
  words: "A file with one on each line, a spreadsheet or a playlist. Without one, the cards have numbers.",
  "seconds-per-call": "Such as 45, or 1:30 for a minute and a half.",
  prizes: "All are played on one draw.",
  balls: "With songs or words: how many to use, from the top of your list.",
  title: "It heads the report or the rules, and is printed on every bingo card.",
  target: "Write a chance or a share with %, as in 90%.",
  budget:
    "For more combinations than can all be played. More games find a better design, and take longer. 1M is a million.",
  games: "More give closer figures, and take longer. 100k is a hundred thousand, and 1M a million.",
  seed: "The same seed gives the same cards and the same figures.",
  [SET_CODE]:
    "Choose a set that this browser printed, or load the settings file that you saved with it. Or type the code that is on every card, and give the same kind of card and the same list below.",
  where: "Orders that are chosen like this are for parties, and not for licensed gambling.",
  lines: "Which of rows, columns and diagonals win. The more that count, the sooner a game ends.",
  "per-page": "Leave it empty for as many as can be read well.",
  "cards-per-player": "",
  cards: "",
  awards: "",
  packs: "",
  programme: "",
};

/** @type {Control[]} */
let fields = [];

export function drawForm(/** @type {Question} */ question) {
  const { task } = question;
  byId("task").replaceChildren(
    ...question.siblings.map(({ name, title }) => new Option(title, name, false, name === task.name)),
  );
  byId("about").textContent = task.about;
  const { keys } = question;
  // A file changes every answer, so it is never out of sight.
  const files = keys.filter(({ name, shape }) => shape === "file" && question.settings.has(name));
  const main = [...new Set([...task.fields.flatMap((name) => keys.filter((key) => key.name === name)), ...files])];
  const [short, others] = [main, keys.filter((key) => !main.includes(key))].map((some) =>
    some.map((key) => field(question, key)),
  );
  byId("main").replaceChildren(...short.map(({ element }) => element));
  byId("others").replaceChildren(...others.map(({ element }) => element));
  fields = [...short, ...others];
  refreshForm();
}

export function refreshForm() {
  fields.forEach(({ refresh }) => refresh());
}

/** Says what has just been done to the form, or with no text, stops saying it. */
export function sayDone(text = "") {
  byId("done").textContent = text;
  byId("done").hidden = !text;
}

/**
 * Marks the field of a mistake, and returns its control. With no mistake, it clears the last mark.
 * @param {Question} question
 * @param {import("../messages.js").Mistake | null} mistake
 */
export function markMistake(question, mistake) {
  document.querySelectorAll(".field > .mistake").forEach((note) => note.replaceChildren());
  document.querySelectorAll("[aria-invalid]").forEach((input) => (input.ariaInvalid = null));
  if (!mistake?.field) return undefined;
  const path = mistake.field.split(".");
  // A setting that is being varied has its values in another field.
  const varying = ["vary", "for-all", "variant"].find((option) =>
    question.options
      .get(option)
      ?.split("\n")
      .some((line) => line.startsWith(`${mistake.field}=`)),
  );
  const input = [varying, mistake.field, path.slice(0, -1).join("."), path[0]]
    .map((name) => name && byId(idOf(name)))
    .find(Boolean);
  if (!input) return undefined;
  input.ariaInvalid = "true";
  input
    .closest(".field")
    ?.querySelector(":scope > .mistake")
    ?.append(...withCode(mistake.text));
  return input;
}

/** Opens whatever hides a control, and puts the cursor in it. */
export function goTo(/** @type {HTMLElement} */ input) {
  for (let fold = input.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    fold.open = true;
  input.scrollIntoView({ block: "center" });
  input.focus({ preventScroll: true });
}

function aboutThePreset(/** @type {Question} */ question) {
  const preset = question.value("preset");
  const isARule = (/** @type {string} */ name) =>
    !["preset", "players", ...question.siblings.flatMap(({ needs }) => Object.keys(needs ?? {}))].includes(name) &&
    question.game.keys.some((key) => key.name === name.split(".")[0]);
  if (question.game.name === "shed" && [...question.settings.keys()].some(isARule))
    return `Your own game, which began as ${preset}.`;
  return question.game.presets.find(({ name }) => name === preset)?.about ?? "";
}

/** @returns {Control} */
function presets(/** @type {Question} */ question) {
  const set = (/** @type {string} */ preset) => {
    const hadChanges = question.startFrom(preset);
    sayDone(hadChanges ? `The settings are now the preset ${preset}. Undo brings your own back.` : "");
  };
  return menu(
    { ...bindingOf(question, "preset"), set },
    question.game.presets.map(({ name }) => [name, name]),
  );
}

/**
 * @param {Question} question
 * @param {Key} key
 */
function controlFor(question, key) {
  if (key.name === "preset") return presets(question);
  if (key.name === SET_CODE) return setChooser(question);
  if (key.name === "target" && question.task.isAboutMusic) return deadline(question, key);
  if (key.name in SYNTAX) return builder(question, key);
  const special =
    key.name === "prizes" ? patterns : key.shape === "table" ? table : key.shape === "file" ? file : undefined;
  return special?.(question, key) ?? control(key, bindingOf(question, key.name));
}

/**
 * A control with its label, its help and a place for a mistake.
 * @param {Question} question
 * @param {Key} key
 * @returns {Control}
 */
function field(question, key) {
  const made = controlFor(question, key);
  if (key.name === "ranks") followRenaming(question, made.element, sayDone);
  const [label, help] = [h("label", { htmlFor: idOf(key.name) }), h("p", { className: "aside" })];
  const startAgain = () => {
    question.reset(key.name);
    if (key.shape === "table")
      sayDone(`“${labelOf(question, key.name)}” is as the preset has it. Undo brings your own back.`);
  };
  const reset = Object.assign(button("reset", startAgain), {
    className: "link",
    ariaLabel: `Reset ${labelOf(question, key.name)}`,
  });
  const isWide =
    ["list", "file", "table", "lines"].includes(key.shape) ||
    key.name in SYNTAX ||
    ["title", "preset", "budget", SET_CODE].includes(key.name);
  const element = h(
    "div",
    { className: isWide ? "field wide" : "field" },
    h("div", { className: "row" }, label, reset),
    made.element,
    h("p", { className: "mistake" }),
    help,
  );
  const helpText = () => {
    if (key.name === "preset") return aboutThePreset(question);
    if (key.name === "target" && hasDeadline(question)) return "Nine games in ten will be over by then.";
    // The typed syntax needs its help, and the menus do not.
    if (made.element.querySelector(":scope.builder > :is(textarea, input)")) return key.help;
    if (key.help.startsWith(labelOf(question, key.name)) && key.help.length < 30) return "";
    const own = key.name === "cards" && key.shape === "file" ? undefined : HELP[key.name];
    return own ?? (key.name in SYNTAX ? "" : key.help);
  };
  const refresh = () => {
    made.refresh();
    label.textContent = capital(labelOf(question, key.name));
    help.replaceChildren(...withCode(helpText()));
    reset.hidden =
      key.name in (question.task.needs ?? {}) ||
      key.name === "preset" ||
      key.name === "seed" ||
      key.name in SYNTAX ||
      !question.changesTo(key.name).length;
  };
  made.element.addEventListener("click", () => help.replaceChildren(...withCode(helpText())));
  return { element, refresh };
}
