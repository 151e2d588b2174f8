// The service worker. A version's files lie in a folder of their own and never change, so only index.html
// decides which version runs. That page is stored last, once every file has matched its hash.
const PATIENCE = 4000;

const worker = /** @type {any} */ (self);
const { scope } = worker.registration;

/** @typedef {Record<string, string>} Hashes by each file's path from the site's top */

/** These large files are stored only once someone prints, collects results or writes a bot. */
const isFetchedLate = (/** @type {string} */ path) => /^print-|\/(print|collecting|editor)\//.test(path);

/** @param {string} path */
const stored = (path) => caches.match(path, { cacheName: scope });

/**
 * The folder that a page names. A school's Wi-Fi may answer with its own login page, which names none.
 * @param {Response | undefined} page
 */
const versionOf = async (page) => (await page?.text())?.match(/data-app="(app-\w+)/)?.[1];

/** @type {(version: string | undefined) => Promise<Hashes>} */
const storedHashes = async (version) => (await stored(`${version}/files.json`))?.json() ?? {};

/** @type {(response: Response | undefined, hash: string | undefined) => Promise<boolean>} */
async function matches(response, hash) {
  if (!response) return false;
  const digest = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
  return btoa(String.fromCharCode(...new Uint8Array(digest))) === hash;
}

/**
 * From the nearest place that has the right file: our cache, the browser's, or the host.
 * @type {(path: string, hash: string) => Promise<Response>}
 */
async function verified(path, hash) {
  for (const find of [() => stored(path), () => fetch(path), () => fetch(path, { cache: "reload" })]) {
    const response = await find();
    // A copy, since a page cannot be shown from a response that the host has redirected.
    if (response && (await matches(response, hash))) return new Response(response.body, response);
  }
  throw new Error(`The host's ${path} is missing or damaged.`);
}

/** @param {string} version */
async function storeVersion(version) {
  const list = await fetch(`${version}/files.json`, { cache: "reload" });
  /** @type {Hashes} */
  const hashes = await list.clone().json();
  const before = await storedHashes(await versionOf(await stored("index.html")));
  const cache = await caches.open(scope);
  const paths = Object.keys(hashes).filter((path) => !isFetchedLate(path));
  const [inFolders, atTop] = [true, false].map((deep) => paths.filter((path) => path.includes("/") === deep));
  await Promise.all(inFolders.map(async (path) => cache.put(path, await verified(path, hashes[path]))));
  const top = await Promise.all(atTop.map((path) => verified(path, hashes[path])));
  await cache.put(`${version}/files.json`, list);
  await Promise.all(atTop.map((path, at) => cache.put(path, top[at])));

  // The version before stays, for tabs that are still open.
  const wanted = new Set(Object.keys({ ...before, ...hashes }).map((path) => path.split("/")[0]));
  for (const request of await cache.keys())
    if (!wanted.has(request.url.slice(scope.length).split("/")[0])) await cache.delete(request);
}

/** Store the host's version, if it is another. What fails here is tried again at the next visit. */
async function update() {
  const version = await versionOf(await fetch("index.html", { cache: "no-store" }));
  if (!version) throw new Error("The host did not answer with the site.");
  if (version !== (await versionOf(await stored("index.html")))) await storeVersion(version);
}

/** A browser may hold caches from a worker that checked no hash. */
async function dropOtherCaches() {
  for (const name of await caches.keys()) if (name.startsWith(`${scope}app-`)) await caches.delete(name);
  await worker.clients.claim();
}

/**
 * A new version that is slow to arrive is left for the next visit.
 * @param {Promise<void>} updated
 */
async function indexPage(updated) {
  await Promise.race([updated, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  return (await stored("index.html")) ?? fetch("index.html");
}

/** @type {(path: string, response: Response) => Promise<void>} */
async function storeIfRight(path, response) {
  const hashes = await storedHashes(await versionOf(await stored("index.html")));
  if (await matches(response, hashes[path])) await (await caches.open(scope)).put(path, response);
}

/** @type {(path: string, event: any) => Promise<Response>} */
async function file(path, event) {
  const known = await stored(path);
  if (known) return known;
  const response = await fetch(event.request);
  // The page gets the file as it arrives, so that it can show how far it is.
  if (isFetchedLate(path)) event.waitUntil(storeIfRight(path, response.clone()).catch(console.warn));
  return response;
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(update().then(() => worker.skipWaiting()));
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOtherCaches());
worker.onfetch = (/** @type {any} */ event) => {
  const path = event.request.url.slice(scope.length).replace(/[?#].*/, "");
  if (path === "" || path === "index.html") {
    const updated = update().catch(console.warn);
    event.waitUntil(updated);
    event.respondWith(indexPage(updated));
  } else if (/^(app-|print-|pyodide-|rescue\.js$|manifest\.json$)/.test(path))
    event.respondWith(file(path, event));
};
