// A task at a bench is drawn anew after every tap, so the focus and the held card must be carried over.
import { all, dialog } from "./dom.js";
import { redraw } from "./motion.js";
import { listen } from "./page.js";

/** @param {HTMLElement} table */
export const atBench = (table) => all(".bench", table).length > 0;

/** @param {HTMLElement} control */
const nameOf = ({ dataset }) => dataset.move ?? dataset.put ?? dataset.pick;

/** @param {HTMLElement} table */
const controls = (table) => all("[data-move]:not(:disabled), [data-put], [data-pick]", table);

/**
 * Whether the drawing has a control for this move.
 * @param {HTMLElement} table
 * @param {string} move
 */
export function offers(table, move) {
  return controls(table).some((control) => nameOf(control)?.replace("{}", move.split(" ")[1]) === move);
}

/**
 * @param {HTMLElement} table
 * @param {string} picture
 * @param {import("./picking.js").Picking} picking
 */
export function redrawBench(table, picture, picking) {
  const focused = controls(table).find((control) => control === document.activeElement);
  const again = (/** @type {HTMLElement | null | undefined} */ old) =>
    (old && controls(table).find((control) => nameOf(control) === nameOf(old))) ?? null;
  const [onward] = all(".onward", table);
  redraw(table, picture, true);
  // Homework has put its own way on into these buttons.
  if (onward) all(".onward", table)[0]?.replaceWith(onward);
  picking.hold(again(picking.held));
  // After a card is laid, the keys go on from the cards.
  const next = focused?.dataset.put ? all("[data-pick]", table)[0] : again(focused);
  if (focused) (next ?? all(".tools [data-move]", table)[0])?.focus({ preventScroll: !picking.usesKeys });
  // A deep circuit is taller than the mat, and a card moves up as it is fed.
  all(".rig svg [aria-pressed=true]:not([data-signal]), .rig .failed", table)[0]?.scrollIntoView({
    block: "nearest",
  });
}

/**
 * Enter and Space work the parts of a drawing, as they do a button, and a control's `data-key` works it too.
 * @param {HTMLElement} table
 * @param {(move: string) => unknown} make
 */
export function takeKeys(table, make) {
  table.addEventListener("keydown", (event) => {
    const move = event.target instanceof SVGElement && event.target.dataset.move;
    if (!move || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    make(move);
  });
  listen("keydown", (event) => {
    if (all("dialog[open]").length || event.ctrlKey || event.metaKey) return;
    const move = controls(table).find(({ dataset }) => dataset.key === event.key)?.dataset.move;
    if (!move) return;
    event.preventDefault();
    make(move);
  });
}

/**
 * A move that needs typed words has a form. Its `data-says` is the verb, and its fields follow.
 * @param {HTMLElement} table
 * @param {(move: string) => unknown} make
 */
export function takeWords(table, make) {
  table.addEventListener("click", ({ target }) => {
    const { asks } = /** @type {HTMLElement} */ (target).dataset;
    if (asks) dialog(asks).showModal();
  });
  table.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!form.dataset.says) return;
    event.preventDefault();
    form.closest("dialog")?.close();
    make(`${form.dataset.says} ${[...form.querySelectorAll("input")].map(({ value }) => value).join(" = ")}`);
  });
}
