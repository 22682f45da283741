// The bar that says how far the run is, and the pane with its answer.

import { byId, download, h, redraw, withCode } from "../dom.js";
import { printInPlaceOf } from "./printing.js";

/** @import { AnswerFile, Offer, Progress, ShownAnswer } from "../messages.js" */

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
 * @param {"running" | "answered" | "stopped"} state
 * @param {string} status
 * @param {string[]} warnings
 */
function show(state, status, warnings = []) {
  byId("status").textContent = status;
  byId("cancel").hidden = bar.hidden = state !== "running";
  byId("again").hidden = state !== "stopped";
  byId("answer").ariaBusy = String(state !== "answered");
  for (const id of ["mistake", "to-mistake", "print", "pages", "caller", "use", "offers"]) byId(id).hidden = true;
  byId("gist").classList.toggle("old", state !== "answered");
  redraw(byId("warnings"), warnings, () =>
    warnings.map((warning) => h("p", { className: "message" }, ...withCode(warning))),
  );
}

/** Takes away the answer of another task. */
export function clearAnswer() {
  byId("answer").hidden = true;
  byId("gist").textContent = "";
}

/**
 * @param {import("./question.js").Question} question
 * @param {Progress} progress
 */
export function showProgress(question, { played, expected, warnings }) {
  const noun = question.game.name === "hall" ? "seasons" : "games";
  show(
    "running",
    played ? `${counted(played)}${expected ? ` of ${counted(expected)}` : ""} ${noun}` : "Working…",
    warnings,
  );
  if (expected) bar.value = played / expected;
  else bar.removeAttribute("value");
}

/**
 * @param {ShownAnswer} answer
 * @param {number} seconds
 * @param {{ use: (offer: Offer) => void, onDownload: () => void }} actions
 */
export function showAnswer(
  { files, report: inOwnWords, sentences, repeat, warnings, offers },
  seconds,
  { use, onDownload },
) {
  const page = files.findLast(({ name }) => name.endsWith(".html"));
  const caller = files.find(({ name }) => name === "caller.html");
  const save = (/** @type {AnswerFile} */ { name, text }) => {
    download(name, text);
    onDownload();
  };
  show("answered", `Answered in ${seconds.toFixed(2)} s`, warnings);
  byId("gist").textContent = sentences[0] ?? "";
  byId("answer").hidden = false;
  byId("sentences").replaceChildren(...(inOwnWords ? [] : sentences).map((sentence) => h("p", {}, sentence)));
  byId("files").replaceChildren(...files.map((file) => h("button", { onclick: () => save(file) }, `↓ ${file.name}`)));
  Object.assign(byId("repeat"), { textContent: repeat, hidden: !repeat });
  Object.assign(byId("caller"), { hidden: !caller, onclick: () => caller && save(caller) });
  byId("offers").replaceChildren(...offers.map(({ name }, place) => new Option(name, String(place))));
  byId("offers").hidden = offers.length < 2;
  Object.assign(byId("use"), { hidden: !offers.length, onclick: () => use(offers[Number(byId("offers").value)]) });
  byId("print").hidden = !page || page.name === "report.html";
  report.hidden = !page;
  report.onload = () => {
    fitReport();
    // The event does not bubble, so it is caught on its way down.
    report.contentDocument?.addEventListener("toggle", fitReport, true);
  };
  report.srcdoc = inOwnWords ?? page?.text ?? "";
  const rules = files.find(({ name }) => name === "rules.html");
  if (page && rules) {
    byId("pages").replaceChildren(new Option("The cards"), new Option("The rules", "rules"));
    byId("pages").onchange = () => (report.srcdoc = (byId("pages").value === "rules" ? rules : page).text);
    byId("pages").hidden = false;
  }
}

/**
 * @param {string} status
 * @param {string} [why]
 * @param {() => void} [showWhere] goes to the field of the mistake
 */
export function showStop(status, why, showWhere) {
  show("stopped", status);
  byId("mistake").hidden = !why;
  byId("mistake").replaceChildren(...withCode(why ?? ""));
  Object.assign(byId("to-mistake"), { hidden: !showWhere, onclick: showWhere });
  byId("again").hidden = Boolean(showWhere);
}
