// A lesson, a run of puzzles or a bare position. The server judges every try; the address holds the task.
import { address, keepInAddress, visit } from "./address.js";
import { completed, takeAnswers } from "./answering.js";
import { ask } from "./api.js";
import { atBench, offers, redrawBench, takeKeys } from "./bench.js";
import { share } from "./dialogs.js";
import { all, dialog, one, say } from "./dom.js";
import { fetchProgress, learner, learnerCode, today } from "./learner.js";
import { redraw } from "./motion.js";
import { dismiss, explain, explainProblem, offerHints, READING_BEGINS, speak } from "./note.js";
import { after, listen } from "./page.js";
import { Picking } from "./picking.js";
import { go, here } from "./transport.js";

/**
 * @typedef {object} Worked
 * @property {boolean | null} right
 * @property {boolean} done
 * @property {string[]} made
 * @property {string[]} legal
 * @property {import("./api.js").Note | null} note
 * @property {boolean} hints
 * @property {number} step
 * @property {number} steps
 * @property {string} picture
 * @property {boolean} kept
 */

const CONTROLS = ".onward button, [data-pick], [data-column], [data-answer], .bench [data-move]";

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

/**
 * Another tab may bring another code, and a teacher may move a pupil to this device, whose name then shows.
 * @param {() => void} changed
 */
function watchLearner(changed) {
  listen("storage", ({ key, oldValue, newValue }) => {
    if (key === "bitdeck:learner" && [oldValue, newValue].every((code) => code && code !== "null")) changed();
  });
  for (const label of all(".own-name").slice(0, 1)) {
    let name = label.textContent;
    new MutationObserver(() => {
      if (name && name !== label.textContent) changed();
      name = label.textContent;
    }).observe(label, { childList: true });
  }
}

export default function mount() {
  const cloth = one("#table");
  const { task: first = "", source, day } = cloth.dataset;
  const [steps, wholeRun] = [Number(cloth.dataset.steps), Number(cloth.dataset.run)];
  const lesson = first.replace(/\.1$/, "");
  if (day && ![day, here().searchParams.get("day")].includes(today()))
    return go(address(`daily?day=${today()}`), { replace: true });

  const picking = new Picking(cloth, (move, parts = []) =>
    atBench(cloth) ? operate(move) : completed(move, shown?.legal ?? [], parts, attempt),
  );
  /** @type {Map<string, Worked>} steps that are done, to be read again */
  const done = new Map();
  let task = here().searchParams.get("task") ?? first;
  let shown = /** @type {Worked | undefined} */ (undefined);
  let [working, queued] = [Promise.resolve(), Promise.resolve()];
  let [run, isFirstTry, warned, erased, unread] = [0, true, false, false, 0];

  /** The learner's code. Asking for it may be what shows that the old one was erased. */
  async function code() {
    const before = learnerCode();
    const now = await learner();
    if (before && now !== before) erased = true;
    return now;
  }

  /** Homework counts these. With no attempt, a hint was taken. @param {object} detail */
  const announce = (detail) => cloth.dispatchEvent(new CustomEvent("tried", { detail }));

  const forgetHints = offerHints(async () => {
    slip();
    announce({ task, made: shown?.made });
    return ask("api/tasks/hints", {
      body: { task, made: shown?.made },
      learner: await code(),
      seconds: 120,
    });
  });

  function letRead() {
    clearTimeout(unread);
    cloth.classList.add("unread");
    unread = after(READING_BEGINS, () => cloth.classList.remove("unread"));
  }

  /** @param {number} length of the run of right first tries, which ends a practice */
  function setRun(length) {
    if (!wholeRun) return;
    run = length;
    say(one("#level"), run);
  }

  function slip() {
    isFirstTry = false;
    setRun(0);
  }

  /** @param {Worked} worked */
  function draw(worked) {
    shown = worked;
    dismiss();
    redraw(cloth, worked.picture, Boolean(worked.right));
    if (worked.done || !worked.made.length) letRead();
    cloth.dataset.shown = `${task}/${worked.made.length}`;
    picking.hold(null);
    forgetHints();
    button("#hint").disabled = !worked.hints;
    button("#link").disabled = false;
    if (steps) button("#earlier").disabled = worked.step < 2;
    Object.assign(one("#steps"), { hidden: !worked.steps, max: worked.steps || 1 });
    one("#steps").setAttribute("value", String(worked.step - Number(!worked.done)));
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
    const worked =
      done.get(wanted) ?? (await ask("api/tasks", { body: { task: wanted }, learner: learnerCode() }));
    task = wanted;
    draw(worked);
    if (task !== first || here().searchParams.has("task"))
      keepInAddress({ ...Object.fromEntries(here().searchParams), task });
  }

  /** A lesson that was broken off goes on where it was. */
  async function resume() {
    const reached = (await fetchProgress())?.steps[lesson];
    done.clear();
    await load(reached < steps ? `${lesson}.${reached + 1}` : first);
  }

  async function loadPuzzle() {
    const puzzle = await ask(`api/${source}`, { learner: learnerCode() });
    await load(puzzle.task);
    isFirstTry = true;
    if (!wholeRun) return say(one("#level"), puzzle.level);
    if (run === wholeRun) dialog("practised").showModal();
    setRun(run % wholeRun);
  }

  /** The task from its start or, if none has come yet, the first. */
  function begin() {
    done.delete(task);
    if (!task) return loadPuzzle();
    return steps && !shown && !here().searchParams.has("task") ? resume() : load(task);
  }

  /**
   * Have a try judged. If the code was erased elsewhere, the try is kept under a new one.
   * @param {string} tried
   * @returns {Promise<[Worked, string?]>} with what to tell about the progress
   */
  async function send(tried) {
    const body = { task, made: shown?.made, attempt: tried, day: today() };
    const post = async () => ask("api/tasks", { body, learner: await code(), seconds: 120 });
    let worked = await post();
    if (worked.right === null) return [worked];
    if (!worked.kept && learnerCode() && !(await fetchProgress()) && !learnerCode())
      [worked, erased] = [await post(), true];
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
      const made = shown?.made;
      const [worked, notice] = await send(tried);
      if (worked.right) {
        draw(worked);
        if (worked.done && isFirstTry) setRun(run + 1);
        isFirstTry &&= !worked.done;
      } else if (atBench(cloth)) {
        if (worked.right === false) slip();
        drawSetting(worked);
      } else {
        slip();
        picking.hold(null);
        letRead();
      }
      if (worked.right !== null) announce({ task, made, attempt: tried });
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
    else if (act === "more" && source) busy(loadPuzzle);
    else if (act) visit(withGates(value));
  });
  one("#restart").onclick = () => {
    dialog("menu").close();
    busy(begin);
  };
  one("#link").onclick = () => share(`p/${task}`);
  if (steps) {
    one("#earlier").onclick = () => busy(() => load(`${lesson}.${Number(shown?.step) - 1}`));
    watchLearner(() => working.then(() => busy(resume)));
  }
  takeAnswers(cloth, attempt);
  takeKeys(cloth, operate);
  picking.showFits = cloth.dataset.fits === "true";
  setRun(0);
  busy(begin);
}
