// People at a table of shed.

import assert from "node:assert/strict";
import test from "node:test";
import { DESKTOP, PHONE, downloaded, open, photograph, read, rowsOf, run, serve } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * The host opens a table from the workbench, and a guest follows its link on a phone. Both are ready.
 * @param {string} address
 * @param {string} name of the pictures
 */
async function gather(address, name) {
  const host = await open(address, DESKTOP);
  await host.click("#play");
  await host.locator("#chairs li").first().waitFor();
  const guest = await open(await host.inputValue("#link"), PHONE);
  await photograph(guest, `${name}-door`);
  for (const [page, who] of /** @type {const} */ ([[host, "Ann"], [guest, "<b>Bo</b>"]])) {
    await page.fill("#name", who);
    await page.press("#name", "Enter");
    await page.click("#ready");
  }
  await host.locator("#chairs li", { hasText: "<b>Bo</b>✓ ready" }).waitFor();
  await host.click("#hurry-bots");
  await photograph(host, `${name}-lobby`);
  await host.click("#deal");
  await Promise.all([host, guest].map((page) => page.locator("#hand .card").first().waitFor()));
  return [host, guest];
}

/**
 * Makes the first choice, by keyboard, if the move is this page's. That is a card if any is legal.
 * @param {Page} page
 */
async function move(page) {
  if (!(await page.locator("#prompt.yours").count())) return false;
  const choice = await page.evaluateHandle(() => document.querySelector("#hand .legal") ?? document.querySelector("#option-0"));
  await choice.asElement()?.press("Enter");
  await page.waitForFunction((chosen) => !chosen?.isConnected, choice);
  return true;
}

test("two browsers and a bot play whole games, with a stacked penalty, an overridden request and a reload", async (t) => {
  const settings = "players=3&hand=7&decks=3&ranks=A,2,5,K";
  const [host, guest] = await gather(`${(await serve(t)).address}#game=shed&games=1k&${settings}`, "classic");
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
    assert.match(String(await guest.textContent("#comparison")), /^\d+ turns: (shorter|longer) than \d+% of simulated games/);
    if (moves >= 2 && /takes a penalty of ([468]|\d\d) cards/.test(told) && told.includes("overrides the request")) {
      await Promise.all([host, guest].map((page) => photograph(page, "classic-over")));
      const record = await downloaded(host.locator("#record"));
      run("shed --games 1 --records --out recorded");
      assert.equal(record.split("\n")[0], read("recorded/games.csv").split("\n")[0]);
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
  const { server, address } = await serve(t);
  const [host, guest] = await gather(`${address}#game=shed&games=1k&preset=uno&match=500&hand=12`, "uno");
  await host.click("#allow-hints");
  while (!(await guest.locator("#hand .legal").count())) {
    await move(host);
    if (await guest.locator("#prompt.yours:not(:has-text('Play'))").count()) await move(guest);
  }
  await guest.click("#hint");
  await guest.locator("#hand .chance").first().waitFor();
  await Promise.all([host, guest].map((page) => photograph(page, "uno-move")));

  await host.locator("#hand .card").first().click({ force: true });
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
