// A lesson, a run of puzzles or a bare position. Python judges and counts every try; the address holds the task.
import { address, keepInAddress, visit } from "./address.js";
import { completed, takeAnswers } from "./answering.js";
import { ask } from "./api.js";
import {
  atBench,
  offers,
  redrawBench,
  settleBench,
  takeKeys,
  takeTapsBesideWires,
  takeWords,
} from "./bench.js";
import { share } from "./dialogs.js";
import { all, dialog, one } from "./dom.js";
import { learner, learnerCode, refreshSummary, summary, today } from "./learner.js";
import { redraw } from "./motion.js";
import { dismiss, explain, explainProblem, offerHints, READING_BEGINS, speak } from "./note.js";
import { after, listen } from "./page.js";
import { Picking } from "./picking.js";
import { askWithWork, fetchReport, homePath, inHomework } from "./standing.js";
import { isAbout, recall, remember } from "./storage.js";
import { go, here } from "./transport.js";

/**
 * @typedef {object} Worked
 * @property {boolean | null} right
 * @property {boolean} done
 * @property {string[]} made
 * @property {string[]} legal
 * @property {import("./api.js").Note | null} note
 * @property {boolean} hints
 * @property {number} hints_left
 * @property {number} step
 * @property {number} steps
 * @property {string} picture
 * @property {string | null} link
 * @property {boolean} kept
 * @property {{text: string, done: number, of: number} | null} heading
 */

const CONTROLS =
  ".onward button, [data-pick], [data-column], [data-answer], .bench [data-move]:not(:disabled)";

/** @type {(a: Element, b: Element) => number} */
const onwardFirst = (a, b) => Number(b.matches(".onward *")) - Number(a.matches(".onward *"));

/** A teacher's choice of gates holds for the puzzles or the game that follow. */
function withGates(/** @type {string} */ path) {
  const [url, gates] = [address(path), here().searchParams.get("gates")];
  if (gates) url.searchParams.set("gates", gates);
  return url.href;
}

/** @param {string} id */
const button = (id) => /** @type {HTMLButtonElement} */ (one(id));

/** @param {Worked["heading"]} heading */
function showHeading(heading) {
  if (!heading) return;
  one("#level").textContent = heading.text;
  Object.assign(one("#steps"), { hidden: !heading.of, max: heading.of || 1 });
  one("#steps").setAttribute("value", String(heading.done));
}

/** What makes a try part of a homework, if this page is in one. */
function homeworkPart() {
  const { link, part } = inHomework() ? one("#homework").dataset : {};
  return link ? { homework: link, part: Number(part) } : undefined;
}

/**
 * A puzzle that is begun stays after midnight, even if the phone loads its page again.
 * @param {string} day of the puzzle on this page
 */
const isOtherDay = (day) =>
  day !== recall("unsolved-daily") && ![day, here().searchParams.get("day")].includes(today());

/** A daily puzzle may be the first of its kind that someone meets. */
function tellRule() {
  for (const { dataset } of all("#rule [data-kind]"))
    if (!summary().solved?.[dataset.kind ?? ""]) dialog("rule").showModal();
}

export default function mount() {
  const cloth = one("#table");
  const { task: first = "", source, day, lesson, practice } = cloth.dataset;
  const homework = homeworkPart();
  if (day && isOtherDay(day)) return go(address(`daily?day=${today()}`), { replace: true });
  if (day && summary().last_daily !== day) remember("unsolved-daily", day);

  const picking = new Picking(cloth, (move, parts = []) =>
    atBench(cloth) ? operate(move) : completed(move, shown?.legal ?? [], parts, attempt),
  );
  /** @type {Map<string, Worked>} steps that are done, to be read again */
  const done = new Map();
  let task = here().searchParams.get("task") ?? first;
  let shown = /** @type {Worked | undefined} */ (undefined);
  let [working, queued] = [Promise.resolve(), Promise.resolve()];
  let [warned, erased, unread] = [false, false, 0];
  let begunOn = day || today();

  /** The learner's code. Asking for it may be what shows that the old one was erased. */
  async function code() {
    const before = learnerCode();
    const now = await learner();
    if (before && now !== before) erased = true;
    return now;
  }

  /**
   * @param {{task?: string, made?: string[], attempt?: string, hint?: number}} asked
   * @returns {Promise<Worked>}
   */
  async function post(asked) {
    const body = { task, made: shown?.made, day: begunOn, practice, ...asked };
    if (homework) return askWithWork("api/tasks", { ...body, ...homework });
    const counts = asked.attempt !== undefined || asked.hint;
    return ask("api/tasks", { body, learner: counts ? await code() : learnerCode(), seconds: 120 });
  }

  const forgetHints = offerHints(async (hint) => {
    const { note, hints_left: left, heading } = await post({ hint });
    showHeading(heading);
    return note ? { note, left } : undefined;
  });

  function letRead() {
    clearTimeout(unread);
    cloth.classList.add("unread");
    unread = after(READING_BEGINS, () => cloth.classList.remove("unread"));
  }

  /** @param {Worked} worked */
  function draw(worked) {
    shown = worked;
    dismiss();
    redraw(cloth, worked.picture, Boolean(worked.right));
    settleBench(cloth);
    if (worked.done || !worked.made.length) letRead();
    cloth.dataset.shown = `${task}/${worked.made.length}`;
    picking.hold(null);
    forgetHints();
    button("#hint").disabled = !worked.hints;
    button("#link").disabled = false;
    for (const back of all("#earlier")) back.toggleAttribute("disabled", worked.step < 2);
    showHeading(worked.heading);
    if (worked.steps && worked.done) done.set(task, { ...worked, right: null });
    speak(
      all(".headline, .shows")
        .map((part) => part.textContent)
        .join(" "),
    );
    if (picking.usesKeys) all(CONTROLS, cloth).sort(onwardFirst)[0]?.focus();
  }

  /** @param {Worked} worked the same task at a bench, set another way; its hints still hold */
  function drawSetting(worked) {
    shown = worked;
    dismiss();
    redrawBench(cloth, worked.picture, picking);
    if (worked.link && worked.link !== here().searchParams.get("task")) keepInAddress({ task: worked.link });
    speak(one(worked.right === false ? ".headline" : ".shows").textContent ?? "");
  }

  /** @param {() => Promise<void>} request one at a time */
  function busy(request) {
    if (cloth.classList.contains("sending")) return working;
    cloth.classList.add("sending");
    working = request()
      .catch(explainProblem)
      .finally(() => {
        cloth.classList.remove("sending");
        if (!shown) one("#retry").hidden = false;
      });
    return working;
  }

  /** @param {string} wanted */
  async function load(wanted) {
    begunOn = day || today();
    const worked = done.get(wanted) ?? (await post({ task: wanted, made: [] }));
    task = wanted;
    draw(worked);
    if (task !== first || here().searchParams.has("task"))
      keepInAddress({ ...Object.fromEntries(here().searchParams), task });
  }

  /** A new puzzle, or the step at which a lesson was broken off. */
  async function loadNext() {
    done.clear();
    if (!homework) return load((await ask(`api/${source}`, { learner: learnerCode() })).task);
    const { next_task: next } = await fetchReport({ part: homework.part, more: true });
    return next ? load(next) : visit(homePath());
  }

  /** The task from its start or, if none has come yet, the first. */
  function begin() {
    done.delete(task);
    return task ? load(task) : loadNext();
  }

  /**
   * Have a try judged. If the code was erased elsewhere, the try is kept under a new one.
   * @param {string} tried
   * @returns {Promise<[Worked, string?]>} with what to tell about the progress
   */
  async function send(tried) {
    let worked = await post({ attempt: tried });
    if (worked.right === null) return [worked];
    if (!worked.kept && learnerCode() && (await refreshSummary()) && !learnerCode())
      [worked, erased] = [await post({ attempt: tried }), true];
    if (worked.kept) {
      const notice = erased ? cloth.dataset.erased : undefined;
      erased = false;
      return [worked, notice];
    }
    const notice = warned ? undefined : cloth.dataset.unsaved;
    warned = true;
    return [worked, notice];
  }

  /**
   * @param {string} tried a move or an answer
   * @returns {Promise<void>}
   */
  function attempt(tried) {
    return busy(async () => {
      if (shown?.done && !atBench(cloth)) return;
      const [worked, notice] = await send(tried);
      showHeading(worked.heading);
      if (day && worked.done) remember("unsolved-daily", null);
      if (worked.right) draw(worked);
      else if (atBench(cloth)) drawSetting(worked);
      else {
        picking.hold(null);
        letRead();
      }
      // At a bench the coach says what is wrong, so only a diagnosis covers the circuit.
      const note = atBench(cloth) ? { message: "", finding: worked.note?.finding } : worked.note;
      const message = [note?.message, notice].join(" ").trim();
      if (message || note?.finding) explain({ ...note, message });
    });
  }

  /**
   * At a bench, quick taps wait their turn. One is dropped if its control has gone meanwhile.
   * @param {string} move
   */
  function operate(move) {
    const meant = task;
    picking.hold(null);
    queued = queued
      .then(() => working)
      .then(() => (task === meant && offers(cloth, move) ? attempt(move) : undefined));
    return queued;
  }

  cloth.addEventListener("click", ({ target }) => {
    const { act, value = "" } = /** @type {HTMLElement} */ (target).dataset;
    if (act === "task") busy(() => load(value));
    else if (act === "again") busy(begin);
    else if (act === "more" && source) busy(loadNext);
    else if (act === "practised") busy(() => loadNext().then(() => dialog("practised").showModal()));
    else if (act) visit(withGates(value));
  });
  one("#restart").onclick = () => {
    dialog("menu").close();
    busy(begin);
  };
  one("#link").onclick = () => share(`p/${shown?.link ?? task}`);
  for (const back of all("#earlier")) {
    back.onclick = () => busy(() => load(`${lesson}.${Number(shown?.step) - 1}`));
    // Another tab has brought another code, whose learner may be further.
    listen("storage", (event) => {
      if (isAbout(event, "learner") && event.oldValue && event.newValue) working.then(() => busy(loadNext));
    });
  }
  takeAnswers(cloth, attempt);
  takeKeys(cloth, operate);
  takeTapsBesideWires(cloth, operate);
  takeWords(cloth, attempt);
  picking.showFits = cloth.dataset.fits === "true";
  tellRule();
  busy(begin);
}
