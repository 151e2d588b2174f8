// The note beside the table: why something was refused, or a hint. The next touch closes it.
import { href } from "./address.js";
import { asProblem } from "./api.js";
import { all, create, one, say } from "./dom.js";
import { mark } from "./motion.js";
import { after, listen } from "./page.js";
import { offerSound, sound } from "./sound.js";

/** @typedef {import("./api.js").Note} Note */

/** Milliseconds. A touch that comes sooner after something appears was not meant for it. */
export const READING_BEGINS = 400;

/** After so long a wait for the computer, a note says why. */
export const SLOW_MS = 1500;

/** Pixels. A board shrinks no further to make room for a note. */
const SMALLEST_BOARD = 280;

let shownAt = 0;

/** What it costs to cover a thing whole. From `NEEDED` up, the player must see it while reading the note. */
const NEEDED = 50;
const COSTS = {
  "#table :is(.hinted, [data-answer], [data-column]), #hint": 1000,
  "#table :is(.coach, .sheet, .tray, .hand .card, .rivals .plate)": NEEDED,
  "#table :is(.card, .plate, [data-put], svg [role]), .bar": 1,
};

/**
 * Move the note up or down to where it covers least, and no further.
 * @param {HTMLElement} note
 * @returns {boolean} whether it leaves all that is needed in sight
 */
function shift(note) {
  note.style.translate = "";
  const { top, left, right, height } = note.getBoundingClientRect();
  const things = Object.entries(COSTS)
    .flatMap(([selector, cost]) =>
      all(selector).map((thing) => ({ box: thing.getBoundingClientRect(), cost })),
    )
    .filter(({ box }) => box.height && box.left < right && left < box.right);
  /** @type {(y: number, box: DOMRect) => number} */
  const share = (y, box) => Math.max(0, Math.min(y + height, box.bottom) - Math.max(y, box.top)) / box.height;
  const needed = things.filter(({ cost }) => cost >= NEEDED);
  const [best] = [top, ...things.flatMap(({ box }) => [box.top - height - 8, box.bottom + 8])]
    .map((y) => Math.max(0, Math.min(y, innerHeight - height)))
    .map((y) => ({
      y,
      hides: Number(needed.some(({ box }) => share(y, box) > 0)),
      cost: things.reduce((sum, { box, cost }) => sum + cost * share(y, box), 0),
    }))
    .sort((a, b) => a.hides - b.hides || a.cost - b.cost || Math.abs(a.y - top) - Math.abs(b.y - top));
  note.style.translate = `0 ${best.y - top}px`;
  return !best.hides;
}

/**
 * Shrink the board, to leave a gap below it. The gap stays until the next drawing, so that nothing moves
 * under the finger that closes the note.
 * @param {HTMLElement} note
 * @returns {boolean} whether the note now has its place
 */
function makeRoom(note) {
  const [board] = all("#table .board");
  if (!board || board.offsetHeight - note.offsetHeight < SMALLEST_BOARD) return false;
  board.style.marginBottom = `${note.offsetHeight + 8}px`;
  if (shift(note)) return true;
  board.style.marginBottom = "";
  return false;
}

/**
 * Where there is no room for all of the note, it does without its picture.
 * @param {HTMLElement} note
 */
function place(note) {
  for (const board of all("#table .board")) board.style.marginBottom = "";
  for (const terse of [false, true]) {
    note.classList.toggle("terse", terse);
    if (shift(note) || makeRoom(note)) return;
  }
  shift(note);
}

/**
 * A browser that translates the page would take AND, OR and NOT for plain words.
 * @param {string} sentence
 */
function keepGates(sentence) {
  return sentence
    .split(new RegExp(`(${one("#note").dataset.gates})`))
    .map((part, index) => (index % 2 ? create("span", { textContent: part, translate: false }) : part));
}

/** @param {string} sentence for a screen reader */
export function speak(sentence) {
  one("#spoken").replaceChildren(...keepGates(sentence));
}

/**
 * @param {Note} said
 * @param {() => void} [more] gives the next hint
 */
export function explain({ message, picture = "", marks = [], finding }, more) {
  const [note, table] = [one("#note"), one("#table")];
  note.hidden = false;
  one("#note-picture").innerHTML = picture;
  one("#note-text").replaceChildren(...keepGates(finding ? `${message} ${finding.advice}` : message));
  one("#finding").hidden = !finding;
  if (finding) {
    say(one("#finding span"), finding.title);
    one("#finding a").setAttribute("href", href(finding.practice));
  }
  one("#more").hidden = !more;
  one("#more").onclick = (event) => {
    event.stopPropagation();
    more?.();
  };
  if (marks.length) mark(table, marks);
  note.classList.toggle("low", all(".task", table).length > 0);
  place(note);
  shownAt = performance.now();
}

/** @param {unknown} error */
export function explainProblem(error) {
  explain(asProblem(error));
  sound("miss");
}

export function sayThinking() {
  explain({ message: one("#note").dataset.thinking ?? "" });
}

export function dismiss() {
  one("#note").hidden = true;
}

/**
 * The hint button. Each tap gives more away, until the position changes.
 * @param {(number: number) => Promise<{note: Note, left: number} | undefined>} fetchHint from 1
 * @returns {() => void} to call when the position has changed
 */
export function offerHints(fetchHint) {
  const button = one("#hint");
  let position = { given: 0 };

  async function next() {
    if (button.ariaBusy === "true") return;
    button.ariaBusy = "true";
    const asked = position;
    const slowNotice = after(SLOW_MS, sayThinking);
    try {
      const hint = await fetchHint(asked.given + 1);
      if (!hint || asked !== position) return;
      asked.given += Math.sign(hint.left);
      one("#more").textContent = one("#more").dataset[hint.left > 1 ? "more" : "last"] ?? "";
      explain(hint.note, hint.left ? next : undefined);
    } catch (error) {
      explainProblem(error);
    } finally {
      clearTimeout(slowNotice);
      button.ariaBusy = "false";
    }
  }

  button.onclick = next;
  return () => {
    position = { given: 0 };
  };
}

export default function mount() {
  offerSound();
  one("#note .round").onclick = dismiss;
  one("#note").addEventListener("click", () => performance.now() - shownAt > READING_BEGINS && dismiss());
  one("#table").addEventListener("pointerdown", dismiss);
  listen("resize", () => one("#note").hidden || place(one("#note")));
  listen("keydown", ({ key }) => key === "Escape" && dismiss());
}
