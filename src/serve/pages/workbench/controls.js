// The control for each shape of setting.

import { h } from "../dom.js";
import { upload } from "./uploads.js";

/**
 * @typedef {import("./question.js").Key} Key
 * @typedef {import("./question.js").Question} Question
 * @typedef {{ element: HTMLElement, refresh: () => void }} Control `refresh` shows what the question now holds
 */

/** An element's id, from the full name of its setting. */
export const idOf = (/** @type {string} */ name) => `field-${name}`;

/**
 * @param {Question} question
 * @param {Key} key
 * @param {string} name its full name, which in a table is dotted
 * @returns {Control}
 */
export function control(question, key, name = key.name) {
  const isCell = name !== key.name;
  if (key.shape === "file") return file(question, name);
  if (key.shape === "word") return menu(question, name, isCell ? ["", ...key.choices] : key.choices);
  if (key.shape === "flag" && isCell) return menu(question, name, ["", "true", "false"]);
  if (key.shape === "flag" || key.shape === "switch") return tick(question, name, key.shape === "flag" ? "false" : "");
  return text(question, key, name);
}

/**
 * @param {Question} question
 * @param {Key} key
 * @param {string} name
 */
function text(question, key, name) {
  const isNumber = key.shape === "integer" && !key.choices.length;
  const range = key.range ? { min: String(key.range[0]), max: String(key.range[1]) } : {};
  const element = key.shape === "lines" ? h("textarea") : h("input", isNumber ? { type: "number", ...range } : {});
  Object.assign(element, { id: idOf(name), placeholder: key.default ?? "", spellcheck: false, autocapitalize: "off" });
  const refresh = () => {
    if (element !== document.activeElement) element.value = question.value(name);
  };
  element.oninput = () => question.set(name, element.value);
  element.onblur = refresh;
  return { element, refresh };
}

/**
 * @param {Question} question
 * @param {string} name
 * @param {string[]} choices
 */
export function menu(question, name, choices) {
  const said = (/** @type {string} */ choice) => ({ true: "yes", false: "no" })[choice] ?? choice;
  const element = h("select", { id: idOf(name) }, ...choices.map((choice) => new Option(said(choice), choice)));
  element.onchange = () => question.set(name, element.value);
  return { element, refresh: () => void (element.value = question.value(name)) };
}

/**
 * @param {Question} question
 * @param {string} name
 * @param {string} off its value when it is not ticked
 */
function tick(question, name, off) {
  const element = h("input", { id: idOf(name), type: "checkbox" });
  element.onchange = () => question.set(name, element.checked ? "true" : off);
  return { element, refresh: () => void (element.checked = question.value(name) === "true") };
}

/**
 * @param {Question} question
 * @param {string} name
 */
function file(question, name) {
  const [input, shown] = [h("input", { type: "file", hidden: true }), h("span")];
  input.onchange = async () => {
    const [chosen] = input.files ?? [];
    const most = question.schema.uploadMegabytes;
    input.value = "";
    if (chosen.size > most * 1e6) {
      shown.replaceChildren(h("span", { className: "mistake" }, `${chosen.name} is larger than ${most} MB; use it on the command line.`));
    } else {
      await upload(chosen);
      question.set(name, chosen.name.trim());
    }
  };
  const button = h("button", { id: idOf(name), type: "button", onclick: () => input.click() }, "Choose a file");
  return { element: h("div", { className: "row" }, button, input, shown), refresh: () => shown.replaceChildren(question.fields.get(name) ?? "") };
}
