// The site's one document. Leaving it would end the worker, so each page's content is swapped into it.
import { all, one } from "./dom.js";
import { readyPaths } from "./facts.js";
import { mountScripts, showMishap, unlessLeft } from "./page.js";
import { python, startPython } from "./python.js";
import { keys } from "./storage.js";
import { go, here, leavePage, leaving, preferences, reload, send } from "./transport.js";

const wasEmpty = !keys("").length;

const sheetsOf = (/** @type {Document} */ page) =>
  /** @type {HTMLLinkElement[]} */ (all("link[rel=stylesheet]", page));

/** @param {string} path */
function fetchReady(path) {
  const { lang, symbols } = preferences();
  const [shapes] = symbols.split("-");
  return fetch(new URL(`../pages/${lang}/${shapes}${path.replace(/\/$/, "")}/index.html`, import.meta.url));
}

/** @param {string} html */
function parsed(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const unused of all("noscript", page)) unused.remove();
  return page;
}

/**
 * Whether the build has written this page. It writes none with other names for the gates, as in `iec-german`.
 * @param {URL} url
 */
const isReady = (url) =>
  readyPaths.includes(url.pathname) &&
  /^(\??(lang|symbols|bot|in)=[\w-]*&?)*$/.test(url.search) &&
  !preferences().symbols.includes("-");

/** @param {URL} url */
function fetchPage(url) {
  const fromPython = () => send(url, { headers: { accept: "text/html" }, signal: leaving() });
  if (python.ready || !isReady(url)) return fromPython();
  return fetchReady(url.pathname).then((page) => (page.ok ? page : fromPython()), fromPython);
}

async function mount() {
  await mountScripts();
  // Only Safari has this. A homework's package has no manifest, and is never on the home screen.
  if ("standalone" in navigator && all("link[rel=manifest]").length)
    (await unlessLeft(import("./home_screen.js"))).offerToBringProgress(wasEmpty);
}

/**
 * The new styles load unused, and take over together with the new content.
 * @param {Document} page
 */
async function swapIn(page) {
  const old = sheetsOf(document);
  const sheets = sheetsOf(page).map((sheet) =>
    Object.assign(document.importNode(sheet), { media: "not all" }),
  );
  const loaded = sheets.map(
    (sheet) => new Promise((onload) => Object.assign(sheet, { onload, onerror: onload })),
  );
  document.head.append(...sheets);
  await unlessLeft(Promise.all(loaded));
  for (const sheet of sheets) sheet.media = "all";
  for (const sheet of old) sheet.remove();
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  document.documentElement.dataset.symbols = page.documentElement.dataset.symbols;
  document.body.replaceWith(page.body);
  scrollTo(0, 0);
}

async function showPage() {
  leavePage();
  delete document.body.dataset.mounted;
  document.body.classList.add("left");
  const url = here();
  const response = await unlessLeft(fetchPage(url));
  const elsewhere = response.headers.get("location");
  if (elsewhere) return go(new URL(elsewhere, url), { replace: true });
  await swapIn(parsed(await unlessLeft(response.text())));
  showProgress();
  await mount();
}

/** Only someone who has to wait is told. */
function showProgress() {
  const bar = /** @type {HTMLProgressElement} */ (one("#starting progress"));
  one("#starting").hidden = python.ready || !python.waitedFor;
  if (python.ready) one("#cannot-start").hidden = true;
  one("#loading").hidden = python.loaded >= 1;
  one("#loaded").hidden = python.loaded < 1;
  if (python.loaded < 1) bar.value = python.loaded;
  else bar.removeAttribute("value");
}

/** index.html is in English, and stays in sight for as long as a link's page waits for Python. */
async function translateTheWait() {
  const worded = "header.bar, #too-old, main, footer, .site-note > *";
  const english = all(worded);
  const own = all(worded, parsed(await (await fetchReady("/")).text()));
  // A homework's package has no such page.
  if (own.length !== english.length) return;
  for (const [at, part] of english.entries()) part.replaceWith(own[at]);
  showProgress();
}

/** Once Python's files have arrived, so that they are not fetched twice. Without HTTPS there is no such worker. */
async function keepForOffline() {
  // A homework's package has no manifest, and no such worker either.
  if (!python.ready || !all("link[rel=manifest]").length) return;
  python.removeEventListener("change", keepForOffline);
  try {
    await navigator.serviceWorker.register("offline.js");
  } catch {}
}

/** `index.html?lang=de` becomes `#/?lang=de`. Before the hash, it would overrule every later choice. */
function moveWishesIntoHash() {
  const [outer, inner] = [new URL(location.href), here()];
  for (const name of ["lang", "symbols"]) {
    const wish = outer.searchParams.get(name);
    if (wish === null) continue;
    outer.searchParams.delete(name);
    if (!inner.searchParams.has(name)) inner.searchParams.set(name, wish);
    history.replaceState(null, "", Object.assign(outer, { hash: inner.pathname + inner.search }));
  }
}

/** @param {Error} error */
function cannotShow(error) {
  console.error(error);
  // A fault of our own is not the network's.
  if (error.name === "PythonError") showMishap();
  else dispatchEvent(new Event("cannot-start"));
}

/**
 * Where only Python is missing, the document stays: a learning platform would lose a frame that reloads.
 * @param {Event} event
 */
function startAgain(event) {
  if (python.ready) return;
  event.preventDefault();
  one("#cannot-start").hidden = true;
  startPython({ afresh: true });
  reload();
}

python.addEventListener("change", showProgress);
python.addEventListener("change", keepForOffline);
addEventListener("hashchange", () => showPage().catch(cannotShow));
addEventListener("start-again", startAgain);

moveWishesIntoHash();
const { lang, symbols } = preferences();
const isThisPage =
  here().pathname === "/" &&
  lang === document.documentElement.lang &&
  symbols === document.documentElement.dataset.symbols;
const shown = isThisPage ? mount() : showPage().catch(cannotShow);
if (lang !== document.documentElement.lang && !isReady(here())) translateTheWait().catch(console.error);
// The page comes first, since Python's files would fill the line.
Promise.race([shown, new Promise((resolve) => setTimeout(resolve, 500))]).then(() => startPython());
