// The teacher's dialogs: about a pupil or a device at the door, and for choosing what comes next.
import { open } from "./dialogs.js";
import { all, one, onSubmit } from "./dom.js";
import { spelled } from "./options_form.js";

/** @typedef {(action: string, body?: object) => Promise<boolean>} Post */
/** @typedef {{number: number, name: string, status: string, newcomers: number[], table: string | null, playing: boolean}} Pupil */

/** @param {string} selector */
const field = (selector) => /** @type {HTMLInputElement} */ (one(selector));

/** @param {Promise<boolean>} sent */
async function closeIfDone(sent) {
  if (await sent) /** @type {HTMLDialogElement | undefined} */ (all("dialog[open]")[0])?.close();
}

/** @type {(form: HTMLElement, sending: () => Promise<boolean>) => void} */
const submitAndClose = (form, sending) => onSubmit(form, () => closeIfDone(sending()));

/** @type {(select: string, pupils: Pupil[]) => void} */
const offerPupils = (select, pupils) =>
  one(select).replaceChildren(
    new Option(),
    ...pupils.map((each) => new Option(each.name, String(each.number))),
  );

/**
 * @param {number} newcomer the number of the device at the door
 * @param {string} title
 * @param {Pupil[]} pupils
 * @param {Post} post
 */
export function showKnock(newcomer, title, pupils, post) {
  const isAway = (/** @type {Pupil} */ pupil) => Number(pupil.status === "away");
  one("#knock-title").textContent = title;
  one("#knock .mistake").textContent = "";
  // Its owner's old device has most likely gone silent.
  offerPupils(
    "#owner",
    [...pupils].sort((a, b) => isAway(b) - isAway(a)),
  );
  submitAndClose(one("#recognize"), () => post(`pupils/${field("#owner").value}/readmit`, { newcomer }));
  one("#let-in").onclick = () => closeIfDone(post(`pupils/${newcomer}/let-in`));
  one("#turn-away").onclick = () => closeIfDone(post(`pupils/${newcomer}/remove`));
  open("knock");
}

/**
 * @param {number} number
 * @param {Pupil[]} pupils
 * @param {Post} post
 */
export function showPupil(number, pupils, post) {
  const pupil = pupils.find((each) => each.number === number);
  if (!pupil) return;
  const newcomers = pupil.newcomers.flatMap((newcomer) => pupils.filter((each) => each.number === newcomer));
  one("#pupil-title").textContent = field("#new-name").value = pupil.name;
  one("#pupil .mistake").textContent = "";
  one("#show-table").hidden = !pupil.table;
  one("#show-table").onclick = () => closeIfDone(post("projector", { table: pupil.table }));
  one("#bot").hidden = !pupil.playing;
  one("#bot").onclick = () => closeIfDone(post(`pupils/${number}/bot`));
  one("#readmit").hidden = !newcomers.length;
  offerPupils("#newcomer", newcomers);
  submitAndClose(one("#rename"), () => post(`pupils/${number}/rename`, { name: field("#new-name").value }));
  submitAndClose(one("#readmit"), () =>
    post(`pupils/${number}/readmit`, { newcomer: Number(field("#newcomer").value) }),
  );
  const remove = one("#remove");
  remove.textContent = remove.dataset.text ?? "";
  remove.onclick = () => {
    if (remove.textContent === remove.dataset.sure) closeIfDone(post(`pupils/${number}/remove`));
    remove.textContent = remove.dataset.sure ?? "";
  };
  open("pupil");
}

/**
 * @param {HTMLElement} form of one game
 * @param {Post} post
 */
function offerGame(form, post) {
  const controls = /** @type {HTMLInputElement[]} */ (all(".options [name]", form));
  /** Only those that the teacher has set, so that the others follow their defaults. */
  const options = /** @type {Record<string, string>} */ ({});
  const chosen = () => /** @type {HTMLSelectElement} */ (one("[name=activity]", form)).value.split(" ");
  const ticked = (/** @type {string} */ name) =>
    one(`[name=${name}]`, form).matches(":checked:not([hidden] *)");
  const gates = /** @type {HTMLInputElement[]} */ (all(".for-tasks [name]", form));

  function showFields() {
    const [activity, topic] = chosen();
    for (const part of all(".for-tasks", form)) part.hidden = !topic;
    one(".for-tables", form).hidden = Boolean(topic);
    one(".for-games", form).hidden = activity !== "games" || "off" in one(".for-games", form).dataset;
  }

  showFields();
  form.addEventListener("change", ({ target }) => {
    showFields();
    const control = /** @type {HTMLInputElement} */ (target);
    if (controls.includes(control)) options[control.name] = spelled(controls, control.name);
  });
  submitAndClose(form, () => {
    const [activity, topic] = chosen();
    const settings = activity === "games" && { work_it_out: ticked("work_it_out"), hints: ticked("hints") };
    return post("activity", {
      activity,
      game: form.dataset.game,
      ...(topic ? { topic, gates: gates.length ? spelled(gates, "gates") : "" } : { options }),
      ...settings,
    });
  });
}

/** @param {Post} post */
export function offerActivities(post) {
  for (const form of all("form.activity")) offerGame(form, post);
  one("#which-game").onchange = () => {
    for (const form of all("form.activity"))
      form.hidden = form.dataset.game !== field("#which-game :checked").value;
  };
  submitAndClose(one("#own-exercise"), () =>
    post("activity", { activity: "exercise", exercise: field("#own-link").value }),
  );
  submitAndClose(one("#paste"), () => post("projector", { task: field("#pasted").value }));
  field("#file").onchange = () => {
    // One byte past the limit is enough for the server to refuse the file.
    const file = field("#file").files?.[0]?.slice(0, 64 * 1024 + 1);
    if (file) closeIfDone(post("lesson", file)).then(() => Object.assign(field("#file"), { value: "" }));
  };
}
