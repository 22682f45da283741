// The two sheets that open over the table: the rules, and what the cards in view do.

import { byId, h, redraw } from "../dom.js";
import { paint } from "./cards.js";

/** A button with `data-opens` opens the sheet that has this id. */
export function connectHelpButtons() {
  for (const button of document.querySelectorAll("button")) {
    const sheet = document.getElementById(button.dataset.opens ?? "");
    if (sheet instanceof HTMLDialogElement) button.onclick = () => sheet.showModal();
  }
}

export function drawHelp(/** @type {import("../messages.js").Scene} */ { rules, game }) {
  redraw(byId("rules"), rules, () =>
    rules.flatMap(({ title, lines }) => [h("h3", {}, title), h("ul", {}, ...lines.map((line) => h("li", {}, line)))]),
  );
  if (!game) return;
  const { top, hand } = game;
  redraw(byId("powers"), [top, hand], () => [
    h("h3", {}, "The top card"),
    explained(top),
    hand?.[0] && h("h3", {}, "Your hand"),
    ...(hand ?? []).map(explained),
  ]);
}

function explained(/** @type {import("../messages.js").SeenCard} */ card) {
  return h("div", { className: "explained" }, paint(h("div", { role: "img" }), card), h("p", {}, card.powers));
}
