// Keeps a table current. Waiting GETs run until a WebSocket has answered, and again whenever it fails.

import { address } from "./address.js";
import { ask, asProblem, clearConnections, Problem } from "./api.js";
import { can } from "./dom.js";
import { listen, pause, stoppable } from "./page.js";
import { reload } from "./transport.js";

const PING_SECONDS = 4;
// Short enough for proxies that cut a quiet request off, and to learn who is away.
const WAIT_SECONDS = 8;

/**
 * @typedef {object} Listener
 * @property {() => number} version the latest that the page has
 * @property {(table: import("./api.js").Table) => void} table
 * @property {(seats: number[]) => void} away
 * @property {(online: boolean) => void} online
 * @property {(problem: Problem) => void} ended the table or the seat is gone
 */

/**
 * @param {string} code
 * @param {{token?: string, facing: number}} who
 * @param {Listener} listener
 * @returns {() => void} a function that stops it
 */
export function follow(code, { token, facing }, listener) {
  const following = stoppable();
  const stop = () => following.abort();
  /** @type {AbortController | null} */
  let polling = null;
  /** @type {WebSocket | null} */
  let socket = null;
  let answered = true;
  let quiet = 0; // seconds since the socket's last message
  let failures = 0;
  let retry = 0;

  /** @param {Problem} problem */
  function isFinal(problem) {
    if (problem.code !== "no_such_table" && problem.code !== "bad_token") return false;
    stop();
    listener.ended(problem);
    return true;
  }

  /**
   * @param {import("./api.js").Table} table
   * @param {number} after the version that the page had when it asked
   */
  function deliver(table, after) {
    // Only a database restored from a backup goes back in time.
    if (table.version < after) reload();
    else listener.table(table);
  }

  async function poll() {
    if (polling || following.signal.aborted) return;
    polling = new AbortController();
    const { signal } = polling;
    for (let wait = 0; !signal.aborted; ) {
      try {
        const after = listener.version();
        const path = `api/tables/${code}?after=${after}&wait=${wait}&facing=${facing}`;
        const table = await ask(path, { token, signal, seconds: wait + 4 });
        if (signal.aborted) return;
        listener.online(true);
        deliver(table, after);
        wait = WAIT_SECONDS;
      } catch (error) {
        if (signal.aborted || isFinal(asProblem(error))) return;
        listener.online(asProblem(error).code !== "unreachable");
        wait = 0;
        await Promise.all([pause(1000), asProblem(error).code === "unreachable" && clearConnections()]);
      }
    }
  }

  function stopPolling() {
    polling?.abort();
    polling = null;
  }

  function dropSocket() {
    clearTimeout(retry);
    if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
    socket = null;
  }

  function lost() {
    dropSocket();
    poll();
    retry = setTimeout(connect, Math.min(500 * 2 ** failures++, 30000) * (1 + Math.random()));
  }

  function connect() {
    if (!can("use_network")) return;
    const opened = new WebSocket(address(`api/tables/${code}/live`).href.replace(/^http/, "ws"));
    const after = listener.version();
    socket = opened;
    answered = true;
    opened.onopen = () => opened.send(JSON.stringify({ token: token ?? null, after, facing }));
    opened.onclose = lost;
    opened.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.code) return isFinal(new Problem(message));
      answered = true;
      quiet = 0;
      failures = 0;
      stopPolling();
      listener.online(true);
      return message.pong ? listener.away(message.away) : deliver(message, after);
    };
  }

  /** After sleep, any connection may be dead although the browser holds it open. */
  function startAfresh() {
    if (document.hidden) return;
    dropSocket();
    stopPolling();
    clearConnections();
    poll();
    connect();
  }

  let lastTick = Date.now();
  const clock = setInterval(() => {
    const slept = Date.now() - lastTick > 3000;
    lastTick = Date.now();
    if (slept && !document.hidden) return startAfresh();
    if (++quiet % PING_SECONDS || !socket) return;
    if (!answered) {
      clearConnections();
      return lost();
    }
    answered = false;
    if (socket.readyState === WebSocket.OPEN) socket.send('{"ping": true}');
  }, 1000);

  const whileFollowing = { signal: following.signal };
  document.addEventListener("visibilitychange", startAfresh, whileFollowing);
  listen("online", startAfresh, whileFollowing);
  listen("offline", startAfresh, whileFollowing);
  listen("pageshow", (event) => event.persisted && startAfresh(), whileFollowing);
  following.signal.onabort = () => {
    clearInterval(clock);
    dropSocket();
    stopPolling();
  };

  poll();
  connect();
  return stop;
}
