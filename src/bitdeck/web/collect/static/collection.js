// The hand-ins that the teacher's device keeps, each as the word in its link, and the class's list of names.
import { recall, remember } from "./storage.js";

export const KEY = "collected";
const MOST_HAND_INS = 2000;

/** @returns {{words: string[], names: string}} */
export const collection = () => ({ words: [], names: "", ...recall(KEY) });

/** @param {string} names */
export const keepNames = (names) => remember(KEY, { ...collection(), names });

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
 * With the last hand-in goes the list of names.
 * @param {string[]} gone
 */
export function erase(gone) {
  const words = collection().words.filter((word) => !gone.includes(word));
  remember(KEY, words.length ? { ...collection(), words } : null);
}
