// The teacher's page for an own exercise. Python reads what is typed; each change gives a new link and preview.
import { href, isLocal, keepInAddress, publicLink } from "./address.js";
import { ask, asProblem, showQr } from "./api.js";
import { all, one } from "./dom.js";
import { copy } from "./handing_out.js";
import { after } from "./page.js";
import { here } from "./transport.js";

/** @typedef {{flip?: number, switches?: string, lamps?: string}} TableEdit */

const TYPING_PAUSE_MS = 300;

/** @param {string} selector */
const field = (selector) => /** @type {HTMLInputElement} */ (one(selector));

/** @param {string} name */
const boxes = (name) => /** @type {HTMLInputElement[]} */ (all(`[name=${name}]`));

/** @param {string} name */
const ticked = (name) => boxes(name).flatMap((box) => (box.checked ? [box.value] : []));

const isTable = () => ticked("kind")[0] === "table";

/** @param {string[]} possible what pupils can be given for the task that is asked; the first is the usual */
function offerGivens(possible) {
  const [before] = ticked("given");
  for (const box of boxes("given")) {
    /** @type {HTMLElement} */ (box.parentElement).hidden = !possible.includes(box.value);
    box.checked = box.value === (possible.includes(before) ? before : possible[0]);
  }
}

/**
 * @param {TableEdit} edit
 * @returns {Promise<void>}
 */
async function readBack(edit) {
  const typed = field(isTable() ? "#pasted" : "#terms");
  const source = typed.value;
  const read = await ask("api/exercises/reading", { body: { source, as_table: isTable(), ...edit } });
  const query = Object.fromEntries(here().searchParams);
  // Whoever types UND gets UND, on the page, in the link and on paper, until they choose otherwise.
  if (read.symbols && !query.symbols) {
    document.documentElement.dataset.symbols = read.symbols;
    keepInAddress({ ...query, symbols: read.symbols });
    return readBack(edit);
  }
  one("#spelling").innerHTML = read.spelling;
  keepInAddress(query);
  for (const box of boxes("gates"))
    one(`[value=${box.value}] + span`).textContent = read.gate_names[box.value];
  const focused = document.activeElement?.closest("#reading [id]")?.id;
  one("#reading").innerHTML = read.picture;
  if (focused) document.getElementById(focused)?.focus();
  // The table follows the terms, so that a teacher can go on by clicking. What is being typed stays.
  if (!isTable() || Object.keys(edit).length) field("#pasted").value = read.table;
  if (!("switches" in edit || document.activeElement?.matches("#switches, #lamps")))
    for (const name of ["switches", "lamps"]) field(`#${name}`).value = read[name];
  offerGivens(read.givens[ticked("ask")[0]]);
}

export default function mount() {
  const form = one("#exercise");
  const link = field("#link");
  // The homework or the sheet that the teacher came from, to which this exercise is added.
  const { homework = "", own = "" } = Object.fromEntries(here().searchParams);
  let [queue, timer, isRenamed] = [Promise.resolve(), 0, false];

  const drawQr = () => one("#qr").matches("[open]") && showQr("#qr img", link.value);

  /** @param {boolean} isReady */
  function showOutcome(isReady) {
    one("#ready").hidden = one("#seen").hidden = !isReady;
    one("#nothing").hidden = isReady;
  }

  async function set() {
    const exercise = {
      title: field("[name=title]").value,
      text: field("[name=text]").value,
      ...(isTable() ? { table: field("#pasted").value } : { terms: field("#terms").value }),
      ask: ticked("ask")[0],
      given: ticked("given")[0],
      gates: ticked("gates"),
    };
    const made = await ask("api/exercises", { body: { exercise, homework }, seconds: 30 });
    const { lang, dataset } = document.documentElement;
    link.value = publicLink(`p/${made.link}?lang=${lang}&symbols=${dataset.symbols}`, link.dataset.address);
    keepInAddress({ start: made.link, ...(homework && { homework }), ...(own && { own }) });
    const printed = new URLSearchParams({ own: [own, made.link].filter(Boolean).join() });
    one("#try").setAttribute("href", link.value);
    one("#as-homework").setAttribute("href", href(`homework?start=${made.homework}`));
    one("#on-paper").setAttribute("href", href(`print/digitalo/worksheet?${printed}&tasks=&versions=1`));
    one("#in-test").setAttribute("href", href(`print/test?${printed}&lessons=`));
    one("#only-here").hidden = !isLocal(link.value);
    one("#copy").textContent = one("#copy").dataset.text ?? "";
    field("#step").value = made.step;
    one("#heading").textContent = made.heading;
    one("#effort").textContent = made.effort;
    // Safe as HTML: Python has escaped the teacher's words.
    one("#preview").innerHTML = made.picture;
    drawQr();
  }

  /** @param {TableEdit} edit */
  async function update(edit) {
    for (const part of all("[data-for]")) part.hidden = part.dataset.for !== ticked("kind")[0];
    one("#gates").hidden = ticked("ask")[0] === "table";
    const isEmpty = !isTable() && !field("#terms").value.trim();
    let [line, problem] = [one("#misread"), /** @type {import("./api.js").Problem | null} */ (null)];
    try {
      if (!isEmpty) {
        await readBack(edit);
        line = one("#mistake");
        await set();
      }
    } catch (error) {
      problem = asProblem(error);
    }
    for (const each of all(".mistake", form))
      each.textContent = each === line ? (problem?.message ?? "") : "";
    line.insertAdjacentHTML("beforeend", problem?.picture ?? "");
    if (line.id === "misread" && !isTable()) one("#reading").replaceChildren();
    showOutcome(!isEmpty && !problem);
  }

  /**
   * One change at a time. Until it is done, the link that is shown is out of date and cannot be used.
   * @param {TableEdit} [edit]
   */
  function change(edit = {}) {
    one("#ready").inert = true;
    const mine = queue.then(async () => {
      await update(edit);
      if (queue === mine && !timer) one("#ready").inert = false;
    });
    queue = mine;
  }

  form.oninput = ({ target }) => {
    const { id, type } = /** @type {HTMLInputElement} */ (target);
    if (["radio", "checkbox"].includes(type)) return change();
    one("#ready").inert = true;
    isRenamed ||= ["switches", "lamps"].includes(id);
    clearTimeout(timer);
    timer = after(TYPING_PAUSE_MS, () => {
      const names = { switches: field("#switches").value, lamps: field("#lamps").value };
      change(isRenamed ? names : {});
      [timer, isRenamed] = [0, false];
    });
  };
  one("#reading").onclick = ({ target }) => {
    const flip = /** @type {HTMLElement} */ (target).closest("button")?.dataset.flip;
    if (flip) change({ flip: Number(flip) });
  };
  form.onsubmit = (event) => event.preventDefault();
  for (const each of [link, field("#step"), field("#pasted")]) each.onfocus = () => each.select();
  one("#qr").ontoggle = drawQr;
  one("#copy").onclick = () => copy(link, one("#copy"));
  change();
}
