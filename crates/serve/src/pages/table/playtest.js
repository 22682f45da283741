// The finished games, what they show, and the way back to the workbench.

import { byId, h, redraw } from "../dom.js";

/** The workbench's address for these rules. Only the browser that opened the table has it. */
const workbench = localStorage.getItem(`oddsmith-workbench-${location.pathname}`);

export function drawPlaytest(/** @type {import("../messages.js").Findings} */ findings) {
  const { games, sentences, secondsPerTurn } = findings;
  byId("playtest-panel").hidden = !games.length;
  redraw(byId("playtest"), findings, () => [
    ...sentences.map((sentence) => h("p", {}, sentence)),
    workbench &&
      secondsPerTurn &&
      h("button", { id: "use-pace", onclick: () => usePace(workbench, secondsPerTurn) }, "Use this pace"),
    h("ol", {}, ...games.map((game) => h("li", {}, game))),
  ]);
}

/**
 * It opens in another tab, so that the host stays at the table.
 * @param {string} workbench
 * @param {string} seconds
 */
function usePace(workbench, seconds) {
  const address = new URL(workbench);
  const fields = new URLSearchParams(address.hash.slice(1));
  fields.set("seconds-per-turn", seconds);
  address.hash = String(fields);
  open(address, "_blank", "noopener");
}
