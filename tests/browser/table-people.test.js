// People at a table leave, come back, lose their connection, tap twice and jump in.

import assert from "node:assert/strict";
import test from "node:test";
import { photograph } from "./support.js";
import { ANYTHING_GOES, move, moverFirst, openTable, playOut, press, sees, sit, startGame } from "./table-support.js";

test("when the host leaves, a guest takes over, and the host comes back by name in a new window", async (t) => {
  const { host, guest, visit } = await startGame(t, `${ANYTHING_GOES}&hand=6`);
  await sees(guest, "#tools", "Ann is the host.");
  await host.close();
  await sees(guest, "#absences", "Ann is away.");
  await sees(guest, "#tools", "You are the host.");
  await press(guest, "#away-0");
  await guest.locator("#prompt.yours").waitFor();
  await move(guest);
  await sees(guest, "#latest", /Ann plays/);

  const again = await visit();
  await photograph(again, "table-new-window");
  await press(again, "#reclaim-0");
  await again.locator("#hand .card").first().waitFor();
  await sees(again, "#chairs", "Ann (you)");
  await sees(again, "#tools", "Bo is the host.");
});

test("a finished game stays the winner's after a newcomer takes the chair", async (t) => {
  const { host, guest, visit } = await startGame(t, `${ANYTHING_GOES}&hand=1`);
  const [winner, loser] = await moverFirst([host, guest]);
  await playOut([winner, loser]);
  await press(winner, "#leave");
  await sees(loser, "#chairs", "Free seat");
  const newcomer = await visit();
  await sit(newcomer, "Cy");
  await sees(loser, "#chairs", "Cy");
  await sees(newcomer, "#chairs", "Cy (you)");
  for (const page of [loser, newcomer])
    assert.equal(await page.textContent("#prompt strong"), `${winner === host ? "Ann" : "Bo"} wins!`);
});

test("a seat that is kept in a match is not offered to a newcomer", async (t) => {
  const { host, guest, visit } = await startGame(t, `${ANYTHING_GOES}&hand=1&match=500`);
  await playOut([host, guest]);
  await press(guest, "#leave");
  await sees(host, "#chairs", "a bot plays");
  assert.ok(await (await visit()).locator("#sit").isHidden());
});

test("a double tap makes one move, and does not reach into the next deal", async (t) => {
  const { host, guest } = await startGame(t, `${ANYTHING_GOES}&hand=1&play-drawn=true`);
  const [mover, other] = await moverFirst([host, guest]);
  // With its clock stopped, the page takes two taps for a double tap however slow the machine is.
  await mover.locator("body:not(.just-tapped)").waitFor();
  await mover.clock.install({ time: 0 });
  await mover.clock.pauseAt(5000);
  let orders = 0;
  await mover.exposeFunction("countOrder", () => orders++);
  await mover.evaluate(
    `{ const { send } = WebSocket.prototype; WebSocket.prototype.send = function (text) { countOrder(); send.call(this, text); }; }`,
  );
  const tapTwice = async (/** @type {string} */ first, /** @type {string} */ second) => {
    const before = orders;
    await mover.click(first);
    await mover.locator(second).first().click({ force: true });
    await mover.locator(second).first().press("Enter");
    await mover.clock.runFor(500);
    assert.equal(orders, before + 1);
  };
  await tapTwice("#option-0:text('Draw')", "#option-0:text('Keep')");
  await mover.click("#option-0:text('Keep')");
  await mover.clock.runFor(500);
  await other.locator("#prompt.yours").waitFor();
  await move(other);
  await press(other, "#again");
  await sees(mover, "#chairs", "✓ ready");
  await tapTwice("#again", "#felt:not(:has(#comparison)) #hand .card");
});

test("every card that could be jumped on is followed by a countdown, in which a twin can be played", async (t) => {
  // The deck has one card, many times over.
  const { host, guest } = await startGame(t, "suits=H&ranks=3&decks=8&hand=3&jump-in=true");
  const [mover, other] = await moverFirst([host, guest]);
  const jumping = press(other, "#felt:has([role=timer]) #hand .legal");
  const counting = Promise.all([
    sees(mover, "#countdown", /[12]/),
    sees(mover, "#felt:not(:has([aria-current=true])) #prompt", "may jump in"),
  ]);
  await move(mover);
  await Promise.all([jumping, counting]);
  await sees(mover, "#log", "jumps in");
  await photograph(guest, "table-jump-in");
});

test("a line that goes silent is noticed, and the page connects again", async (t) => {
  const { host } = await openTable(t, "players=2");
  let [isSilent, heartbeats] = [false, 0];
  await host.routeWebSocket(/socket$/, (line) =>
    line.connectToServer().onMessage((message) => {
      if (String(message).includes("heartbeat")) heartbeats++;
      if (!isSilent) line.send(message);
    }),
  );
  await host.clock.install();
  await host.reload();
  await host.locator("#chairs li").first().waitFor();
  while (!heartbeats) await host.waitForTimeout(100);
  assert.ok(await host.locator("#banner").isHidden());
  isSilent = true;
  while (await host.locator("#banner").isHidden()) await host.clock.fastForward(12_000);
  await sees(host, "#banner", "The connection is lost");
  isSilent = false;
  await host.clock.runFor(14_000);
  await host.locator("#banner").waitFor({ state: "hidden" });
});

test("an empty table and confusing names are refused, a lone host can deal, and a drawn game says why", async (t) => {
  const { host } = await openTable(t, "max-turns=1");
  await press(host, "#deal");
  await sees(host, "#toast", "Nobody is seated");
  for (const [name, why] of [
    ["You", "“You”"],
    ["Bot 4", "“Bot 4”"],
    ["\u3164", "visible letters"],
  ]) {
    await sit(host, name);
    await sees(host, "#toast", why);
  }
  await sit(host, "Ann");
  await sees(host, "#chairs", "Ann (you)");
  assert.doesNotMatch(String(await host.textContent("#chairs")), /not ready/);
  await press(host, "#deal");
  await playOut([host]);
  await sees(host, "#prompt", "Nobody wins this game.The game reached its limit of 1 turn.");
});
