// The site's transport, in place of the server's: requests go to the worker, and addresses into the hash.
import { symbolStyles, usualSymbols } from "./facts.js";
import { askPython } from "./python.js";
import { recall, remember } from "./storage.js";

/** Never fetched. It only makes whole URLs of the paths. */
export const root = new URL("http://bitdeck.invalid/");

export const here = () => new URL(root + (location.hash.startsWith("#/") ? location.hash.slice(2) : ""));

export const linkTo = (/** @type {URL} */ url) =>
  `${location.href.split("#")[0]}#${url.pathname}${url.search}`;

export const reload = () => void dispatchEvent(new Event("hashchange"));

/** @type {(url: URL, how?: {replace?: boolean}) => void} */
export const go = (url, { replace = false } = {}) =>
  linkTo(url) === location.href ? reload() : location[replace ? "replace" : "assign"](linkTo(url));

export const rewrite = (/** @type {URL} */ url) => history.replaceState(null, "", linkTo(url));

let page = new AbortController();

export const leaving = () => page.signal;

export function leavePage() {
  page.abort();
  page = new AbortController();
}

/**
 * What a link says is remembered, as the server's cookies would.
 * @param {string} name
 * @param {string[]} allowed
 */
function chosen(name, allowed) {
  const wish =
    here()
      .searchParams.get(name)
      ?.toLowerCase()
      .match(/[\w-]+/)?.[0] ?? "";
  if (allowed.includes(wish) && wish !== recall(name)) remember(name, wish);
  return [wish, recall(name)].find((each) => allowed.includes(each));
}

export function preferences() {
  const languages = Object.keys(usualSymbols);
  const wishes = navigator.languages.map((tag) => tag.slice(0, 2).toLowerCase());
  const lang = chosen("lang", languages) ?? wishes.find((wish) => languages.includes(wish)) ?? "en";
  return { lang, symbols: chosen("symbols", symbolStyles) ?? usualSymbols[lang] };
}

/** @type {(url: URL, init: RequestInit) => Promise<Response>} */
export async function send(url, { method = "GET", headers, body, signal }) {
  const request = {
    method,
    path: url.pathname,
    query: url.search.slice(1),
    headers: Object.fromEntries(new Headers(headers)),
    ...preferences(),
  };
  return askPython(
    request,
    body ? new Uint8Array(await new Response(body).arrayBuffer()) : undefined,
    signal,
  );
}
