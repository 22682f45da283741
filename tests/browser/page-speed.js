// Times the page that needs no server against the program, for docs/speed.md. It is a benchmark, and no test.
//
//     scripts/page.sh && cargo build --release && node tests/browser/page-speed.js [PROGRAM]

import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import puppeteer from "puppeteer-core";

const [program = "target/release/oddsmith"] = process.argv.slice(2);
const file = new URL("../../target/page/oddsmith.html", import.meta.url);
const TURNS = 5;
const WORK = [
  "bingo players=100 games=10M",
  "bingo preset=75-ball players=100 games=10M",
  "shed players=4 games=1M",
  "shed preset=uno games=1M",
];

/** Seconds. */
async function timed(/** @type {() => unknown} */ work) {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

console.log(`${(statSync(file).size / 1e6).toFixed(2)} MB`);
for (const [kind, name] of /** @type {const} */ ([
  ["chrome", "chromium"],
  ["firefox", "firefox-esr"],
])) {
  const executablePath = execFileSync("which", [name], { encoding: "utf8" }).trim();
  const browser = await puppeteer.launch({
    browser: kind,
    executablePath,
    args: kind === "chrome" ? ["--no-sandbox"] : [],
  });
  const page = await browser.newPage();
  const answered = () =>
    page.waitForFunction(() => document.getElementById("status")?.textContent?.match(/^Answered in (\S+)/)?.[1], {
      polling: 10,
    });
  const first = await timed(() => page.goto(`${file.href}#task=length`).then(answered));
  console.log(`${await browser.version()}: first answer after ${first.toFixed(2)} s`);
  for (const work of WORK) {
    const [game, ...fields] = work.split(" ");
    let [inPage, native] = [Infinity, Infinity];
    for (let seed = 1; seed <= TURNS; seed++) {
      const words = [
        game,
        ...fields.map((field) => `--${field}`),
        `--seed=${seed}`,
        "--threads=1",
        "--simd=avx2",
        "--quiet",
        "--csv",
      ];
      native = Math.min(native, await timed(() => execFileSync(program, words)));
      const address = `game=${game}&${fields.join("&")}&seed=${seed}`;
      await page.evaluate(
        (hash) =>
          new Promise(
            (done) => (addEventListener("hashchange", () => done(0), { once: true }), (location.hash = hash)),
          ),
        address,
      );
      inPage = Math.min(inPage, Number(await (await answered()).jsonValue()));
    }
    console.log(
      `  ${work}: ${inPage.toFixed(2)} s against ${native.toFixed(2)} s, so ${(native / inPage).toFixed(2)} of the speed`,
    );
  }
  await browser.close();
}
