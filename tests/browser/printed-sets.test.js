// Calls that are prepared in the workbench are for the cards that were printed.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { DESKTOP, PHONE, desk, downloaded, open, photograph, read, run, serve } from "./support.js";
import { answered, field, fileOf, mistakeAt } from "./workbench-support.js";

/** @typedef {import("playwright-core").Page} Page */

const cardsOfCaller = (/** @type {string} */ html) => /data-cards-checksum="(\d+)"/.exec(html)?.[1];

/**
 * Opens cards with songs, which a seed of the page's own choice deals.
 * @param {string} address
 */
async function dealSongs(address) {
  const page = await open(`${address}#task=cards&players=12&title=Summer+fair`, DESKTOP);
  await page.locator("#upload-words").setInputFiles(join(desk, "playlist.csv"));
  await page.getByText("These cards use all").last().waitFor();
  await answered(page);
  const code = String(/set code is (\S+)\./.exec(await page.innerText("#sentences"))?.[1]);
  await page.frameLocator("#report").getByText(`Set ${code}`).first().waitFor();
  return { page, code };
}

/**
 * @param {Page} page
 * @param {RegExp} why
 */
async function assertRefused(page, why) {
  await page.locator("#mistake").getByText(why).waitFor();
  assert.match(await mistakeAt(page, "set-code"), why);
  assert.ok(await page.locator("#caller").isHidden());
}

test("a new tab prepares calls for the set that was printed, and none while no set is chosen", async (t) => {
  const { address } = await serve(t);
  const { page, code } = await dealSongs(address);
  await photograph(page, "sets-printing");
  await page.pdf();
  const [tab] = await Promise.all([
    page.context().waitForEvent("page"),
    page.evaluate((to) => void window.open(to, "_blank", "noopener"), `${address}#task=calls`),
  ]);
  await tab.locator("#sentences").getByText(`Set ${code}`).waitFor();
  await field(tab, "set-code").fill("");
  await assertRefused(tab, /which cards were printed/);
  await photograph(tab, "sets-unchosen");
  await tab.getByRole("button", { name: `Set ${code}` }).click();
  const caller = await fileOf(tab, "caller.html");
  await photograph(tab, "sets-chosen");
  assert.equal(cardsOfCaller(caller), cardsOfCaller(await fileOf(page, "caller.html")));

  writeFileSync(join(desk, "caller.html"), caller);
  for (const width of [DESKTOP, PHONE]) {
    const calling = await open("caller.html", width);
    assert.equal(await calling.innerText("#set"), `Set ${code}`);
    await photograph(calling, "sets-caller", false);
  }
});

test("the tab that printed goes on with its set, and refuses a setting that gives other cards", async (t) => {
  const { page } = await dealSongs((await serve(t)).address);
  const printed = cardsOfCaller(await fileOf(page, "caller.html"));
  await page.selectOption("#task", "calls");
  await field(page, "set-code").waitFor();
  await field(page, "players").fill("9");
  await page.locator("#sentences").getByText("the first 9 players").waitFor();
  assert.equal(cardsOfCaller(await fileOf(page, "caller.html")), printed);
  await field(page, "rows").fill("4");
  await assertRefused(page, /other cards than the set/);
  await page.click("#printed-sets button");
  assert.equal(cardsOfCaller(await fileOf(page, "caller.html")), printed);
});

test("another browser gets the cards from their code and the same words, or from a saved file", async (t) => {
  const { address } = await serve(t);
  const { page, code } = await dealSongs(address);
  const printed = cardsOfCaller(await fileOf(page, "caller.html"));
  writeFileSync(join(desk, "at-printing.toml"), await downloaded(page.locator("#save")));

  const typing = await open(`${address}#task=calls`, DESKTOP);
  await field(typing, "set-code").fill(code.toLowerCase());
  await assertRefused(typing, /other cards than the set/);
  await typing.locator("#upload-words").setInputFiles(join(desk, "playlist.csv"));
  assert.equal(cardsOfCaller(await fileOf(typing, "caller.html")), printed);
  await field(typing, "players").fill("5");
  writeFileSync(join(desk, "at-calling.toml"), await downloaded(typing.locator("#save")));

  for (const file of ["at-printing.toml", "at-calling.toml"]) {
    const loading = await open(`${address}#task=calls`, DESKTOP);
    await loading.locator("#settings-file").setInputFiles(join(desk, file));
    assert.equal(cardsOfCaller(await fileOf(loading, "caller.html")), printed, file);
    assert.equal(await field(loading, "set-code").inputValue(), code);
  }
});

test("the run.toml of the command line's cards gives their calls, and a file with no seed gives none", async (t) => {
  run("cards --preset 75-ball --players 8 --out fair");
  writeFileSync(join(desk, "no-seed.toml"), 'preset = "75-ball"\nplayers = 8\n');
  const page = await open(`${(await serve(t)).address}#task=calls`, PHONE);
  await page.locator("#settings-file").setInputFiles(join(desk, "fair/run.toml"));
  await answered(page);
  await photograph(page, "sets-loaded");
  await page.click("#to-answer");
  assert.equal(cardsOfCaller(await fileOf(page, "caller.html")), cardsOfCaller(read("fair/caller.html")));
  await page.locator("#settings-file").setInputFiles(join(desk, "no-seed.toml"));
  await assertRefused(page, /which cards were printed/);
});
