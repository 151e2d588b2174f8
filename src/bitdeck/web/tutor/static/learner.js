// The code that this device's progress is kept under, and a copy of what that progress comes to.
// On a server there is no code until something is to be kept. A site has its one learner from the start.

import { inClass } from "./address.js";
import { ask, asProblem } from "./api.js";
import { can } from "./dom.js";
import { unlessLeft } from "./page.js";
import { keys, recall, remember } from "./storage.js";
import { leaving } from "./transport.js";

/**
 * @typedef {object} Summary See `Summary` in progress_api.py.
 * @property {Record<string, {stars: number, done: number, of: number}>} path
 * @property {Record<string, string[]>} beaten
 * @property {Record<string, string | null>} next_bots
 * @property {Record<string, number>} best
 * @property {Record<string, number>} [solved]
 * @property {import("./api.js").Finding[]} [findings]
 * @property {string} day
 * @property {boolean} daily
 * @property {string} last_daily
 * @property {string[]} daily_deals
 * @property {number} streak
 * @property {string} streak_until
 */

/** @returns {string | undefined} */
export function learnerCode() {
  if (inClass()) return `${inClass()}/${recall(`class:${inClass()}`)?.token}`;
  return can("join_devices") ? (recall("learner") ?? undefined) : "THIS";
}

/** This device's date, such as 2027-01-31. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/**
 * The last one that was fetched, without what time has overtaken. Pages show it at once.
 * @returns {Summary}
 */
export function summary() {
  const empty = { path: {}, beaten: {}, next_bots: {}, best: {} };
  // Storage 1 has no summary. Its stars and bots stand in, or a learner would be taken for a newcomer.
  const earlier = { path: recall("path") ?? {}, beaten: recall("results")?.beaten ?? {} };
  const copy = { ...empty, ...(learnerCode() && (recall("summary") ?? earlier)) };
  if (copy.day !== today()) Object.assign(copy, { daily: false, daily_deals: [] });
  return { ...copy, streak: copy.streak_until >= today() ? copy.streak : 0 };
}

function forgetLearner() {
  for (const key of ["learner", "summary", "path"]) remember(key, null);
}

async function newCode() {
  remember("learner", (await ask("api/learners", { body: {} })).code);
}

/**
 * Null if there is no progress, or no longer. Throws a Problem if it cannot be had.
 * @returns {Promise<Summary | null>}
 */
export async function fetchProgress() {
  if (!inClass() && ["results", "best:", "former-learners"].some((start) => keys(start).length))
    await (await unlessLeft(import("./earlier_results.js"))).handOver(newCode).catch(asProblem);
  if (!learnerCode()) return null;
  try {
    const progress = await ask(`api/learner?day=${today()}`, { learner: learnerCode() });
    if (inClass()) return progress;
    remember("summary", { ...progress, findings: undefined });
    remember("path", null);
    return progress;
  } catch (error) {
    if (asProblem(error).code !== "no_such_learner") throw error;
    forgetLearner();
    return null;
  }
}

/** Like `fetchProgress`, for a page that can do with the copy. */
export const refreshSummary = () => fetchProgress().catch(asProblem).then(summary);

/** Each page asks once whether the server still knows the code. */
const checks = new WeakMap();

/** The code, made now if need be. Throws a Problem if none can be had. */
export async function ownCode() {
  if (inClass()) return learnerCode();
  if (!checks.has(leaving())) checks.set(leaving(), refreshSummary());
  await checks.get(leaving());
  if (!learnerCode()) await newCode();
  return learnerCode();
}

/** Like `ownCode`, for learning, which goes on without a code all the same. */
export const learner = () => ownCode().catch(() => undefined);

/**
 * Merge this device's progress with another's. Both codes lead to it from then on.
 * @param {string} typed
 */
export async function joinProgress(typed) {
  const groups = typed
    .toUpperCase()
    .replace(/[^A-Z0-9]/g, "")
    .match(/.{1,3}/g);
  const code = groups?.join(" ") ?? "-";
  await refreshSummary();
  if (learnerCode()) await ask("api/learner/merge", { learner: learnerCode(), body: { code } });
  else await ask("api/learner", { learner: code });
  remember("learner", code);
}

export async function eraseProgress() {
  await refreshSummary();
  if (learnerCode()) await ask("api/learner/erase", { learner: learnerCode(), body: {} });
  forgetLearner();
}
