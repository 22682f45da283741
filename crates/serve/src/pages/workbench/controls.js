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

/** The settings that held for one file, and do not hold for the next. @type {Record<string, string[]>} */
const CHOSEN_FOR_A_FILE = { words: ["balls", "word-columns"], turnout: ["players", "nights", "turnout-column"] };

/** Milliseconds. */
const END_OF_TYPING = 400;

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
  // On a closed menu, each arrow or letter changes the value. Only the one that the user stops at is meant.
  let [isAKeyDown, isBrowsing] = [false, false];
  const refresh = () => {
    if (isBrowsing) return;
    const value = get();
    if (value && ![...element.options].some((option) => option.value === value)) element.append(new Option(value));
    element.value = value;
  };
  const choose = () => {
    isBrowsing = false;
    if (element.value !== get()) set(element.value);
  };
  element.onkeydown = (event) => {
    isAKeyDown = !["Enter", "Tab", " "].includes(event.key);
    setTimeout(() => (isAKeyDown = false));
    if (!isBrowsing) return;
    if (event.key === "Enter") {
      event.preventDefault();
      choose();
    } else if (event.key === "Escape") {
      isBrowsing = false;
      refresh();
    }
  };
  element.onchange = () => (isAKeyDown ? void (isBrowsing = true) : choose());
  element.onblur = () => isBrowsing && setTimeout(choose);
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
  const refusal = h("span", { className: "mistake", role: "alert" });
  const take = async (/** @type {File} */ chosen) => {
    const most = question.schema.uploadMegabytes;
    const isTooLarge = chosen.size > most * 1e6;
    refusal.textContent = isTooLarge ? `${chosen.name} is larger than ${most} MB; use it on the command line.` : "";
    if (isTooLarge) return;
    const stale = (CHOSEN_FOR_A_FILE[name] ?? []).map((other) => [other, ""]);
    if (name === "words" && question.task.name === "party") stale.push(["vary", question.task.options.vary]);
    question.setAll([[name, chosen.name.trim()], [name + WHICH_FILE, await upload(chosen)], ...stale]);
  };
  input.onchange = async () => {
    if (input.files?.[0]) await take(input.files[0]);
    input.value = "";
  };
  const choose = h("button", { id: idOf(name), type: "button", onclick: () => input.click() }, "Choose a file");
  return {
    element: h("div", { className: "row" }, choose, input, shown, refusal, name === "words" && pasteBox(take)),
    refresh: () => shown.replaceChildren(question.fields.get(name) ?? ""),
  };
}

/** A list that is pasted is read as a file of text would be. */
function pasteBox(/** @type {(file: File) => void} */ take) {
  const box = h("textarea", { id: "pasted-words", ariaLabel: "Songs or words, one on each line", rows: 4 });
  let [timer, taken] = [0, ""];
  const use = () => {
    clearTimeout(timer);
    if (box.value.trim() && box.value !== taken) take(new File([(taken = box.value)], "pasted.txt"));
  };
  box.onchange = use;
  box.oninput = () => {
    clearTimeout(timer);
    timer = window.setTimeout(use, END_OF_TYPING);
  };
  return h("details", { className: "paste" }, h("summary", { id: "paste" }, "Or paste them, one on each line"), box);
}

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {string} [id]
 */
export const button = (label, onclick, id = "") => h("button", { type: "button", id, onclick }, label);
