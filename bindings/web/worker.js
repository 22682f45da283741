// Runs in a Web Worker, and has the WebAssembly module answer each request. `lib.rs` is the other side.

/**
 * @typedef {object} Library what `lib.rs` exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => void} resize_buffer
 * @property {() => number} buffer_address
 * @property {() => number} buffer_length
 * @property {() => void} schema
 * @property {() => void} settings
 * @property {() => void} ask
 */

const PROGRESS_MILLISECONDS = 100;

/** @type {Library | undefined} */
let library;
/** @type {import("../../crates/serve/src/pages/messages.js").Progress} */
let progress = { played: 0, expected: 0, warnings: [] };
let toldAt = 0;

/** The address is asked for anew each time, since the memory may have grown. */
function buffer() {
  const { memory, buffer_address, buffer_length } = /** @type {Library} */ (library);
  const address = buffer_address() >>> 0;
  return new Uint8Array(memory.buffer, address, buffer_length() >>> 0);
}

function tell() {
  toldAt = performance.now();
  postMessage({ progress });
}

function start(/** @type {WebAssembly.Module} */ module) {
  /** @type {Record<string, Record<string, (games: number) => void>>} */
  const imports = {};
  // A crate that reads spreadsheets can ask a browser for the time of day, which oddsmith never has it do.
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = () => {
      throw new Error(`${name} is not available`);
    };
  }
  imports.page = {
    expect_games: (games) => void (progress.expected = games),
    played_games(games) {
      progress.played += games;
      if (performance.now() - toldAt > PROGRESS_MILLISECONDS) tell();
    },
    warn() {
      progress.warnings.push(new TextDecoder().decode(buffer()));
      tell();
    },
  };
  return /** @type {Library} */ (new WebAssembly.Instance(module, imports).exports);
}

onmessage = (
  /** @type {MessageEvent<{ module: WebAssembly.Module, request: "schema" | "settings" | "ask", form: string }>} */ {
    data,
  },
) => {
  library ??= start(data.module);
  progress = { played: 0, expected: 0, warnings: [] };
  const form = new TextEncoder().encode(data.form);
  library.resize_buffer(form.length);
  buffer().set(form);
  library[data.request]();
  postMessage({ reply: new TextDecoder().decode(buffer()) });
};
