// The pages of cards.

import assert from "node:assert/strict";
import test from "node:test";
import { DESKTOP, PHONE, open, photograph, run } from "./support.js";

const KINDS = [
  "--preset 75-ball --prizes 'line,x|corners'",
  "--preset 90-ball",
  "--preset 30-ball --cards-per-player 2",
  "--rows 9 --columns 10",
  "--words playlist.csv",
  "--words playlist.csv --per-page 1",
  "--preset 75-ball --per-page 5",
  "--words songs.txt --rows 3 --columns 3",
];
/** In CSS pixels, less a rounding. */
const SEVEN_POINTS = 9.3;

test("every word fits its cell, every page its paper, and every card a phone", async () => {
  for (const [index, settings] of KINDS.entries()) {
    run(
      `cards ${settings} --players 13 --title 'The twenty-fifth summer fair of the village hall' --seed 999999999999 --out run --force`,
    );
    const page = await open("run/cards.html", DESKTOP);
    await photograph(page, `cards${index}`);
    const spills = (/** @type {Element[]} */ cells) =>
      cells
        .filter((cell) => cell.scrollHeight > cell.clientHeight + 1 || cell.scrollWidth > cell.clientWidth + 1)
        .map((cell) => cell.textContent);
    assert.equal(await page.locator(".card").count(), settings.includes("per-player") ? 26 : 13);
    assert.equal(await page.locator(".card .set").count(), await page.locator(".card").count());
    assert.deepEqual(await page.locator(".cells p, header, .number, .set").evaluateAll(spills), [], settings);
    // 252 mm, and the margins that a screen shows.
    const heights = await page
      .locator(".page")
      .evaluateAll((pages) => pages.map((each) => (each.clientHeight / 96) * 25.4));
    assert.ok(Math.max(...heights) <= 277, settings);
    const sizes = await page
      .locator("p, b, span, small, footer")
      .evaluateAll((texts) => texts.map((text) => parseFloat(getComputedStyle(text).fontSize)));
    assert.ok(Math.min(...sizes) >= SEVEN_POINTS, settings);

    const phone = await open("run/cards.html", PHONE);
    await photograph(phone, `cards${index}`);
    assert.equal(await phone.evaluate(() => document.documentElement.scrollWidth), PHONE, settings);
  }
});
