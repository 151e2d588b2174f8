// A pupil's work goes out with each request of a homework, and comes back counted.
// This device keeps it, and so does the learning platform if there is one.
import { ask } from "./api.js";
import { all, one } from "./dom.js";
import { Lms } from "./lms.js";
import { leaving } from "./transport.js";
import { chooseWork, keepWork, newWork, withCopies, workInTab, worksOn } from "./works.js";

/**
 * @typedef {object} Report
 * @property {string} kept
 * @property {boolean} complete
 * @property {number} score
 * @property {string[]} misconceptions
 * @property {{name: string, done: number, score: number, size: number, table: string, new_table: {game: string} | null}[]} parts
 * @property {string | null} next_task
 * @property {string} picture
 */

/** @typedef {import("./works.js").Work} Work */

export const inHomework = () => all("#homework").length > 0;
export const homeworkKey = () => one("#homework").dataset.key ?? "";
export const homePath = () => `h/${one("#homework").dataset.link}`;

/** @type {Map<string, Work>} by homework: the attempt that a learning platform has launched */
const inHand = new Map();

/** A preview or a review must not become the pupil's work. */
const isOnlyViewed = () => Lms.session?.grades === false;

/** @param {Work} work */
export function takeUp(work) {
  inHand.set(homeworkKey(), work);
  if (!isOnlyViewed()) chooseWork(homeworkKey(), work);
}

/**
 * A platform may have lost any save without saying so. So its copy is merged with this device's,
 * unless that is of another attempt.
 * @param {Lms} lms
 */
function workAtLaunch(lms) {
  const works = worksOn(homeworkKey());
  const [latest] = works;
  const unnamed = !lms.attempt && !(lms.isNewAttempt && latest?.sent);
  const own = unnamed ? latest : works.find(({ id }) => id === lms.attempt);
  return withCopies(own ?? newWork("", lms.attempt || undefined), [lms.kept]);
}

/** @returns {Work} */
export function currentWork() {
  const key = homeworkKey();
  if (!Lms.session) return workInTab(key);
  if (!inHand.has(key)) takeUp(workAtLaunch(Lms.session));
  const held = /** @type {Work} */ (inHand.get(key));
  return (!isOnlyViewed() && worksOn(key).find(({ id }) => id === held.id)) || held;
}

/** @param {Work} work */
export function change(work) {
  inHand.set(homeworkKey(), work);
  if (!isOnlyViewed()) keepWork(homeworkKey(), work);
}

/** @type {(report: Report, sent: Work) => void} */
function keep(report, sent) {
  const [work, lms] = [currentWork(), Lms.session];
  if (work.id !== sent.id) return;
  // A copy that another tab has stored meanwhile waits for the next request.
  const copies = work.copies.filter((copy) => !sent.copies.includes(copy));
  const counted = withCopies({ ...work, copies }, [report.kept]);
  change(counted);
  if (lms?.save(report, work.id)) change({ ...counted, sent: true });
  const { absent, cutOff, refused } = one("#homework").dataset;
  const onList = !document.body.matches(".in-homework");
  const trouble = lms ? lms.refusing && refused : Lms.cutOff ? cutOff : Lms.expected && onList && absent;
  one("#homework").textContent = trouble || "";
}

/** @type {WeakMap<AbortSignal, Promise<unknown>>} by page */
const queues = new WeakMap();

/**
 * Ask with the pupil's work, after all that was asked before, and keep the work that comes back.
 * @param {string} path
 * @param {object} asked
 * @returns {Promise<any>} a Report, or an answer that has one as its `homework`
 */
export function askWithWork(path, asked) {
  const request = async () => {
    const work = currentWork();
    const body = { copies: work.copies, part_names: Lms.session?.partNames, ...asked };
    const answer = await ask(path, { body, seconds: 120 });
    keep(answer.homework ?? answer, work);
    return answer;
  };
  const answered = (queues.get(leaving()) ?? Promise.resolve()).then(request, request);
  queues.set(leaving(), answered);
  return answered;
}

/**
 * @param {object} [asked] see `HomeworkRequest` in api.py
 * @returns {Promise<Report>}
 */
export const fetchReport = (asked = {}) =>
  askWithWork(`api/homework/${one("#homework").dataset.link}/work`, asked);
