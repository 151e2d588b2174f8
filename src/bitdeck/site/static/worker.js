// The worker: it starts Python, and hands it the page's requests.
import { fetched, imported, unpacked } from "./downloads.js";
import { withoutWasmGc } from "./without_wasm_gc.js";

const app = new URL("../", import.meta.url);

/** @type {Map<number, (value: any) => void>} */
const awaited = new Map();
let questions = 0;

/** @param {number} id */
const answerTo = (id) => new Promise((resolve) => awaited.set(id, resolve));

/** A worker has no local storage, so the page reads and writes it. */
const viaPage =
  (/** @type {string} */ storage) =>
  (/** @type {string[]} */ ...facts) => {
    postMessage({ id: --questions, storage, facts });
    return answerTo(questions);
  };

/** The page keeps typst's worker, since it knows when the Print page is left. */
function typeset(/** @type {string} */ data, /** @type {number} */ ppi) {
  postMessage({ id: --questions, job: { data, ppi } });
  return answerTo(questions);
}

/**
 * Python that few visitors need.
 * @param {any} pyodide
 * @param {string} folder
 */
async function loadMore(pyodide, folder) {
  const archive = await unpacked(`${app}${folder}/python.zip`, () => {}).catch(console.error);
  if (archive) pyodide.unpackArchive(archive, "zip", { extractDir: "/app" });
  pyodide.pyimport("importlib").invalidate_caches();
  return Boolean(archive);
}

async function start() {
  if (self.name === "webkit") withoutWasmGc();
  // Where it can, Pyodide gives tasks stacks of their own. We never use that, and it takes much memory.
  Reflect.deleteProperty(WebAssembly, "Suspending");
  const { runtime, lock, bytes, server } = await fetched(`${app}python.json`, (response) => response.json());
  const [indexURL, stdLibURL] = [new URL(`../${runtime}/`, app).href, `${app}python_stdlib.zip`];
  const wasmURL = `${indexURL}pyodide.asm.wasm`;
  let loaded = 0;
  const arrived = (/** @type {number} */ more) => {
    loaded += more;
    postMessage({ loaded: Math.min(loaded / bytes, 0.99) });
  };

  // All downloads begin at once, and are all that Pyodide can fetch.
  const files = new Map([wasmURL, stdLibURL].map((url) => [url, unpacked(url, arrived)]));
  self.fetch = async (url) =>
    new Response(await files.get(String(url)), { headers: { "Content-Type": "application/wasm" } });
  const ours = unpacked(`${app}bitdeck.zip`, arrived);
  const scripts = Promise.all(["pyodide.js", "pyodide.asm.js"].map((name) => imported(indexURL + name)));
  const downloaded = Promise.all([...files.values(), ours, scripts]).then(() => postMessage({ loaded: 1 }));
  // Pyodide only warns of a compilation that fails, and then waits for ever.
  const failed = new Promise((_resolve, reject) => {
    console.warn = reject;
  });
  const loading = scripts.then(([{ loadPyodide }, { default: createPyodideModule }]) =>
    loadPyodide({ indexURL, stdLibURL, createPyodideModule, lockFileContents: lock }),
  );
  const [pyodide, archive] = await Promise.all([Promise.race([loading, failed]), ours, downloaded]);
  files.clear();
  console.warn = console.error;
  pyodide.unpackArchive(archive, "zip", { extractDir: "/app" });
  pyodide.runPython("import sys; sys.path[0] = '/app'");
  const storage = { read: viaPage("read"), swap: viaPage("swap") };
  const worker = { load: loadMore.bind(null, pyodide), typeset };
  const folder = `${app.href.split("/").at(-2)}/`;
  const backend = pyodide.pyimport("bitdeck.site.backend").Backend(storage, worker, folder, server);
  backend.watch_tables().catch(reportError);
  return { pyodide, backend };
}

const started = start();
started.then(
  () => {
    postMessage({ ready: true });
    setInterval(() => postMessage({}), 1000);
  },
  (error) => postMessage({ died: String(error) }),
);

self.onmessage = async ({ data: { id, request, body, value } }) => {
  if (!request) {
    awaited.get(id)?.(value);
    return awaited.delete(id);
  }
  const gone = answerTo(id);
  // If the start fails, the page hands the request to the next worker.
  const { pyodide, backend } = await started.catch(() => new Promise(() => {}));
  const write = (/** @type {any} */ part) =>
    postMessage({ id, part: typeof part === "string" ? part : part.toJs() });
  try {
    await backend.serve(request, body, write, () => gone);
    postMessage({ id, done: true });
  } catch (error) {
    // Python goes on after an exception of its own, but not after one of the machine beneath it.
    const fatal =
      !(error instanceof pyodide.ffi.PythonError) || /** @type {any} */ (error).type === "MemoryError";
    postMessage(fatal ? { died: String(error) } : { id, failed: String(error) });
  }
  awaited.get(id)?.(null);
  awaited.delete(id);
};
