// The addresses of pages and of the API, from paths such as `t/CODE`.
import { all } from "./dom.js";
import { go, here, linkTo, rewrite, root } from "./transport.js";

/** The code of the class that this page follows, if any. */
export const inClass = () => here().searchParams.get("class");

/** The secret in a teacher's link, without the end of a sentence that the link may have caught. */
export const linkedToken = () => here().hash.match(/^#([\w-]+)/)?.[1];

/**
 * Carries this page's class and its orders along, and its language and symbols for a device that keeps no cookies.
 * @param {string} path
 */
export function address(path) {
  const url = new URL(path, root);
  for (const [name, value] of here().searchParams) {
    if (["lang", "symbols", "class", "orders"].includes(name)) url.searchParams.set(name, value);
  }
  return url;
}

export const href = (/** @type {string} */ path) => linkTo(address(path));

export const visit = (/** @type {string} */ path) => go(address(path));

/**
 * A link for another device.
 * @param {string} path
 * @param {string} [publicRoot] where other devices find this server, if it knows better than this page
 */
export const publicLink = (path, publicRoot) => linkTo(new URL(path, publicRoot || root));

/** Whether no other device can open a link. */
export const isLocal = (/** @type {string} */ link) =>
  /^(localhost|127\.|\[::1\])/.test(new URL(link).hostname);

/**
 * Put a query in the address bar, and in the links that switch the language or the symbols.
 * @param {Record<string, string>} query
 */
export function keepInAddress(query) {
  const url = address(Object.assign(here(), { search: new URLSearchParams(query) }).href);
  rewrite(url);
  for (const link of all("a[data-switch]")) {
    const [name, value] = (link.dataset.switch ?? "").split("=");
    const switched = new URL(url);
    switched.searchParams.set(name, value);
    link.setAttribute("href", linkTo(switched));
  }
}
