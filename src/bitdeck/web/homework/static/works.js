// The work on homework that this device keeps. Pupils who share the device each have their own.
import { newAttempt } from "./api.js";
import { keys, recall, remember } from "./storage.js";

/**
 * @typedef {object} Work
 * @property {string} id In a learning platform, it names the pupil's attempt.
 * @property {string} name
 * @property {string[]} copies as Python has packed them. It makes one of them with the next request.
 * @property {boolean} [sent] A learning platform has said that it took some of this.
 */

const MOST_COPIES = 8;

/** @returns {Work} */
export const newWork = (name = "", id = newAttempt()) => ({ id, name, copies: [] });

/**
 * @param {string} key of the homework
 * @returns {Work[]} the one that was chosen last comes first
 */
export function worksOn(key) {
  const { works = [], kept, sent } = recall(`homework:${key}`) ?? {};
  // Storage 1 has one work, with no name.
  return kept ? [{ id: "first", name: "", copies: [kept], sent: Boolean(sent) }] : works;
}

/** @type {(key: string, works: Work[]) => void} */
const store = (key, works) => remember(`homework:${key}`, works.length ? { works } : null);

/** @type {(key: string, id: string) => Work[]} */
const others = (key, id) => worksOn(key).filter((work) => work.id !== id);

/**
 * A tab stays with its pupil from page to page, whomever another tab chooses.
 * @param {string} key
 */
function chosenInTab(key) {
  try {
    return worksOn(key).find(({ id }) => id === sessionStorage.getItem(`bitdeck:homework:${key}`));
  } catch {}
}

/** @type {(key: string, work: Work) => Work} */
export function chooseWork(key, work) {
  store(key, [work, ...others(key, work.id)]);
  try {
    sessionStorage.setItem(`bitdeck:homework:${key}`, work.id);
  } catch {}
  return work;
}

/**
 * A new tab goes on with whoever was chosen last.
 * @param {string} key
 */
export const workInTab = (key) => chosenInTab(key) ?? chooseWork(key, worksOn(key)[0] ?? newWork());

/** @type {(key: string, work: Work) => void} */
export const forgetWork = (key, { id }) => store(key, others(key, id));

/**
 * Another tab may have chosen someone else meanwhile, so the order stays.
 * @type {(key: string, work: Work) => void}
 */
export function keepWork(key, work) {
  const works = worksOn(key);
  const place = works.findIndex(({ id }) => id === work.id);
  works.splice(Math.max(place, 0), Number(place >= 0), work);
  store(key, works);
}

/** @type {(work: Work, copies: string[]) => Work} */
export const withCopies = (work, copies) => ({
  ...work,
  copies: [...new Set([...copies, ...work.copies])].filter(Boolean).slice(0, MOST_COPIES),
});

/** @type {(key: string, name: string) => Work} */
export const workOf = (key, name) =>
  worksOn(key).find((work) => work.name.toLowerCase() === name.toLowerCase()) ?? newWork(name);

/** For a progress file: of each homework, only the work that this tab would show. */
export function currentWorks() {
  const homework = keys("homework:").map((key) => key.slice("homework:".length));
  const works = homework.map((key) => [key, chosenInTab(key) ?? worksOn(key)[0]]);
  return Object.fromEntries(works.filter(([, work]) => work));
}

/** @param {Record<string, {name: string, copies: string[]}>} loaded from a progress file */
export function addWorks(loaded) {
  for (const [key, { name, copies }] of Object.entries(loaded))
    chooseWork(key, withCopies(workOf(key, name), copies));
}
