// The question that the form holds. It lives in the address, so that a reload or a bookmark brings it back.

import { uploaded } from "./uploads.js";

/**
 * The schema, as `serve/schema.rs` sends it.
 * @typedef {object} Key a setting, or an option of a question
 * @property {string} name
 * @property {string} help
 * @property {"integer" | "flag" | "word" | "list" | "file" | "table" | "switch" | "text" | "lines"} shape
 * @property {string[]} choices
 * @property {[number, number] | null} [range]
 * @property {Key[]} [columns]
 * @property {string} [group]
 * @property {string | null} [default]
 *
 * @typedef {{ name: string, presets: { name: string, about: string }[], keys: Key[] }} Game
 * @typedef {{ name: string, isForEveryGame: boolean, keysLeftOut: string[], options: Key[] }} Command
 * @typedef {{ games: Game[], commands: Command[], uploadMegabytes: number }} Schema
 * @typedef {{ field: string | null, text: string }} Mistake
 */

/**
 * What each question begins as, so that there is always an answer to look at and to change.
 * @type {Record<string, Record<string, string>>}
 */
const OPENINGS = {
  "bingo simulate": { games: "100k" },
  "bingo sweep": { vary: "players=10..100:10", games: "100k" },
  "bingo tune": { vary: "players=1..200", target: "P(rounds<=40)>=90%" },
  "bingo compare": { variant: "cards-per-player=2", games: "100k" },
  "hall simulate": { games: "2k" },
  "hall sweep": { vary: "players=30..70:10", games: "1k" },
  "hall tune": { vary: "players=20..80", target: "P(season_profit>0)>=90%", games: "2k" },
  "hall compare": { variant: "players=60", games: "2k" },
  "shed simulate": { games: "100k" },
  "shed sweep": { vary: "players=2..6", games: "50k" },
  "shed tune": { vary: "hand=3..9", target: "median(turns)~40", games: "100k" },
  "shed compare": { variant: "hand=6", games: "100k" },
};

export class Question {
  /** Each setting's value once the preset is counted in, as the server last worked it out. @type {Map<string, string>} */
  resolved = new Map();

  /**
   * @param {Schema} schema
   * @param {() => void} onChange
   */
  constructor(schema, onChange) {
    this.schema = schema;
    this.onChange = onChange;
    this.fields = new URLSearchParams(location.hash.slice(1));
    this.game = schema.games.find(({ name }) => name === this.fields.get("game")) ?? schema.games[0];
    this.command = this.commands.find(({ name }) => name === this.fields.get("command")) ?? this.commands[0];
    if (!this.fields.size) this.turnTo(this.game, this.command);
  }

  get commands() {
    return this.schema.commands.filter((command) => command.isForEveryGame || this.game.name === "bingo");
  }

  /**
   * Another question about the same game keeps the settings, and the seed.
   * @param {Game} game
   * @param {Command} command
   */
  turnTo(game, command) {
    const dropped = [...this.command.options.map(({ name }) => name), ...command.keysLeftOut];
    const kept = [...this.fields].filter(([key]) => game === this.game && !dropped.includes(key));
    const seed = this.fields.get("seed") ?? String(Math.floor(Math.random() * 1e6));
    const opening = OPENINGS[`${game.name} ${command.name}`];
    this.fields = new URLSearchParams({ game: "", command: "", ...Object.fromEntries(kept), ...opening, seed });
    this.fields.set("game", game.name);
    this.fields.set("command", command.name);
    if (game !== this.game) this.resolved.clear();
    [this.game, this.command] = [game, command];
    this.save();
  }

  /** What a field shows. */
  value(/** @type {string} */ key) {
    return this.fields.get(key) ?? this.resolved.get(key) ?? "";
  }

  /**
   * An empty value gives the field back to the preset.
   * @param {string} key
   * @param {string} value
   */
  set(key, value) {
    if (value.trim()) this.fields.set(key, value);
    else this.fields.delete(key);
    this.save();
    this.onChange();
  }

  save() {
    history.replaceState(null, "", `#${this.fields}`);
  }

  /** Its preset alone. */
  toBareMessage() {
    const fields = this.fields.getAll("preset").map((value) => ({ key: "preset", value }));
    return JSON.stringify({ game: this.game.name, command: this.command.name, fields });
  }

  /** As the server takes it, with the files that it names. */
  async toMessage() {
    const given = [...this.fields].filter(([key]) => !["game", "command"].includes(key));
    const fields = given.flatMap(([key, text]) => text.split("\n").filter((line) => line.trim()).map((value) => ({ key, value })));
    const names = this.game.keys.flatMap(({ name, shape }) => (shape === "file" ? this.fields.getAll(name) : []));
    const uploads = Object.fromEntries(await Promise.all(names.map(async (name) => [name, await uploaded(name)])));
    return JSON.stringify({ game: this.game.name, command: this.command.name, fields, uploads });
  }
}
