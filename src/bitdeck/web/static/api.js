/**
 * @typedef {object} Table The API's answer about a table.
 * @property {number} version
 * @property {number | null} seat
 * @property {number | null} turn
 * @property {boolean} over
 * @property {string[]} legal
 * @property {number[]} scores
 * @property {number[]} winners
 * @property {{hands: (string[] | null)[]}} view
 * @property {string} game
 * @property {object} options
 * @property {{name: string, bot: boolean, free: boolean, host: boolean}[]} players
 * @property {number[]} away
 * @property {boolean} host
 * @property {boolean} may_take_back
 * @property {number} takebacks
 * @property {string | null} rematch
 * @property {{version: number, seat: number, text: string}[]} events
 * @property {string} picture
 * @property {string | null} lots
 */

/** Where Bitdeck is, under whatever path prefix. */
export const root = new URL("../", import.meta.url);

export class Problem extends Error {
  /** @param {{code: string, message: string, picture?: string}} body */
  constructor({ code, message, picture = "" }) {
    super(message);
    this.code = code;
    this.picture = picture;
  }
}

/** @param {unknown} error */
export function asProblem(error) {
  if (error instanceof Problem) return error;
  throw error;
}

/**
 * The page's language and symbols, for a device that keeps no cookies.
 * @param {string} path
 */
export function address(path) {
  const url = new URL(path, root);
  for (const [name, value] of new URLSearchParams(location.search)) {
    if (name === "lang" || name === "symbols") url.searchParams.set(name, value);
  }
  return url;
}

/**
 * GET or, with a body, POST. Throws a Problem; its code is "unreachable" if Bitdeck gave no answer.
 * @param {string} path
 * @param {{token?: string, body?: object, seconds?: number, signal?: AbortSignal}} [how]
 * @returns {Promise<any>}
 */
export async function ask(path, { token, body, seconds = 8, signal } = {}) {
  const stop = new AbortController();
  const abort = () => stop.abort();
  const timer = setTimeout(abort, seconds * 1000);
  signal?.addEventListener("abort", abort);
  try {
    const response = await fetch(address(path), {
      method: body ? "POST" : "GET",
      headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
      body: body instanceof Blob ? body : JSON.stringify(body),
      cache: "no-store",
      signal: stop.signal,
    });
    const answer = await response.json();
    if (response.ok) return answer;
    throw answer.code ? new Problem(answer) : new Error(response.statusText);
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw new Problem({ code: "unreachable", message: document.body.dataset.unreachable ?? "" });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/**
 * A browser keeps up to six connections, and after sleep all may be dead without a word. It would try
 * them one by one, each until its time is up; this uses them all at once, and soon gives up on them.
 */
export function clearConnections() {
  return Promise.allSettled(Array.from({ length: 6 }, (_, line) => ask(`healthz?${line}`, { seconds: 1 })));
}
