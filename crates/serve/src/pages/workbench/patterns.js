// The list of prizes: each is a named pattern, or one drawn by clicking cells.

import { h, redraw } from "../dom.js";
import { idOf } from "./controls.js";

const DRAWN = "a pattern of my own";
const TYPED = "a prize that I type";
/** A larger card is refused anyway. */
const MOST_CELLS = 255;

/**
 * @param {import("./question.js").Question} question
 * @param {import("../messages.js").KeySchema} key
 * @returns {import("./controls.js").Control}
 */
export function patterns(question, key) {
  const element = h("div", { className: "prizes" });
  const prizes = () => question.value(key.name).split(",");
  const shape = () => ["rows", "columns"].map((side) => Number(question.value(side)));
  const change = (/** @type {number} */ place, /** @type {string[]} */ ...instead) =>
    question.set(
      key.name,
      prizes()
        .toSpliced(place, 1, ...instead)
        .join(","),
    );

  /** @param {(row: number, column: number) => boolean} isMarked */
  function drawing(isMarked) {
    const [rows, columns] = shape();
    const line = (/** @type {number} */ row) =>
      Array.from({ length: columns }, (_, column) => (isMarked(row, column) ? "#" : ".")).join("");
    return Array.from({ length: rows }, (_, row) => line(row)).join("/");
  }

  /**
   * @param {string} prize
   * @param {number} place
   */
  function grid(prize, place) {
    const [rows, columns] = shape();
    const isMarked = (/** @type {number} */ row, /** @type {number} */ column) =>
      prize.split("/")[row]?.[column] === "#";
    const cells = Array.from({ length: rows * columns <= MOST_CELLS ? rows * columns : 0 }, (_, cell) => {
      const [row, column] = [cell % rows, Math.floor(cell / rows)];
      return h("button", {
        id: `prize-${place}-${row}-${column}`,
        type: "button",
        ariaLabel: `Row ${row + 1}, column ${column + 1}`,
        ariaPressed: String(isMarked(row, column)),
        onclick: () =>
          change(
            place,
            drawing((r, c) => isMarked(r, c) !== (r === row && c === column)),
          ),
      });
    });
    const board = h("div", { className: "pattern" }, ...cells);
    board.style.gridTemplateRows = `repeat(${rows}, auto)`;
    return board;
  }

  /**
   * @param {string} prize
   * @param {number} place
   */
  function editor(prize, place) {
    const chosen = /^[#./]+$/.test(prize) ? DRAWN : key.choices.includes(prize) ? prize : TYPED;
    const options = [...key.choices, DRAWN, TYPED].map((name) => new Option(name));
    const menu = h(
      "select",
      { id: idOf(key.name) + (place || ""), ariaLabel: `Prize ${place + 1}`, value: chosen },
      ...options,
    );
    menu.onchange = () =>
      change(
        place,
        menu.value === DRAWN ? drawing((row) => row === 0) : menu.value === TYPED ? "My prize=top&bottom" : menu.value,
      );
    /** @type {HTMLInputElement} */
    const typed = h("input", {
      id: `prize-${place}-text`,
      ariaLabel: `Text of prize ${place + 1}`,
      value: prize,
      onchange: () => change(place, typed.value),
    });
    const syntax = h(
      "p",
      { className: "aside" },
      "A&B is both patterns, and A|B is either. any-8 is any eight numbers. Name= before a prize names it, and :2nd after it is for the second winner.",
    );
    const remove = prizes().length > 1 && h("button", { type: "button", onclick: () => change(place) }, "Remove");
    return h(
      "div",
      { className: "prize" },
      h("div", { className: "row" }, menu, remove),
      chosen === DRAWN && grid(prize, place),
      chosen === TYPED && typed,
      chosen === TYPED && syntax,
    );
  }

  const add = h(
    "button",
    { id: "add-prize", type: "button", onclick: () => change(prizes().length, "full-house") },
    "Add a prize",
  );
  return { element, refresh: () => redraw(element, [prizes(), shape()], () => [...prizes().map(editor), add]) };
}
