// Every kind of report, on a phone and on a desktop.

import assert from "node:assert/strict";
import test from "node:test";
import { DESKTOP, PHONE, PHONE_SCREENS, areOnScreen, open, photograph, run } from "./support.js";

const shows = [18, 23, 24, 25, 26].map((round) => `--show 'P(rounds<=${round})'`).join(" ");
/** Each run, and the charts that it draws. */
const REPORTS = Object.entries({
  prizes: { charts: 5, command: "bingo --preset 90-ball --players 100 --games 20k" },
  marks: { charts: 3, command: `bingo --words songs.txt --rows 4 --columns 4 --players 1 ${shows} --games 20k` },
  shed: { charts: 3, command: "shed --preset uno --show 'P(turns<30 & winner_seat=1)' --games 20k" },
  cardPower: { charts: 7, command: "shed --preset no-mercy --title Mercy --per-card --seconds-per-turn 8 --games 20k" },
  hall: { charts: 6, command: "hall --costs 170 --turnout-spread 10 --games 500" },
  payTable: {
    charts: 1,
    command: "bingo --set awards.quick.prize=line --set awards.quick.within=30 --set awards.quick.pays=40 --games 20k",
  },
  odds: { charts: 2, command: "odds --preset 75-ball --players 50" },
  oddsVaried: { charts: 2, command: "odds --vary players=5..50:5 --show 'P(rounds<=30)'" },
  lines: {
    charts: 6,
    command:
      "sweep shed --vary preset=classic,crazy-eights,mau-mau,switch,uno,pesten --vary bots=random,greedy --games 2k",
  },
  maps: {
    charts: 5,
    command: "sweep bingo --vary players=100..1200:100 --vary rows=1..12 --show 'P(winners>1)' --games 8k",
  },
  tune: {
    charts: 2,
    command: "tune bingo --vary rows=3..5 --vary players=1..60 --target 'P(rounds<=40)>=0.9' --games 50k",
  },
  compare: {
    charts: 6,
    command: "compare shed --variant '<img src=x>: stacking=none' --variant players=3 --games 20k",
  },
  compareVaried: {
    charts: 2,
    command:
      "compare shed --preset uno --variant multiples=plain --variant stacking=upward --vary players=2..5 --games 20k",
  },
});

/** Runs in the page: the texts of charts that leave their figure, are cut short or lie on another. */
function faultyLabels() {
  return [...document.querySelectorAll("figure")].flatMap((figure) => {
    const edge = figure.getBoundingClientRect();
    const labels = [...figure.querySelectorAll("text:not(.tip *)")].map((text) => ({
      words: text.textContent,
      box: text.getBoundingClientRect(),
    }));
    const meet = (/** @type {DOMRect} */ a, /** @type {DOMRect} */ b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const isOutside = (/** @type {DOMRect} */ box) =>
      box.left < edge.left - 1 || box.right > edge.right + 1 || box.bottom > edge.bottom + 1;
    return labels
      .filter(
        (label) =>
          isOutside(label.box) ||
          label.words.includes("…") ||
          labels.some((other) => other !== label && meet(label.box, other.box)),
      )
      .map((label) => label.words);
  });
}

for (const [name, { charts, command }] of REPORTS) {
  test(`the report "${name}" can be read at both widths`, async () => {
    run(`${command} ${command.startsWith("odds") ? "" : "--seed 1"} --out ${name}`);
    for (const width of [PHONE, DESKTOP]) {
      const page = await open(`${name}/report.html`, width);
      await photograph(page, name);
      assert.deepEqual(await page.evaluate(faultyLabels), []);
      assert.equal(await page.locator("figure:has(.bar, .line)").count(), charts);
      assert.ok(
        await page
          .locator("rect.bar")
          .evaluateAll((bars) => bars.every((bar) => Number(bar.getAttribute("width")) > 0.2)),
      );
      assert.ok(await page.evaluate((most) => document.documentElement.scrollWidth <= most, width));
      assert.doesNotMatch(await page.innerText("body"), /`/);
      for (const table of await page.locator(".scroll").all()) {
        const scrolled = await table.evaluate((area) => ((area.scrollLeft = 1000), area.scrollLeft));
        assert.equal(scrolled > 0, width === PHONE && (await table.evaluate((area) => area.matches(".wide"))));
        assert.ok(((await table.locator("td").first().boundingBox())?.x ?? -1) >= 0, "the row names stay in view");
      }
      await page.close();
    }
  });
}

test("each prize has its sentence, odds have their table, and songs stay out of the settings", async () => {
  for (const width of [PHONE, DESKTOP]) {
    const leads = await (await open("prizes/report.html", width)).locator(".lead").allInnerTexts();
    assert.deepEqual(
      leads.map((lead) => /^(.+): about \d+ calls, usually \d+ to \d+; shared in/.exec(lead)?.[1]),
      ["Line", "Two lines", "Full house"],
    );
    const odds = (await open("odds/report.html", width)).locator("table:has-text('chance by then') tbody tr");
    assert.match(await odds.first().innerText(), /^4\s+0\.01636%\s+0\.01636%\s+1 in 6,111/);
  }
  assert.match(await (await open("marks/report.html", DESKTOP)).innerText("dl"), /words\s+a list of \d+, in run\.toml/);
});

test("a curve shows its values on hover and on tap", async () => {
  for (const width of [PHONE, DESKTOP]) {
    const curve = (await open("compareVaried/report.html", width)).locator("figure").first();
    assert.equal(await curve.locator(".tip:visible").count(), 0);
    await (width === PHONE ? curve.locator(".probe").nth(1).tap() : curve.locator(".probe").nth(1).hover());
    const lines = await curve.locator(".tip:visible text").allTextContents();
    assert.match(lines.join("|"), /^Players: 3\|baseline: [\d.]+ \(.*\|multiples=plain: .*\|stacking=upward: /);
  }
});

test("on a phone, a comparison shows every figure under its title without swiping", async () => {
  for (const name of ["compare", "compareVaried"]) {
    const page = await open(`${name}/report.html`, PHONE);
    for (const screen of PHONE_SCREENS) {
      await page.setViewportSize(screen);
      const row = page.locator("tbody tr").first();
      await row.evaluate((element) => element.scrollIntoView());
      await photograph(page, `${name}-table`, false);
      assert.ok(await areOnScreen(row.locator("td:not(:empty)")));
      assert.ok(
        await page
          .locator(".scroll")
          .evaluateAll((areas) => areas.every((area) => area.scrollWidth <= area.clientWidth)),
      );
      assert.equal(
        await row
          .locator("td:not(.text)")
          .first()
          .evaluate((cell) => getComputedStyle(cell, "::before").content),
        '"baseline"',
      );
    }
  }
});

test("on a phone, the header of the odds table stays in view down to its last row", async () => {
  const page = await open("odds/report.html", PHONE);
  const table = page.locator("table:has-text('chance by then')");
  for (const screen of PHONE_SCREENS) {
    await page.setViewportSize(screen);
    await table
      .locator("tbody tr")
      .last()
      .evaluate((row) => row.scrollIntoView({ block: "end" }));
    await photograph(page, "odds-table", false);
    assert.ok(await areOnScreen(table.locator("th:nth-child(-n + 3), tr:last-child td:first-child")));
  }
});
