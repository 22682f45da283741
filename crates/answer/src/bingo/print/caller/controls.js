// Turns clicks, typing and a presenter's remote into one action each.

import { byId } from "./game.js";

const DOUBLE_TAP_MILLISECONDS = 350;
/** The button that each key of a remote presses. */
const REMOTE_KEYS = new Map([
  ["ArrowRight", "next"],
  ["PageDown", "next"],
  ["ArrowLeft", "undo"],
  ["PageUp", "undo"],
]);

/**
 * Acts once on a click, a double click, a double tap or a key that is held down.
 * @param {HTMLElement} button
 * @param {() => void} act
 */
export function onPress(button, act) {
  let lastTap = -Infinity;
  button.onclick = ({ detail: clicks }) => clicks <= 1 && act();
  button.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
  // Not every phone counts the clicks of a double tap.
  button.addEventListener("touchend", (event) => {
    if (event.timeStamp - lastTap < DOUBLE_TAP_MILLISECONDS) event.preventDefault();
    else lastTap = event.timeStamp;
  });
}

/**
 * Hands over the text of a box when its form is sent, and empties the box, so that the next entry starts afresh.
 * @param {HTMLInputElement} box
 * @param {(typed: string) => void} act
 */
export function onEntry(box, act) {
  box.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = box.value.trim();
    box.value = "";
    if (typed) act(typed);
  });
}

/** Makes a remote's keys call and undo wherever the focus is. They neither scroll the page nor choose another draw. */
export function listenToRemote() {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const button = REMOTE_KEYS.get(key);
    const movesCaret = key.startsWith("Arrow") && target instanceof HTMLInputElement && target.value !== "";
    if (!button || movesCaret || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!event.repeat) byId(button).click();
  });
}
