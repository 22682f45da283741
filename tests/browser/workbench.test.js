// Questions asked from the form.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, desk, downloaded, open, photograph, rowsOf, run, serve } from "./support.js";
import { answered, assertFilesOf, command, field, fileOf, typeInstead } from "./workbench-support.js";

test("every task answers as it opens", { timeout: 300_000 }, async (t) => {
  const page = await open((await serve(t)).address, DESKTOP);
  await page.locator("#task-length").waitFor();
  await photograph(page, "tasks");
  const seen = new Set();
  for (const first of ["length", "season", "return", "play"]) {
    await page.click(`#task-${first}`);
    for (const task of await page
      .locator("#task option")
      .evaluateAll((all) => all.map((each) => String(each.getAttribute("value"))))) {
      await page.selectOption("#task", task);
      await page.waitForURL(new RegExp(`#task=${task}&`));
      // Calls are for cards that have been printed.
      if (task === "calls") await page.click("#printed-sets button");
      await answered(page);
      if (task === "cards") await fileOf(page, "cards.html");
      assert.doesNotMatch(await page.innerText("#bench"), /(?<!oddsmith .*) --[a-z]/, task);
      await photograph(page, `task-${task}`);
      seen.add(task);
    }
    await page.click("#home");
  }
  assert.ok(seen.size >= 19, [...seen].join());
});

test("a tune that is built from menus gives the command line's files, and a reload brings it back", async (t) => {
  const page = await open(`${(await serve(t)).address}#task=bingo-tune&preset=75-ball&seed=3`, DESKTOP);
  await field(page, "vary").click();
  await field(page, "vary").selectOption("players");
  await page.getByLabel("From", { exact: true }).fill("1");
  await page.getByLabel("To", { exact: true }).fill("60");
  await field(page, "target").click();
  await page.getByLabel("Measure", { exact: true }).selectOption("P");
  await page.getByLabel("Compared with").fill("20");
  await page.getByLabel("Aim").selectOption("above");
  await page.getByLabel("Goal").fill("50%");
  const words = "tune bingo --preset 75-ball --vary players=1..60 --target 'P(rounds<=20)>50%' --seed 3";
  await assertFilesOf(page, words);
  await page.reload();
  await assertFilesOf(page, words);
  assert.match(await page.frameLocator("#report").locator(".lead").first().innerText(), /^You need \d+ players\.$/);
});

test("a compare with a changed power says the command that repeats it", async (t) => {
  const page = await open(`${(await serve(t)).address}#game=shed&command=compare&games=10k&seed=1`, DESKTOP);
  await typeInstead(page, "variant", "stacking=none\nbig hands: hand=8");
  await page.click("#all > summary");
  await field(page, "cards.7").click();
  await field(page, "cards.7-more").selectOption("skip");
  await field(page, "cards.2").click();
  await field(page, "cards.2.penalty").fill("3");
  const summary = await fileOf(page, "compare.csv");
  const variants = "--variant stacking=none --variant 'big hands: hand=8'";
  assert.equal(
    summary,
    run(`compare shed --set cards.7.skip=true --set cards.2.penalty=3 ${variants} --games 10k --seed 1 --csv`),
  );
  writeFileSync(join(desk, "run.toml"), await fileOf(page, "run.toml"));
  assert.equal(summary, run(`${(await command(page)).replace("oddsmith ", "")} --csv`));
});

test("a change to a card with an odd name is built from menus, and can be used", async (t) => {
  const { address } = await serve(t);
  for (const name of ["Big Wave", "E=mc2", "Tom's best"]) {
    const key = `cards.${name}.copies`;
    const fields = new URLSearchParams({
      task: "house-rule",
      ranks: `1,2,3,4,${name}`,
      [key]: "1",
      variant: "hand=4",
      games: "1k",
      seed: "1",
    });
    const page = await open(`${address}#${fields}`, DESKTOP);
    await answered(page);
    await field(page, "variant").selectOption(key);
    await page.getByLabel("New value").fill("3");
    const typed = `compare shed --ranks "1,2,3,4,${name}" --set "${key}=1" --variant '${`"${key}"=3`.replace("'", "'\\''")}' --games 1k --seed 1 --csv`;
    const estimates = (/** @type {string} */ csv) => rowsOf(csv).map(({ estimate }) => estimate);
    assert.deepEqual(estimates(await fileOf(page, "compare.csv")), estimates(run(typed)));
    await page.click("#use");
    assert.equal(await field(page, key).inputValue(), "3");
  }
});

test("a range of decimals or percentages is built from menus", async (t) => {
  const page = await open(
    `${(await serve(t)).address}#task=hall-sweep&nights=1&programme.stamp.pays=20%25&vary=costs=4..4.5:0.25&games=10&seed=1`,
    DESKTOP,
  );
  assert.equal(await page.getByLabel("To", { exact: true }).inputValue(), "4.5");
  await page.getByLabel("Step").fill("0.1");
  const hall = "sweep hall --nights 1 --set programme.stamp.pays=20% --games 10 --seed 1 --csv";
  assert.equal(await fileOf(page, "summary.csv"), run(`${hall} --vary costs=4,4.1,4.2,4.3,4.4,4.5`));
  await field(page, "vary").selectOption("programme.stamp.pays");
  await page.getByLabel("To", { exact: true }).fill("12%");
  assert.equal(await fileOf(page, "summary.csv"), run(`${hall} --vary programme.stamp.pays=10%,11%,12%`));
});

test("skip-all is a card of its own beside skip, and skip-R is a suit of skip", async (t) => {
  const page = await open(`${(await serve(t)).address}#task=play&preset=uno&games=100`, DESKTOP);
  for (const name of ["skip-all", "skip-R"]) {
    await answered(page);
    await field(page, "cards").fill(name);
    await page.click("#add-to-cards");
  }
  await answered(page);
  assert.match(await field(page, "ranks").inputValue(), /,skip,.*,skip-all$/);
  await field(page, "cards.skip").click();
  await page.locator('details:has(> [id="field-cards.skip"])').getByText("Remove this card").click();
  await answered(page);
  assert.deepEqual(await page.locator(".rows summary bdi").getByText(/^skip/).allTextContents(), ["skip-all"]);
  assert.equal(await field(page, "cards.skip-all.copies").inputValue(), "1");
});

test("cards from an upload with a drawn pattern", async (t) => {
  const page = await open(`${(await serve(t)).address}#task=cards&seed=1`, DESKTOP);
  await page.locator("#upload-words").setInputFiles(join(desk, "playlist.csv"));
  await field(page, "prizes").selectOption("a pattern of my own");
  await page.getByLabel("Row 2, column 3").click();
  await page.getByLabel("Row 1, column 1").click();
  await answered(page);
  await page.reload();
  await assertFilesOf(page, "cards --words playlist.csv --prizes '.####/..#../...../...../.....' --seed 1");
});

test("a settings file that is loaded and saved again plays as the original does", async (t) => {
  const { address } = await serve(t);
  const files = [
    { task: "season", game: "hall", text: readFileSync(new URL("../data/hall.toml", import.meta.url), "utf8") },
    { task: "play", game: "shed", text: 'preset = "mau-mau"\nhand = 6\n[cards.9]\nskip = true\n' },
    {
      task: "length",
      game: "bingo",
      text: 'rows = 2\ncolumns = 2\nwords = ["a", "b \\"c\\"", "d, e", "f", "g", "h", "i", "j"]\nplayers = 2\n',
    },
  ];
  for (const { task, game, text } of files) {
    writeFileSync(join(desk, "own.toml"), text);
    const page = await open(`${address}#task=${task}&games=100&seed=1`, DESKTOP);
    await page.locator("#settings-file").setInputFiles(join(desk, "own.toml"));
    await page.getByText("The settings are now those of own.toml").waitFor();
    const expected = run(`${game} --config own.toml --games 100 --seed 1 --csv`);
    assert.equal(await fileOf(page, "summary.csv"), expected);
    writeFileSync(join(desk, "saved.toml"), await downloaded(page.locator("#save")));
    assert.equal(run(`${game} --config saved.toml --games 100 --seed 1 --csv`), expected);
  }
});

test("saved settings bring back the very same cards in another browser", async (t) => {
  const { address } = await serve(t);
  const [today, later] = [await open(`${address}#task=cards`, DESKTOP), await open(`${address}#task=cards`, DESKTOP)];
  await field(today, "title").fill('Sam\'s "party"');
  await today.locator("#upload-words").setInputFiles(join(desk, "playlist.csv"));
  await today.getByText("These cards use all").last().waitFor();
  writeFileSync(join(desk, "party.toml"), await downloaded(today.locator("#save")));
  await later.locator("#settings-file").setInputFiles(join(desk, "party.toml"));
  await later.getByText("The settings are now those of party.toml").waitFor();
  assert.equal(await fileOf(later, "cards.html"), await fileOf(today, "cards.html"));
});

test("a cancel stops the work, and a bookmark outlives the server's key", async (t) => {
  const { server, address } = await serve(t);
  const page = await open(`${address}#game=shed&games=100G`, DESKTOP);
  await page.getByText(/of 100,000,000,000 games/).waitFor();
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
