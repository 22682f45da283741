// The form, made from the schema.

import { byId, capital, h, redraw, withCode } from "../dom.js";
import { control, idOf, menu } from "./controls.js";
import { patterns } from "./patterns.js";
import { table } from "./powers.js";

/**
 * @typedef {import("./question.js").Key} Key
 * @typedef {import("./question.js").Question} Question
 * @typedef {import("./controls.js").Control} Control
 */

/** @type {Record<string, string>} */
const ABOUT = {
  simulate: "What does this game look like over many plays?",
  sweep: "How does it change across a range of settings?",
  tune: "Which settings meet my target?",
  compare: "What does a change of rule do, and is the difference real?",
  odds: "What are the exact odds, down to the jackpots?",
  cards: "A set of cards to print, and a page that calls the game.",
};
/** It serves only to read old runs. */
const LEFT_OUT = ["preset-edition"];

/** @type {Control[]} */
let fields = [];

export function drawForm(/** @type {Question} */ question) {
  const { game, command, schema } = question;
  const turnTo = (/** @type {Parameters<Question["turnTo"]>} */ ...next) => {
    question.turnTo(...next);
    drawForm(question);
    question.onChange();
  };
  redraw(byId("games"), game.name, () => schema.games.map((each) => tab(each.name, each === game, () => turnTo(each, schema.commands[0]))));
  redraw(byId("commands"), [game.name, command.name], () => question.commands.map((each) => tab(each.name, each === command, () => turnTo(game, each))));
  byId("about").textContent = ABOUT[command.name];

  fields = [];
  const keys = game.keys.filter(({ name }) => ![...command.keysLeftOut, ...LEFT_OUT].includes(name));
  const place = (/** @type {string} */ id, /** @type {Control[]} */ made) => {
    fields.push(...made);
    byId(id).replaceChildren(...made.map(({ element }) => element));
  };
  const fieldsOf = (/** @type {Key[]} */ some) => some.map((key) => field(question, key));
  place("presets", [presets(question)]);
  place("question", fieldsOf(command.options.filter(({ group }) => group !== "Run")));
  place("settings", fieldsOf(keys));
  place("run", fieldsOf(command.options.filter(({ group }) => group === "Run").reverse()));
  byId("run-part").hidden = !byId("run").children.length;
  refreshForm();
}

export function refreshForm() {
  fields.forEach(({ refresh }) => refresh());
}

/** Shows a mistake beside its field, or with none, clears the last. */
export function showMistake(/** @type {import("./question.js").Mistake | null} */ mistake) {
  document.querySelectorAll(".field > .mistake").forEach((note) => note.replaceChildren());
  document.querySelectorAll("[aria-invalid]").forEach((input) => (input.ariaInvalid = null));
  const input = mistake?.field && (byId(idOf(mistake.field)) ?? byId(idOf(mistake.field.split(".")[0])));
  if (!input) return;
  input.ariaInvalid = "true";
  input.closest(".field")?.querySelector(":scope > .mistake")?.append(...withCode(mistake.text));
  input.closest("details")?.setAttribute("open", "");
}

/**
 * @param {string} name
 * @param {boolean} isChosen
 * @param {() => void} choose
 */
function tab(name, isChosen, choose) {
  return h("button", { id: name, type: "button", ariaPressed: String(isChosen), onclick: () => isChosen || choose() }, capital(name));
}

function presets(/** @type {Question} */ question) {
  const all = question.game.presets;
  const [choice, about] = [menu(question, "preset", all.map(({ name }) => name)), h("p", { className: "aside" })];
  const refresh = () => {
    choice.refresh();
    about.textContent = all.find(({ name }) => name === question.value("preset"))?.about ?? "";
  };
  const label = h("label", { htmlFor: idOf("preset") }, "Start from");
  return { element: h("div", { className: "field" }, label, choice.element, h("p", { className: "mistake" }), about), refresh };
}

/**
 * A control with its label, its help and a place for a mistake.
 * @param {Question} question
 * @param {Key} key
 * @returns {Control}
 */
function field(question, key) {
  const made = (key.shape === "table" ? table : key.name === "prizes" ? patterns : control)(question, key);
  const changed = () => [...question.fields.keys()].filter((name) => name.split(".")[0] === key.name);
  const reset = h("button", { type: "button", className: "reset", ariaLabel: `Reset ${key.name}` }, "reset");
  reset.onclick = () => changed().forEach((name) => question.set(name, ""));
  const isWide = ["list", "file", "table", "lines", "switch"].includes(key.shape) || key.name === "title";
  const help = key.shape === "table" ? key.help.replace(/ This table.*/, "") : key.help;
  const element = h(
    "div",
    { className: isWide ? "field wide" : "field" },
    h("div", { className: "row" }, h("label", { htmlFor: idOf(key.name) }, key.name), reset),
    made.element,
    h("p", { className: "mistake" }),
    h("p", { className: "aside" }, ...withCode(help)),
  );
  const refresh = () => {
    reset.hidden = key.group !== undefined || !changed().length;
    made.refresh();
  };
  return { element, refresh };
}
