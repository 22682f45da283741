// A table of shed. The server decides everything; this page draws each scene that it is sent, and sends orders.

import { byId, download } from "../dom.js";
import { drawAbsences } from "./absences.js";
import { connect, order } from "./connection.js";
import { choosable, drawFelt } from "./felt.js";
import { connectHelpButtons, drawHelp } from "./help.js";
import { drawLobby } from "./lobby.js";
import { drawPlaytest } from "./playtest.js";
import { ignoreDoubleTaps } from "./taps.js";

const TOAST_MILLISECONDS = 4000;
const LOST =
  "The connection is lost, and this page keeps trying. If the server has stopped, the table has gone with it: tables live in its memory.";

/** @type {import("../messages.js").Scene | undefined} */
let scene;
/** @type {import("../messages.js").Hint | undefined} */
let hint;
let toastTimer = 0;

/** Says why nothing can be done, or with no reason, lets things go on. */
function halt(why = "") {
  byId("banner").textContent = why;
  byId("banner").hidden = !why;
  byId("room").inert = why !== "";
}

function toast(/** @type {string} */ text) {
  byId("toast").textContent = text;
  byId("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => (byId("toast").hidden = true), TOAST_MILLISECONDS);
}

const isPlaying = (/** @type {typeof scene} */ shown) => Boolean(shown?.game?.hand && !shown.game.result);

function draw(/** @type {import("../messages.js").Scene} */ next) {
  if (next.game && !scene?.game) {
    byId("invite").removeAttribute("open");
    byId("log-panel").setAttribute("open", "");
  }
  // On a phone the seats are below the game, and the hand must be in view when play begins.
  if (isPlaying(next) && !isPlaying(scene)) scrollTo(0, 0);
  scene = next;
  halt();
  document.title = `${scene.game?.decision ? "▶ Your move" : (scene.title ?? "A table")} · oddsmith`;
  byId("title").textContent = scene.title ?? "A table of shed";
  byId("rules-title").textContent = scene.title ? `${scene.title}: the rules` : "The rules";
  byId("room").hidden = false;
  byId("felt").hidden = !scene.game;
  byId("qr").src ||= `${location.pathname}/qr.svg`;
  drawLobby(scene);
  drawAbsences(scene);
  drawHelp(scene);
  drawPlaytest(scene.playtest);
  if (scene.game) drawFelt(scene, scene.game, hint);
}

connect(
  (message) => {
    if ("scene" in message) {
      // A refusal was about the table as it was.
      byId("toast").hidden = true;
      draw(message.scene);
    }
    if ("hint" in message) {
      hint = message.hint;
      if (scene) draw(scene);
    }
    if ("refused" in message) toast(message.refused);
    if ("record" in message) download("games.csv", message.record);
    if ("gone" in message) halt(message.gone);
  },
  () => halt(LOST),
);

ignoreDoubleTaps();
connectHelpButtons();
byId("to-seats").onclick = () => byId("lobby").scrollIntoView();
byId("name").value = localStorage.getItem("oddsmith-name") ?? "";
byId("sit").onsubmit = (event) => {
  event.preventDefault();
  localStorage.setItem("oddsmith-name", byId("name").value);
  order({ do: "sit", name: byId("name").value });
};
byId("link").onfocus = () => byId("link").select();
byId("felt").onkeydown = ({ key, target }) => {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
  const all = choosable();
  if (step) all.at((all.indexOf(/** @type {HTMLElement} */ (target)) + step) % all.length)?.focus();
};
byId("loading").remove();
