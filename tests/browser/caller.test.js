// The page that calls a game.

import assert from "node:assert/strict";
import test from "node:test";
import { call, enter, verdictOn } from "./caller-support.js";
import { DESKTOP, PHONE, open, photograph, read, rowsOf, run } from "./support.js";

test("a prepared game is called to its end, across a reload, and claims are judged as claims.csv has them", async () => {
  run("cards --preset 75-ball --players 60 --title 'Summer fair' --seed 1 --out fair");
  run("calls fair --draws 2 --where 'winners=1 & rounds>=20' --seed 1");
  const calls = rowsOf(read("fair/calls.csv")).filter(({ draw }) => draw === "1");
  const [claim] = rowsOf(read("fair/claims.csv"));
  const page = await open("fair/caller.html", DESKTOP);
  for (const { round, ball } of calls.slice(0, Number(claim.round))) {
    if (round === "10") await page.reload();
    if (round === claim.round) assert.equal(await verdictOn(page, claim.card), "✗ Line: not yet");
    await page.click("#next");
    assert.equal(await page.textContent("#call"), `${"BINGO"[Math.floor((Number(ball) - 1) / 15)]} ${ball}`);
  }
  assert.equal(await verdictOn(page, claim.card === "1" ? "2" : "1"), "✗ Line: not yet");
  assert.equal(await verdictOn(page, claim.card), `✓ Line: complete since round ${claim.round}`);
  await photograph(page, "caller");
  await page.click("#undo");
  assert.equal(await page.locator("#verdict li").last().textContent(), "✗ Line: not yet");
  assert.match(String(await verdictOn(page, "61")), /no card/);
});

test("a fair draw calls every song once, on a phone", async () => {
  run("cards --words songs.txt --rows 3 --columns 3 --players 4 --title '</script><b>Songs' --seed 1 --out songs");
  const page = await open("songs/caller.html", PHONE);
  assert.equal(await page.textContent("h1"), "</script><b>Songs");
  const called = new Set();
  while (await page.isEnabled("#next")) {
    await page.click("#next");
    called.add(await page.textContent("#call"));
    if (called.size === 12) await verdictOn(page, "2").then(() => photograph(page, "caller"));
  }
  assert.equal(called.size, read("songs.txt").trim().split("\n").length);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE);
});

test("balls drawn by hand are typed or tapped, and none twice", async () => {
  run("cards --preset 90-ball --players 6 --seed 1 --out hall");
  const page = await open("hall/caller.html", PHONE);
  await page.selectOption("#source", "hand");
  await page.locator("#board button").nth(41).click();
  for (const typed of ["7", "42"]) await enter(page, "#drawn", typed);
  assert.equal(await page.textContent("#notice"), "“42” has been called already.");
  assert.deepEqual(await page.locator("#board [aria-pressed=true]").allTextContents(), ["7", "42"]);
  await verdictOn(page, "1").then(() => photograph(page, "hand"));
});

test("the caller judges tambola's prizes, and a second winner, as the prepared claims do", async () => {
  run(
    "cards --preset tambola --prizes 'early-five,corners,top&any-9,Runner-up=line:2nd' --players 12 --seed 1 --out tambola",
  );
  run("calls tambola --seed 1");
  const page = await open("tambola/caller.html", DESKTOP);
  page.on("dialog", (dialog) => dialog.accept());
  await call(page, 90);
  const prizes = ["early-five", "corners", "top&any-9", "Runner-up"];
  const ticks = [];
  for (let card = 1; card <= 12; card++) {
    await enter(page, "#number", String(card));
    const verdicts = (await page.locator("#verdict li").allTextContents()).slice(-prizes.length);
    ticks.push(
      ...verdicts.flatMap((text, prize) =>
        text.startsWith("✓") ? [`${card} ${prizes[prize]} ${/\d+$/.exec(text)}`] : [],
      ),
    );
  }
  const claims = rowsOf(read("tambola/claims.csv")).map(({ card, prize, round }) => `${card} ${prize} ${round}`);
  assert.deepEqual(ticks.sort(), claims.sort());
});
