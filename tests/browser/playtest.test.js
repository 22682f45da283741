// From the workbench to a table, and back with what the playtest showed.

import assert from "node:assert/strict";
import test from "node:test";
import { DESKTOP, downloaded, open, photograph, rowsOf, serve } from "./support.js";
import { ANYTHING_GOES, moverFirst, openTable, playOut, press, sees, sit, startGame } from "./table-support.js";

test("a game is timed by the clock, and its pace goes back to the workbench", async (t) => {
  const began = performance.now();
  const { host, guest } = await startGame(t, `${ANYTHING_GOES}&hand=2&seconds-per-turn=600&title=Last+Ferry`);
  await host.waitForTimeout(1500);
  await playOut([host, guest]);
  await sees(guest, "#playtest", /Game 1: (Ann|Bo) won, after 3 turns/);
  await sees(guest, "#playtest", "One game is too few");
  await photograph(host, "playtest");

  const warnings = /** @type {string[]} */ ([]);
  host.on("dialog", (dialog) => dialog.dismiss().then(() => warnings.push(dialog.message())));
  await press(host, "#close");
  await host.locator("body:not(.just-tapped)").waitFor();
  const [game] = rowsOf(await downloaded(host.locator("#record")));
  assert.ok(Number(game.seconds) >= 1.5 && Number(game.seconds) < (performance.now() - began) / 1000, game.seconds);
  assert.deepEqual([[game.seat_1, game.seat_2].sort(), game.minutes], [["Ann", "Bo"], undefined]);
  assert.match(warnings[0], /one game has not been downloaded/);

  assert.equal(await guest.locator("#use-pace").count(), 0);
  const [workbench] = await Promise.all([host.context().waitForEvent("page"), press(host, "#use-pace")]);
  const pace = /People took ([\d.]+) seconds/.exec(String(await host.textContent("#playtest")))?.[1];
  await workbench.getByText("Answered in").waitFor();
  assert.equal(await workbench.locator("input[id$=seconds-per-turn]").inputValue(), pace);
});

test("under a comparison, the table has the rules that are chosen, with their title and house rules", async (t) => {
  const { address } = await serve(t);
  const page = await open(`${address}#task=house-rule&preset=uno&variant=jump-in=true&games=1k&title=Zap`, DESKTOP);
  t.after(() => page.close());
  await page.click("#play");
  await photograph(page, "which-rules", false);
  await page.click("#open-table");
  await sees(page, "h1", "Zap");
  assert.match(String(await page.textContent("#rules")), /Jumping in.*\(House rule\.\)/);
});

test("on a phone, the corners of a full hand tell its cards apart", async (t) => {
  const settings = "suits=red,blue&ranks=7,draw2,draw4&decks=6&hand=9&cards.draw2.penalty=2&cards.draw4.penalty=4";
  const { guest } = await startGame(t, `${settings}&opening=plain`);
  await guest.locator("body:not(.just-tapped)").waitFor();
  await photograph(guest, "full-hand", false);
  const hidden = await guest.locator("#hand :is(.rank, .power)").evaluateAll(
    (parts) =>
      parts.filter((part) => {
        const { right, bottom } = part.getBoundingClientRect();
        const isCut = part.matches(".long") && part.scrollWidth > 1.5 * part.clientWidth;
        return isCut || document.elementFromPoint(right - 2, bottom - 2)?.closest(".card") !== part.closest(".card");
      }).length,
  );
  assert.equal(hidden, 0);
});

test("a hint rates identical cards alike", async (t) => {
  const { host, guest } = await startGame(t, "suits=red&ranks=3,4&decks=9&hand=5");
  await host.click("#allow-hints");
  const [mover] = await moverFirst([host, guest]);
  await press(mover, "#hint");
  await mover.locator("#hand .chance").first().waitFor();
  assert.equal(await mover.locator("#hand .chance").count(), 5);
});

test("a watcher sees the latest moves while somebody is away", async (t) => {
  const { guest, visit } = await startGame(t, ANYTHING_GOES);
  await guest.close();
  const watcher = await visit();
  await sees(watcher, "#absences", "Bo is away.");
  await sees(watcher, "#latest li", "is turned up");
});

test("a refusal goes once the table has changed", async (t) => {
  const { host, visit } = await openTable(t, "players=3");
  const guest = await visit();
  await sit(guest, "Bo");
  await sees(host, "#chairs", "not ready");
  await host.clock.install();
  await host.clock.pauseAt(Date.now() + 1000);
  await press(host, "#deal");
  await sees(host, "#toast", "Bo is not ready");
  await press(guest, "#ready");
  await host.locator("#toast").waitFor({ state: "hidden" });
});
