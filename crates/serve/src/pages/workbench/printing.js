// A browser prints a frame as one long picture, and cuts it anywhere. So while the page is printed, it has a copy
// of the answer's page in the frame's place, whose own page breaks then apply.

import { byId, h } from "../dom.js";

const paper = byId("paper").attachShadow({ mode: "open" });
const margins = document.head.appendChild(h("style"));

/** @param {HTMLIFrameElement} frame */
export function printInPlaceOf(frame) {
  addEventListener("beforeprint", () => {
    const original = frame.contentDocument?.documentElement;
    if (!original || !frame.srcdoc || byId("bench").hidden || byId("answer").hidden) return;
    const copy = document.importNode(original, true);
    // In a shadow tree there is no root, and no rule for the printed page.
    for (const style of copy.querySelectorAll("style")) {
      style.textContent = style.textContent.replaceAll(":root", "html");
      margins.textContent += style.textContent.match(/@page[^}]*}/)?.[0] ?? "";
    }
    paper.replaceChildren(copy);
    document.body.classList.add("printing");
  });
  addEventListener("afterprint", () => {
    paper.replaceChildren();
    margins.textContent = "";
    document.body.classList.remove("printing");
  });
}
