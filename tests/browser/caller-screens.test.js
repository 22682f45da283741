// The page that calls a game, on a projector and on phones.

import assert from "node:assert/strict";
import test from "node:test";
import { call, verdictOn } from "./caller-support.js";
import { DESKTOP, PHONE_SCREENS, PROJECTOR, areOnScreen, open, photograph, run } from "./support.js";

const GAMES = { balls90: "--preset 90-ball", balls75: "--preset 75-ball", songs75: "--words playlist.csv --balls 75" };

for (const [name, settings] of Object.entries(GAMES)) {
  test(`the game "${name}" fits a projector, also with a checked card, and its call and buttons fit a phone`, async () => {
    run(`cards ${settings} --players 12 --title 'Summer fair' --seed 1 --out ${name}`);
    run(`calls ${name} --seed 1`);
    const page = await open(`${name}/caller.html`, DESKTOP, { viewport: PROJECTOR });
    await call(page, 50);
    const everything = page.locator("#call, #next, #board button, #verdict:visible, #card p:visible, #close:visible");
    assert.ok(await areOnScreen(everything));
    await photograph(page, name);
    await verdictOn(page, "3");
    await photograph(page, `${name}-claim`);
    assert.ok(await areOnScreen(everything));
    await page.keyboard.press("Escape");
    assert.ok(await page.isHidden("#card"));

    for (const screen of PHONE_SCREENS) {
      await page.setViewportSize(screen);
      await page.evaluate(() => scrollTo(0, 0));
      await photograph(page, name, false);
      assert.ok(await areOnScreen(page.locator("#call, #next, #undo")));
      await verdictOn(page, "3");
      await photograph(page, `${name}-claim`, false);
      assert.ok(await areOnScreen(page.locator("#verdict, #close")));
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), screen.width);
      await page.click("#close");
      assert.ok(await page.isHidden("#card"));
    }
  });
}
