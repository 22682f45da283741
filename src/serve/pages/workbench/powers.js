// A table of settings, such as the cards' powers. It shows the rows and columns that are in use, and adds others.

import { h, redraw } from "../dom.js";
import { control, idOf } from "./controls.js";

/** @type {Record<string, string>} */
const NEW_ROW = {
  cards: "Add a card, such as 7",
  strategy: "Add a strategy",
  awards: "Add an award, by its name",
  packs: "Add a pack, by its name",
  programme: "Add a game, by its name",
};

/**
 * @param {import("./question.js").Question} question
 * @param {import("./question.js").Key} key
 * @returns {import("./controls.js").Control}
 */
export function table(question, key) {
  const all = key.columns ?? [];
  const isOfCards = key.name === "cards";
  const [scroll, addedRows, addedColumns] = [h("div", { className: "scroll" }), new Set(), new Set()];
  /** @type {import("./controls.js").Control[]} */
  let cells = [];

  const newRow = h("input", { id: idOf(key.name), placeholder: NEW_ROW[key.name] });
  newRow.onchange = () => {
    if (newRow.value.trim()) addedRows.add(newRow.value.trim());
    newRow.value = "";
    refresh();
  };
  const prompt = isOfCards ? "Add a power" : "Add a column";
  const options = all.map(({ name, help }) => new Option(`${name}: ${help}`, name));
  const newColumn = h("select", { id: `add-to-${key.name}`, ariaLabel: prompt }, new Option(prompt, ""), ...options);
  newColumn.onchange = () => {
    addedColumns.add(newColumn.value);
    newColumn.value = "";
    refresh();
  };

  /**
   * @param {string} row
   * @param {import("./question.js").Key} column
   */
  function cell(row, column) {
    const made = control(question, column, `${key.name}.${row}.${column.name}`);
    made.element.ariaLabel = `${column.name} of ${row}`;
    cells.push(made);
    return h("td", {}, made.element);
  }

  function refresh() {
    const names = [...question.resolved.keys(), ...question.fields.keys()].filter((name) => name.startsWith(`${key.name}.`));
    const order = isOfCards ? question.value("ranks").split(",") : [];
    const rows = [...new Set([...names.map((name) => name.split(".").slice(1, -1).join(".")), ...addedRows])];
    rows.sort((one, other) => order.indexOf(one.split("-")[0]) - order.indexOf(other.split("-")[0]));
    const columns = all.filter(({ name }) => addedColumns.has(name) || (rows.length > 0 && !names.length && !isOfCards) || names.some((used) => used.endsWith(`.${name}`)));
    redraw(scroll, [rows, columns], () => {
      cells = [];
      const head = h("tr", {}, h("td"), ...columns.map(({ name, help }) => h("th", { title: help }, name)));
      const body = rows.map((row) => h("tr", {}, h("th", {}, row), ...columns.map((column) => cell(row, column))));
      cells.forEach((made) => made.refresh());
      return [h("table", {}, h("thead", {}, head), h("tbody", {}, ...body))];
    });
    cells.forEach((made) => made.refresh());
  }

  return { element: h("div", {}, scroll, h("div", { className: "row adding" }, newRow, newColumn)), refresh };
}
