// What a host does on the page that calls a game.

/** @typedef {import("playwright-core").Page} Page */

/**
 * Types into a box, after any text that it holds, and presses Enter.
 * @param {Page} page
 * @param {string} box
 * @param {string} text
 */
export async function enter(page, box, text) {
  await page.focus(box);
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

/**
 * Checks a claim, and returns the verdict on the last prize.
 * @param {Page} page
 * @param {string} card
 */
export async function verdictOn(page, card) {
  await enter(page, "#number", card);
  return page.locator("#verdict li").last().textContent();
}

/**
 * Makes calls with a presenter's remote.
 * @param {Page} page
 * @param {number} calls
 */
export async function call(page, calls) {
  for (let made = 0; made < calls; made++) await page.keyboard.press("PageDown");
}

/**
 * The round that the page shows, or 0 before the first call.
 * @param {Page} page
 */
export async function roundOn(page) {
  return Number(/^Round (\d+)/.exec(String(await page.textContent("#round")))?.[1] ?? 0);
}
