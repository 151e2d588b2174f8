// What this device keeps: its seats at tables, its preferences and its keys.
import { belongsElsewhere, eraseEarlier, ownPrefix, takeOverEarlierStorage } from "./installation.js";
import { fitted } from "./shapes.js";

/**
 * @typedef {{seat: number, token: string, return_code: string}} Seat
 * @typedef {{game?: string, seats: Seat[], at?: number, over?: boolean, day?: string | null, attempt?: string, hinted?: boolean, declined?: boolean, deal?: string, name?: string, challenge?: string, answers?: boolean, who?: string, sender?: string}} TableNotes
 */

const MOST_TABLES = 50;
let prefix = ownPrefix;

try {
  takeOverEarlierStorage();
} catch {}

/**
 * From now on, use a part of the storage that is one person's own. For a device that several share.
 * @param {string} person
 */
export function keepApartFor(person) {
  prefix = `bitdeck-${person}:`;
}

/**
 * What a blocked or full storage did not take, as JSON.
 * @type {Map<string, string>}
 */
export const unsaved = new Map();

/** Fires "change" when this page has remembered something. */
export const storage = new EventTarget();

/**
 * As it is stored, even if it is no JSON.
 * @param {string} key
 */
export function storedText(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(prefix + key) ?? "null";
  } catch {
    return "null";
  }
}

/** @type {(event: StorageEvent, key: string) => boolean} */
export const isAbout = (event, key) => event.key === prefix + key;

/**
 * @param {string} key
 * @returns {any} null if there is nothing, or nothing of use
 */
export function recall(key) {
  try {
    return fitted(key, JSON.parse(storedText(key)));
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null to forget it
 */
export function remember(key, value) {
  const json = JSON.stringify(value ?? null);
  unsaved.delete(key);
  try {
    if (json !== "null") localStorage.setItem(prefix + key, json);
    else {
      localStorage.removeItem(prefix + key);
      eraseEarlier(key);
    }
  } catch {
    if (json !== "null") unsaved.set(key, json);
  }
  storage.dispatchEvent(new Event("change"));
}

/** @param {string} start */
export function keys(start) {
  const found = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(prefix) && !belongsElsewhere(key.slice(prefix.length)))
        found.add(key.slice(prefix.length));
  } catch {}
  return [...found].filter((key) => key.startsWith(start)).sort();
}

/**
 * @param {string} code
 * @returns {TableNotes}
 */
export function tableNotes(code) {
  return recall(`table:${code}`) ?? { seats: [] };
}

/**
 * @param {string} code
 * @param {Partial<TableNotes>} changes
 */
export function keep(code, changes) {
  remember(`table:${code}`, { ...tableNotes(code), ...changes, at: Date.now() });
  // Daily deals are counted apart, since a forgotten one would be dealt afresh.
  const alike = tables().filter(({ day }) => !day === !tableNotes(code).day);
  for (const old of alike.slice(MOST_TABLES)) forget(old.code);
}

/**
 * @param {string} code
 * @param {Seat} seat
 */
export function keepSeat(code, seat) {
  keep(code, { seats: [...tableNotes(code).seats.filter((other) => other.seat !== seat.seat), seat] });
}

/** @param {string} code */
export function forget(code) {
  remember(`table:${code}`, null);
}

/** The latest first. */
export function tables() {
  return keys("table:")
    .map((key) => key.slice("table:".length))
    .map((code) => ({ code, ...tableNotes(code) }))
    .sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
}
