// The workbench: every change to the form asks its question again.

import { byId, socketAddress } from "../dom.js";
import { showAnswer, showProgress, showStop } from "./answer.js";
import { drawForm, refreshForm, showMistake } from "./form.js";
import { Question } from "./question.js";

/** Milliseconds to wait for more typing. */
const PAUSE = 250;
const NO_SERVER = "the server does not answer. If it has stopped, run `oddsmith serve` again and open the address that it prints";

localStorage.setItem("oddsmith-key", new URLSearchParams(location.search).get("key") ?? "");
const question = new Question(await (await fetch(`/schema${location.search}`)).json(), onChange);

/** Aborting it stops what is being asked, on the server too. */
let asking = new AbortController();

/**
 * @param {string} path
 * @param {string} body
 * @param {AbortSignal} [signal]
 */
async function post(path, body, signal) {
  return (await fetch(path + location.search, { method: "POST", headers: { "content-type": "application/json" }, body, signal })).json();
}

function refuse(/** @type {import("./question.js").Mistake} */ mistake) {
  showMistake(mistake);
  showStop("No answer", mistake.text);
}

function onChange() {
  refreshForm();
  ask(PAUSE);
}

async function ask(/** @type {number} */ pause) {
  asking.abort();
  const { signal } = (asking = new AbortController());
  showProgress({ played: 0, expected: 0, warnings: [] });
  byId("play").hidden = question.game.name !== "shed";
  await new Promise((resolve) => setTimeout(resolve, pause));
  try {
    const message = await question.toMessage();
    const { values, mistake } = await post("/settings", message, signal);
    // A form that has nothing to show yet shows the preset, while the mistake is mended.
    const shown = values ?? (question.resolved.size ? null : (await post("/settings", question.toBareMessage(), signal)).values);
    if (shown) question.resolved = new Map(Object.entries(shown).map(([key, value]) => [key, String(value)]));
    refreshForm();
    if (mistake) return refuse(mistake);
    showMistake(null);
    run(message, signal);
  } catch {
    if (!signal.aborted) showStop("No answer", NO_SERVER);
  }
}

/**
 * @param {string} message
 * @param {AbortSignal} signal
 */
function run(message, signal) {
  const [socket, began] = [new WebSocket(socketAddress(`/ask${location.search}`)), performance.now()];
  const end = () => {
    socket.onclose = socket.onmessage = null;
    socket.close();
  };
  signal.onabort = end;
  socket.onopen = () => socket.send(message);
  socket.onclose = () => showStop("No answer", NO_SERVER);
  socket.onmessage = ({ data }) => {
    const { progress, answer, mistake } = JSON.parse(data);
    if (progress) return showProgress(progress);
    end();
    if (answer) showAnswer(answer, (performance.now() - began) / 1000);
    else refuse(mistake);
  };
}

byId("play").onclick = async () => {
  try {
    const { table, token, mistake } = await post("/tables", await question.toMessage());
    if (mistake) return refuse(mistake);
    localStorage.setItem(`oddsmith-/table/${table}`, token);
    location.assign(`/table/${table}`);
  } catch {
    showStop("No table", NO_SERVER);
  }
};
byId("cancel").onclick = () => {
  asking.abort();
  showStop("Cancelled");
};
byId("again").onclick = () => ask(0);
byId("form").onsubmit = (event) => event.preventDefault();
byId("settings-part").toggleAttribute("open", matchMedia("(width > 52rem)").matches);
window.onhashchange = () => location.reload();
drawForm(question);
ask(0);
