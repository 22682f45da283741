// The sets of cards that this browser has printed, so that calls are prepared for those very cards, in any tab.

import { h, redraw } from "../dom.js";
import { bindingOf, text } from "./controls.js";

/**
 * @typedef {import("./question.js").Question} Question
 * @typedef {{ code: string, settings: [string, string][] }} CardSet
 * @typedef {CardSet & { printedAt: number }} PrintedSet
 */

export const SET_CODE = "set-code";
const STORE = "oddsmith-printed-sets";
const MOST_KEPT = 100;

/** The newest first. @returns {PrintedSet[]} */
function printedSets() {
  try {
    return JSON.parse(localStorage.getItem(STORE) ?? "[]");
  } catch {
    return [];
  }
}

export function rememberSet(/** @type {CardSet} */ set) {
  const others = printedSets().filter(({ code }) => code !== set.code);
  try {
    localStorage.setItem(STORE, JSON.stringify([{ ...set, printedAt: Date.now() }, ...others].slice(0, MOST_KEPT)));
  } catch {
    // Without storage, the code on the cards or a saved file still brings the set back.
  }
}

/**
 * @param {Question} question
 * @param {CardSet} set
 */
function startFrom(question, { code, settings }) {
  question.settings.clear();
  question.setAll([...settings, [SET_CODE, code]]);
}

/**
 * A box for the code, and a button for each set that was printed here.
 * @param {Question} question
 * @returns {import("./controls.js").Control}
 */
export function setChooser(question) {
  const type = (/** @type {string} */ typed) => {
    const known = printedSets().find(({ code }) => code === typed.trim().toUpperCase());
    if (known) return startFrom(question, known);
    // A code begins with its number of players. All of them play, until the host says that fewer came.
    const players = /^\D*(\d+)\W/.exec(typed)?.[1];
    question.setAll([[SET_CODE, typed], ...(players ? [["players", players]] : [])]);
  };
  const box = text({ ...bindingOf(question, SET_CODE), set: type }, "Such as 60-K7M2-9XQ4");
  const list = h("div", { id: "printed-sets" });
  const choice = (/** @type {PrintedSet} */ set) => {
    const title = new Map(set.settings).get("title") ?? "Bingo";
    const when = new Date(set.printedAt).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
    const ariaPressed = String(set.code === question.value(SET_CODE));
    const about = h("span", { className: "aside" }, h("bdi", {}, title), `, printed ${when}`);
    return h(
      "button",
      { type: "button", id: `set-${set.code}`, ariaPressed, onclick: () => startFrom(question, set) },
      h("b", {}, `Set ${set.code}`),
      about,
    );
  };
  const refresh = () => {
    box.refresh();
    const sets = printedSets();
    redraw(list, [sets, question.value(SET_CODE)], () => sets.map(choice));
  };
  return { element: h("div", { className: "builder" }, list, h("div", {}, box.element)), refresh };
}
