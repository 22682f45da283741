// The page that calls a game, when the evening does not go to plan.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { call, enter, roundOn, verdictOn } from "./caller-support.js";
import { DESKTOP, PHONE, desk, open, photograph, read, rowsOf, run } from "./support.js";

run("cards --preset 75-ball --players 60 --seed 1 --out fair");
run("calls fair --players 20 --draws 2 --where winners=1 --seed 1");

/**
 * Opens a caller, for a host who agrees to every question.
 * @param {string} folder
 */
async function openCaller(folder, width = DESKTOP) {
  const page = await open(`${folder}/caller.html`, width);
  page.on("dialog", (dialog) => dialog.accept());
  return page;
}

test("a card that is not in play, or that is too late, gets no tick", async () => {
  const [winner] = rowsOf(read("fair/claims.csv"));
  const page = await openCaller("fair");
  await call(page, 75);
  assert.equal(await verdictOn(page, winner.card), `✓ Line: complete since round ${winner.round}`);
  for (const card of ["21", "52"]) {
    assert.match(
      String(await verdictOn(page, card)),
      /^⚠ Line: complete since round \d+, but this card is not in play$/,
    );
    assert.equal(await page.locator("#card .winning").count(), 0);
  }
  await photograph(page, "not-in-play");
  assert.match(
    String(await verdictOn(page, "20")),
    new RegExp(`^⚠ Line: .*, but card ${winner.card} won it in round ${winner.round}$`),
  );
});

test("cards that are complete in the same round both win", async () => {
  run("calls fair --where winners=2 --seed 1 --out shared");
  const winners = rowsOf(read("shared/claims.csv"));
  const page = await openCaller("shared");
  await call(page, Number(winners[0].round) + 3);
  assert.equal(winners.length, 2);
  for (const { card, round } of winners)
    assert.equal(await verdictOn(page, card), `✓ Line: complete since round ${round}`);
});

test("a remote works after a claim and after a draw is picked, and never scrolls", async () => {
  const page = await openCaller("fair");
  await page.focus("#source");
  await page.selectOption("#source", "1");
  for (const key of ["ArrowDown", "ArrowRight", "PageDown"]) await page.keyboard.press(key);
  await page.press("#source", "ArrowRight");
  assert.deepEqual([await page.inputValue("#source"), await roundOn(page)], ["1", 3]);
  await verdictOn(page, "3");
  for (const [key, round] of Object.entries({ ArrowRight: 4, PageDown: 5, PageUp: 4, ArrowLeft: 3 })) {
    await page.keyboard.press(key);
    assert.equal(await roundOn(page), round);
  }
  await page.keyboard.type("12");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await roundOn(page), 3, "an arrow moves the cursor in a text");

  await page.evaluate(() =>
    window.addEventListener("keydown", (event) => (document.title = event.defaultPrevented ? "stays" : "scrolls")),
  );
  await page.locator("#number").blur();
  await call(page, 1);
  assert.equal(await page.title(), "stays");
});

test("a fair draw follows the last prepared one", async () => {
  const page = await openCaller("fair");
  for (const following of ["1", "fair"]) {
    await call(page, 1);
    await page.click("#restart");
    assert.deepEqual([await page.inputValue("#source"), await roundOn(page)], [following, 0]);
  }
  assert.equal(await page.textContent("#notice"), "No prepared draw is left, so the new game is a fair draw.");
});

test("each box starts afresh, and a double click or a double tap acts once", async () => {
  const page = await openCaller("fair", PHONE);
  for (const round of [1, 2]) {
    await page.dblclick("#next");
    assert.equal(await roundOn(page), round);
  }
  await page.dblclick("#undo");
  assert.equal(await roundOn(page), 1);
  const tapsLetThrough = await page.locator("#next").evaluate((button) => {
    const taps = [1, 2].map(() => new TouchEvent("touchend", { cancelable: true }));
    return taps.map((tap) => button.dispatchEvent(tap));
  });
  assert.deepEqual(tapsLetThrough, [true, false]);

  await page.selectOption("#source", "hand");
  for (const typed of ["7", "7", "5"]) await enter(page, "#drawn", typed);
  assert.deepEqual(await page.locator("#board [aria-pressed=true]").allTextContents(), ["5", "7"]);
  for (const card of ["1", "2"]) await verdictOn(page, card);
  assert.equal(await page.locator("#verdict li").first().textContent(), "Card 2");
});

test("a number can be typed with a leading zero or with its letter", async () => {
  const page = await openCaller("fair");
  await page.selectOption("#source", "hand");
  for (const typed of ["09", "B-8", "i 16", "o061", "G-7", "1 2"]) await enter(page, "#drawn", typed);
  assert.deepEqual(await page.locator("#board [aria-pressed=true]").allTextContents(), ["8", "9", "16", "61"]);
  for (const typed of ["007", "No. 7", "#7"]) {
    await verdictOn(page, typed);
    assert.equal(await page.locator("#verdict li").first().textContent(), "Card 7");
  }
});

test("songs are in alphabetical order, and are found by either half of their label, however it is spelled", async () => {
  const songs = [
    "Zebra – Moth Radio",
    "Éclair – Søren",
    "Don’t Go – Moth Radio",
    "Rain – Otters",
    "Rain",
    "apple - Crème Trio",
    "Fog – Björn",
  ];
  writeFileSync(join(desk, "few.txt"), songs.join("\n"));
  run("cards --words few.txt --rows 2 --columns 2 --players 2 --seed 1 --out few");
  const page = await openCaller("few");
  assert.deepEqual(
    await page.locator("#board button").allTextContents(),
    [5, 2, 1, 6, 4, 3, 0].map((place) => songs[place]),
  );
  await page.selectOption("#source", "hand");
  await enter(page, "#drawn", "moth radio");
  assert.match(String(await page.textContent("#notice")), /could be “Zebra – Moth Radio”, “Don’t Go – Moth Radio”\./);
  assert.equal(await roundOn(page), 0);
  for (const [typed, place] of Object.entries({
    "don't go": 2,
    soren: 1,
    rain: 4,
    "creme trio": 5,
    "Fog - Bjorn": 6,
    ZEBRA: 0,
  })) {
    await enter(page, "#drawn", typed);
    assert.equal(await page.textContent("#call"), songs[place]);
  }
});

test("a game in progress outlasts new orders, and the page says so", async () => {
  run("cards --players 6 --seed 2 --out again");
  const page = await openCaller("again");
  await call(page, 2);
  for (const [seed, source] of [
    [1, "fair"],
    [2, "replaced"],
  ]) {
    const shown = await page.textContent("#now");
    run(`calls again --seed ${seed} --precalled ${seed} --force`);
    await page.reload();
    assert.deepEqual([await page.textContent("#now"), await page.inputValue("#source")], [shown, source]);
    assert.match(await page.innerText("#messages"), /orders were made again/);
    await page.click("#restart");
    await call(page, 1);
    assert.doesNotMatch(await page.innerText("#messages"), /orders were made again/);
    assert.equal(
      await page.textContent("#call"),
      rowsOf(read("again/calls.csv")).find(({ round }) => round === "1")?.ball,
    );
  }
});

test("when storage is blocked, the page warns, plays on, and asks before a reload", async () => {
  const page = await openCaller("fair");
  assert.ok(await page.isHidden("#unsaved"));
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  await page.reload();
  assert.match(await page.innerText("#messages"), /does not let the page save the game/);
  await page.click("#next");
  assert.equal(await roundOn(page), 1);
  const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.reload()]);
  assert.equal(dialog.type(), "beforeunload");
});

test("where no script runs, the page says what to do and shows no dead button", async () => {
  const page = await open("fair/caller.html", PHONE, { javaScriptEnabled: false });
  assert.match(await page.innerText("body"), /iPhone or iPad.*oddsmith serve --caller DIR/s);
  assert.equal(await page.locator("button:visible").count(), 0);
  await photograph(page, "no-script");
  assert.doesNotMatch(await (await openCaller("fair")).innerText("body"), /iPhone/);
});
