// The page's side of typst's worker, which lives only while someone is on the Print page.
import { all } from "./dom.js";

const SILENT_SECONDS = 30; // before a download counts as stalled

let worker = /** @type {Worker | undefined} */ (undefined);
/** @type {Promise<Uint8Array[]>} */
let lastJob = Promise.resolve([]);
/** @type {(files: Uint8Array[]) => void} */
let finish = () => {};
let stalled = 0;

const isPrinting = () => location.hash.startsWith("#/print/");

/** @param {number} loaded the share of the files that has arrived */
function showProgress(loaded) {
  clearTimeout(stalled);
  if (loaded < 1) stalled = setTimeout(stop, SILENT_SECONDS * 1000);
  for (const note of all("#fetching")) note.hidden = loaded >= 1;
  for (const bar of all("#fetching progress")) bar.setAttribute("value", String(loaded));
}

/** This gives the memory back, and fails the job under way. The next job starts afresh. */
function stop() {
  worker?.terminate();
  worker = undefined;
  showProgress(1);
  finish([]);
}

/** @param {string} cause */
function fail(cause) {
  console.error(cause);
  stop();
}

function start() {
  const started = new Worker(new URL("typst_worker.js", import.meta.url), { type: "module" });
  started.onerror = ({ message }) => fail(message);
  started.onmessage = ({ data }) => {
    if (data.loaded) showProgress(data.loaded);
    else if (data.files) finish(data.files);
    else if (data.failed) fail(data.failed);
  };
  showProgress(0);
  return started;
}

addEventListener("hashchange", () => isPrinting() || stop());

/**
 * A job's files, or none if it fails. Jobs take turns.
 * @param {{data: string, ppi: number}} job see printing/job.py
 */
export function typeset(job) {
  lastJob = lastJob.then(() => {
    if (!isPrinting()) return [];
    worker ??= start();
    worker.postMessage(job);
    return new Promise((resolve) => {
      finish = resolve;
    });
  });
  return lastJob;
}
