// Questions asked from the form.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, PHONE, desk, downloaded, open, photograph, read, run, serve } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const field = (/** @type {Page} */ page, /** @type {string} */ name) => page.locator(`[id="field-${name}"]`);
const answered = (/** @type {Page} */ page) => page.locator("#answer[aria-busy=false]").waitFor();

/**
 * Every file that the page offers is the one that a command writes.
 * @param {Page} page
 * @param {string} command
 */
async function assertFilesOf(page, command) {
  await answered(page);
  run(`${command} --out asked --force`);
  const buttons = await page.locator("#files button").all();
  assert.ok(buttons.length >= 4);
  for (const button of buttons) {
    const name = String(await button.textContent()).slice(2);
    assert.equal(await downloaded(button), read(`asked/${name}`), name);
    // A browser drops downloads that follow each other too quickly.
    await sleep(120);
  }
}

test("a tune gives the command line's figures, and a reload brings it back", async (t) => {
  const page = await open((await serve(t)).address, DESKTOP);
  await answered(page);
  await photograph(page, "workbench");
  await page.click("#tune");
  await field(page, "preset").selectOption("75-ball");
  await field(page, "vary").fill("players=1..60");
  await field(page, "target").fill("P(rounds<=20)>0.5");
  await page.getByText("Games and seed").click();
  await field(page, "seed").fill("3");
  const command = "tune bingo --preset 75-ball --vary players=1..60 --target 'P(rounds<=20)>0.5' --seed 3";
  await assertFilesOf(page, command);
  await page.reload();
  await assertFilesOf(page, command);
  assert.match(await page.frameLocator("#report").locator(".lead").first().innerText(), /^\d+ players: 5\d/);
  await photograph(page, "tune");
});

test("a compare with a changed power gives the command line's figures, and says the command", async (t) => {
  const page = await open(`${(await serve(t)).address}#game=shed&seed=1`, DESKTOP);
  await page.click("#compare");
  await field(page, "variant").fill("stacking=none\nbig hands: hand=8");
  await field(page, "cards").fill("7");
  await field(page, "cards").press("Enter");
  await page.selectOption("#add-to-cards", "skip");
  await field(page, "cards.7.skip").selectOption("true");
  await field(page, "cards.2.penalty").fill("3");
  const powers = "--set cards.7.skip=true --set cards.2.penalty=3";
  await assertFilesOf(page, `compare shed ${powers} --variant stacking=none --variant 'big hands: hand=8' --games 100k --seed 1`);
  await field(page, "cards").scrollIntoViewIfNeeded();
  await photograph(page, "compare");
  await field(page, "variant").fill("stacking=none");
  await answered(page);
  await assertFilesOf(page, String(await page.textContent("#repeat")).replace("oddsmith ", ""));
});

test("a sweep, odds, and cards from an upload with a drawn pattern", async (t) => {
  const page = await open(`${(await serve(t)).address}#game=bingo&seed=1`, DESKTOP);
  await page.click("#sweep");
  await assertFilesOf(page, "sweep bingo --vary players=10..100:10 --games 100k --seed 1");
  await page.click("#odds");
  await assertFilesOf(page, "odds");
  await page.click("#cards");
  await page.locator("input[type=file]").first().setInputFiles(join(desk, "playlist.csv"));
  await field(page, "prizes").selectOption("a pattern of my own");
  await page.getByLabel("Row 2, column 3").click();
  await page.getByLabel("Row 1, column 1").click();
  await page.reload();
  await assertFilesOf(page, "cards --words playlist.csv --prizes '.####/..#../...../...../.....' --seed 1");
  await page.locator("#add-prize").evaluate((button) => button.scrollIntoView({ block: "center" }));
  await photograph(page, "upload");
});

test("a mistake shows beside its field, on a phone too", async (t) => {
  const page = await open(`${(await serve(t)).address}#game=shed&command=tune&vary=hand%3D3..5&target=mean(turnz)~40&games=10k`, PHONE);
  const beside = (/** @type {string} */ name) => page.locator(`.field:has([id="field-${name}"][aria-invalid]) > .mistake`).textContent();
  assert.match(String(await beside("target")), /turnz.*turns/);
  await photograph(page, "mistake");
  await field(page, "target").fill("mean(turns)~40");
  await answered(page);
  await photograph(page, "workbench");
  await page.getByText("Settings", { exact: true }).click();
  await field(page, "players").fill("1");
  assert.match(String(await beside("players")), /cannot be 1/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE);
});

test("a cancel stops the work, and a bookmark outlives the server's key", async (t) => {
  const { server, address } = await serve(t);
  const page = await open(`${address}#game=shed&games=100G`, DESKTOP);
  await page.getByText(/of 100,000,000,000 games/).waitFor();
  await photograph(page, "progress");
  await page.click("#cancel");
  const cpuTicks = () => readFileSync(`/proc/${server.pid}/stat`, "utf8").split(" ").slice(13, 15).join();
  for (let [last, tries] = ["", 0]; last !== cpuTicks(); tries++) {
    assert.ok(tries < 30, "the server works on");
    last = cpuTicks();
    await sleep(500);
  }
  assert.equal(await page.textContent("#status"), "Cancelled");

  await page.goto(`${new URL(address).origin}/?key=old#game=bingo&players=7&games=1k`);
  await answered(page);
  assert.equal(await field(page, "players").inputValue(), "7");
});
