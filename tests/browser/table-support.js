// Opens tables, and sits and plays at them as people do.

import { DESKTOP, PHONE, open, serve } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

/** Settings under which every card is plain and can be played on any other. */
export const ANYTHING_GOES = "suits=H&ranks=3,4,5,6,9,10&decks=4";

/**
 * Starts a server and opens a table from its workbench.
 * @param {import("node:test").TestContext} test
 * @param {string} settings as in the workbench's address
 */
export async function openTable(test, settings) {
  const { server, address } = await serve(test);
  const host = await open(`${address}#game=shed&games=1&${settings}`, DESKTOP);
  test.after(() => host.close());
  await host.click("#play");
  await host.locator("#chairs li").first().waitFor();
  const link = await host.inputValue("#link");
  /** Follows the link on another phone. */
  const visit = async () => {
    const guest = await open(link, PHONE);
    test.after(() => guest.close());
    await guest.locator("#chairs li").first().waitFor();
    return guest;
  };
  return { server, host, visit };
}

/**
 * Presses a button by keyboard, once the page no longer takes that for the second half of a double tap.
 * @param {Page} page
 * @param {string} selector
 */
export async function press(page, selector) {
  await page.locator(`body:not(.just-tapped) :is(${selector})`).first().press("Enter");
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function sit(page, name) {
  await page.fill("#name", name);
  await press(page, "#name");
}

/**
 * Ann, the host, deals to herself, to a guest on a phone and to any bots, who play without a delay.
 * @param {import("node:test").TestContext} test
 * @param {string} settings
 */
export async function startGame(test, settings, guestName = "Bo") {
  const table = await openTable(test, settings);
  const [host, guest] = [table.host, await table.visit()];
  await host.click("#hurry-bots");
  await sit(host, "Ann");
  await host.locator("#ready").waitFor();
  await sit(guest, guestName);
  await press(guest, "#ready");
  await host.locator("#chairs li", { hasText: `${guestName}✓ ready` }).waitFor();
  await press(host, "#deal");
  await Promise.all([host, guest].map((page) => page.locator("#hand .card").first().waitFor()));
  return { ...table, guest };
}

/**
 * Waits until one of the pages has a choice, and returns that page first. Returns nothing if the game is over.
 * @param {Page[]} pages
 */
export async function moverFirst(pages) {
  while (!(await pages[0].locator("#comparison").count())) {
    for (const page of pages) {
      if (await page.locator("#prompt.yours").count()) return [page, ...pages.filter((other) => other !== page)];
    }
  }
  return [];
}

/**
 * Makes the first choice, by keyboard, if the move is this page's. That is a card if any is legal.
 * @param {Page} page
 */
export async function move(page) {
  if (!(await page.locator("#prompt.yours").count())) return;
  const choice = await page.locator("#hand .legal, #option-0").last().elementHandle();
  await press(page, (await page.locator("#hand .legal").count()) ? "#hand .legal" : "#option-0");
  await page.waitForFunction((chosen) => !chosen?.isConnected, choice);
}

/** Plays until the game is over. */
export async function playOut(/** @type {Page[]} */ pages) {
  for (let [mover] = await moverFirst(pages); mover; [mover] = await moverFirst(pages)) await move(mover);
  await Promise.all(pages.map((page) => page.locator("#comparison").waitFor()));
}

/**
 * Waits until an element shows some text.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} hasText
 */
export async function sees(page, selector, hasText) {
  await page.locator(`${selector}:visible`, { hasText }).first().waitFor();
}
