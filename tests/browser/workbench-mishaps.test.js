// What people do to the form that it was not waiting for.

import assert from "node:assert/strict";
import { once } from "node:events";
import { join } from "node:path";
import test from "node:test";
import { DESKTOP, PHONE, PHONE_SCREENS, areOnScreen, desk, open, photograph, read, rowsOf, serve } from "./support.js";
import { answered, command, field, fileOf, mistakeAt } from "./workbench-support.js";

const SHORT_TUNE = "#task=party&seconds-per-call=45&games=1k&vary=balls=30..31&target=mean(minutes)~25";

for (const width of [DESKTOP, PHONE]) {
  /** On a phone, the form and the answer take turns. */
  const turnTo = (/** @type {import("playwright-core").Page} */ page, /** @type {string} */ pane) =>
    width === PHONE && page.click(`#to-${pane}`);

  test(`the number of songs that a tune finds is the number that the cards use, at ${width} pixels`, async (t) => {
    const page = await open(`${(await serve(t)).address}#task=party`, width);
    await page.locator("#upload-words").setInputFiles(join(desk, "playlist.csv"));
    await field(page, "target").fill("15");
    await answered(page);
    await photograph(page, "party-question", false);
    await turnTo(page, "answer");
    await photograph(page, "party-answer", false);
    const best = rowsOf(await fileOf(page, "tune.csv")).find(({ chosen }) => chosen === "true");
    await page.click("#use");
    await page.getByText(`These cards use the first ${best?.balls} of the`).last().waitFor();
    await photograph(page, "party-cards", false);
    await page.goBack();
    await page.waitForURL(/#task=party/);
  });

  test(`nothing typed is lost by a look at another task, and Back works, at ${width} pixels`, async (t) => {
    const page = await open(`${(await serve(t)).address}#task=play&preset=classic&games=1k`, width);
    await field(page, "hand").fill("9");
    await page.click("#add-jokers");
    await field(page, "cards").fill("Zap");
    await page.click("#add-to-cards");
    await field(page, "cards.Zap-more").selectOption("penalty");
    await field(page, "cards.Zap.penalty").fill("");
    await field(page, "hand").focus();
    await answered(page);
    assert.equal(await field(page, "cards.Zap.penalty").inputValue(), "");
    await page.getByLabel("Reset Cards and their powers").click();
    await page.click("#undo");
    await page.waitForURL(/cards.Joker.wild=true/);
    await page.click("#home");
    await page.click("#task-length");
    await field(page, "players").fill("33");
    await page.selectOption("#task", "odds");
    await page.waitForURL(/#task=odds&.*players=33/);
    for (const address of [/#task=length&.*players=33/, /#?$/, /#task=play/]) {
      await page.goBack();
      await page.waitForURL(address);
    }
    await turnTo(page, "answer");
    const settings = await fileOf(page, "run.toml");
    assert.match(settings, /hand = 9/);
    assert.match(settings, /ranks = .*"Joker", "Zap"/);
    await turnTo(page, "question");
    await field(page, "preset").selectOption("mau-mau");
    assert.doesNotMatch(await command(page), /hand|Zap|config/);
  });
}

test("a task that is opened while the last report is still loading gets its answer", async (t) => {
  const page = await open(`${(await serve(t)).address}#task=play&games=1k`, DESKTOP);
  await page.frameLocator("#report").locator("p.lead").first().waitFor();
  // For a moment, a frame that is loading has a document with nothing in it.
  await page
    .frameLocator("#report")
    .locator("html")
    .evaluate((root) => root.remove());
  await page.click("#home");
  await page.click("#task-length");
  await page.locator("#repeat", { hasText: "oddsmith bingo" }).waitFor({ state: "attached" });
});

test("a box that is drawn again while somebody types in it keeps its text and its cursor", async (t) => {
  const { address } = await serve(t);
  for (const typed of ["15 min", "15 (or so)"]) {
    const page = await open(`${address}${SHORT_TUNE.replace("party", "bingo-tune")}`, DESKTOP);
    await answered(page);
    const goal = page.getByLabel("Goal");
    await goal.fill(typed);
    await page.keyboard.press("Home");
    await page.keyboard.press("ArrowRight");
    // With a list of songs, the menus speak of songs, so they are drawn again, and the boxes beside them too.
    const before = await goal.elementHandle();
    await page.locator("#upload-words").setInputFiles(join(desk, "playlist.csv"));
    await page.waitForFunction((box) => !box?.isConnected, before);
    await page.keyboard.type("2");
    assert.equal(await goal.inputValue(), typed.replace("15", "125"));
    await page.locator("[aria-label=Goal][aria-invalid]").waitFor();
    await page.close();
  }
});

test("a goal with a unit after it is still shown as it was typed after a reload", async (t) => {
  const page = await open(`${(await serve(t)).address}${SHORT_TUNE} min`, DESKTOP);
  assert.equal(await page.locator("[aria-label=Goal][aria-invalid]").inputValue(), "25 min");
});

test("a target that is added and removed again leaves the form", async (t) => {
  const page = await open(`${(await serve(t)).address}${SHORT_TUNE}`, DESKTOP);
  await answered(page);
  await page.getByLabel("Goal").fill("15");
  await field(page, "target-add").click();
  await page.locator(".item:has([aria-label=Goal])").last().getByLabel("Remove").click();
  assert.equal(await page.getByLabel("Goal").count(), 1);
});

test("numbers are read as people write them, or refused beside their field", async (t) => {
  const page = await open(`${(await serve(t)).address}#task=length&seed=1&players=20`, DESKTOP);
  await field(page, "players").click();
  await page.mouse.wheel(0, 300);
  await field(page, "seconds-per-call").fill("1:30");
  await page.click("#all > summary");
  await field(page, "games").fill("1,000,000");
  assert.match(await command(page), /--players 20 .*--seconds-per-call 90/);
  assert.equal(rowsOf(await fileOf(page, "summary.csv"))[0].n, "1000000");
  await field(page, "players").fill("40-60");
  assert.match(await mistakeAt(page, "players"), /40-60/);
  assert.equal(await page.getAttribute("#answer", "aria-busy"), "true");
  await field(page, "players").fill("400");
  await field(page, "balls").fill("25");
  await field(page, "rows").fill("1");
  await field(page, "columns").fill("1");
  await page.locator("#mistake").getByText("“What never repeats").waitFor();
});

test("on every phone, a mistake, the progress, Cancel and the answer are in view from the end of the form", async (t) => {
  const { address } = await serve(t);
  for (const viewport of PHONE_SCREENS) {
    const page = await open(`${address}#task=play&games=1k`, PHONE, { viewport });
    await page.click("#all > summary");
    await field(page, "players").fill("1");
    await field(page, "seed").scrollIntoViewIfNeeded();
    await page.locator("#mistake").getByText("cannot be 1").waitFor();
    assert.ok(await areOnScreen(page.locator("#mistake, #to-mistake")));
    await page.click("#to-mistake");
    assert.ok(await areOnScreen(page.locator("#field-players[aria-invalid]:focus")));
    await photograph(page, "mistake", false);
    await field(page, "players").fill("3");
    await field(page, "games").fill("100G");
    await page.getByText(/of 100,000,000,000 games/).waitFor();
    assert.ok(await areOnScreen(page.locator("#progress, #cancel")));
    await photograph(page, "progress", false);
    await field(page, "games").fill("1k");
    await answered(page);
    assert.ok(await areOnScreen(page.locator("#gist, #to-answer")));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
    await page.close();
  }
});

test("by keyboard, Enter leads to the answer or the mistake, and Escape cancels", async (t) => {
  const page = await open((await serve(t)).address, DESKTOP);
  const focused = () => page.evaluate(() => document.activeElement?.id);
  const tabTo = async (/** @type {string} */ id, key = "Tab") => {
    for (let presses = 0; (await focused()) !== id; presses++) {
      assert.ok(presses < 10, id);
      await page.keyboard.press(key);
    }
  };
  await page.locator("#task-length").waitFor();
  await tabTo("task-length");
  await page.keyboard.press("Enter");
  await answered(page);
  await tabTo("field-players");
  await page.keyboard.type("none");
  await mistakeAt(page, "players");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  assert.equal(await focused(), "field-players");
  await page.keyboard.press("Control+A");
  await page.keyboard.type("12");
  await answered(page);
  await page.keyboard.press("Enter");
  assert.equal(await focused(), "result");
  await page.evaluate(() => (location.hash = "task=length&games=100G"));
  await page.getByText(/of 100,000,000,000 games/).waitFor();
  await page.keyboard.press("Escape");
  assert.equal(await page.textContent("#status"), "Cancelled");
});

test("the browser's own Print gives the pages of cards.html", async (t) => {
  const page = await open(`${(await serve(t)).address}#task=cards&players=22&seed=1`, DESKTOP);
  const own = await open("animals.txt", DESKTOP);
  await own.setContent(await fileOf(page, "cards.html"));
  const [printed, expected] = await Promise.all(
    [page, own].map(async (each) => (await each.pdf()).toString("latin1").match(/\/Type \/Page\b/g)?.length),
  );
  assert.ok(Number(expected) > 3);
  assert.equal(printed, expected);
});

test("a second upload of the same name leaves an old bookmark as it was", async (t) => {
  const page = await open(`${(await serve(t)).address}#task=cards&rows=2&columns=2&players=2&seed=1`, DESKTOP);
  const cardsOf = async (/** @type {string} */ list) => {
    const before = page.url();
    await page
      .locator("#upload-words")
      .setInputFiles({ name: "list.txt", mimeType: "text/plain", buffer: Buffer.from(read(list)) });
    await page.waitForURL((address) => address.href !== before);
    return { cards: await fileOf(page, "cards.csv"), bookmark: page.url() };
  };
  await answered(page);
  const [first, second] = [await cardsOf("animals.txt"), await cardsOf("songs.txt")];
  assert.notEqual(first.cards, second.cards);
  await page.goto(first.bookmark);
  await page.reload();
  assert.equal(await fileOf(page, "cards.csv"), first.cards);
});

test("after a restart, an open tab says what happened, and works again with the new key", async (t) => {
  const { server, address } = await serve(t);
  const page = await open(`${address}#task=odds`, DESKTOP);
  await answered(page);
  server.kill();
  await once(server, "exit");
  await field(page, "players").fill("3");
  await page.getByText("the server does not answer").waitFor();
  const again = await serve(t, new URL(address).port);
  await page.click("#again");
  await page.getByText("has a new key").waitFor();
  await Promise.all([
    page.waitForEvent("popup").then((tab) => tab.locator("#task-odds").waitFor()),
    page.evaluate((url) => void window.open(url), again.address),
  ]);
  await page.click("#again");
  assert.match(await command(page), /--players 3/);
});

test("a browser that refuses so many changes of the address still gets the newest answer", async (t) => {
  const page = await open(`${(await serve(t)).address}#task=odds`, DESKTOP);
  await answered(page);
  await page.evaluate(() => {
    history.replaceState = () => {
      throw new DOMException("too many", "SecurityError");
    };
  });
  for (let players = 2; players <= 30; players++) await field(page, "players").fill(String(players));
  assert.match(await command(page), /--players 30/);
  await page.evaluate(() => Reflect.deleteProperty(history, "replaceState"));
  await page.waitForURL(/players=30/);
});

test("advice on the number of games is whole in the form's words, and the form takes it", async (t) => {
  const page = await open(
    `${(await serve(t)).address}#task=party&preset=75-ball&vary=players=93..94&target=P(rounds<=16)>0.5&games=1M&seed=1`,
    DESKTOP,
  );
  await answered(page);
  const advice = /about “Games to play: (\d+\.\dM)” would settle it/;
  const [, games] = advice.exec(String(await page.frameLocator("#report").getByText(advice).textContent())) ?? [];
  await page.evaluate((hash) => (location.hash = hash), `task=length&games=${games}`);
  await page
    .locator("#repeat", { hasText: `--games ${Math.round(parseFloat(games) * 1e6)}` })
    .waitFor({ state: "attached" });
});

test("the report in view names the form's fields, and the one that is saved names the flags", async (t) => {
  const page = await open(
    `${(await serve(t)).address}#task=bingo-sweep&vary=rows=3..4&precision=rounds=0.0001&games=1k&seed=1`,
    DESKTOP,
  );
  await answered(page);
  await page.frameLocator("#report").getByText("the limit of “Games to play” first").waitFor();
  await page.frameLocator("#report").locator("svg text", { hasText: "Rows on a card" }).first().waitFor();
  assert.match(await fileOf(page, "report.html"), /the limit of --games first/);
});

test("the menus offer the standard deviation", async (t) => {
  const page = await open(
    `${(await serve(t)).address}#task=bingo-sweep&vary=rows=3..4&show=mean(rounds)&games=1k`,
    DESKTOP,
  );
  await answered(page);
  await page
    .getByLabel("Measure", { exact: true })
    .selectOption({ label: "how much it varies (the standard deviation)" });
  await page.locator("#repeat", { hasText: "sd(rounds)" }).waitFor({ state: "attached" });
});
