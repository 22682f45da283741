// The control for each shape of setting.

import { h } from "../dom.js";
import { entries } from "./labels.js";
import { WHICH_FILE } from "./question.js";
import { upload } from "./uploads.js";

/**
 * @typedef {import("../messages.js").KeySchema} Key
 * @typedef {import("./question.js").Question} Question
 * @typedef {{ element: HTMLElement, refresh: () => void }} Control `refresh` shows what the question now holds
 * @typedef {{ id: string, get: () => string, set: (value: string) => void }} Binding a value that a control shows and changes
 */

/** An element's id, from the full name of its setting. */
export const idOf = (/** @type {string} */ name) => `field-${name}`;

/**
 * @param {Question} question
 * @param {string} name
 * @returns {Binding}
 */
export const bindingOf = (question, name) => ({
  id: idOf(name),
  get: () => question.value(name),
  set: (value) => question.set(name, value),
});

/**
 * @param {Key} key
 * @param {Binding} binding
 * @returns {Control}
 */
export function control(key, binding) {
  if (key.shape === "word") return menu(binding, entries(key.values));
  if (key.shape === "flag" || key.shape === "switch") return tick(binding, key.shape === "flag" ? "false" : "");
  return text(binding, key.default ?? "", key.shape === "lines");
}

/**
 * A box for text or a number. A browser's own number box would change under the mouse wheel, and drop what it cannot read.
 * @param {Binding} binding
 */
export function text({ id, get, set }, placeholder = "", hasLines = false) {
  const element = hasLines ? h("textarea") : h("input");
  Object.assign(element, {
    id,
    placeholder,
    value: get(),
    spellcheck: false,
    autocapitalize: "off",
    autocomplete: "off",
  });
  const refresh = () => {
    if (element !== document.activeElement) element.value = get();
  };
  element.oninput = () => set(element.value);
  element.onblur = refresh;
  return { element, refresh };
}

/**
 * A value that is not among the choices is shown all the same.
 * @param {Binding} binding
 * @param {string[][]} choices each value, and what it is called
 */
export function menu({ id, get, set }, choices) {
  const element = h("select", { id }, ...choices.map(([value, label]) => new Option(label, value)));
  const refresh = () => {
    const value = get();
    if (value && ![...element.options].some((option) => option.value === value)) element.append(new Option(value));
    element.value = value;
  };
  element.onchange = () => set(element.value);
  refresh();
  return { element, refresh };
}

/**
 * @param {Binding} binding
 * @param {string} off its value when it is not ticked
 */
function tick({ id, get, set }, off) {
  const element = h("input", { id, type: "checkbox", checked: get() === "true" });
  element.onchange = () => set(element.checked ? "true" : off);
  return { element, refresh: () => void (element.checked = get() === "true") };
}

/**
 * @param {Question} question
 * @param {Key} key
 * @returns {Control}
 */
export function file(question, { name }) {
  const [input, shown] = [h("input", { id: `upload-${name}`, type: "file", hidden: true }), h("span")];
  input.onchange = async () => {
    const [chosen] = input.files ?? [];
    const most = question.schema.uploadMegabytes;
    if (!chosen) return;
    if (chosen.size > most * 1e6) {
      shown.replaceChildren(
        h("span", { className: "mistake" }, `${chosen.name} is larger than ${most} MB; use it on the command line.`),
      );
    } else {
      // A number of songs that was chosen for another list does not hold for this one.
      const stale =
        name === "words"
          ? [
              ["balls", ""],
              ["word-columns", ""],
            ]
          : [];
      if (name === "turnout") stale.push(["players", ""], ["nights", ""], ["turnout-column", ""]);
      if (name === "words" && question.task.name === "party") stale.push(["vary", question.task.options.vary]);
      question.setAll([[name, chosen.name.trim()], [name + WHICH_FILE, await upload(chosen)], ...stale]);
    }
    input.value = "";
  };
  const button = h("button", { id: idOf(name), type: "button", onclick: () => input.click() }, "Choose a file");
  return {
    element: h("div", { className: "row" }, button, input, shown),
    refresh: () => shown.replaceChildren(question.fields.get(name) ?? ""),
  };
}

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {string} [id]
 */
export const button = (label, onclick, id = "") => h("button", { type: "button", id, onclick }, label);
