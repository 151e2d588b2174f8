// All that the scripts know of the server and the address bar. An address is a URL under `root`.
// A Bitdeck that runs in some other way replaces this file, and no other.
/** Where Bitdeck is, under whatever path prefix. */
export const root = new URL("../", import.meta.url);

/** @type {(url: URL, init: RequestInit) => Promise<Response>} */
export const send = (url, init) => fetch(url, init);

/** This page's address, with its query and fragment. */
export const here = () => new URL(location.href);

/** @type {(url: URL, how?: {replace?: boolean}) => void} */
export function go(url, { replace = false } = {}) {
  dispatchEvent(new Event("going"));
  location[replace ? "replace" : "assign"](url);
}

/** Change the address, and stay on the page. */
export const rewrite = (/** @type {URL} */ url) => history.replaceState(history.state, "", url);

/** A value that stays with this page's place in the tab's history. */
export const historyEntry = {
  read: () => history.state,
  write(/** @type {unknown} */ state) {
    // Safari refuses more than a hundred writes in half a minute.
    try {
      if (state || history.state) history.replaceState(state, "");
    } catch {}
  },
};

export const reload = () => location.reload();

/** The whole link to an address, for an `href` or to hand out. */
export const linkTo = (/** @type {URL} */ url) => url.href;

const never = new AbortController().signal;

/** Fires when this page is left but its document lives on. Here, each page has a document of its own. */
export const leaving = () => never;
