// The workbench: a first screen of tasks, and for each a form in which every change asks the question again.

import { byId, h } from "../dom.js";
import { addressOf, beginStep, go, readAddress, writeAddress } from "./address.js";
import { clearAnswer, fitReport, showAnswer, showProgress, showStop } from "./answer.js";
import { idOf } from "./controls.js";
import { engine } from "./engine.js";
import { isOfAFormerCard } from "./deck.js";
import { drawForm, goTo, markMistake, refreshForm, sayDone } from "./form.js";
import { labelOf } from "./labels.js";
import { misreading } from "./misreadings.js";
import { openTable } from "./playing.js";
import { SET_CODE, rememberSet } from "./printed-sets.js";
import { Question } from "./question.js";
import { fieldsOfFile, saveSettings, setCodeOfSettings, taskOfFile } from "./settings-file.js";
import { TASKS } from "./tasks.js";
import { splitAtKey } from "./variants.js";

/** @import { Mistake, Offer, Progress } from "../messages.js" */

/** Milliseconds to wait for more typing. */
const PAUSE = 250;
const WHICH_CARDS =
  "say which cards were printed: choose their set, type the code that is on them, or load their settings file";

const question = new Question(await engine.send("schema", {}), TASKS[0], () => {
  ask(PAUSE);
  refreshForm();
  noteChange();
});

function noteChange() {
  writeAddress(question);
  byId("undo").disabled = !question.document.canUndo;
  byId("redo").disabled = !question.document.canRedo;
}

/** Aborting it stops what is being asked. */
let asking = new AbortController();
/** @type {import("./printed-sets.js").CardSet | undefined} */
let cardsInView;
/** The settings that the answer in view names. @type {Offer[]} */
let offersInView = [];

/** On a narrow screen there is room for only one of the two. */
function showPane(/** @type {"question" | "answer"} */ pane) {
  byId("bench").dataset.pane = pane;
  fitReport();
  scrollTo(0, 0);
  byId(pane === "answer" ? "result" : "task").focus({ preventScroll: true });
}

function refuse(/** @type {Mistake} */ mistake) {
  const input = markMistake(question, mistake);
  const showWhere = () => {
    showPane("question");
    goTo(markMistake(question, mistake) ?? byId("task"));
  };
  showStop("No answer", mistake.text, input && showWhere);
}

/** Says why some work failed. */
const fail = (/** @type {Error} */ { message }) => showStop("No answer", message);

/** Works out what every field comes to, and returns any mistake. */
async function resolve(/** @type {AbortSignal} */ signal) {
  const reply = await engine.send("settings", await question.toForm(), signal);
  // A form that has nothing to show yet shows the preset, while the mistake is mended.
  const shown =
    "values" in reply || question.knowsPreset ? reply : await engine.send("settings", question.toBareForm(), signal);
  signal.throwIfAborted();
  if ("values" in shown) {
    question.resolved = new Map(Object.entries(shown.values).map(([key, value]) => [key, String(value)]));
    if (shown.metrics.length) question.metrics = shown.metrics;
    question.listLength = Array.isArray(shown.values.words) ? shown.values.words.length : Infinity;
  }
  refreshForm();
  return "mistake" in reply ? reply.mistake : undefined;
}

async function ask(/** @type {number} */ pause) {
  asking.abort();
  const { signal } = (asking = new AbortController());
  offersInView = [];
  // Until a study has answered, nobody knows which rules it will name.
  byId("play").disabled = ["sweep", "tune", "compare"].includes(question.command.name);
  /** @type {Progress} */
  let progress = { played: 0, expected: 0, warnings: [] };
  showProgress(question, progress);
  await new Promise((done) => setTimeout(done, pause));
  try {
    signal.throwIfAborted();
    const withUnit = byId("form").querySelector("input.number:invalid");
    if (withUnit)
      return refuse({
        field: withUnit.id.slice(idOf("").length),
        text: "give a number alone, with no unit or other word after it",
      });
    const faultyField = (await resolve(signal)) ?? misreading(question);
    if (faultyField) return refuse(faultyField);
    markMistake(question, null);
    if (question.command.name === "check" && !question.value("cards")) return showStop("Choose the file of your cards");
    const knowsTheCards = question.value(SET_CODE) || question.value("cards");
    if (question.command.name === "calls" && !knowsTheCards) return refuse({ field: SET_CODE, text: WHICH_CARDS });
    const settings = [...question.settings];
    const began = performance.now();
    const reply = await engine.send("ask", await question.toForm(), signal, (now) =>
      showProgress(question, (progress = now)),
    );
    signal.throwIfAborted();
    if ("mistake" in reply) return refuse(reply.mistake);
    const { answer } = reply;
    cardsInView = answer.setCode ? { code: answer.setCode, settings } : undefined;
    offersInView = answer.offers;
    byId("play").disabled = false;
    const warnings = [...progress.warnings, ...answer.warnings];
    showAnswer({ ...answer, warnings }, (performance.now() - began) / 1000, { use, onDownload: keepCards });
  } catch (error) {
    if (!signal.aborted) fail(/** @type {Error} */ (error));
  }
}

/** The cards in view are being printed or saved, so they are the ones that calls will be wanted for. */
function keepCards() {
  if (!cardsInView) return;
  rememberSet(cardsInView);
  for (const task of TASKS.filter(({ command }) => command === "calls"))
    question.optionsOf(task).set(SET_CODE, cardsInView.code);
  question.document.keep();
  noteChange();
}

/** Makes the settings that an answer names the form's own, and turns to the task that comes next. */
function use(/** @type {Offer} */ { fields }) {
  const { name, subject } = question.task;
  const afterwards = name === "party" ? "cards" : subject.game === "shed" ? "play" : undefined;
  const next = TASKS.find((task) => (afterwards ? task.name === afterwards : task.subject === subject));
  beginStep();
  question.turnTo(next ?? question.task);
  question.setAll(fields.map(({ key, value }) => [key, value]));
  drawBench();
  showPane("answer");
  const changes = fields.map(({ key, value }) => `${labelOf(question, key)}: ${value}`).join("; ");
  sayDone(`Your settings now have ${changes}. Undo takes that back.`);
}

function drawBench() {
  const isShed = question.game.name === "shed";
  byId("play").hidden = !(isShed && engine.hasTables);
  byId("no-tables").hidden = !(isShed && !engine.hasTables);
  document.title = `${question.task.title} · oddsmith`;
  clearAnswer();
  sayDone();
  drawForm(question);
  byId("form").scrollTop = 0;
}

/** A task must not open on a mistake, for still varying a row that has since been removed. */
function forgetRemovedRows() {
  const isGone = (/** @type {string} */ line) => {
    const key = splitAtKey(question, line)?.key ?? "";
    const [table, ...rest] = key.split(".");
    if (table === "cards") return isOfAFormerCard(question, key);
    return question.isWhole(table) && !question.table(table).has(rest.slice(0, -1).join("."));
  };
  for (const option of ["vary", "for-all", "variant"]) {
    const lines = question.options.get(option)?.split("\n") ?? [];
    if (!lines.some(isGone)) continue;
    question.set(option, lines.filter((line) => !isGone(line)).join("\n") || (question.task.options[option] ?? ""));
    sayDone(`“${labelOf(question, option)}” no longer names what you have removed. Undo brings it back.`);
  }
}

/** Shows the question's task, and asks it. */
function showTask() {
  const wasAtStart = byId("bench").hidden;
  [byId("start").hidden, byId("bench").hidden] = [true, false];
  cardsInView = undefined;
  drawBench();
  if (wasAtStart) showPane("question");
  noteChange();
  ask(0);
}

function travel(/** @type {"undo" | "redo"} */ way) {
  question.document[way]();
  question.turnTo(question.task);
  drawForm(question);
  sayDone();
  noteChange();
  ask(PAUSE);
  if (byId(way).disabled) byId(way === "undo" ? "redo" : "undo").focus({ preventScroll: true });
}

async function copyLink() {
  // A server's key is for its owner alone.
  const link = new URL(location.pathname + addressOf(question), location.href).href;
  const files = question.keys.some(({ name, shape }) => shape === "file" && question.settings.has(name));
  try {
    await navigator.clipboard.writeText(link);
    sayDone(`The link is copied.${files ? " Your files are not part of it." : ""}`);
  } catch {
    prompt("Copy this link:", link);
  }
}

function followAddress() {
  const { task, fields, wasWrittenHere } = readAddress();
  asking.abort();
  if (!task) {
    [byId("start").hidden, byId("bench").hidden] = [false, true];
    document.title = "oddsmith";
    return;
  }
  const isALink = fields.size > 0 && !(wasWrittenHere && question.documentOf(task).isThisTabs);
  if (isALink) question.open(task, fields);
  else question.turnTo(task);
  showTask();
  if (!isALink) forgetRemovedRows();
}

function drawTasks() {
  const link = (/** @type {import("./tasks.js").Task} */ { name, title, about }) =>
    h("a", { id: `task-${name}`, href: `#task=${name}` }, h("b", {}, title), h("span", { className: "aside" }, about));
  const tasks = TASKS.filter(({ isMinor }) => !isMinor);
  const section = (/** @type {string} */ title) =>
    h("section", {}, h("h2", {}, title), ...tasks.filter(({ subject }) => subject.title === title).map(link));
  byId("tasks").replaceChildren(...[...new Set(tasks.map(({ subject }) => subject.title))].map(section));
  byId("private").hidden = engine.hasTables;
}

async function play() {
  const mistake = await openTable(question, offersInView);
  if (mistake) refuse(mistake);
}

async function loadSettings() {
  const [file] = byId("settings-file").files ?? [];
  if (!file) return;
  // An answer that is still on its way would hide a refusal of the file.
  asking.abort();
  const inView = byId("bench").hidden ? undefined : question.task;
  const task = await taskOfFile(question, file, inView);
  const fields = await fieldsOfFile(question, file, task);
  if (task !== inView) beginStep();
  question.open(task, fields);
  // A file without a seed says nothing about which cards were dealt.
  if (task.command === "calls" && !question.value(SET_CODE) && fields.has("seed")) {
    question.options.set(SET_CODE, await setCodeOfSettings(question));
    question.document.keep();
  }
  showTask();
  sayDone(`The settings are now those of ${file.name}. Undo brings the earlier ones back.`);
}

function refuseFile(/** @type {Error} */ error) {
  Object.assign(byId("start-mistake"), { hidden: !byId("bench").hidden, textContent: error.message });
  fail(error);
}

function cancel() {
  if (byId("cancel").hidden) return;
  asking.abort();
  showStop("Cancelled");
}

byId("home").onclick = (event) => {
  event.preventDefault();
  go("");
};
byId("task").onchange = () => go(`task=${byId("task").value}`);
byId("play").onclick = () => play().catch(fail);
byId("undo").onclick = () => travel("undo");
byId("redo").onclick = () => travel("redo");
byId("copy-link").onclick = copyLink;
byId("load").onclick = byId("load-at-start").onclick = () => byId("settings-file").click();
byId("settings-file").onchange = () =>
  loadSettings()
    .catch(refuseFile)
    .finally(() => (byId("settings-file").value = ""));
byId("save").onclick = () => saveSettings(question).catch(fail);
byId("cancel").onclick = cancel;
byId("again").onclick = () => ask(0);
byId("to-answer").onclick = () => showPane("answer");
byId("to-question").onclick = () => showPane("question");
byId("form").oninput = () => sayDone();
byId("form").onsubmit = (event) => {
  event.preventDefault();
  byId(byId("to-mistake").hidden ? "to-answer" : "to-mistake").click();
};
addEventListener("keydown", ({ key }) => key === "Escape" && cancel());
addEventListener("keydown", (event) => {
  // A box of text has an undo of its own.
  const isTyping = event.target instanceof Element && event.target.matches("input:not([type=checkbox]), textarea");
  if (isTyping || byId("bench").hidden || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  event.preventDefault();
  travel(event.shiftKey ? "redo" : "undo");
});
addEventListener("popstate", followAddress);
addEventListener("beforeprint", keepCards);
// Another tab may have printed a set.
addEventListener("storage", refreshForm);
const patterns = question.schema.games.flatMap(({ keys }) => keys).find(({ name }) => name === "prizes")?.choices ?? [];
byId("patterns").append(...patterns.map((name) => new Option(name)));
byId("loading").remove();
drawTasks();
followAddress();
