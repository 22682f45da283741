// Keeps the game in the browser, for a reload or a second window.

import { cardsChecksum } from "./game.js";

/** @typedef {import("./progress.js").Progress} Progress */

/** The key names the cards and not the orders, so that a game is still found after the orders are made again. */
const STORAGE_KEY = `oddsmith-caller-${cardsChecksum}`;

/** @returns {Progress | null} null if no game is saved, or if the browser blocks storage */
export function savedGame() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Progress} progress
 * @returns {boolean} false if storage is blocked or full
 */
export function save(progress) {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(progress));
    return true;
  } catch {
    return false;
  }
}
