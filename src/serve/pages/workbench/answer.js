// The pane of the answer: how far the run is, and then its report and its files.

import { byId, download, h, redraw, withCode } from "../dom.js";

/**
 * @typedef {{ played: number, expected: number, warnings: string[] }} Progress
 * @typedef {{ files: { name: string, text: string }[], repeat: string, warnings: string[] }} Answer the page to show is last
 */

const report = /** @type {HTMLIFrameElement} */ (document.getElementById("report"));
const bar = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const games = (/** @type {number} */ count) => count.toLocaleString("en");

const fit = () => (report.style.height = `${Math.ceil(report.contentDocument?.documentElement.getBoundingClientRect().height ?? 0)}px`);
report.onload = fit;
window.addEventListener("resize", fit);
byId("print").onclick = () => report.contentWindow?.print();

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
  byId("mistake").hidden = byId("print").hidden = true;
  redraw(byId("warnings"), warnings, () => warnings.map((warning) => h("p", { className: "message" }, ...withCode(warning))));
}

export function showProgress(/** @type {Progress} */ { played, expected, warnings }) {
  show("running", played ? `${games(played)}${expected ? ` of ${games(expected)}` : ""} games` : "Working…", warnings);
  if (expected) bar.value = played / expected;
  else bar.removeAttribute("value");
}

/**
 * @param {Answer} answer
 * @param {number} seconds
 */
export function showAnswer({ files, repeat, warnings }, seconds) {
  const page = files[files.length - 1];
  show("answered", `Answered in ${seconds.toFixed(2)} s`, warnings);
  byId("answer").hidden = false;
  byId("print").hidden = page.name !== "cards.html";
  byId("files").replaceChildren(...files.map(({ name, text }) => h("button", { onclick: () => download(name, text) }, `↓ ${name}`)));
  byId("repeat").textContent = repeat;
  report.srcdoc = page.text;
}

/**
 * @param {string} status
 * @param {string} [why]
 */
export function showStop(status, why) {
  show("stopped", status);
  byId("mistake").hidden = !why;
  byId("mistake").replaceChildren(...withCode(why ?? ""));
}
