// The workbench loses nothing that was typed, and misreads nothing.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { DESKTOP, PHONE, desk, downloaded, open, photograph, read, run, serve } from "./support.js";
import { answered, command, field, mistakeAt } from "./workbench-support.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * @param {import("node:test").TestContext} t
 * @param {string} address
 */
async function visit(t, address, width = DESKTOP) {
  const page = await open(address, width);
  t.after(() => page.close());
  return page;
}

const isAt = (/** @type {Page} */ page, /** @type {string} */ task) =>
  page.waitForFunction(
    (name) => location.hash.startsWith(`#task=${name}&`) && document.querySelector("select")?.value === name,
    task,
  );

test("a random walk of edits, tasks, Back, reloads and Undo loses nothing", { timeout: 300_000 }, async (t) => {
  const page = await visit(t, `${(await serve(t)).address}#task=length&games=100&players=5`, PHONE);
  const TASKS = ["length", "odds", "cards"];
  let seed = 1;
  const below = (/** @type {number} */ count) => (seed = (seed * 48271) % 2147483647) % count;
  /** What the two fields hold after each change, and the tasks that Back returns through. */
  const versions = [{ players: "5", "cards-per-player": "1" }];
  const visited = ["length"];
  let [now, last] = [0, ""];
  for (let step = 0; step < 60; step++) {
    const move = ["edit", "edit", "task", "back", "reload", "undo", "redo"][below(7)];
    if (move === "edit") {
      // Two edits of one field in a row would be undone together.
      const name = last === "players" ? "cards-per-player" : "players";
      const value = String((Number(versions[now][name]) % 9) + 1);
      await field(page, name).fill(value);
      versions.splice(++now, Infinity, { ...versions[now - 1], [name]: value });
      last = name;
    } else if (move === "task") {
      visited.push(TASKS.filter((task) => task !== visited.at(-1))[below(2)]);
      await page.selectOption("#task", String(visited.at(-1)));
    } else if (move === "back" && visited.length > 1) {
      visited.pop();
      await page.goBack();
    } else if (move === "reload") {
      await page.reload();
    } else if (move === "undo" && now > 0) {
      await page.locator("#undo").press("Enter");
      now--;
    } else if (move === "redo" && now < versions.length - 1) {
      await page.locator("#redo").press("Enter");
      now++;
    }
    await isAt(page, String(visited.at(-1)));
    await answered(page);
    for (const [name, value] of Object.entries(versions[now]))
      assert.equal(await field(page, name).inputValue(), value, `${name} after step ${step}: ${move}`);
  }
});

test("a new tab has the work of a closed one, and a link that replaces it can be undone", async (t) => {
  const { address } = await serve(t);
  const page = await visit(t, `${address}#task=invent&games=100`);
  await field(page, "title").fill("Picnic");
  const [tab] = await Promise.all([
    page.context().waitForEvent("page"),
    page.evaluate((to) => void window.open(to, "_blank", "noopener"), `${address}#task=play&preset=whot&games=100`),
  ]);
  assert.match(await command(tab), /whot/);
  await tab.keyboard.press("Control+Z");
  await tab.waitForURL(/title=Picnic/);
});

test("a saved file and a link hold every task, and the command line takes the file's ranges", async (t) => {
  const { address } = await serve(t);
  const page = await visit(t, `${address}#task=shed-sweep&title=Last/Ferry&vary=hand=3..4&games=100`);
  await page.selectOption("#task", "house-rule");
  await field(page, "variant").selectOption("cards.7.skip");
  await page.selectOption("#task", "shed-sweep");
  await page.waitForURL(/task=shed-sweep.*house-rule%3Avariant=cards.7.skip/);
  const [download, text] = await Promise.all([page.waitForEvent("download"), downloaded(page.locator("#save"))]);
  assert.equal(download.suggestedFilename(), "Last Ferry.toml");
  writeFileSync(join(desk, "ferry.toml"), text);
  assert.match(run("sweep shed --config ferry.toml --games 10 --csv"), /^scenario,hand,/);

  const [byLink, byFile] = [await visit(t, page.url()), await visit(t, address)];
  await byFile.locator("#load-at-start").waitFor();
  await byFile.locator("#settings-file").setInputFiles(join(desk, "ferry.toml"));
  for (const other of [byLink, byFile]) {
    assert.match(await command(other), /--vary hand=3..4/);
    await other.selectOption("#task", "house-rule");
    await other.locator("#repeat", { hasText: "cards.7.skip=1" }).waitFor({ state: "attached" });
  }
});

test("a study's run.toml brings its own question, and a refused file's error stays", async (t) => {
  run("compare shed --variant 'Big: hand=8 stacking=none' --games 100 --seed 1 --out study");
  const page = await visit(t, `${(await serve(t)).address}#task=play&games=1M`);
  await page
    .locator("#settings-file")
    .setInputFiles({ name: "bad.toml", mimeType: "text/plain", buffer: Buffer.from("hnad = 3") });
  await page.locator("#mistake").getByText("hnad").waitFor();
  await page.waitForTimeout(1500);
  assert.ok(await page.locator("#mistake").isVisible());
  await page.locator("#settings-file").setInputFiles(join(desk, "study/run.toml"));
  await answered(page);
  assert.equal(await downloaded(page.getByRole("button", { name: "↓ compare.csv" })), read("study/compare.csv"));
});

for (const width of [DESKTOP, PHONE]) {
  test(`a card keeps its powers under a new name, and leaves with its rank, at ${width} pixels`, async (t) => {
    const page = await visit(t, `${(await serve(t)).address}#task=invent&preset=uno&games=100`, width);
    await answered(page);
    await field(page, "cards.draw2").press("Enter");
    await field(page, "cards.draw2-name").fill("Big Wave");
    await page.keyboard.press("Tab");
    assert.equal(await field(page, "cards.Big Wave.penalty").inputValue(), "2");
    await field(page, "cards.Big Wave.points-remove").press("Enter");
    await field(page, "cards.Big Wave.points").waitFor({ state: "detached" });
    await field(page, "cards").fill("7-R");
    await page.keyboard.press("Enter");
    assert.equal(await field(page, "cards.7-R.copies").inputValue(), "2");
    await page.getByText("Your own game, which began as uno.").waitFor();
    await photograph(page, "invent");

    await field(page, "ranks").fill((await field(page, "ranks").inputValue()).replace("skip", "Nap"));
    await page.keyboard.press("Tab");
    await page.waitForURL(/cards.Nap.skip=/);
    await answered(page);

    await field(page, "ranks").fill("1,2,3,4,5,Big Wave");
    await field(page, "cards.wild4").waitFor({ state: "detached" });
    await answered(page);
    assert.match(String(await page.locator("#report").getAttribute("srcdoc")), /The deck has 48 cards/);
  });
}

test("what would be misread is refused beside its field", async (t) => {
  const page = await visit(t, `${(await serve(t)).address}#task=invent&preset=classic&games=100`, PHONE);
  await field(page, "suits").fill("Sun Moon Star Wave");
  assert.match(await mistakeAt(page, "suits"), /Sun, Moon, Star, Wave/);
  await field(page, "suits").fill("Sun, Moon");
  await field(page, "ranks").fill("1-10, Storm");
  assert.match(await mistakeAt(page, "ranks"), /single name/);
  await page.click("#undo");
  await page.selectOption("#task", "design");
  await page.getByLabel("Goal").last().fill("1");
  assert.match(await mistakeAt(page, "target"), /1%/);
});

test("arrow keys on a closed menu choose nothing until Enter", async (t) => {
  const page = await visit(t, `${(await serve(t)).address}#task=invent&preset=uno&hand=3&games=100`);
  await answered(page);
  await field(page, "preset").focus();
  for (const key of ["ArrowDown", "ArrowDown", "Escape"]) await page.keyboard.press(key);
  await field(page, "cards.7").press("Enter");
  await field(page, "cards.7-more").focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.waitForURL(/cards.7.on-own-rank/);
  assert.match(page.url(), /preset=uno&hand=3/);
  assert.doesNotMatch(page.url(), /cards.7.(wild|restricted)/);
});

test("a task no longer varies a game that was removed", async (t) => {
  const page = await visit(
    t,
    `${(await serve(t)).address}#task=hall-sweep&nights=1&games=5&vary=programme.stamp.pays=1..2`,
  );
  await answered(page);
  await page.selectOption("#task", "season");
  await field(page, "programme.stamp").click();
  await page.locator('details:has(> [id="field-programme.stamp"])').getByText("Remove this game").click();
  await page.selectOption("#task", "hall-sweep");
  await page.getByText("no longer names what you have removed").waitFor();
  await answered(page);
});

test("pasted songs keep their number under another preset, and leave a question that is not about them", async (t) => {
  const page = await visit(t, `${(await serve(t)).address}#task=cards&players=2&seed=1`, PHONE);
  await page.click("#paste");
  await page.fill("#pasted-words", read("songs.txt"));
  await page.waitForURL(/words=pasted.txt/);
  await field(page, "balls").fill("30");
  await field(page, "preset").selectOption("30-ball");
  await page.waitForURL(/preset=30-ball/);
  assert.match(page.url(), /words=pasted.txt.*balls=30/);
  await page.selectOption("#task", "odds");
  await page.locator("#main").getByText("pasted.txt").waitFor();
  await field(page, "preset").selectOption("75-ball");
  await page.waitForURL(/preset=75-ball/);
  assert.doesNotMatch(page.url(), /words|balls/);
});
