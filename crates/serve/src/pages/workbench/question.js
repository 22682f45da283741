// The question that the form holds, and all that has been typed for the other tasks.

import { rangeToSend, targetToSend } from "./deadline.js";
import { isOfAFormerCard } from "./deck.js";
import { Document } from "./document.js";
import { plainNumber } from "./numbers.js";
import { TASKS } from "./tasks.js";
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
const NUMBER_OPTIONS = ["games", "budget", "sample", "draws", "seed", "per-page"];
/** In a link or a file, another task's field has that task's name and this sign before its own. */
const OF_TASK = ":";

export class Question {
  /** Each setting's value once the preset is counted in, as the engine last worked it out. @type {Fields} */
  resolved = new Map();
  /** @type {MetricSchema[]} */
  metrics = [];
  /** How many songs or words the list has, if there is one. */
  listLength = Infinity;
  /** By subject. @type {Map<string, Document>} */
  documents = new Map();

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

  get document() {
    return this.documentOf(this.task);
  }

  documentOf(/** @type {Task} */ { subject: { name } }) {
    if (!this.documents.has(name)) this.documents.set(name, new Document(name));
    return /** @type {Document} */ (this.documents.get(name));
  }

  get settings() {
    return this.fieldsOf("settings", { ...this.task.subject.settings, seed: String(Math.floor(Math.random() * 1e6)) });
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
    const { parts } = this.document;
    if (!parts.has(name)) parts.set(name, new Map(Object.entries(opening)));
    return /** @type {Fields} */ (parts.get(name));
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

  turnTo(/** @type {Task} */ task) {
    if (task.subject !== this.task.subject) [this.resolved, this.metrics] = [new Map(), []];
    this.task = task;
    if (!this.document.parts.has(`task ${task.name}`)) {
      // A kind of card that the user has chosen has its own lines, and may have no diagonals.
      const hasOwnCard = ["preset", "rows", "columns"].some((name) => this.settings.has(name));
      for (const [name, value] of Object.entries(task.needs ?? {}))
        if (!(name === "lines" && hasOwnCard)) this.settings.set(name, this.settings.get(name) ?? value);
    }
    // Looking at the fields gives them their opening values.
    void this.fields;
    this.document.keep();
  }

  /**
   * Turns to a task with the fields of a link or a file. They replace the settings, and the options of each task that they have any for.
   * @param {Task} task
   * @param {Fields} fields
   */
  open(task, fields) {
    if (task.subject !== this.task.subject) [this.resolved, this.metrics] = [new Map(), []];
    this.task = task;
    const seed = String(this.settings.get("seed"));
    const taskOf = (/** @type {string} */ name) => this.siblings.find((other) => name.startsWith(other.name + OF_TASK));
    const named = [...fields.keys()].flatMap((name) => taskOf(name) ?? []);
    [this.settings, ...[task, ...named].map((each) => this.optionsOf(each))].forEach((own) => own.clear());
    for (const [name, value] of [["seed", seed], ...fields]) {
      const other = taskOf(name);
      if (other) this.optionsOf(other).set(name.slice(other.name.length + OF_TASK.length), value);
      else if (value) this.homeOf(name).set(name, value);
    }
    this.document.keep("");
  }

  /** The tasks of the same subject. */
  get siblings() {
    return TASKS.filter(({ subject }) => subject === this.task.subject);
  }

  /** All that has been typed for this task. @returns {Fields} */
  get fields() {
    return new Map([...this.settings, ...this.options]);
  }

  /** The options of the other tasks in which the user has changed any, as `open` takes them. @returns {Fields} */
  get fieldsOfOtherTasks() {
    const fields = new Map();
    for (const task of this.siblings.filter((other) => other !== this.task)) {
      const options = [...(this.document.parts.get(`task ${task.name}`) ?? Object.entries(task.options))];
      if (JSON.stringify(options) === JSON.stringify(Object.entries(task.options))) continue;
      for (const [name, value] of options) fields.set(task.name + OF_TASK + name, value);
    }
    return fields;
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
    this.setAll([[name, value]], name);
  }

  /**
   * @param {Iterable<string[]>} values
   * @param {string} what names the change, if more changes of that name should be undone together with it
   */
  setAll(values, what = "") {
    for (const [name, value] of values) {
      if (value.trim()) this.homeOf(name).set(name, value);
      else this.homeOf(name).delete(name);
    }
    this.document.keep(what);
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

  /** Drops the changes to the game's settings, except those that the task needs, and the files that it is about. */
  startFrom(/** @type {string} */ preset) {
    const files = this.task.fields.filter((name) => this.keyNamed(name)?.shape === "file" && this.settings.has(name));
    const ofWords = files.includes("words") ? ["balls", "word-columns"] : [];
    const kept = [...SHARED_OPTIONS, "awards", ...Object.keys(this.task.needs ?? {}), ...files, ...ofWords];
    const stays = (/** @type {string} */ name) => kept.includes(name.replace(WHICH_FILE, "").split(".")[0]);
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
   * @param {string} what as for `setAll`
   */
  setTable(table, rows, others = [], what = "") {
    const cells = [...rows].flatMap(([row, columns]) =>
      [...columns].map(([column, value]) => [`${table}.${row}.${column}`, value]),
    );
    this.changesTo(table).forEach((name) => this.settings.delete(name));
    this.setAll([...cells, ...others, [WHOLE_TABLES, [...new Set([...this.wholeTables, table])].join(",")]], what);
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
      if (key === WHOLE_TABLES || key.endsWith(WHICH_FILE) || isLeftOut || isOfAFormerCard(this, key)) continue;
      const isNumber = shape === "integer" || shape === "amount" || NUMBER_OPTIONS.includes(key);
      const lines = text.split("\n").filter((line) => line.trim());
      for (const line of lines) {
        if (key === "variant") fields.push({ key, value: variantToSend(this, line) });
        else if (key === "vary") fields.push({ key, value: rangeToSend(this, line) });
        else if (key === "target") fields.push({ key, value: targetToSend(this, line) });
        else fields.push({ key, value: isNumber ? plainNumber(key, line) : line });
      }
      const content = shape === "file" ? await uploaded(text, all.get(key + WHICH_FILE)) : undefined;
      if (content !== undefined) uploads[text] = content;
    }
    const music = Boolean(this.task.isAboutMusic);
    return { game: this.game.name, command, fields, tables: this.wholeTables, config: null, uploads, music };
  }
}
