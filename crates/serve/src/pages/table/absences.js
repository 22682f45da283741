// Says who is away, and offers what can be done about it.

import { byId, h, redraw } from "../dom.js";
import { order } from "./connection.js";

export function drawAbsences(/** @type {import("../messages.js").Scene} */ { chairs, you, host }) {
  redraw(byId("absences"), [chairs, you, !host], () =>
    chairs.map(({ name, person }, player) => {
      // Once a bot has the seat, it only matters to a visitor who may be its owner in a new window.
      if (!person || person.isPresent || (person.isReplaced && you !== null)) return null;
      return h(
        "li",
        { className: "row" },
        h("span", {}, h("bdi", {}, name), " is away."),
        !person.isReplaced &&
          (you !== null || host) &&
          h("button", { id: `away-${player}`, onclick: () => order({ do: "hand-to-bot", player }) }, "Let a bot play"),
        you === null &&
          h("button", { id: `reclaim-${player}`, onclick: () => order({ do: "sit", name }) }, "That’s me"),
      );
    }),
  );
}
