// The student's worker: it starts Python from the files that it is handed, and runs `web/editor/trial.py`.
// Pyodide wants addresses for its files, but nothing is ever fetched from them.
const NOWHERE = "http://bitdeck.invalid/";

/**
 * @param {import("./sandbox.js").Files} files
 * @param {(news: string) => void} post
 */
async function start({ withoutGc, loader, machine, wasm, library, bitdeck, lock }, post) {
  if (withoutGc) (await import(withoutGc)).withoutWasmGc();
  // Where it can, Pyodide gives tasks stacks of their own. We never use that, and it takes much memory.
  Reflect.deleteProperty(WebAssembly, "Suspending");
  const { fetch } = self;
  self.fetch = async (url) =>
    new Response(String(url).endsWith(".wasm") ? wasm : library, {
      headers: { "Content-Type": "application/wasm" },
    });
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(loader),
    import(machine),
  ]);
  // As in the arena, so that a set has the same order in every run.
  const env = { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" };
  // Pyodide only warns of a compilation that fails, and then waits for ever.
  const failed = new Promise((_resolve, reject) => {
    console.warn = reject;
  });
  const loading = loadPyodide({ indexURL: NOWHERE, createPyodideModule, lockFileContents: lock, env });
  const pyodide = await Promise.race([loading, failed]);
  self.fetch = fetch;
  for (const archive of bitdeck) pyodide.unpackArchive(archive, "zip", { extractDir: "/app" });
  pyodide.runPython("import sys; sys.path[0] = '/app'");
  return pyodide.pyimport("bitdeck.web.editor.trial").Trial(pyodide.FS.cwd(), post);
}

self.onmessage = ({ data, ports: [page] }) => {
  const die = (/** @type {unknown} */ error) => {
    console.error(String(error));
    page.postMessage('{"died": true}');
  };
  start(data, (news) => page.postMessage(news)).then((trial) => {
    page.postMessage('{"ready": true}');
    page.onmessage = ({ data: request }) => {
      try {
        trial.serve(request);
      } catch (error) {
        die(error);
      }
    };
  }, die);
};
