// The page that needs no server, which scripts/page.sh builds, in Chromium and Firefox.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import test, { after } from "node:test";
import puppeteer from "puppeteer-core";
import { PROJECTOR, desk, run } from "./support.js";

/** @typedef {import("puppeteer-core").Page} Page */

const file = new URL("../../target/page/oddsmith.html", import.meta.url);
const html = readFileSync(file);
const host = createServer((_, response) => response.writeHead(200, { "content-type": "text/html" }).end(html)).listen(
  0,
  "127.0.0.1",
);
await once(host, "listening");
after(() => host.close());
const ADDRESSES = {
  "a disk": file.href,
  HTTP: `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (host.address()).port}/`,
};

const SET_CODE = /set code is (\S+)\./.exec(run("cards --players 12 --seed 7 --out printed"))?.[1];

/**
 * Each question as the page's address has it, with any file to upload, and as the command that asks the same.
 * The command writes its files into the folder `asked`, or else prints the page's first CSV file.
 * @type {{ asked: string, upload?: [field: string, file: string], command: string }[]}
 */
const QUESTIONS = [
  {
    asked: "task=length&preset=75-ball&players=300&games=20k",
    command: "bingo --preset 75-ball --players 300 --games 20k",
  },
  { asked: "task=length&preset=tambola&games=5k", command: "bingo --preset tambola --games 5k" },
  { asked: "task=play&preset=uno&per-card=true&games=10k", command: "shed --preset uno --per-card --games 10k" },
  { asked: "task=play&preset=no-mercy&detail=true&games=1k", command: "shed --preset no-mercy --detail --games 1k" },
  { asked: "task=review&for-all=players=2&games=1k", command: "review shed --for-all players=2 --games 1k" },
  { asked: "task=kit&preset=whot", command: "cards shed --preset whot" },
  { asked: "task=season&nights=4&games=200", command: "hall --nights 4 --games 200" },
  { asked: "task=bingo-sweep&vary=rows=2..4&games=5k", command: "sweep bingo --vary rows=2..4 --games 5k" },
  { asked: "task=shed-sweep&vary=hand=3..5&games=2k", command: "sweep shed --vary hand=3..5 --games 2k" },
  {
    asked: "task=hall-sweep&nights=2&vary=players=30,40&games=100",
    command: "sweep hall --nights 2 --vary players=30,40 --games 100",
  },
  {
    asked: "task=bingo-tune&vary=players=1..60&target=P(rounds<=40)>=0.8&games=20k",
    command: "tune bingo --vary players=1..60 --target 'P(rounds<=40)>=0.8' --games 20k",
  },
  {
    asked: "task=design&vary=hand=3..9%0Aplayers=2..6&minimise=mean(turns)&budget=100k",
    command: "tune shed --vary hand=3..9 --vary players=2..6 --minimise 'mean(turns)' --budget 100k",
  },
  {
    asked: "task=break-even&nights=2&vary=players=20..80:10&target=P(season_profit>0)>=0.9&games=200",
    command: "tune hall --nights 2 --vary players=20..80:10 --target 'P(season_profit>0)>=0.9' --games 200",
  },
  { asked: "task=bingo-compare&variant=rows=4&games=5k", command: "compare bingo --variant rows=4 --games 5k" },
  {
    asked: "task=house-rule&variant=stacking=none&games=5k",
    command: "compare shed --variant stacking=none --games 5k",
  },
  {
    asked: "task=hall-compare&nights=2&variant=costs=99&games=100",
    command: "compare hall --nights 2 --variant costs=99 --games 100",
  },
  { asked: "task=odds&preset=75-ball&players=40", command: "odds --preset 75-ball --players 40" },
  {
    asked: "task=cards&players=12",
    upload: ["words", "playlist.csv"],
    command: "cards --words playlist.csv --players 12",
  },
  {
    asked: `task=calls&set-code=${SET_CODE}&players=10&where=winners=1&draws=2`,
    command: "calls printed --players 10 --where winners=1 --draws 2",
  },
  { asked: "task=check&preset=75-ball", upload: ["cards", "75.xlsx"], command: "check 75.xlsx --preset 75-ball" },
];

/** The CSV files that the command line gives for each question, by name. */
const expected = QUESTIONS.map(({ command }, place) => {
  if (command.startsWith("check")) return () => Buffer.from(run(`${command} --csv`));
  run(`${command} ${/^(odds|cards shed)/.test(command) ? "" : "--seed 1"} --out asked-${place}`);
  return (/** @type {string} */ name) => readFileSync(join(desk, `asked-${place}`, name));
});

/** The bytes of each CSV file that the page offers. */
const csvFiles = (/** @type {Page} */ page) =>
  page.$$eval("#files button", async (buttons) => {
    const files = [];
    for (const button of buttons.filter(({ textContent }) => textContent?.endsWith(".csv"))) {
      /** @type {Blob} */
      const blob = await new Promise((caught) => {
        const own = URL.createObjectURL;
        URL.createObjectURL = (made) => (caught(/** @type {Blob} */ (made)), "");
        HTMLAnchorElement.prototype.click = () => {};
        button.click();
        URL.createObjectURL = own;
      });
      files.push({ name: String(button.textContent).slice(2), bytes: [...new Uint8Array(await blob.arrayBuffer())] });
    }
    return files;
  });

const status = (/** @type {Page} */ page, /** @type {string} */ start) =>
  page.waitForFunction(
    (words) => new RegExp(words).test(String(document.getElementById("status")?.textContent)),
    { polling: 20 },
    start,
  );

for (const [kind, program] of /** @type {const} */ ([
  ["chrome", "chromium"],
  ["firefox", "firefox-esr"],
])) {
  for (const [place, address] of Object.entries(ADDRESSES)) {
    test(
      `${program}, from ${place}: the same CSV bytes as the command line, and a cancel`,
      { timeout: 600_000 },
      async (t) => {
        const executablePath = execFileSync("which", [program], { encoding: "utf8" }).trim();
        const browser = await puppeteer.launch({
          browser: kind,
          executablePath,
          defaultViewport: PROJECTOR,
          timeout: 120_000,
          args: kind === "chrome" ? ["--no-sandbox"] : [],
        });
        t.after(() => browser.close());
        const page = await browser.newPage();
        page.setDefaultTimeout(120_000);
        page.on("pageerror", assert.ifError);
        page.on("request", (request) =>
          assert.match(request.url().replace(address, "own:"), /^(own|data|blob|about):/),
        );
        await page.goto(`${address}#task=play&games=100G`);
        await status(page, "of 100,000,000,000 games");
        assert.match(
          await page.$eval("#no-tables:not([hidden])", ({ textContent }) => String(textContent)),
          /oddsmith serve/,
        );
        await page.click("#cancel");
        await status(page, "Cancelled");

        for (const [nth, { asked, upload }] of QUESTIONS.entries()) {
          await page.evaluate(
            (hash) =>
              new Promise(
                (done) => (addEventListener("hashchange", done, { once: true }), (location.hash = hash)),
              ).then(() => {}),
            `${asked}&seed=1`,
          );
          if (upload) {
            const input = await page.$(`input#upload-${upload[0]}`);
            await input?.uploadFile(join(desk, upload[1]));
            await page.waitForFunction((name) => location.hash.includes(name), { polling: 20 }, upload[1]);
          }
          await status(page, "^(Answered|No answer)");
          assert.equal(await page.$eval("#mistake", ({ textContent }) => textContent), "", asked);
          const files = await csvFiles(page);
          assert.ok(files.length > 0, asked);
          for (const { name, bytes } of files)
            assert.equal(
              Buffer.from(bytes).toString("latin1"),
              expected[nth](name).toString("latin1"),
              `${asked}: ${name}`,
            );
        }
      },
    );
  }
}

test("the page is at most 6 MB", () => assert.ok(html.length <= 6e6, `${html.length} bytes`));
