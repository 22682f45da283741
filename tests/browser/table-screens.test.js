// What a table shows on small screens.

import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { move, moverFirst, openTable, playOut, press, sees, startGame } from "./table-support.js";

/** @typedef {import("playwright-core").Page} Page */

const SIZES = [
  [375, 553],
  [740, 340],
  [390, 720],
  [1280, 720],
];

/**
 * At every size, all the elements must be wholly in view and uncovered, with no scrolling.
 * With SCREENSHOTS set to a folder, it keeps a picture of each.
 * @param {Page} page
 * @param {string} name of the pictures
 * @param {string} selector
 */
async function fits(page, name, selector) {
  await page.locator("body:not(.just-tapped)").waitFor();
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => scrollTo(0, 0));
    if (process.env.SCREENSHOTS)
      await page.screenshot({
        path: join(process.env.SCREENSHOTS, `table-${name}-${width}x${height}.png`),
        animations: "disabled",
      });
    const areInView = await page.locator(`:is(${selector}):visible`).evaluateAll((elements) =>
      elements.map((element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        return (
          left >= 0 &&
          top >= 0 &&
          right <= innerWidth &&
          bottom <= innerHeight &&
          element.contains(document.elementFromPoint(left + 10, top + 10))
        );
      }),
    );
    assert.ok(areInView.length > 0 && areInView.every(Boolean), `${name} at ${width}×${height}: ${areInView}`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  }
}

/** With one suit, any of these can be played on any other. */
const plainRanks = (/** @type {number} */ count) => Array.from({ length: count }, (_, nth) => 11 + nth);
const GAME = "#hand .card, #options button, #absences button, #tools button, #top, #prompt, .player, #hint-caption";

test("14 cards, 8 players, hints and a notice all fit on the screen", async (t) => {
  const { host, guest } = await startGame(
    t,
    `players=8&hand=14&suits=H&ranks=${plainRanks(15)}&decks=8&match=500&max-turns=16`,
    "Bartholomew the Bold",
  );
  await host.click("#allow-hints");
  while ((await moverFirst([host, guest]))[0] === host) await move(host);
  await press(guest, "#hint");
  await sees(guest, "#hint-caption", "your chance of winning");
  await fits(guest, "crowded", GAME);
  await host.close();
  await sees(guest, "#absences", "Ann is away");
  await fits(guest, "away", GAME);
  await press(guest, "#away-0");
  await playOut([guest]);
  await fits(guest, "over", GAME);
});

test("a request for one of many ranks fits on the screen", async (t) => {
  const requests = plainRanks(13).map((rank) => `cards.${rank}.request=rank`);
  const { host, guest } = await startGame(t, `suits=H&ranks=${plainRanks(13)}&hand=14&decks=4&${requests.join("&")}`);
  let [mover] = await moverFirst([host, guest]);
  while (!(await mover.locator(".naming").count())) {
    await move(mover);
    [mover] = await moverFirst([host, guest]);
  }
  await fits(mover, "request", GAME);
});

test("the rules are one tap away in the lobby", async (t) => {
  const guest = await (await openTable(t, "preset=uno")).visit();
  await fits(guest, "lobby", "header button");
  await guest.tap("header button");
  await sees(guest, "#rules", "The aim");
  await fits(guest, "rules", "dialog button");
});

test("in a game, the rules and the powers of cards can be read by touch and by keyboard, without a move", async (t) => {
  const { host, guest } = await startGame(t, "preset=uno&players=2");
  await fits(guest, "uno", GAME);
  const log = await guest.textContent("#log");
  await guest.tap("#tools :text('Rules')");
  await sees(guest, "#rules", "The next player draws 4 cards.");
  await guest.tap("#rules-sheet button");
  await guest.tap("#tools :text('My cards')");
  await press(host, "#tools [data-opens=powers-sheet]");
  for (const page of [host, guest]) {
    const explained = page.locator("#powers p:visible", { hasText: /Worth \d+ point/ });
    assert.equal(await explained.count(), (await page.locator("#hand .card").count()) + 1);
  }
  await fits(guest, "powers", "dialog button");
  await host.keyboard.press("Escape");
  await host.locator("#powers").waitFor({ state: "hidden" });
  assert.equal(await guest.textContent("#log"), log);
});
