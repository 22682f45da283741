// Whole games in Firefox, driven through WebDriver BiDi. These tests use Puppeteer, because Playwright
// opens every page with a command that Firefox ESR does not have.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import test, { after } from "node:test";
import puppeteer from "puppeteer-core";
import { PROJECTOR, addressOf, read, rowsOf, run, serve } from "./support.js";

/** @typedef {import("puppeteer-core").Page} Page */

const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim(),
  defaultViewport: PROJECTOR,
  timeout: 120_000,
});
after(() => browser.close());

/**
 * Opens a file of the desk, or an address, with storage of its own. A script error fails the test.
 * @param {string} name
 */
async function openInFirefox(name) {
  const page = await (await browser.createBrowserContext()).newPage();
  page.setDefaultTimeout(60_000);
  // Firefox also reports a socket that closes, as one does when a page is left or the server stops.
  page.on("pageerror", (error) => assert.match(String(error), /connection to (the server at )?ws:/));
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(addressOf(name));
  return page;
}

const textOf = (/** @type {Page} */ page, /** @type {string} */ selector) =>
  page.$eval(selector, (element) => element.textContent);
const valueOf = (/** @type {Page} */ page, /** @type {string} */ selector) =>
  page.$eval(selector, (element) => /** @type {HTMLInputElement} */ (element).value);

/**
 * Types into the box with this label, and presses Enter.
 * @param {Page} page
 * @param {string} label
 * @param {string} text
 */
async function enter(page, label, text) {
  const box = await page.waitForSelector(`input[aria-label="${label}"]`, { visible: true });
  await box?.type(text);
  await box?.press("Enter");
}

/**
 * With SCREENSHOTS set to a folder, keeps a picture of the screen there.
 * @param {Page} page
 * @param {string} name
 */
async function photograph(page, name) {
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: `${join(process.env.SCREENSHOTS, `firefox-${name}`)}.png` });
}

test("a game of songs is called with a remote until it is won, across a reload", async () => {
  run("cards --words playlist.csv --balls 75 --players 20 --seed 1 --out party");
  run("calls party --seed 1");
  const songs = rowsOf(read("party/calls.csv")).map(({ ball }) => ball);
  const [winner] = rowsOf(read("party/claims.csv"));
  const page = await openInFirefox("party/caller.html");
  await page.focus("#source");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("PageDown");
  await page.reload();
  assert.deepEqual([await valueOf(page, "#source"), await textOf(page, "#round")], ["0", "Round 2 of 75"]);
  await enter(page, "Card number", winner.card);
  for (const song of songs.slice(2, Number(winner.round))) {
    assert.equal(await textOf(page, "#verdict li:last-child"), "✗ Line: not yet");
    await page.keyboard.press("PageDown");
    assert.equal(await textOf(page, "#call"), song);
  }
  assert.equal(await textOf(page, "#verdict li:last-child"), `✓ Line: complete since round ${winner.round}`);
  await photograph(page, "caller");
  assert.ok(
    await page.$$eval("#board button, #card p", (all) =>
      all.every((each) => each.getBoundingClientRect().bottom <= innerHeight),
    ),
  );

  await page.select("#source", "hand");
  await enter(page, "What was drawn", "icy lantern");
  assert.equal(await textOf(page, "#call"), "Icy Lantern – Glass Otters");
  await page.close();
});

/**
 * Presses a button by keyboard, once the page no longer takes that for the second half of a double tap.
 * @param {Page} page
 * @param {string} selector
 */
async function press(page, selector) {
  await page.bringToFront();
  await page.waitForSelector("body:not(.just-tapped)");
  const button = await page.waitForSelector(selector, { visible: true });
  await button?.press(" ");
  return button;
}

/**
 * If the move is this page's, plays the first legal card, or else takes the first option.
 * @param {Page} page
 */
async function move(page) {
  if (!(await page.$("#prompt.yours"))) return;
  const choice = await press(page, (await page.$("#hand .legal")) ? "#hand .legal" : "#options button");
  await page.waitForFunction((chosen) => !chosen?.isConnected, {}, choice);
}

test("two people and a bot play a whole game at the table", { timeout: 300_000 }, async (t) => {
  const { address } = await serve(t);
  const host = await openInFirefox(
    `${address}#game=shed&games=100&players=3&hand=3&suits=H,S&ranks=A,2,5,6,9,K&decks=2`,
  );
  await Promise.all([host.waitForNavigation(), host.locator("button::-p-text(Play these rules)").click()]);
  await enter(host, "Your name", "Ann");
  await host.waitForSelector("button::-p-text(Stand up)");
  await press(host, "#hurry-bots");
  const guest = await openInFirefox(await valueOf(host, "#link"));
  await enter(guest, "Your name", "Bo");
  await press(guest, "button::-p-text(I’m ready)");
  await host.waitForSelector("#chairs ::-p-text(✓ ready)");
  await press(host, "button::-p-text(Deal)");
  await host.waitForSelector("#hand .card");
  await photograph(host, "table");
  while (!((await host.$("#comparison")) && (await guest.$("#comparison")))) {
    for (const page of [host, guest]) await move(page);
  }
  const told = (await Promise.all([host, guest].map((page) => textOf(page, "#prompt"))))
    .map((text) => text.split("!")[0])
    .join(", ");
  assert.ok(["You win, Ann wins", "Bo wins, You win", "Bot 3 wins, Bot 3 wins"].includes(told), told);
  await host.bringToFront();
  await photograph(host, "table-over");
});
