// The names of the people on this device: asking for them, and writing a name into a sentence.
import { ask, complain } from "./api.js";
import { all, copyOf, create, dialog, one, onSubmit, say } from "./dom.js";
import { explainProblem } from "./note.js";
import { tableNotes } from "./storage.js";

/** @typedef {import("./api.js").Table} Table */

/**
 * Like `say`, with the name set apart, so that its script's direction cannot reorder the sentence.
 * @param {HTMLElement} element
 * @param {string} name
 */
export function sayName(element, name) {
  const [start, end] = (element.dataset.text ?? "").split("{}");
  element.replaceChildren(start, create("bdi", { className: "name", textContent: name }), end);
}

/** @type {(code: string, token: string, name: string) => Promise<Table>} */
const rename = (code, token, name) => ask(`api/tables/${code}/name?picture=false`, { token, body: { name } });

/**
 * A field for each person on this device.
 * @param {string} code
 * @param {Table} table
 */
function askForNames(code, table) {
  const held = tableNotes(code).seats;
  const fields = held.map(({ seat }, place) => {
    const field = copyOf("#name-field");
    if (held.length > 1) say(one("span", field), place + 1);
    /** @type {HTMLInputElement} */ (one("input", field)).value = table.seats[seat].name;
    return field;
  });
  one("#name-fields").replaceChildren(...fields);
  one("#naming .mistake").textContent = "";
  onSubmit(one("#names"), async () => {
    const typed = /** @type {HTMLInputElement[]} */ (all("#name-fields input")).map(({ value }) => value);
    try {
      for (const [place, { token }] of held.entries()) await rename(code, token, typed[place]);
      dialog("naming").close();
    } catch (error) {
      complain(error, one("#naming .mistake"));
    }
  });
}

/**
 * @param {string} code
 * @param {Table} table
 */
export function offerNames(code, table) {
  const held = tableNotes(code).seats;
  const withOthers = table.seats.filter(({ bot }) => !bot).length > 1;
  one("#rename").hidden = !held.length || !withOthers;
  // The question goes by itself once play has begun.
  const unnamed = held.length > 1 && held.some(({ seat }) => !table.seats[seat].name);
  one("#who-plays").hidden = !unnamed || table.over || all("#table .log li").length > 0;
  if (!dialog("naming").open) askForNames(code, table);

  const [form, field] = [one("#own-name"), /** @type {HTMLInputElement} */ (one("#own-name input"))];
  form.hidden = held.length !== 1;
  if (form.hidden) return;
  if (document.activeElement !== field) field.value = table.seats[held[0].seat].name;
  field.onchange = () => rename(code, held[0].token, field.value).catch(explainProblem);
  onSubmit(form, () => field.blur());
}
