// The bar that says how far the run is, and the pane with its answer.

import { byId, download, h, redraw, withCode } from "../dom.js";
import { inTheFormsWords, withSongs } from "./labels.js";
import { printInPlaceOf } from "./printing.js";

/**
 * @typedef {import("./question.js").Question} Question
 * @typedef {{ name: string, fields: { key: string, value: string }[] }} Offer settings that an answer names
 *
 * @typedef {object} Answer
 * @property {{ name: string, text: string }[]} files any page to show is last
 * @property {string[]} sentences
 * @property {string | null} repeat
 * @property {string[]} warnings
 * @property {Offer[]} offers
 * @property {string | null} setCode if the answer is cards
 */

const report = /** @type {HTMLIFrameElement} */ (document.getElementById("report"));
const bar = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const counted = (/** @type {number} */ count) => count.toLocaleString("en");

/** A report that is still loading has no root element yet. It is fitted again once it has loaded. */
export function fitReport() {
  report.style.height = `${Math.ceil(report.contentDocument?.documentElement?.getBoundingClientRect().height ?? 0)}px`;
}
addEventListener("resize", fitReport);
printInPlaceOf(report);
byId("print").onclick = () => print();

/**
 * @param {Question} question
 * @param {"running" | "answered" | "stopped"} state
 * @param {string} status
 * @param {string[]} warnings
 */
function show(question, state, status, warnings = []) {
  byId("status").textContent = status;
  byId("cancel").hidden = bar.hidden = state !== "running";
  byId("again").hidden = state !== "stopped";
  byId("answer").ariaBusy = String(state !== "answered");
  for (const id of ["mistake", "to-mistake", "print", "caller", "use", "offers"]) byId(id).hidden = true;
  byId("gist").classList.toggle("old", state !== "answered");
  redraw(byId("warnings"), warnings, () => warnings.map((warning) => h("p", { className: "message" }, ...withCode(inTheFormsWords(question, warning)))));
}

/** Takes away the answer of another task. */
export function clearAnswer() {
  byId("answer").hidden = true;
  byId("gist").textContent = "";
}

/**
 * @param {Question} question
 * @param {import("./engine.js").Progress} progress
 */
export function showProgress(question, { played, expected, warnings }) {
  const noun = question.game.name === "hall" ? "seasons" : "games";
  show(question, "running", played ? `${counted(played)}${expected ? ` of ${counted(expected)}` : ""} ${noun}` : "Working…", warnings);
  if (expected) bar.value = played / expected;
  else bar.removeAttribute("value");
}

/**
 * @param {Question} question
 * @param {Answer} answer
 * @param {number} seconds
 * @param {{ use: (offer: Offer) => void, onDownload: () => void }} actions
 */
export function showAnswer(question, { files, sentences, repeat, warnings, offers }, seconds, { use, onDownload }) {
  const page = files.findLast(({ name }) => name.endsWith(".html"));
  const caller = files.find(({ name }) => name === "caller.html");
  const said = sentences.map((sentence) => inTheFormsWords(question, sentence));
  const save = (/** @type {Answer["files"][number]} */ { name, text }) => {
    download(name, text);
    onDownload();
  };
  show(question, "answered", `Answered in ${seconds.toFixed(2)} s`, warnings);
  byId("gist").textContent = said[0] ?? "";
  byId("answer").hidden = false;
  byId("sentences").replaceChildren(...(page?.name === "report.html" ? [] : said).map((sentence) => h("p", {}, sentence)));
  byId("files").replaceChildren(...files.map((file) => h("button", { onclick: () => save(file) }, `↓ ${file.name}`)));
  Object.assign(byId("repeat"), { textContent: repeat, hidden: !repeat });
  Object.assign(byId("caller"), { hidden: !caller, onclick: () => caller && save(caller) });
  byId("offers").replaceChildren(...offers.map(({ name }, place) => new Option(name, String(place))));
  byId("offers").hidden = offers.length < 2;
  Object.assign(byId("use"), { hidden: !offers.length, onclick: () => use(offers[Number(byId("offers").value)]) });
  byId("print").hidden = !page || page.name === "report.html";
  report.hidden = !page;
  report.onload = () => {
    reword(question, report.contentDocument);
    fitReport();
  };
  report.srcdoc = page?.text ?? "";
}

/**
 * A report's sentences name the command line's flags. As it is shown here, they name the form's fields.
 * @param {Question} question
 * @param {Document | null} page
 */
function reword(question, page) {
  for (const prose of page?.querySelectorAll("p.lead, p.notes, p.partial, td.text") ?? []) {
    if (!prose.children.length) prose.textContent = inTheFormsWords(question, prose.textContent);
  }
  for (const label of page?.querySelectorAll("svg text") ?? []) {
    if (!label.children.length) label.textContent = withSongs(question, label.textContent);
  }
}

/**
 * @param {Question} question
 * @param {string} status
 * @param {string} [why]
 * @param {() => void} [showWhere] goes to the field of the mistake
 */
export function showStop(question, status, why, showWhere) {
  show(question, "stopped", status);
  byId("mistake").hidden = !why;
  byId("mistake").replaceChildren(...withCode(inTheFormsWords(question, why ?? "")));
  Object.assign(byId("to-mistake"), { hidden: !showWhere, onclick: showWhere });
  byId("again").hidden = Boolean(showWhere);
}
