// The question that the form holds, and all that has been typed for the other tasks.

import { plainNumber } from "./numbers.js";
import { uploaded } from "./uploads.js";
import { variantToSend } from "./variants.js";

/** @import { CommandSchema, Form, FormSchema, GameSchema, MetricSchema } from "../messages.js" */

/**
 * @typedef {Map<string, string>} Fields values by key, in order
 * @typedef {import("./tasks.js").Task} Task
 */

/** Among the fields, this names the tables that they give whole, and so not as changes to the preset's. */
const WHOLE_TABLES = "tables";
/** A field that names an upload has another beside it, with this ending, which says which file of that name it is. */
export const WHICH_FILE = "@";
/** Options that go with the settings from task to task: the cards that are called must be those that were printed. */
const SHARED_OPTIONS = ["seed", "title"];
const NUMBER_OPTIONS = ["games", "budget", "sample", "draws", "seed"];
const STORE = "oddsmith-typed";

export class Question {
  /** Each setting's value once the preset is counted in, as the engine last worked it out. @type {Fields} */
  resolved = new Map();
  /** @type {MetricSchema[]} */
  metrics = [];
  /** The settings of each subject, and the options of each task. @type {Map<string, Fields>} */
  typed = restore();

  /**
   * @param {FormSchema} schema
   * @param {Task} task
   * @param {() => void} onChange
   */
  constructor(schema, task, onChange) {
    this.schema = schema;
    this.task = task;
    this.onChange = onChange;
  }

  get game() {
    return /** @type {GameSchema} */ (this.schema.games.find(({ name }) => name === this.task.subject.game));
  }

  get command() {
    return /** @type {CommandSchema} */ (this.schema.commands.find(({ name }) => name === this.task.command));
  }

  get settings() {
    const { name, settings } = this.task.subject;
    return this.fieldsOf(`subject ${name}`, { ...settings, seed: String(Math.floor(Math.random() * 1e6)) });
  }

  get options() {
    return this.optionsOf(this.task);
  }

  optionsOf(/** @type {Task} */ task) {
    return this.fieldsOf(`task ${task.name}`, task.options);
  }

  /**
   * @param {string} name
   * @param {Record<string, string>} opening
   */
  fieldsOf(name, opening) {
    if (!this.typed.has(name)) this.typed.set(name, new Map(Object.entries(opening)));
    return /** @type {Fields} */ (this.typed.get(name));
  }

  /** Whether the engine has said what the chosen preset holds. */
  get knowsPreset() {
    return this.resolved.has("preset") && this.resolved.get("preset") === this.value("preset");
  }

  /** The settings and options that this task takes. */
  get keys() {
    const presets = this.game.presets.map(({ name }) => ({ name, label: name }));
    const preset = { ...this.game.presetKey, values: presets };
    return [
      preset,
      ...this.game.keys.filter(({ name }) => !this.command.keysLeftOut.includes(name)),
      ...this.command.options,
    ];
  }

  /** The key of a setting or an option. For a dotted name, it is the table's column. */
  keyNamed(/** @type {string} */ name) {
    const parts = name.split(".");
    const key = this.keys.find((each) => each.name === parts[0]);
    return parts.length > 2
      ? key?.columns.find((column) => column.name === parts.at(-1))
      : parts.length === 1
        ? key
        : undefined;
  }

  /** Where a field is kept. */
  homeOf(/** @type {string} */ field) {
    const name = field.replace(new RegExp(`${WHICH_FILE}$`), "");
    const isOption = this.schema.commands.some(({ options }) => options.some((option) => option.name === name));
    return isOption && !SHARED_OPTIONS.includes(name) ? this.options : this.settings;
  }

  /**
   * Turns to a task. The fields of an address replace what was typed for it before.
   * @param {Task} task
   * @param {Fields} fields
   */
  turnTo(task, fields) {
    if (task.subject !== this.task.subject) [this.resolved, this.metrics] = [new Map(), []];
    const isNew = !this.typed.has(`task ${task.name}`);
    this.task = task;
    if (fields.size) {
      const seed = String(this.settings.get("seed"));
      [this.settings, this.options].forEach((own) => own.clear());
      [["seed", seed], ...fields].forEach(([name, value]) => this.homeOf(name).set(name, value));
    } else if (isNew) {
      Object.entries(task.needs ?? {}).forEach(([name, value]) =>
        this.settings.set(name, this.settings.get(name) ?? value),
      );
    }
    this.remember();
  }

  /** All that has been typed for this task. @returns {Fields} */
  get fields() {
    return new Map([...this.settings, ...this.options]);
  }

  /** What a field shows. */
  value(/** @type {string} */ name) {
    return this.homeOf(name).get(name) ?? (this.isWhole(name.split(".")[0]) ? "" : (this.resolved.get(name) ?? ""));
  }

  /**
   * An empty value gives the field back to the preset.
   * @param {string} name
   * @param {string} value
   */
  set(name, value) {
    this.setAll([[name, value]]);
  }

  setAll(/** @type {Iterable<string[]>} */ values) {
    for (const [name, value] of values) {
      if (value.trim()) this.homeOf(name).set(name, value);
      else this.homeOf(name).delete(name);
    }
    this.remember();
    this.onChange();
  }

  /** The fields that the user has given a value, under one key. */
  changesTo(/** @type {string} */ key) {
    return [...this.fields.keys()].filter(
      (name) => name === key || name === key + WHICH_FILE || name.startsWith(`${key}.`),
    );
  }

  /** Gives a setting, or a whole table, back to the preset. */
  reset(/** @type {string} */ key) {
    this.setAll([
      ...this.changesTo(key).map((name) => [name, ""]),
      [WHOLE_TABLES, this.wholeTables.filter((table) => table !== key).join(",")],
    ]);
  }

  /** Drops the changes to the game's settings, except its files and those that the task needs. */
  startFrom(/** @type {string} */ preset) {
    const stays = (/** @type {string} */ name) =>
      [...SHARED_OPTIONS, "awards", ...Object.keys(this.task.needs ?? {})].includes(name.split(".")[0]) ||
      this.keyNamed(name.replace(WHICH_FILE, ""))?.shape === "file";
    const dropped = [...this.settings.keys()].filter((name) => !stays(name) && name !== "preset");
    this.setAll([...dropped.map((name) => [name, ""]), ["preset", preset]]);
    return dropped.length > 0;
  }

  get wholeTables() {
    return this.settings.get(WHOLE_TABLES)?.split(",") ?? [];
  }

  isWhole(/** @type {string} */ table) {
    return this.wholeTables.includes(table);
  }

  /** The cells of a table by row and column, in their order. */
  table(/** @type {string} */ table) {
    /** @type {Map<string, Fields>} */
    const rows = new Map();
    for (const [name, value] of [...(this.isWhole(table) ? [] : this.resolved), ...this.settings]) {
      const [own, ...rest] = name.split(".");
      const row = rest.slice(0, -1).join(".");
      if (own === table && row) rows.set(row, (rows.get(row) ?? new Map()).set(rest.at(-1), value));
    }
    return rows;
  }

  /**
   * Makes these the table's only rows, so that what is taken out does not come back from the preset.
   * @param {string} table
   * @param {Map<string, Fields>} rows
   * @param {string[][]} others more fields to set
   */
  setTable(table, rows, others = []) {
    const cells = [...rows].flatMap(([row, columns]) =>
      [...columns].map(([column, value]) => [`${table}.${row}.${column}`, value]),
    );
    this.changesTo(table).forEach((name) => this.settings.delete(name));
    this.setAll([...cells, ...others, [WHOLE_TABLES, [...new Set([...this.wholeTables, table])].join(",")]]);
  }

  remember() {
    try {
      sessionStorage.setItem(STORE, JSON.stringify([...this.typed].map(([name, fields]) => [name, [...fields]])));
    } catch {
      // Without storage, only the task in the address outlives a reload.
    }
  }

  /** Its preset alone, as the engine takes it. @returns {Partial<Form>} */
  toBareForm() {
    const preset = this.settings.get("preset");
    return {
      game: this.game.name,
      command: this.command.name,
      fields: preset ? [{ key: "preset", value: preset }] : [],
    };
  }

  /** As the engine takes it, with the files that it names. @returns {Promise<Form>} */
  async toForm(command = this.command.name, all = this.fields) {
    /** @type {Form["fields"]} */
    const fields = [];
    /** @type {Form["uploads"]} */
    const uploads = {};
    for (const [key, text] of all) {
      const shape = this.keyNamed(key)?.shape;
      const isLeftOut = this.command.keysLeftOut.includes(key) || (SHARED_OPTIONS.includes(key) && !shape);
      if (key === WHOLE_TABLES || key.endsWith(WHICH_FILE) || isLeftOut) continue;
      const isNumber = shape === "integer" || shape === "amount" || NUMBER_OPTIONS.includes(key);
      const lines = text.split("\n").filter((line) => line.trim());
      for (const line of lines) {
        if (key === "variant") fields.push({ key, value: variantToSend(this, line) });
        else fields.push({ key, value: isNumber ? plainNumber(key, line) : line });
      }
      const content = shape === "file" ? await uploaded(text, all.get(key + WHICH_FILE)) : undefined;
      if (content !== undefined) uploads[text] = content;
    }
    return { game: this.game.name, command, fields, tables: this.wholeTables, config: null, uploads };
  }
}

/** @returns {Map<string, Fields>} */
function restore() {
  try {
    /** @type {[string, [string, string][]][]} */
    const stored = JSON.parse(sessionStorage.getItem(STORE) ?? "[]");
    return new Map(stored.map(([name, fields]) => [name, new Map(fields)]));
  } catch {
    return new Map();
  }
}
