// The workbench: a first screen of tasks, and for each a form in which every change asks the question again.

import { byId, h } from "../dom.js";
import { beginStep, go, readAddress, writeAddress } from "./address.js";
import { clearAnswer, fitReport, showAnswer, showProgress, showStop } from "./answer.js";
import { idOf } from "./controls.js";
import { engine } from "./engine.js";
import { drawForm, goTo, markMistake, refreshForm, sayDone } from "./form.js";
import { labelOf } from "./labels.js";
import { openTable } from "./playing.js";
import { SET_CODE, rememberSet } from "./printed-sets.js";
import { Question } from "./question.js";
import { fieldsOfFile, saveSettings, setCodeOfSettings } from "./settings-file.js";
import { TASKS } from "./tasks.js";

/** @import { Mistake, Offer, Progress } from "../messages.js" */

/** Milliseconds to wait for more typing. */
const PAUSE = 250;
const WHICH_CARDS =
  "say which cards were printed: choose their set, type the code that is on them, or load their settings file";

const question = new Question(await engine.send("schema", {}), TASKS[0], () => {
  ask(PAUSE);
  refreshForm();
  writeAddress(question);
});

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
    fitRangeToList(shown.values.words);
  }
  refreshForm();
  return "mistake" in reply ? reply.mistake : undefined;
}

/** The task that fits a list to the time tries any number of its songs, until the user gives a range of their own. */
function fitRangeToList(/** @type {unknown} */ words) {
  if (question.task.name !== "party" || !Array.isArray(words) || question.value("vary") !== question.task.options.vary)
    return;
  const cells = Number(question.value("rows")) * Number(question.value("columns"));
  question.options.set("vary", `balls=${Math.min(cells || 1, words.length)}..${words.length}`);
  writeAddress(question);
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
    const faultyField = await resolve(signal);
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
  question.remember();
}

/** Makes the settings that an answer names the form's own, and turns to the task that comes next. */
function use(/** @type {Offer} */ { fields }) {
  const { name, subject } = question.task;
  const afterwards = name === "party" ? "cards" : subject.game === "shed" ? "play" : undefined;
  const next = TASKS.find((task) => (afterwards ? task.name === afterwards : task.subject === subject));
  beginStep();
  question.turnTo(next ?? question.task, new Map());
  question.setAll(fields.map(({ key, value }) => [key, value]));
  drawBench();
  showPane("answer");
  const changes = fields.map(({ key, value }) => `${labelOf(question, key)}: ${value}`).join("; ");
  sayDone(`Your settings now have ${changes}. Your browser's Back button undoes that.`);
}

function drawBench() {
  const isShed = question.game.name === "shed";
  byId("play").hidden = !(isShed && engine.hasTables);
  byId("no-tables").hidden = !(isShed && !engine.hasTables);
  document.title = `${question.task.title} · oddsmith`;
  clearAnswer();
  sayDone();
  drawForm(question);
}

function followAddress() {
  const { task, fields } = readAddress();
  const wasAtStart = byId("bench").hidden;
  asking.abort();
  cardsInView = undefined;
  [byId("start").hidden, byId("bench").hidden] = [Boolean(task), !task];
  document.title = "oddsmith";
  if (!task) return;
  question.turnTo(task, fields);
  drawBench();
  if (wasAtStart) showPane("question");
  writeAddress(question);
  ask(0);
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
  const fields = await fieldsOfFile(question, file).finally(() => (byId("settings-file").value = ""));
  beginStep();
  const old = [...question.settings.keys()].filter((name) => name !== "seed");
  old.forEach((name) => question.settings.delete(name));
  const isForCalls = question.command.name === "calls";
  question.setAll(fields.filter(([name]) => isForCalls || name !== SET_CODE));
  // A file without a seed says nothing about which cards were dealt.
  if (isForCalls && !question.value(SET_CODE) && fields.some(([name]) => name === "seed"))
    question.set(SET_CODE, await setCodeOfSettings(question));
  sayDone(`The settings are now those of ${file.name}. Your browser's Back button brings the earlier ones back.`);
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
byId("load").onclick = () => byId("settings-file").click();
byId("settings-file").onchange = () => loadSettings().catch(fail);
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
addEventListener("popstate", followAddress);
addEventListener("beforeprint", keepCards);
// Another tab may have printed a set.
addEventListener("storage", refreshForm);
const patterns = question.schema.games.flatMap(({ keys }) => keys).find(({ name }) => name === "prizes")?.choices ?? [];
byId("patterns").append(...patterns.map((name) => new Option(name)));
byId("loading").remove();
drawTasks();
followAddress();
