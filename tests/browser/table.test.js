// People at a table of shed.

import assert from "node:assert/strict";
import test from "node:test";
import { PHONE, downloaded, photograph, read, rowsOf, run } from "./support.js";
import { move, moverFirst, press, sees, startGame } from "./table-support.js";

test("two browsers and a bot play whole games, with a stacked penalty, an overridden request and a reload", async (t) => {
  const settings = "players=3&hand=7&decks=3&ranks=A,2,5,K";
  const { host, guest } = await startGame(t, settings, "<b>Bo</b>");
  for (let games = 1; ; games++) {
    let [told, moves] = ["", 0];
    while (!(await host.locator("#comparison").count())) {
      if (await guest.locator("#prompt.yours").count()) {
        if (await guest.locator(".badge").count()) await photograph(guest, "classic-move");
        if (++moves === 2) {
          const hand = await guest.textContent("#hand");
          await guest.reload();
          await guest.locator("#prompt.yours").waitFor();
          assert.equal(await guest.textContent("#hand"), hand);
        }
        await move(guest);
      }
      if (await host.locator("#prompt.yours:has-text('Request')").count()) await photograph(host, "classic-move");
      await move(host);
      told += await host.textContent("#log");
    }
    assert.match(
      String(await guest.textContent("#comparison")),
      /^\d+ turns: (shorter|longer) than about [\d.]+% of simulated games/,
    );
    if (moves >= 2 && /takes a penalty of ([468]|\d\d) cards/.test(told) && told.includes("overrides the request")) {
      await Promise.all([host, guest].map((page) => photograph(page, "classic-over")));
      const record = await downloaded(host.locator("#record"));
      run("shed --games 1 --records --out recorded");
      assert.ok(record.startsWith(`${read("recorded/games.csv").split("\n")[0]},seconds,`));
      assert.equal(rowsOf(record).length, games);
      assert.equal(rowsOf(record)[games - 1].turns, String(await host.textContent("#comparison")).split(" ")[0]);
      break;
    }
    assert.ok(games < 12, "nearly every game has both");
    for (const page of [host, guest]) await page.click("#again");
    await host.locator("#comparison").waitFor({ state: "detached" });
  }
  assert.equal(await guest.evaluate(() => document.documentElement.scrollWidth), PHONE);
});

test("hints, a seat handed to a bot and taken back, and a server that goes", async (t) => {
  const { server, host, guest } = await startGame(t, "preset=uno&match=500&hand=12");
  await host.click("#allow-hints");
  while (!(await guest.locator("#hand .legal").count())) {
    await move(host);
    if (await guest.locator("#prompt.yours:not(:has-text('Play'))").count()) await move(guest);
  }
  await guest.click("#hint");
  await guest.locator("#hand .chance").first().waitFor();
  await Promise.all([host, guest].map((page) => photograph(page, "uno-move")));

  await press(host, "#hand .card");
  assert.equal(await host.textContent("#toast:visible"), "It is not your move.");

  const link = guest.url();
  await guest.goto("about:blank");
  await host.locator("#chairs li", { hasText: "away" }).waitFor();
  await host.click("#replace-1");
  await host.locator("#prompt.yours").waitFor();
  await guest.goto(link);
  await guest.click("#return");
  await host.locator("#replace-1").waitFor();

  server.kill();
  assert.match(String(await guest.textContent("#banner:visible")), /tables live in its memory/);
  await photograph(guest, "gone");
});

test("in a game with knock-outs and roulette, the page asks for the suit and says who is out", async (t) => {
  const roulettes = "cards.Q.wild=true&cards.Q.suitless=true&cards.Q.request=roulette&cards.Q.copies=60";
  const { host, guest } = await startGame(
    t,
    `players=2&decks=1&hand=20&out-at=21&suits=H&ranks=Q,3&${roulettes}&opening=plain`,
  );
  const [first, second] = await moverFirst([host, guest]);
  await move(first);
  await sees(second, "#prompt", "Name a suit. You will draw until you get it");
  await move(second);
  await sees(first, "#reason", "All the other players were knocked out.");
  await sees(first, "#players", "out");
});
