// The page's side of the worker: it starts it, starts it again if it dies, and keeps its storage.
import { remember, storedText } from "./storage.js";

// A worker that the system has ended says nothing, and neither does one whose download has stalled.
// A sound one is silent only while it starts Python or searches.
const SILENT_SECONDS = { loading: 20, starting: 90, running: 12 };
const MOST_DEATHS = 2;

/**
 * @typedef {object} Pending
 * @property {{id: number, request: string, body?: Uint8Array}} message
 * @property {(response: Response) => void} resolve
 * @property {(error: unknown) => void} reject
 * @property {ReadableStreamDefaultController} [stream] once the answer has begun
 */

/** @type {Map<number, Pending>} */
const pending = new Map();
let worker = /** @type {Worker | undefined} */ (undefined);
let requests = 0;
let silence = 0;
let deaths = 0;

/** Fires "change". `loaded` is the share of Python's files that has arrived. */
export const python = Object.assign(new EventTarget(), { loaded: 0, ready: false, waitedFor: false });

/** @param {{loaded?: number, ready?: boolean}} news */
function report(news = {}) {
  Object.assign(python, news, { waitedFor: pending.size > 0 }).dispatchEvent(new Event("change"));
}

/** @type {Record<string, (...facts: string[]) => unknown>} */
const storage = {
  read: storedText,
  swap(key, old, wanted) {
    if (storedText(key) !== old) return false;
    remember(key, JSON.parse(wanted));
    return true;
  },
};

/** @type {(id: number, error: unknown) => void} */
function fail(id, error) {
  pending.get(id)?.stream?.error(error);
  pending.get(id)?.reject(error);
  pending.delete(id);
}

/** @type {(asker: Worker | undefined, message: {id: number, job: any}) => Promise<void>} */
async function typesetFor(asker, { id, job }) {
  const files = import("./typesetter.js").then(({ typeset }) => typeset(job));
  asker?.postMessage({ id, value: await files.catch(() => []) });
}

/** @param {MessageEvent} event */
function hear({ data }) {
  silence = 0;
  const { id, part } = data;
  const asked = pending.get(id);
  if (data.storage) worker?.postMessage({ id, value: storage[data.storage](...data.facts) });
  else if (data.job) typesetFor(worker, data);
  else if (data.died) restart(data.died);
  else if (data.loaded || data.ready) report(data);
  else if (data.failed) {
    console.error(data.failed);
    fail(id, Object.assign(new Error(data.failed), { name: "PythonError" }));
  } else if (asked?.stream && data.done) {
    asked.stream.close();
    pending.delete(id);
    deaths = 0;
  } else if (asked?.stream)
    asked.stream.enqueue(typeof part === "string" ? new TextEncoder().encode(part) : part);
  else if (asked) {
    const start = (/** @type {ReadableStreamDefaultController} */ stream) => Object.assign(asked, { stream });
    asked.resolve(new Response(new ReadableStream({ start }), JSON.parse(part)));
  }
}

/** @param {string} cause */
function restart(cause) {
  console.error(cause);
  worker?.terminate();
  worker = undefined;
  const again = ++deaths >= MOST_DEATHS;
  // A request that ends one worker after another is given up. One that still waits for a start waits on.
  const hopeless = again && python.ready;
  for (const [id, { stream }] of pending) if (stream || hopeless) fail(id, new Error(cause));
  report({ loaded: 0, ready: false });
  if (!again) return startPython();
  if (deaths === MOST_DEATHS) dispatchEvent(new Event("cannot-start"));
  // Ever more seldom, since a whole class may be trying on one line.
  setTimeout(startPython, Math.min(2 ** deaths, 3600) * 1000);
}

addEventListener("online", () => deaths && startPython());

/** @param {{afresh?: boolean}} how `afresh` forgets the failures so far */
export function startPython({ afresh = false } = {}) {
  if (afresh) deaths = 0;
  // A browser that is too old is told so, and spared the download.
  if (worker || document.documentElement.classList.contains("too-old")) return;
  silence = 0;
  // Every browser on iOS names this vendor. A worker is told none, and an iPad's passes for a Mac's.
  const name = navigator.vendor.startsWith("Apple") ? "webkit" : "";
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
  worker.onmessage = hear;
  worker.onerror = (error) => restart(error.message);
  // A move carries its version, so one that was stored just before the end is not made twice.
  for (const { message } of pending.values()) worker.postMessage(message);
}

// Counted in ticks rather than by the clock, since a device that sleeps stops the worker too.
setInterval(() => {
  const most = SILENT_SECONDS[python.ready ? "running" : python.loaded < 1 ? "loading" : "starting"];
  if (worker && !document.hidden && ++silence > most) restart("The worker has stopped answering.");
}, 1000);

/**
 * @param {object} request see `Backend.serve`
 * @param {Uint8Array} [body]
 * @param {AbortSignal | null} [signal]
 * @returns {Promise<Response>}
 */
export function askPython(request, body, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const message = { id: ++requests, request: JSON.stringify(request), body };
    pending.set(message.id, { message, resolve, reject });
    if (worker) worker.postMessage(message);
    else startPython();
    if (!python.ready) report();
    const abort = () => {
      if (pending.has(message.id)) worker?.postMessage({ id: message.id });
      fail(message.id, signal?.reason);
    };
    signal?.addEventListener("abort", abort, { once: true });
  });
}
