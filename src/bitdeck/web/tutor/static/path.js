// Where this device's learner stands on the path. It asks nobody, so it is there before the site's Python.
import { href } from "./address.js";
import { all, dialog } from "./dom.js";
import { summary } from "./learner.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Step
 * @property {HTMLElement} element
 * @property {string} address of its page, which also names it
 * @property {string} title
 * @property {string} link
 * @property {number} stars
 * @property {number} share of the way to the first star
 * @property {string} [bot] the one to play next
 */

/** The steps that the page lists. @returns {Step[]} */
export function steps() {
  const { path, next_bots: nextBots } = summary();
  return all("[data-step]").map((element) => {
    const { step: address = "", title = "", against, levels = "" } = element.dataset;
    const { stars = 0, done = 0, of = 1 } = path[address] ?? {};
    const bots = levels.split(" ");
    const bot = against && (stars ? (nextBots[against] ?? bots.at(-1)) : bots[0]);
    const link = href(bot ? `${address}?bot=${bot}` : address);
    return { element, address, title, link, stars: Math.min(stars, 3), share: stars ? 1 : done / of, bot };
  });
}

/** Someone may start anywhere, and is led on from there. */
export const standAt = (/** @type {string | null} */ address) => remember("path-step", address);

/** @param {Step[]} path */
export const isNewcomer = (path) => !recall("path-step") && !path.some(({ share }) => share);

/**
 * A newcomer's link asks where to begin. The answer is where they then stand, so it is asked once.
 * @param {Event} tap
 */
export function askWhereToBegin(tap) {
  tap.preventDefault();
  for (const answer of all("[data-start-at]")) answer.onclick = () => standAt(answer.dataset.startAt ?? null);
  dialog("first-question").showModal();
}

/**
 * The first without a star, from where the learner stands. None once all have one.
 * @param {Step[]} path
 */
export function nextStep(path) {
  const begun = path.find(({ address, stars, share }) => address.startsWith("learn/") && share && !stars);
  const here = path.find(({ address }) => address === recall("path-step")) ?? begun ?? path[0];
  return [...path.slice(path.indexOf(here)), ...path].find(({ stars }) => !stars);
}
