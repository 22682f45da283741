// The server behind a proxy with HTTPS, and a caller that is served to a phone.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { DESKTOP, PHONE, desk, open, program, run } from "./support.js";

/**
 * Starts the server, and gives the first lines that it prints.
 * @param {import("node:test").TestContext} context
 * @param {string[]} options
 * @param {number} count
 */
async function serveWith(context, options, count) {
  const server = spawn(program, ["serve", "--port", "0", "--quiet", ...options], { cwd: desk });
  context.after(() => server.kill());
  const lines = [];
  for await (const line of createInterface({ input: server.stdout })) {
    if (lines.push(line) === count) break;
  }
  return lines;
}

/**
 * Listens with HTTPS on loopback. Like many tunnels, it puts the server's own name in the header Host.
 * @param {import("node:test").TestContext} context
 * @param {() => URL} target
 */
async function startProxy(context, target) {
  const certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem";
  execFileSync("openssl", certificate.split(" "), { cwd: desk, stdio: "ignore" });
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => readFileSync(join(desk, name)));
  const proxy = createServer({ key, cert }, (incoming, reply) => {
    const { method, url, headers } = incoming;
    const forwarded = request(
      target(),
      { method, path: url, headers: { ...headers, host: target().host } },
      (answer) => {
        answer.pipe(reply.writeHead(answer.statusCode ?? 502, answer.headers));
      },
    );
    incoming.pipe(forwarded).on("error", () => reply.destroy());
  });
  proxy.on("upgrade", ({ url, headers }, socket) => {
    const lines = Object.entries({ ...headers, host: target().host }).map(([name, value]) => `${name}: ${value}\r\n`);
    const onward = connect(Number(target().port), target().hostname);
    onward.write(`GET ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    for (const [from, to] of [
      [socket, onward],
      [onward, socket],
    ])
      from.on("error", () => to.destroy()).pipe(to);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  context.after(() => proxy.close().closeAllConnections());
  return `https://localhost:${/** @type {import("node:net").AddressInfo} */ (proxy.address()).port}`;
}

test("behind a proxy with HTTPS, a table's link names the public address and a guest can sit down", async (context) => {
  const publicUrl = await startProxy(context, () => new URL(address));
  const [address] = await serveWith(context, ["--public-url", publicUrl], 1);
  const question = JSON.stringify({ command: "simulate", game: "shed" });
  const opening = { method: "POST", headers: { "content-type": "application/json" }, body: question };
  const { table } = await (await fetch(address.replace("/?", "/tables?"), opening)).json();
  const guest = await open(`${publicUrl}/table/${table}`, DESKTOP, { ignoreHTTPSErrors: true });
  await guest.getByRole("textbox", { name: /name/i }).fill("Ada");
  await guest.keyboard.press("Enter");
  await guest.getByText("Ada").first().waitFor();
  assert.equal(await guest.locator("#link").inputValue(), `${publicUrl}/table/${table}`);
  await guest.close();
});

test("a served caller runs its script at its own link, and at no other", async (context) => {
  run("cards --preset 75-ball --players 10 --seed 1 --out served");
  const [, link] = await serveWith(context, ["--caller", "served"], 2);
  const page = await open(link, PHONE);
  await page.getByRole("button", { name: "Next call" }).tap();
  await page.locator("#call", { hasText: /\d/ }).waitFor();
  assert.equal((await fetch(link.replace(/\w+$/, "guess"))).status, 404);
});
