// The pupil's list: what is asked, how far it is done, and the result to hand in.
import { visit } from "./address.js";
import { ask, complain } from "./api.js";
import { open } from "./dialogs.js";
import { one, onSubmit } from "./dom.js";
import { showHandIn } from "./hand_in.js";
import { Lms } from "./lms.js";
import { listen } from "./page.js";
import { fetchReport, homePath } from "./standing.js";
import { keep, keepSeat, tableNotes } from "./storage.js";
import { reload } from "./transport.js";
import { offerWhoseWork } from "./whose_work.js";

/** @param {number} part */
async function begin(part) {
  const { parts, next_task: task } = await fetchReport({ part, more: true });
  const { table, new_table: wanted } = parts[part];
  if (task) return visit(`${homePath()}/parts/${part}?task=${task}`);
  if (!wanted) return reload();
  if (table && tableNotes(table).seats.length) return visit(`${homePath()}/t/${table}`);
  const { code, host_token: token } = await ask("api/tables", { body: wanted });
  keep(code, { game: wanted.game, seats: [] });
  keepSeat(code, await ask(`api/tables/${code}/seats`, { token, body: {} }));
  await fetchReport({ part, table: code });
  visit(`${homePath()}/t/${code}`);
}

export default function mount() {
  const list = one("#standing");
  const name = /** @type {HTMLInputElement} */ (one("#pupil"));

  async function handIn() {
    // Work with no name tells the teacher nothing, and the next pupil at this device would take it for theirs.
    if (!name.reportValidity()) return;
    const facts = { kept: (await fetchReport()).kept, name: name.value.trim() };
    const publicRoot = one(".homework").dataset.address;
    await showHandIn(`api/homework/${one("#homework").dataset.link}/hand-in`, { ...facts, publicRoot });
    open("handing");
  }

  async function show() {
    const { picture, complete } = await fetchReport();
    list.innerHTML = picture;
    list.removeAttribute("inert");
    const lms = Lms.session;
    one("#sent").hidden = !lms?.grades || lms.refusing;
    one("#only-viewed").hidden = !lms || lms.grades;
    one("#hand-in").hidden = one("#whose").hidden = Boolean(lms && !lms.refusing);
    one("#hand-in button").classList.toggle("primary", complete);
    one("#on-device").hidden = Boolean(lms) || Lms.cutOff;
  }

  list.onclick = async ({ target }) => {
    const { part, rules } = /** @type {HTMLElement} */ (target).closest("button")?.dataset ?? {};
    if (rules) visit(`${homePath()}/rules/${rules}`);
    if (!part || list.ariaBusy === "true") return;
    list.ariaBusy = "true";
    await begin(Number(part)).catch(complain);
    list.ariaBusy = "false";
  };
  offerWhoseWork(() => show().catch(complain));
  onSubmit(one("#hand-in"), () => handIn().catch(complain));
  // The browser's Back may bring this page back as it was.
  listen("pageshow", ({ persisted }) => persisted && show().catch(complain));
  show().catch(complain);
}
