// Safari erases what scripts have stored after a week without a visit, but not a cookie that a server has set.
// So the keys to classes and to progress are also handed to the server, to be set as a cookie.
import { keys, recall, remember, storage } from "./storage.js";
import { root, send } from "./transport.js";

const MOST_CHARACTERS = 3800;
const PATIENCE = 4000;
const DAY = 24 * 3600 * 1000;

/** @typedef {[key: string, value: unknown, field?: string]} Row */

/** @returns {Row[]} the most precious last */
function rows() {
  const classes = keys("class:").map((key) => [key, recall(key)?.token, "token"]);
  const taught = Object.entries(recall("taught") ?? {}).map(([code, entry]) => ["taught", entry, code]);
  const all = [...classes, ...taught, ["learner", recall("learner")]];
  return /** @type {Row[]} */ (all.filter(([, value]) => value));
}

/**
 * With the day in it, so that a day's first visit renews the cookie.
 * @param {Row[]} kept
 * @returns {string}
 */
function packed(kept) {
  if (!kept.length) return "";
  const bytes = new TextEncoder().encode(JSON.stringify({ day: Math.floor(Date.now() / DAY), kept }));
  const text = btoa(String.fromCharCode(...bytes));
  return text.length > MOST_CHARACTERS ? packed(kept.slice(1)) : text;
}

/** @param {string} text */
function unpack(text) {
  try {
    const bytes = Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
    for (const [key, value, field] of JSON.parse(new TextDecoder().decode(bytes)).kept)
      remember(key, field ? { [field]: value, ...recall(key) } : (recall(key) ?? value));
  } catch {}
}

async function restore() {
  const response = await send(new URL("keys/kept", root), {
    cache: "no-store",
    signal: AbortSignal.timeout(PATIENCE),
  });
  const { text } = await response.json();
  if (typeof text !== "string") throw new Error(response.statusText);
  unpack(text);
  remember("in-cookie", text);
}

/** Whatever fails here, the next page tries again. */
export async function keepLasting() {
  // While this entry is there, nothing has been erased, and what is missing was removed on purpose.
  if (recall("in-cookie") === null) await restore();
  let sent = recall("in-cookie");

  async function save() {
    const text = packed(rows());
    if (text === sent) return;
    sent = text;
    const headers = { "Content-Type": "application/json" };
    const request = { method: "POST", headers, body: JSON.stringify({ text }), keepalive: true };
    const response = await send(new URL("keys/keep", root), request).catch(() => {});
    if (response?.ok) remember("in-cookie", text);
  }

  storage.addEventListener("change", () => queueMicrotask(save));
  save();
}
