// In WebAssembly, the library writes the same CSV bytes as the native program. scripts/wasm.sh builds and runs this.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

/**
 * What lib.rs exports.
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => void} resize_buffer
 * @property {() => number} buffer_address
 * @property {() => number} buffer_length
 * @property {() => void} ask
 */

/** @typedef {Record<string, string>} Texts Texts by name: the values of settings, or the contents of files. */

/**
 * @typedef {object} Question
 * @property {string} command
 * @property {string} game
 * @property {string} [preset]
 * @property {string} [config]
 * @property {Texts} [settings]
 * @property {Texts} [options]
 */

const { ODDSMITH: program, ODDSMITH_WASM: wasm } = process.env;
assert(program && wasm, "run this test with scripts/wasm.sh");
const compiled = new WebAssembly.Module(readFileSync(wasm));
const scratch = mkdtempSync(join(tmpdir(), "oddsmith-wasm-"));
after(() => rmSync(scratch, { recursive: true }));

/**
 * The crates that read spreadsheets link wasm-bindgen, which imports some functions. No question may call one.
 * @type {Record<string, Record<string, () => never>>}
 */
const imports = {};
for (const { module, name } of WebAssembly.Module.imports(compiled)) {
  (imports[module] ??= {})[name] = () => assert.fail(`the library called ${name} of its host`);
}

/** The seed has more than 32 bits, so that a `usize` could not hold it. */
const seed = "12345678901234";

/**
 * @param {Question} question
 * @param {Texts} files The files that the question names.
 * @returns {{tables: Texts, engine: string | null}}
 */
function askInWasm(question, files = {}) {
  const library = /** @type {Exports} */ (new WebAssembly.Instance(compiled, imports).exports);
  const buffer = () => {
    const address = library.buffer_address();
    return Buffer.from(library.memory.buffer, address, library.buffer_length());
  };
  const assignments = (/** @type {Texts} */ values = {}) => Object.entries(values).map(([key, value]) => ({ key, value }));
  const [settings, options] = [question.settings, question.options].map((values) => assignments(values));
  const request = Buffer.from(JSON.stringify({ question: { ...question, settings, options }, files }));
  library.resize_buffer(request.length);
  request.copy(buffer());
  try {
    library.ask();
  } catch (cause) {
    throw new Error(`the library failed: ${buffer()}`, { cause });
  }
  return JSON.parse(buffer().toString());
}

/**
 * Runs the native program, and gives what it prints.
 * @param {string[]} args
 * @param {number} status The exit status that is expected.
 */
const runNatively = (args, status = 0) => {
  const run = spawnSync(program, args, { encoding: "utf8" });
  assert.equal(run.status, status, run.stderr);
  return run.stdout;
};

/**
 * Runs the native program into a new folder, and gives that folder.
 * @param {string[]} args
 */
function saveNatively(args) {
  const folder = mkdtempSync(join(scratch, "run-"));
  runNatively([...args, "--out", folder]);
  return folder;
}

/** @param {Texts} values */
const flags = (values) => Object.entries(values).map(([key, value]) => `--${key}=${value}`);

/** @param {Question} question */
function commandLine({ command, game, preset, settings, options }) {
  const start = { simulate: [game], odds: ["odds"], cards: ["cards"] }[command] ?? [command, game];
  return [...start, ...flags({ ...(preset && { preset }), ...settings, ...options })];
}

/** @param {string} folder */
function tablesIn(folder) {
  const names = readdirSync(folder).filter((name) => name.endsWith(".csv"));
  assert.notEqual(names.length, 0);
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}

/**
 * @param {Question} question
 * @param {string} [engine] The engine that must play the games in WebAssembly.
 */
function testSameTables(question, engine) {
  test(commandLine(question).join(" "), () => {
    const reply = askInWasm(question);
    assert.deepEqual(reply.tables, tablesIn(saveNatively(commandLine(question))));
    if (engine) assert.equal(reply.engine, engine);
  });
}

const LANES = "32 lanes of SIMD128";
const few = { games: "300", seed };
const cards = { command: "cards", game: "bingo", preset: "75-ball", settings: { players: "12" }, options: { seed } };

testSameTables({ command: "simulate", game: "bingo", preset: "75-ball", settings: { players: "30" }, options: few });
testSameTables({ command: "simulate", game: "bingo", preset: "90-ball", settings: { players: "8" }, options: few });
testSameTables({ command: "simulate", game: "bingo", settings: { balls: "300", players: "5" }, options: few });
testSameTables({ command: "simulate", game: "shed", options: few }, LANES);
testSameTables(
  { command: "simulate", game: "shed", preset: "uno", settings: { players: "3", bots: "greedy,hoarder,bluffer" }, options: few },
  LANES,
);
testSameTables({ command: "simulate", game: "shed", settings: { "jump-in": "true" }, options: few }, "the state");
testSameTables({ command: "sweep", game: "bingo", options: { ...few, vary: "players=2..4" } });
testSameTables({ command: "tune", game: "bingo", options: { ...few, vary: "players=1..8", target: "mean(rounds)~50" } });
testSameTables({ command: "compare", game: "shed", options: { ...few, variant: "stacking=none" } }, LANES);
testSameTables({ command: "odds", game: "bingo", preset: "75-ball", settings: { players: "20", prizes: "full-house" } });
testSameTables(cards);

test("calls", () => {
  const folder = saveNatively(commandLine(cards));
  const files = { ...tablesIn(folder), "run.toml": readFileSync(join(folder, "run.toml"), "utf8") };
  const options = { draws: "2", where: "winners=1", seed };
  const question = { command: "calls", game: "bingo", config: "run.toml", settings: { cards: "cards.csv" }, options };
  assert.deepEqual(askInWasm(question, files).tables, tablesIn(saveNatively(["calls", folder, ...flags(options)])));
});

test("check", () => {
  const [sound, path] = [runNatively([...commandLine(cards), "--csv"]), join(scratch, "bought.csv")];
  const firstCardRenamed = sound.split("\n")[1].replace(/^[^,]*/, "99");
  const bought = `${sound}${firstCardRenamed}\n`;
  writeFileSync(path, bought);
  const faults = runNatively(["check", path, "--preset=75-ball", "--csv"], 1);
  assert.match(faults, /99/);
  const question = { command: "check", game: "bingo", preset: "75-ball", settings: { cards: "bought.csv" } };
  assert.equal(askInWasm(question, { "bought.csv": bought }).tables["faults.csv"], faults);
});
