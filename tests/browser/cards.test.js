// The pages of cards.

import assert from "node:assert/strict";
import test from "node:test";
import { DESKTOP, open, photograph, run } from "./support.js";

const KINDS = ["--preset 75-ball", "--preset 90-ball", "--rows 9 --columns 10", "--words songs.txt", "--words songs.txt --rows 3 --columns 3"];

test("every word fits its cell, and every page its paper", async () => {
  for (const [index, settings] of KINDS.entries()) {
    run(`cards ${settings} --players 13 --title 'The twenty-fifth summer fair of the village hall' --seed 1 --out run --force`);
    const page = await open("run/cards.html", DESKTOP);
    await photograph(page, `cards${index}`);
    const spills = (/** @type {Element[]} */ cells) =>
      cells.filter((cell) => cell.scrollHeight > cell.clientHeight + 1 || cell.scrollWidth > cell.clientWidth + 1).map((cell) => cell.textContent);
    assert.equal(await page.locator(".card").count(), 13);
    assert.deepEqual(await page.locator(".cells p, header").evaluateAll(spills), [], settings);
    // 252 mm, and the margins that a screen shows.
    const heights = await page.locator(".page").evaluateAll((pages) => pages.map((each) => (each.clientHeight / 96) * 25.4));
    assert.ok(Math.max(...heights) <= 277, settings);
  }
});
