// On every page of a pupil's device: go where the teacher says, and cover the page while the class is paused.
import { address, inClass } from "./address.js";
import { ask, asProblem, clearConnections } from "./api.js";
import { all, create, dialog, one } from "./dom.js";
import { listen, pause } from "./page.js";
import { keep, recall, remember } from "./storage.js";
import { go, here, leaving } from "./transport.js";

/**
 * @typedef {object} Orders The API's answer to a pupil's device.
 * @property {string} go
 * @property {string} key
 * @property {string} name
 * @property {boolean} paused
 * @property {number | null} at_door
 * @property {boolean} walked_off
 * @property {string | null} ended
 * @property {number} seconds
 * @property {string} game
 * @property {string | null} table
 * @property {number} seat
 * @property {string} notice
 * @property {string} symbols
 * @property {string} seen
 */

const WAIT_SECONDS = 8;
// For the next page to come. It doubles with each try, so that even the slowest page gets through.
const PATIENCE_SECONDS = 15;
const AFTER_ERROR_SECONDS = 3;

const now = () => Date.now() / 1000;

export default function mount() {
  const code = inClass();
  const storageKey = `class:${code}`;
  const home = `c/${code}`;
  const { token } = recall(storageKey) ?? {};
  const isErrorPage = document.body.classList.contains("error-page");
  /** The orders that this page is leaving for, and when it next sets off. */
  let journey = { key: "", due: 0, patience: 0 };
  let touchedAt = now();
  /** By the id of its dialog, whether each cover is to be open. */
  let covers = { "still-there": false, paused: false };
  let asking = new AbortController();

  /** @param {string} path */
  const isAt = (path) => here().pathname === address(path).pathname;

  function showCovers() {
    for (const [id, open] of Object.entries(covers))
      if (open !== dialog(id).open) dialog(id)[open ? "showModal" : "close"]();
  }

  function touched() {
    touchedAt = now();
  }

  /**
   * It comes back on each page until the pupil has closed it, and then not again in this activity.
   * @param {string} notice
   * @param {string} activity
   */
  function tell(notice, activity) {
    const told = `${code}/${activity}/${notice}`;
    if (!notice || recall("told") === told || all("#class-notice").length) return;
    const box = create("dialog", { id: "class-notice" });
    const form = create("form", { method: "dialog", className: "stack" });
    form.append(
      create("p", { textContent: notice }),
      create("button", { className: "primary", textContent: "OK" }),
    );
    box.append(form);
    box.onclose = () => {
      remember("told", told);
      box.remove();
    };
    document.body.append(box);
    box.showModal();
  }

  /** @param {Orders} orders */
  function show({ name, paused, at_door, walked_off, notice, key, game, table, seat }) {
    for (const label of all(".own-name")) label.textContent = name;
    if (all("#class-home").length) {
      one("#door-number").textContent = String(at_door ?? "");
      one("#door").hidden = !at_door;
      one("#inside").hidden = Boolean(at_door);
      one("#enter").hidden = true;
    }
    if (!paused && !walked_off) tell(notice, key.split("-")[0] ?? "");
    covers = { "still-there": walked_off && !paused, paused };
    showCovers();
    remember("latest-class", { code, at: Date.now() });
    if (table) keep(table, { game, seats: [{ seat, token, return_code: "" }], over: true });
  }

  /**
   * The address says which orders a page was opened for, and a pupil who moves on from there carries that along.
   * So a device has arrived only once the page has come, whatever interrupted it on the way.
   * @param {Orders} orders
   * @returns {number} the seconds until this is to be called again
   */
  function steer({ go: path, key, ended, seconds, symbols }) {
    const isThere = here().searchParams.get("orders") === key || (path === home && isAt(home));
    if (isThere && !isErrorPage) return Infinity;
    if (journey.key !== key) {
      const looking = ended && isAt(`t/${ended}`) ? seconds : 0;
      journey = { key, due: now() + (isThere ? AFTER_ERROR_SECONDS : looking), patience: PATIENCE_SECONDS };
    }
    if (now() >= journey.due) {
      journey = { key, due: now() + journey.patience, patience: 2 * journey.patience };
      const url = address(path);
      url.searchParams.set("orders", key);
      if (symbols) url.searchParams.set("symbols", symbols);
      go(url, { replace: true });
    }
    return journey.due - now();
  }

  /** The page is left only right after an answer, so never for an old address, or while the network is down. */
  async function follow() {
    for (let seen = "", wait = 0; ; ) {
      asking = new AbortController();
      try {
        const untouched = Math.max(0, Math.floor(now() - touchedAt));
        /** @type {Orders} */
        const orders = await ask(`api/classes/${code}/me?seen=${seen}&wait=${wait}&untouched=${untouched}`, {
          token,
          seconds: WAIT_SECONDS + 4,
          signal: asking.signal,
        });
        if (orders.seen !== seen) {
          touched();
          show(orders);
        }
        seen = orders.seen;
        wait = Math.max(0, Math.min(steer(orders), WAIT_SECONDS));
      } catch (error) {
        if (["not_in_class", "no_such_class"].includes(asProblem(error).code)) return leave();
        if (!asking.signal.aborted) await Promise.all([pause(700), clearConnections()]);
      }
    }
  }

  function leave() {
    if (token) remember(storageKey, { out: true });
    remember("latest-class", null);
    const url = address(home);
    for (const name of ["class", "orders"]) url.searchParams.delete(name);
    go(url, { replace: true });
  }

  // Escape closes any dialog, so a cover opens again. Only new orders take it away.
  for (const id of Object.keys(covers)) dialog(id).addEventListener("close", showCovers);
  one("#still-there button").onclick = () =>
    ask(`api/classes/${code}/me/back`, { token, body: {} }).catch(asProblem);
  for (const type of /** @type {const} */ (["pointerdown", "click", "keydown"]))
    listen(type, touched, { capture: true });
  // After sleep, the request under way may never be answered.
  document.addEventListener("visibilitychange", () => document.hidden || asking.abort(), {
    signal: leaving(),
  });
  if (token) follow();
  else leave();
}
