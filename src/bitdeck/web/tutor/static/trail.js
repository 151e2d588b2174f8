// The map: a trail that winds through the steps, with the stars won at each.
import { keepInAddress } from "./address.js";
import { all, copyOf, dialog, one, say } from "./dom.js";
import { askWhereToBegin, isNewcomer, nextStep, standAt, steps } from "./path.js";
import { here } from "./transport.js";

/** @typedef {import("./path.js").Step} Step */

/** Every other row of a stage runs backward. The styles say how many columns there are, and draw the way. */
export function wind() {
  const columns = Number(getComputedStyle(one("#trail")).getPropertyValue("--columns"));
  for (const cell of all(".stops > *")) {
    const place = [...(cell.parentElement?.children ?? [])].indexOf(cell);
    const [row, along] = [Math.floor(place / columns), place % columns];
    cell.style.gridArea = `${row + 1} / ${row % 2 ? columns - along : along + 1}`;
    cell.classList.toggle("backward", row % 2 === 1);
    cell.classList.toggle("turns", along === columns - 1);
  }
}

/**
 * Each game has a first lesson and bots, so such a title needs its stage.
 * @param {Step} step
 */
function nameOf({ title, element }) {
  const isShared = all("[data-step]").some((other) => other !== element && other.dataset.title === title);
  return isShared ? `${element.dataset.stage} · ${title}` : title;
}

/** @type {(link: HTMLElement, step?: Step) => void} */
function leadTo(link, step) {
  link.hidden = !step;
  if (!step) return;
  link.setAttribute("href", step.link);
  link.onclick = () => standAt(step.address);
  for (const label of all("[data-text]", link)) say(label, nameOf(step));
}

export function showTrail() {
  const path = steps();
  const next = nextStep(path);
  for (const step of path) {
    const { element, stars, share, bot } = step;
    const cell = /** @type {HTMLElement} */ (element.parentElement);
    leadTo(element, step);
    one(".won", element).replaceChildren(copyOf(`#stars-${Math.floor(stars)}`));
    if (bot) element.querySelector("use")?.setAttribute("href", `#face-${bot}`);
    element.style.setProperty("--share", String(share));
    element.setAttribute("aria-current", step === next ? "step" : "false");
    cell.classList.toggle("finished", stars > 0);
  }
  one("#tally span").textContent = `${path.reduce((sum, { stars }) => sum + stars, 0)} / ${3 * path.length}`;
  leadTo(one("#go-on"), next);
  if (!isNewcomer(path)) return;
  one("#go-on").onclick = askWhereToBegin;
  one("#go-on span").textContent = one("#go-on span").dataset.first ?? "";
}

/** For someone who comes from a step: what it has earned, and the way on. */
export function showReached() {
  const path = steps();
  const step = path.find(({ address }) => address === here().searchParams.get("after"));
  if (!step) return;
  keepInAddress({});
  standAt(step.address);
  showTrail();
  one("#reached-title").textContent = nameOf(step);
  for (const part of [".disc", ".won"])
    one(`#reached ${part}`).replaceWith(one(part, step.element).cloneNode(true));
  const rule = one(`#rule-${step.element.dataset.what}`).textContent;
  one("#for-more").textContent = step.stars < 3 ? rule : (one("#for-more").dataset.all ?? "");
  leadTo(one("#onward"), nextStep(path));
  leadTo(one("#once-more"), step.stars && step.stars < 3 ? step : undefined);
  step.element.scrollIntoView({ block: "center" });
  dialog("reached").showModal();
}
