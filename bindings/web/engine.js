// The workbench's engine, in the page that needs no server. It takes the place of `workbench/engine.js`.
// The work is done by a Web Worker, and cancelling ends that worker.

const embedded = (/** @type {string} */ id) => String(document.getElementById(id)?.textContent);

const script = URL.createObjectURL(new Blob([embedded("worker")], { type: "text/javascript" }));
const packed = await fetch(`data:application/gzip;base64,${embedded("wasm")}`);
const unpacked = new Response(packed.body?.pipeThrough(new DecompressionStream("gzip")));
const module = await WebAssembly.compile(await unpacked.arrayBuffer());

/** A worker that has nothing to do. @type {Worker | undefined} */
let idle;

/** @type {import("../../crates/serve/src/pages/workbench/engine.js").Engine["send"]} */
function send(request, form, signal, onProgress) {
  signal?.throwIfAborted();
  const worker = idle ?? new Worker(script);
  idle = undefined;
  return new Promise((resolve, reject) => {
    const abandon = (/** @type {unknown} */ why) => {
      worker.terminate();
      reject(why);
    };
    const cancel = () => abandon(signal?.reason);
    signal?.addEventListener("abort", cancel);
    worker.onerror = (event) => {
      event.preventDefault();
      abandon(
        new Error(
          "the run broke off, most likely because it needs more memory than a page may have. Ask for less, or use the command line",
        ),
      );
    };
    worker.onmessage = ({ data: { progress, reply } }) => {
      if (progress) return onProgress?.(progress);
      signal?.removeEventListener("abort", cancel);
      idle?.terminate();
      idle = worker;
      resolve(JSON.parse(reply));
    };
    worker.postMessage({ module, request, form: JSON.stringify(form) });
  });
}

/** @type {import("../../crates/serve/src/pages/workbench/engine.js").Engine} */
export const engine = { send, hasTables: false };
