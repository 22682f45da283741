// Runs the program in a folder of its own, and opens its pages in Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const project = fileURLToPath(new URL("../..", import.meta.url));
export const program = process.env.ODDSMITH_UNDER_TEST ?? join(project, "target/debug/oddsmith");
export const PHONE = 390;
export const DESKTOP = 1280;
export const PROJECTOR = { width: DESKTOP, height: 720 };
/** What is left for a page on a small phone, on a usual one, and on one held sideways. */
export const PHONE_SCREENS = [
  { width: 375, height: 553 },
  { width: PHONE, height: 720 },
  { width: 740, height: 340 },
];

export const desk = mkdtempSync(join(tmpdir(), "oddsmith-"));
cpSync(join(project, "tests/data/cards"), desk, { recursive: true });
const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(desk, { recursive: true });
});

/**
 * What a command prints. It must succeed.
 * @param {string} words its arguments, as typed in a shell
 */
export function run(words) {
  return execFileSync("bash", ["-c", `"$0" ${words} --quiet`, program], { cwd: desk, encoding: "utf8", stdio: "pipe" });
}

/**
 * Starts `oddsmith serve` for one test, in the desk.
 * @param {import("node:test").TestContext} test
 */
export async function serve(test, port = "0") {
  const server = spawn(program, ["serve", "--port", port, "--quiet"], { cwd: desk });
  test.after(() => server.kill());
  const [firstLine] = await once(server.stdout, "data");
  return { server, address: String(firstLine).trim() };
}

/**
 * The text of the file that a click downloads.
 * @param {import("playwright-core").Locator} button
 */
export async function downloaded(button) {
  const [download] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
  return readFileSync(await download.path(), "utf8");
}

/**
 * The rows of a CSV file in which no cell has a comma.
 * @param {string} text
 */
export function rowsOf(text) {
  const [header, ...rows] = text
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((cells) => Object.fromEntries(header.map((column, place) => [column, cells[place]])));
}

/** @param {string} name */
export function read(name) {
  return readFileSync(join(desk, name), "utf8");
}

/**
 * The address of a file of the desk. An address is returned as it is.
 * @param {string} name
 */
export function addressOf(name) {
  return name.startsWith("http") ? name : pathToFileURL(join(desk, name)).href;
}

/**
 * Opens a file of the desk, or an address, in a browser of its own. A script error, or a request for
 * anything from elsewhere, fails the test.
 * @param {string} name
 * @param {number} width
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function open(name, width, options = {}) {
  const address = addressOf(name);
  const page = await browser.newPage({
    viewport: { width, height: 844 },
    hasTouch: width === PHONE,
    isMobile: width === PHONE,
    ...options,
  });
  page.setDefaultTimeout(20_000);
  page.on("pageerror", assert.ifError);
  page.on("request", (request) =>
    assert.ok(
      request.url().startsWith("data:") || new URL(request.url()).origin === new URL(address).origin,
      request.url(),
    ),
  );
  await page.goto(address);
  return page;
}

/**
 * Whether there are such elements, and all of each is on the screen without scrolling.
 * @param {import("playwright-core").Locator} elements
 */
export function areOnScreen(elements) {
  return elements.evaluateAll((all) => {
    const boxes = all.map((each) => each.getBoundingClientRect());
    const { clientWidth, clientHeight } = document.documentElement;
    return (
      boxes.length > 0 &&
      boxes.every(
        (box) =>
          box.width > 0 &&
          box.top > -1 &&
          box.left > -1 &&
          box.bottom < clientHeight + 1 &&
          box.right < clientWidth + 1,
      )
    );
  });
}

/**
 * With SCREENSHOTS set to a folder, keeps a picture of the page there, to be looked at.
 * @param {import("playwright-core").Page} page
 * @param {string} name
 * @param {boolean} fullPage false for only what is on the screen
 */
export async function photograph(page, name, fullPage = true) {
  if (process.env.SCREENSHOTS) {
    await page.screenshot({
      path: join(process.env.SCREENSHOTS, `${name}-${page.viewportSize()?.width}.png`),
      fullPage,
      animations: "disabled",
    });
  }
}
