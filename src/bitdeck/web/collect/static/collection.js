// The hand-ins that the teacher's device keeps, each as the word in its link, and the lists of names.
import { recall, remember } from "./storage.js";

export const KEY = "collected";
const MOST_HAND_INS = 2000;

/** @returns {{words: string[], names: string, lists: Record<string, string>}} */
export const collection = () => ({ words: [], names: "", lists: {}, ...recall(KEY) });

/** A table with no list of its own has the one that was typed last. */
export const namesFor = (/** @type {string} */ table) => collection().lists[table] ?? collection().names;

/** @type {(table: string, names: string) => void} */
export const keepNames = (table, names) =>
  remember(KEY, { ...collection(), names, lists: { ...collection().lists, [table]: names } });

/**
 * @param {string[]} more
 * @returns {boolean} whether there was room for them
 */
export function add(more) {
  const words = [...new Set([...collection().words, ...more])];
  if (words.length <= MOST_HAND_INS) remember(KEY, { ...collection(), words });
  return words.length <= MOST_HAND_INS;
}

/**
 * With the last hand-in go the lists of names.
 * @param {string[]} gone
 */
export function erase(gone) {
  const words = collection().words.filter((word) => !gone.includes(word));
  remember(KEY, words.length ? { ...collection(), words } : null);
}
