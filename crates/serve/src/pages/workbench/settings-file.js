// Loading a settings file into the form, and saving the form as one.

import { download } from "../dom.js";
import { engine } from "./engine.js";
import { SET_CODE } from "./printed-sets.js";
import { WHICH_FILE } from "./question.js";
import { inBase64, upload } from "./uploads.js";

/** @typedef {import("./question.js").Question} Question */

/**
 * Every setting's value, and the seed, the title and the set code, as the engine works them out from a form.
 * @param {Partial<import("../messages.js").Form>} form
 */
async function resolve(form) {
  const reply = await engine.send("settings", form);
  if ("mistake" in reply) throw new Error(reply.mistake.text);
  return reply;
}

/**
 * The fields that give the settings of a file.
 * @param {Question} question
 * @param {File} file
 * @returns {Promise<string[][]>}
 */
export async function fieldsOfFile(question, file) {
  const asked = { game: question.game.name, command: "simulate" };
  const { values: own, run } = await resolve({
    ...asked,
    config: file.name,
    uploads: { [file.name]: await inBase64(file) },
  });
  const { values: preset } = await resolve({ ...asked, fields: [{ key: "preset", value: String(own.preset) }] });
  const tables = question.game.keys
    .filter(({ name, shape }) => shape === "table" && name !== "strategy")
    .map(({ name }) => name);
  const cellsOf = (/** @type {typeof own} */ values, /** @type {string} */ table) =>
    JSON.stringify(Object.entries(values).filter(([name]) => name.startsWith(`${table}.`)));
  const whole = tables.filter((table) => cellsOf(own, table) !== cellsOf(preset, table));
  const isNews = (/** @type {string} */ name) =>
    name === "preset" || whole.includes(name.split(".")[0]) || String(own[name]) !== String(preset[name]);
  const fields = Object.keys(own)
    .filter((name) => isNews(name) && name !== "words")
    .map((name) => [name, String(own[name])]);
  if (Array.isArray(own.words)) {
    const list = new File([JSON.stringify(own.words)], "words.json");
    fields.push(["words", list.name], [`words${WHICH_FILE}`, await upload(list)]);
    // A list of words says how many balls there are, unless the file does too.
    if (own.balls) fields.push(["balls", String(own.balls)]);
  }
  if (run.seed) fields.push(["seed", run.seed]);
  return [...fields, ["title", run.title ?? ""], [SET_CODE, run.setCode ?? ""], ["tables", whole.join(",")]];
}

/**
 * The code of the cards that the form's settings and seed deal.
 * @param {Question} question
 * @returns {Promise<string>}
 */
export async function setCodeOfSettings(question) {
  const reply = await engine.send("ask", await question.toForm("cards", question.settings));
  if ("mistake" in reply) throw new Error(reply.mistake.text);
  return reply.answer.setCode ?? "";
}

/** Saves every setting, the seed, the title and any set code, as a file that this page and the command line both read. */
export async function saveSettings(/** @type {Question} */ question) {
  const values = Object.entries((await resolve(await question.toForm())).values);
  // JSON writes texts, numbers and lists just as TOML does.
  const line = (/** @type {string[]} */ path, /** @type {unknown} */ value) =>
    `${path.join(".")} = ${JSON.stringify(value)}\n`;
  let toml = values
    .filter(([name]) => !name.includes("."))
    .map(([name, value]) => line([name], value))
    .join("");
  for (const { name: table } of question.game.keys.filter(({ shape }) => shape === "table")) {
    const cells = values
      .map(([name, value]) => ({ path: name.split("."), value }))
      .filter(({ path }) => path[0] === table);
    if (cells.length || question.isWhole(table)) toml += `\n[${table}]\n`;
    toml += cells
      .map(({ path, value }) => line([JSON.stringify(path.slice(1, -1).join(".")), ...path.slice(-1)], value))
      .join("");
  }
  const run = ["seed", "title", SET_CODE]
    .filter((name) => question.fields.has(name))
    .map((name) => line([name], question.fields.get(name)));
  toml += `\n[run]\n${run.join("")}`;
  download(`${question.game.name}.toml`, toml);
}
