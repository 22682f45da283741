// A table of settings, such as the cards' powers or the games of a night. Each row opens to show its own fields.

import { h, redraw } from "../dom.js";
import { button, control, idOf, menu } from "./controls.js";
import { namesIn, suitRows, withRankRenamed } from "./deck.js";
import { entries, valueLabel } from "./labels.js";

/**
 * @typedef {import("./question.js").Fields} Fields
 * @typedef {import("../messages.js").KeySchema} Key
 */

/** What a row is called, and what a new one begins with. @type {Record<string, { noun: string, cells: Record<string, string> }>} */
const ROWS = {
  cards: { noun: "card", cells: { copies: "1" } },
  "from-players": { noun: "table size", cells: { hand: "5" } },
  strategy: { noun: "strategy", cells: { like: "greedy" } },
  awards: { noun: "award", cells: { prize: "line", within: "30", pays: "10" } },
  packs: { noun: "pack", cells: { cards: "6", price: "15", share: "50" } },
  extras: { noun: "extra", cells: { cards: "3", price: "2", "bought-by": "60%" } },
  tiers: { noun: "tier", cells: { under: "40", prizes: "75%" } },
  programme: { noun: "game", cells: { prize: "line", pays: "50" } },
};
const JOKER = { copies: "2", wild: "true", suitless: "true", request: "suit" };
/** What a column begins as, where that is not its first choice or 1. @type {Record<string, string>} */
const NEW_CELLS = {
  penalty: "2",
  jackpot: "500",
  within: "50",
  grows: "50",
  cap: "1000",
  "on-own-rank": "false",
  "may-finish": "false",
  skip: "1",
  "penalty-to": "previous",
  "only-against": "any",
  "draw-who": "others",
  "give-who": "chosen",
  "take-who": "chosen",
  "miss-who": "chosen",
  match: "100",
  text: "Your own words",
  "sold-as": "packs",
  "at-least": "20",
  "at-most": "500",
  "must-go-after": "10",
  "bought-by": "60%",
  prizes: "75%",
};

/**
 * @param {import("./question.js").Question} question
 * @param {Key} key
 * @returns {import("./controls.js").Control}
 */
export function table(question, { name: tableName, columns }) {
  const [{ noun, cells: newCells }, list] = [ROWS[tableName], h("div", { className: "rows" })];
  const [isOfCards, hasOrder] = [tableName === "cards", ["programme", "awards", "packs", "extras"].includes(tableName)];
  const opened = new Set();
  /** Cells that have been emptied stay in view, to be typed in again. */
  const emptied = new Set();
  /** @type {(() => void)[]} */
  let refreshers = [];
  const ranks = () => namesIn(question, "ranks");

  /**
   * @param {(rows: Map<string, Fields>) => unknown} edit changes the rows, or returns a list of others
   * @param {string[][]} others more fields to set
   * @param {string} what as for `Question.setAll`
   */
  function change(edit, others = [], what = "") {
    const rows = question.table(tableName);
    const edited = edit(rows);
    question.setTable(tableName, Array.isArray(edited) ? new Map(edited) : rows, others, what);
  }

  /**
   * @param {string} row
   * @param {string} column
   * @param {string} value
   */
  function setCell(row, column, value) {
    if (!value.trim()) emptied.add(`${row}.${column}`);
    // Strategies only ever add to those that are built in.
    if (tableName === "strategy") return question.set(`${tableName}.${row}.${column}`, value);
    change((rows) => rows.set(row, (rows.get(row) ?? new Map()).set(column, value)), [], `${row}.${column}`);
  }

  /**
   * @param {string} row
   * @param {string} column
   */
  function removeCell(row, column) {
    emptied.delete(`${row}.${column}`);
    if (tableName === "strategy") return question.set(`${tableName}.${row}.${column}`, "");
    change((rows) => void rows.get(row)?.delete(column));
  }

  const rowName = (/** @type {string} */ typed) =>
    isOfCards ? typed.trim().replaceAll(",", " ") : typed.replace(/[.=,\s]+/g, " ").trim();

  /**
   * The row keeps its cells, and whatever named it follows: a rank's single suits, `only-against` and `sold-as`.
   * @param {string} row
   * @param {HTMLInputElement} box
   */
  function rename(row, box) {
    const name = rowName(box.value);
    const isTaken = name !== row && shape().some((other) => other.row === name);
    box.setCustomValidity(isTaken ? `There is a ${noun} of that name already.` : "");
    if (!box.reportValidity() || !name || name === row) return;
    opened.add(name);
    const renamed = (/** @type {string} */ other) => (other === row ? name : other);
    if (isOfCards) {
      const rows = withRankRenamed(question, question.table(tableName), { from: row, to: name });
      return question.setTable(tableName, rows, [["ranks", ranks().map(renamed).join(",")]]);
    }
    const followers = [];
    if (tableName === "extras") {
      for (const [game, cells] of question.table("programme"))
        if (cells.get("sold-as") === row) followers.push([`programme.${game}.sold-as`, name]);
    }
    change((rows) => [...rows].map(([other, cells]) => [renamed(other), cells]), followers);
  }

  /**
   * @param {string} typed
   * @param {Record<string, string>} cells
   */
  function addRow(typed, cells) {
    const row = rowName(typed);
    if (!row) return nameBox.focus();
    opened.add(row);
    nameBox.value = "";
    if (shape().some((other) => other.row === row) && question.table(tableName).has(row)) return refresh();
    if (tableName === "strategy") return setCell(row, "like", cells.like);
    const isKnown = ranks().some(
      (rank) => rank === row || suitRows(question, rank).some((own) => own.toLowerCase() === row.toLowerCase()),
    );
    // A row for one suit of a rank begins with as many copies as the rank has.
    const itsRank = isOfCards && ranks().find((rank) => rank !== row && isKnown && row.startsWith(`${rank}-`));
    const opening = itsRank ? { copies: question.value(`cards.${itsRank}.copies`) || "1" } : cells;
    change(
      (rows) => rows.set(row, new Map(Object.entries(opening))),
      isOfCards && !isKnown ? [["ranks", [...ranks(), row].join(",")]] : [],
    );
  }

  function removeRow(/** @type {string} */ row) {
    if (tableName === "strategy") return question.reset(`${tableName}.${row}`);
    const isIts = (/** @type {string} */ other) =>
      other === row || (isOfCards && suitRows(question, row).includes(other));
    change(
      (rows) => [...rows].filter(([other]) => !isIts(other)),
      isOfCards
        ? [
            [
              "ranks",
              ranks()
                .filter((rank) => rank !== row)
                .join(","),
            ],
          ]
        : [],
    );
  }

  function moveUp(/** @type {number} */ place) {
    change((rows) => [...rows].toSpliced(place - 1, 2, ...[...rows].slice(place - 1, place + 1).reverse()));
  }

  /** Each row with the columns that it shows. Every rank of a deck has a row, with powers or without. */
  function shape() {
    const rows = question.table(tableName);
    const ofRanks = isOfCards
      ? ranks().flatMap((rank) => [rank, ...suitRows(question, rank).filter((row) => rows.has(row))])
      : [];
    return (isOfCards ? [...new Set(ofRanks)] : [...rows.keys()]).map((row) => ({
      row,
      shown: columns.filter(({ name }) => rows.get(row)?.has(name) || emptied.has(`${row}.${name}`)),
      isOpen: opened.has(row),
    }));
  }

  function inBrief(/** @type {string} */ row) {
    const cell = (/** @type {string[]} */ [column, value]) => {
      const key = columns.find(({ name }) => name === column);
      const label = (key?.label ?? column).toLowerCase().replace(/ \(.*\)$/, "");
      return value === "true" ? label : `${label}: ${valueLabel(key, value)}`;
    };
    return [...(question.table(tableName).get(row) ?? [])].map(cell).join(", ");
  }

  /**
   * @param {ReturnType<typeof shape>[number]} _
   * @param {number} place
   */
  function drawRow({ row, shown, isOpen }, place) {
    const id = idOf(`${tableName}.${row}`);
    const field = (/** @type {Key} */ column) => {
      const name = `${tableName}.${row}.${column.name}`;
      const made = control(column, {
        id: idOf(name),
        get: () => question.value(name),
        set: (value) => setCell(row, column.name, value),
      });
      refreshers.push(made.refresh);
      if (column.name === "prize") made.element.setAttribute("list", "patterns");
      const remove = Object.assign(
        button("×", () => removeCell(row, column.name), `${idOf(name)}-remove`),
        { className: "link", ariaLabel: `Remove “${column.label}”` },
      );
      return h("div", { className: "cell" }, h("label", { title: column.help }, column.label, made.element), remove);
    };
    const addColumn = (/** @type {string} */ name) => {
      const { shape, choices } = /** @type {Key} */ (columns.find((column) => column.name === name));
      setCell(row, name, NEW_CELLS[name] ?? (shape === "flag" ? "true" : (choices[0] ?? "1")));
    };
    const others = entries(columns.filter((column) => !shown.includes(column)));
    const prompt = isOfCards ? "Add a power" : "Add more";
    const more = Object.assign(
      menu({ id: `${id}-more`, get: () => "", set: addColumn }, [["", prompt], ...others]).element,
      { ariaLabel: prompt },
    );
    const brief = h("span", { className: "aside" });
    refreshers.push(() => (brief.textContent = inBrief(row)));
    const buttons = [
      others.length > 0 && more,
      hasOrder && place > 0 && button("Move up", () => moveUp(place), `${id}-up`),
      button(`Remove this ${noun}`, () => removeRow(row)),
    ];
    const mayRename = isOfCards ? ranks().includes(row) : tableName !== "strategy";
    const newName = h("input", { id: `${id}-name`, value: row, autocomplete: "off" });
    newName.onchange = () => rename(row, newName);
    const details = h(
      "details",
      { open: isOpen },
      h("summary", { id }, h("bdi", {}, row), " ", brief),
      mayRename && h("label", {}, "Name", newName),
      ...shown.map(field),
      h("div", { className: "row" }, ...buttons),
    );
    details.ontoggle = () => (details.open ? opened.add(row) : opened.delete(row));
    return details;
  }

  function refresh() {
    redraw(list, shape(), () => {
      refreshers = [];
      return shape().map(drawRow);
    });
    refreshers.forEach((each) => each());
    // An edit replaces the whole table, so it must wait for the preset's rows.
    element.disabled = !question.knowsPreset;
  }

  const nameBox = h("input", {
    id: idOf(tableName),
    placeholder: tableName === "from-players" ? "From how many players" : `Name of a new ${noun}`,
    autocomplete: "off",
  });
  nameBox.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    addRow(nameBox.value, newCells);
  };
  const add = button(
    `Add ${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`,
    () => addRow(nameBox.value, newCells),
    `add-to-${tableName}`,
  );
  const jokers = isOfCards && button("Add jokers", () => addRow("Joker", JOKER), "add-jokers");
  const element = h("fieldset", {}, list, h("div", { className: "row adding" }, nameBox, add, jokers));
  return { element, refresh };
}
