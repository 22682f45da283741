// What the tests of the workbench have in common.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { downloaded, read, run } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

export const field = (/** @type {Page} */ page, /** @type {string} */ name) => page.locator(`[id="field-${name}"]`);
export const answered = (/** @type {Page} */ page) =>
  page.locator("#answer[aria-busy=false]").waitFor({ state: "attached" });

/** The command that repeats the answer. */
export async function command(/** @type {Page} */ page) {
  await answered(page);
  return String(await page.textContent("#repeat"));
}

/**
 * The text of one of the answer's files.
 * @param {Page} page
 * @param {string} name
 */
export async function fileOf(page, name) {
  await answered(page);
  // A browser drops downloads that follow each other too quickly.
  await sleep(120);
  return downloaded(page.getByRole("button", { name: `↓ ${name}` }));
}

/**
 * Every file that the page offers is the one that a command writes.
 * @param {Page} page
 * @param {string} words
 */
export async function assertFilesOf(page, words) {
  await answered(page);
  run(`${words} --out asked --force`);
  const names = (await page.locator("#files button").allTextContents()).map((label) => label.slice(2));
  assert.ok(names.length >= 4);
  for (const name of names) assert.equal(await fileOf(page, name), read(`asked/${name}`), name);
}

/**
 * @param {Page} page
 * @param {string} name
 * @param {string} text
 */
export async function typeInstead(page, name, text) {
  await field(page, `${name}-typing`).click();
  await field(page, name).fill(text);
}

/** The mistake that stands beside a field, which must be marked. */
export const mistakeAt = async (/** @type {Page} */ page, /** @type {string} */ name) =>
  String(await page.locator(`.field:has([id="field-${name}"][aria-invalid]) > .mistake`).textContent());
