// A host's evening: from a list of songs to cards and playlists, on a phone and by keyboard.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { PHONE, desk, open, photograph, serve } from "./support.js";
import { answered, command, field, fileOf, mistakeAt } from "./workbench-support.js";

/** @typedef {import("playwright-core").Page} Page */

const headline = (/** @type {Page} */ page) => page.frameLocator("#report").locator(".lead").first().innerText();

test("a deadline gives the songs to use, and then cards and playlists of those songs", async (t) => {
  const rows = Array.from({ length: 120 }, (_, index) => `spotify:track:${index},Song ${index},Band ${index}\n`);
  writeFileSync(join(desk, "party.csv"), `Track URI,Track Name,Artist Name(s)\n${rows.join("")}`);
  const page = await open(`${(await serve(t)).address}#task=party`, PHONE);
  await page.getByRole("textbox", { name: "The game must be over within" }).fill("20 min");
  assert.match(await mistakeAt(page, "target"), /minutes/);
  await page.locator("#upload-words").setInputFiles(join(desk, "party.csv"));
  await page.getByRole("textbox", { name: "The game must be over within" }).fill("20");
  await page.waitForFunction(() => /^Use \d+ songs\./.test(String(document.getElementById("gist")?.textContent)));
  assert.equal(await field(page, "lines").inputValue(), "all");
  await photograph(page, "evening-question");
  await page.keyboard.press("Enter");
  await answered(page);
  const songs = Number(/^Use (\d+) songs\.$/.exec(await headline(page))?.[1]);
  assert.ok(songs > 25 && songs < 120, String(songs));
  const report = page.frameLocator("#report");
  assert.match(await report.locator(".lead").nth(1).innerText(), /^Then 9\d\.\d+% of games are won by minute 20/);
  assert.equal(await report.getByText("For comparison").isVisible(), false);
  await photograph(page, "evening-answer");
  await report.getByText("How sure is this?").press("Enter");
  await report.getByText("For comparison").waitFor();
  await page.waitForFunction(() => {
    const frame = /** @type {HTMLIFrameElement} */ (document.getElementById("report"));
    return frame.clientHeight >= Number(frame.contentDocument?.documentElement.scrollHeight);
  });

  await page.locator("#use").press("Enter");
  await page.locator("#to-question").press("Enter");
  await field(page, "per-page").fill("2");
  await page.keyboard.press("Enter");
  await page.waitForFunction(() => /per-page|run\.toml/.test(String(document.getElementById("repeat")?.textContent)));
  const cards = await fileOf(page, "cards.html");
  assert.equal(cards.split('<section class="page">')[1].split('<article class="card">').length - 1, 2);
  const sizes = await report
    .locator(".song")
    .first()
    .evaluate((song) => [song, song.lastElementChild ?? song].map((text) => getComputedStyle(text).fontSize));
  assert.ok(parseFloat(sizes[1]) < parseFloat(sizes[0]), sizes.join());

  await page.locator("#to-question").press("Enter");
  await page.selectOption("#task", "calls");
  await page.locator("#to-answer").press("Enter");
  const playlist = (await fileOf(page, "playlist-3.csv")).split(/(?<=\n)/).slice(1);
  assert.deepEqual(playlist.toSorted(), rows.slice(0, songs).toSorted());
});

test("with several prizes, the deadline is for the last", async (t) => {
  const address = `${(await serve(t)).address}#task=length&prizes=line,full-house&seconds-per-call=30&players=20`;
  const page = await open(address, PHONE);
  await answered(page);
  await page.selectOption("#task", "party");
  await page.waitForFunction(() => document.getElementById("repeat")?.textContent?.includes("oddsmith tune"));
  assert.match(await command(page), /P\(minutes_2<=30\)/);
});

test("24 words point to the free centre", async (t) => {
  writeFileSync(join(desk, "24.txt"), Array.from({ length: 24 }, (_, index) => `word ${index}\n`).join(""));
  const page = await open(`${(await serve(t)).address}#task=cards`, PHONE);
  await page.locator("#upload-words").setInputFiles(join(desk, "24.txt"));
  assert.match(await mistakeAt(page, "free-centre"), /turn on “Free centre”/);
  await field(page, "free-centre").press("Space");
  await answered(page);
});

test("a hall's game can be called Father Tom's X, and the turnout's answer says what to do", async (t) => {
  const page = await open(`${(await serve(t)).address}#task=break-even`, PHONE);
  await field(page, "programme.coverall").press("Enter");
  await field(page, "programme.coverall-name").fill("Father Tom's X");
  await page.keyboard.press("Tab");
  await field(page, "programme.Father Tom's X").waitFor();
  await page.locator("#to-answer").press("Enter");
  assert.match(await fileOf(page, "best.toml"), /Father Tom's X/);
  assert.match(await headline(page), /^You need \d+ players a night\.$/);
  await photograph(page, "turnout-answer");
});
