// Requests to Bitdeck, and the problems that they can end in.
import { address } from "./address.js";
import { all, can, one, save } from "./dom.js";
import { after, stoppable, unlessLeft } from "./page.js";
import { leaving, send } from "./transport.js";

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
 * @property {{bot: string | null, person: boolean, name: string, wants_rematch: boolean | null, may_be_freed: boolean}[]} seats
 * @property {number[]} away
 * @property {boolean} host
 * @property {boolean} may_take_back
 * @property {number} takebacks
 * @property {string | null} rematch
 * @property {{version: number, seat: number, text: string}[]} events
 * @property {boolean} hints
 * @property {boolean} work_it_out
 * @property {number} pace
 * @property {string | null} day
 * @property {boolean} compared
 * @property {{score: number, won: boolean, text: string, path: string, on_time: boolean} | null} result
 * @property {string[]} beaten
 * @property {boolean} may_challenge
 * @property {boolean} missed
 * @property {string} picture
 * @property {string | null} lots
 */

/**
 * @typedef {{title: string, advice: string, picture: string, practice: string}} Finding
 * @typedef {{message: string, picture?: string, marks?: [string, string][], finding?: Finding}} Note
 * @typedef {{token?: string, learner?: string, body?: object, seconds?: number, signal?: AbortSignal}} How
 */

export class Problem extends Error {
  /** @param {{code: string} & Note} body */
  constructor({ code, message, picture = "", finding }) {
    super(message);
    this.code = code;
    this.picture = picture;
    this.finding = finding;
  }
}

/** @param {unknown} error */
export function asProblem(error) {
  if (error instanceof Problem) return error;
  throw error;
}

/**
 * Show a problem in the page's line for mistakes.
 * @param {unknown} error
 * @param {Element} line
 */
export function complain(error, line = one("#mistake")) {
  line.textContent = asProblem(error).message;
  const { top, bottom } = line.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) line.scrollIntoView({ block: "nearest" });
}

/** Sent again with a request whose answer was lost, so that the server can tell it is the same one. */
export const newAttempt = () => crypto.getRandomValues(new Uint32Array(5)).join("-");

/**
 * @param {string} path
 * @param {How} how
 */
async function fetched(path, { token, learner, body, signal = leaving() }) {
  const response = await send(address(path), {
    method: body ? "POST" : "GET",
    headers: {
      "Content-Type": "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(learner && { "Bitdeck-Learner": learner }),
    },
    body: body instanceof Blob ? body : JSON.stringify(body),
    cache: "no-store",
    signal,
  });
  if (response.ok) return response;
  const answer = await response.json();
  throw answer.code ? new Problem(answer) : new Error(response.statusText);
}

/**
 * @template T
 * @param {Promise<T>} request
 * @returns {Promise<T>} fails with a Problem, whose code is "unreachable" if Bitdeck gave no answer
 */
function answerTo(request) {
  return unlessLeft(request).catch((error) => {
    const message = document.body.dataset.unreachable ?? "";
    throw error instanceof Problem ? error : new Problem({ code: "unreachable", message });
  });
}

/**
 * GET or, with a body, POST. Throws a Problem.
 * @param {string} path
 * @param {How} [how]
 * @returns {Promise<any>}
 */
export function ask(path, { seconds = 8, signal, ...how } = {}) {
  const stop = stoppable();
  // With no server nothing gets lost on the way, and the first answer has to wait for Python's start.
  const timer = after(seconds * 1000, () => can("use_network") && stop.abort());
  signal?.addEventListener("abort", () => stop.abort(), { signal: stop.signal });
  const json = fetched(path, { ...how, signal: stop.signal }).then((response) => response.json());
  return answerTo(json).finally(() => {
    clearTimeout(timer);
    stop.abort();
  });
}

/**
 * Save a file. It is fetched rather than linked, so that it can take a token, and a refusal shows on the page.
 * @param {string} path
 * @param {string} [token]
 * @param {object} [body] to post
 */
export async function download(path, token, body) {
  const response = await answerTo(fetched(path, { token, body }));
  save(await answerTo(response.blob()), response.headers.get("Content-Disposition")?.split('"')[1]);
}

/**
 * Draw a link's QR code into some images. If that fails they stay empty: the link stands beside them.
 * @param {string} selector
 * @param {string} link
 */
export async function showQr(selector, link) {
  for (const image of all(selector)) image.removeAttribute("src");
  const drawing = fetched(`qr.svg?link=${encodeURIComponent(link)}`, {}).then((response) => response.text());
  const svg = await answerTo(drawing).catch(() => "");
  if (svg)
    for (const image of all(selector))
      image.setAttribute("src", `data:image/svg+xml,${encodeURIComponent(svg)}`);
}

/**
 * Like `ask`, for an answer that comes as server-sent events.
 * @param {string} path
 * @param {How} how
 * @returns {AsyncGenerator<any>}
 */
export async function* events(path, how) {
  const reader = (await answerTo(fetched(path, how))).body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; reader; ) {
    const { done, value } = await answerTo(reader.read());
    if (done) return;
    const parts = (rest + value).split("\n\n");
    rest = parts.pop() ?? "";
    for (const event of parts.map((part) => JSON.parse(part.slice("data:".length)))) {
      if (event.code) throw new Problem(event);
      yield event;
    }
  }
}

/**
 * A browser keeps up to six connections, and after sleep all may be dead without its knowing. It would
 * wait for each to time out in turn. Six short requests at once get rid of them in a second.
 */
export async function clearConnections() {
  if (can("use_network"))
    await Promise.allSettled([0, 1, 2, 3, 4, 5].map((line) => ask(`healthz?${line}`, { seconds: 1 })));
}
