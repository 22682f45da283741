// Says who is away, or has changed browsers, and offers what can be done about it.

import { byId, h, redraw } from "../dom.js";
import { order } from "./connection.js";

export function drawAbsences(/** @type {import("../messages.js").Scene} */ { chairs, you, host }) {
  redraw(byId("absences"), [chairs, you, !host], () =>
    chairs.map(({ name, person }, player) => {
      const reclaim = (/** @type {string} */ label) =>
        h("button", { id: `reclaim-${player}`, onclick: () => order({ do: "sit", name }) }, label);
      const mayTakeBack = person?.wasYours && you === null;
      if (mayTakeBack || (person?.hasMoved && person.isPresent && player !== you))
        return h(
          "li",
          { className: "row" },
          h("span", {}, "Another browser took over as ", h("bdi", {}, name), "."),
          mayTakeBack && reclaim("Take my seat back"),
        );
      // Once a bot has the seat, it only matters to a visitor who may be its owner in a new window.
      if (!person || person.isPresent || (person.isReplaced && you !== null)) return null;
      return h(
        "li",
        { className: "row" },
        h("span", {}, h("bdi", {}, name), " is away."),
        !person.isReplaced &&
          (you !== null || host) &&
          h("button", { id: `away-${player}`, onclick: () => order({ do: "hand-to-bot", player }) }, "Let a bot play"),
        you === null && reclaim("That’s me"),
      );
    }),
  );
}
