// Loading a settings file into the form, and saving the form as one.

import { download } from "../dom.js";
import { engine } from "./engine.js";
import { plainNumber } from "./numbers.js";
import { SET_CODE } from "./printed-sets.js";
import { WHICH_FILE } from "./question.js";
import { TASKS, taskOf } from "./tasks.js";
import { inBase64, upload } from "./uploads.js";

/**
 * @typedef {import("./question.js").Question} Question
 * @typedef {import("./tasks.js").Task} Task
 */

/**
 * Every setting's value, and the seed, the title and the set code, as the engine works them out from a form.
 * @param {Partial<import("../messages.js").Form>} form
 */
async function resolve(form) {
  const reply = await engine.send("settings", form);
  if ("mistake" in reply) throw new Error(reply.mistake.text);
  return reply;
}

/** A comment of a saved file, which the command line passes over. It has the task, and the options of every task. */
const TASKS_LINE = "# For the workbench: ";
/** The options on the screen that a saved file also gives the command line. */
const SAVED_OPTIONS = ["vary", "for-all", "target", "show", "maximise", "minimise", "budget"];

/**
 * The task that a file is for. It is the one in view, unless the file is of another study or another game.
 * @param {Question} question
 * @param {File} file
 * @param {Task | undefined} inView
 */
export async function taskOfFile(question, file, inView) {
  const text = await file.text();
  const said = (/** @type {string} */ key) => new RegExp(`^${key} = "([\\w-]+)"`, "m").exec(text)?.[1];
  const saved = TASKS.find(({ name }) => name === savedTasks(text)?.task);
  const study = ["sweep", "tune", "compare", "review"].find((name) => name === said("command"));
  const game = saved?.subject.game ?? said("game") ?? inView?.subject.game ?? (await gameThatReads(question, file));
  const fits = (/** @type {Task} */ task) => task.subject.game === game && (!study || task.command === study);
  const general = taskOf(new URLSearchParams({ game, command: study ?? "simulate" })) ?? TASKS[0];
  return inView && fits(inView) && (!saved || saved.subject === inView.subject) ? inView : (saved ?? general);
}

/**
 * If no game reads the file, the first will say why.
 * @param {Question} question
 * @param {File} file
 */
async function gameThatReads(question, file) {
  const uploads = { [file.name]: await inBase64(file) };
  for (const { name: game } of question.schema.games) {
    if ("values" in (await engine.send("settings", { game, command: "simulate", config: file.name, uploads })))
      return game;
  }
  return question.schema.games[0].name;
}

/** @returns {{ task: string, options: [string, string][] } | undefined} */
function savedTasks(/** @type {string} */ text) {
  const line = text.split(/\r?\n/).find((each) => each.startsWith(TASKS_LINE));
  try {
    return line ? JSON.parse(line.slice(TASKS_LINE.length)) : undefined;
  } catch {
    throw new Error(`the line that begins “${TASKS_LINE.trim()}” is damaged; delete it, and load the file again`);
  }
}

/**
 * The fields that give what a file holds, as `Question.open` takes them for a task.
 * @param {Question} question
 * @param {File} file
 * @param {Task} task
 * @returns {Promise<Map<string, string>>}
 */
export async function fieldsOfFile(question, file, task) {
  const game = /** @type {Question["game"]} */ (question.schema.games.find(({ name }) => name === task.subject.game));
  const isAStudy = ["sweep", "tune", "compare", "review"].includes(task.command);
  const asked = { game: game.name, command: isAStudy ? task.command : "simulate" };
  const {
    values: own,
    run,
    options,
  } = await resolve({
    ...asked,
    config: file.name,
    uploads: { [file.name]: await inBase64(file) },
  });
  const { values: preset } = await resolve({ ...asked, fields: [{ key: "preset", value: String(own.preset) }] });
  const tables = game.keys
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
  fields.push(["title", run.title ?? ""], ["tables", whole.join(",")]);

  // What the file says of the task's options wins over what the form holds.
  const saved = savedTasks(await file.text())?.options ?? [];
  const ofThisTask = saved.filter(([name]) => name.startsWith(`${task.name}:`));
  const asks = isAStudy && options.some(({ key }) => key !== "games");
  const inTheForm = question.documentOf(task).parts.get(`task ${task.name}`) ?? Object.entries(task.options);
  /** @type {Map<string, string>} */
  const all = new Map(ofThisTask.length || asks ? [] : inTheForm);
  if (asks && !ofThisTask.length) {
    for (const { key, value } of options) all.set(key, all.has(key) ? `${all.get(key)}\n${value}` : value);
  }
  for (const [name, value] of [...fields, ...saved]) all.set(name, value);
  if (task.command === "calls") {
    all.delete(`${task.name}:${SET_CODE}`);
    all.set(SET_CODE, run.setCode ?? "");
  }
  return all;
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

/** Saves every setting, the seed, the title and each task's options, as a file that this page and the command line both read. */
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
  for (const name of SAVED_OPTIONS.filter((option) => question.options.has(option))) {
    const text = question.value(name);
    run.push(
      line(
        [name],
        question.keyNamed(name)?.shape === "lines" ? text.split("\n").filter(Boolean) : plainNumber(name, text),
      ),
    );
  }
  const { name: task } = question.task;
  const options = [
    ...[...question.options].map(([name, value]) => [`${task}:${name}`, value]),
    ...question.fieldsOfOtherTasks,
  ];
  toml += `\n[run]\n${run.join("")}\n${TASKS_LINE}${JSON.stringify({ task, options })}\n`;
  download(
    `${
      question
        .value("title")
        .replace(/[\\/:*?"<>|]/g, " ")
        .trim() || question.game.name
    }.toml`,
    toml,
  );
}
