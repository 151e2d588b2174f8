// A page's lifetime. One document may show many pages, so whatever a page starts must end when it is left.
import { storage, unsaved } from "./storage.js";
import { leaving, reload } from "./transport.js";

/** Call the default export of each script that the page names. */
export async function mountScripts() {
  // An event without an error is a mere notice, or about a script that is not ours.
  listen("error", ({ error }) => error && showMishap());
  listen("unhandledrejection", showMishap);
  storage.addEventListener("change", showForgetful, { signal: leaving() });
  showForgetful();
  const names = document.body.dataset.scripts?.match(/\S+/g) ?? [];
  const scripts = await unlessLeft(Promise.all(names.map((name) => import(`./${name}.js`))));
  for (const { default: mount } of scripts) mount();
  document.body.dataset.mounted = "";
}

export function showMishap() {
  const mishap = /** @type {HTMLDialogElement} */ (document.getElementById("mishap"));
  /** @type {HTMLElement} */ (mishap.querySelector(".primary")).onclick = reload;
  if (!mishap.open) mishap.showModal();
}

function showForgetful() {
  document.getElementById("forgetful")?.toggleAttribute("hidden", !unsaved.size);
}

/**
 * Never settles once the page is left, so the code that awaits it cannot touch the next page.
 * @template T
 * @param {Promise<T>} promise
 */
export function unlessLeft(promise) {
  const left = leaving();
  return promise.finally(() => left.aborted && new Promise(() => {}));
}

/** An AbortController that also aborts when the page is left. */
export function stoppable() {
  const controller = new AbortController();
  if (leaving().aborted) controller.abort();
  leaving().addEventListener("abort", () => controller.abort(), { signal: controller.signal });
  return controller;
}

/**
 * Listen on the window.
 * @template {keyof WindowEventMap} Type
 * @param {Type} type
 * @param {(event: WindowEventMap[Type]) => unknown} listener
 * @param {AddEventListenerOptions} [options]
 */
export function listen(type, listener, options) {
  addEventListener(type, listener, { signal: leaving(), ...options });
}

/**
 * @param {number} milliseconds
 * @param {() => unknown} action
 * @returns {number} for `clearTimeout`
 */
export function after(milliseconds, action) {
  const left = leaving();
  return setTimeout(() => left.aborted || action(), milliseconds);
}

/** @type {(milliseconds: number) => Promise<void>} */
export const pause = (milliseconds) => new Promise((resolve) => after(milliseconds, resolve));
