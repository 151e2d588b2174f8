// A task at a bench is drawn anew after every tap, so the focus and the held card must be carried over.
import { all, dialog } from "./dom.js";
import { redraw } from "./motion.js";
import { listen } from "./page.js";

const REACH = 20; // pixels to each side of a wire
const EMPTY_ABOVE = 14; // of a switch's touch area, in the drawing's units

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
 * A deep circuit is taller than the mat. While its switches are below the edge, a copy of them lies on it.
 * @param {HTMLElement} table
 */
function keepSwitchesInSight(table) {
  const switches = table.querySelector(".wiring .switches");
  if (!(switches instanceof SVGGElement)) return;
  const [cloth] = all(".cloth", table);
  const copy = /** @type {SVGSVGElement} */ (switches.ownerSVGElement?.cloneNode());
  const { x, y, width, height } = switches.getBBox();
  copy.append(switches.cloneNode(true));
  copy.setAttribute("viewBox", `${x} ${y + EMPTY_ABOVE} ${width} ${height - EMPTY_ABOVE}`);
  copy.setAttribute("class", "docked");
  copy.setAttribute("aria-hidden", "true");
  for (const each of copy.querySelectorAll("[tabindex]")) each.removeAttribute("tabindex");
  const place = () => {
    const [row, mat] = [switches, cloth].map((each) => each.getBoundingClientRect());
    if (row.bottom - mat.bottom < 4) return copy.remove();
    const left = `${row.left - mat.left + cloth.offsetLeft}px`;
    const tall = (row.height * (height - EMPTY_ABOVE)) / height;
    Object.assign(copy.style, { left, width: `${row.width}px`, height: `${tall}px` });
    if (!copy.isConnected) cloth.after(copy);
  };
  cloth.addEventListener("scroll", place);
  new ResizeObserver(place).observe(cloth);
}

/**
 * After a task is drawn afresh, or solved.
 * @param {HTMLElement} table
 */
export function settleBench(table) {
  dialog("menu").classList.toggle("at-bench", atBench(table));
  all(".wiring .cloth", table)[0]?.scrollTo({ top: 0 });
  keepSwitchesInSight(table);
}

/**
 * A wire is thinner than a finger, so a tap on the bare mat goes to the nearest one in reach.
 * @param {HTMLElement} table
 * @param {(move: string) => unknown} make
 */
export function takeTapsBesideWires(table, make) {
  table.addEventListener("click", ({ target, clientX, clientY }) => {
    if (!(target instanceof SVGSVGElement && target.matches(".circuit"))) return;
    for (let far = 4; far <= REACH; far += 4) {
      for (const [right, down] of [
        [far, 0],
        [-far, 0],
        [0, far],
        [0, -far],
      ]) {
        const wire = document.elementFromPoint(clientX + right, clientY + down)?.closest("[data-signal]");
        const move = wire?.getAttribute("data-move");
        if (move) return make(move);
      }
    }
  });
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
  keepSwitchesInSight(table);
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
