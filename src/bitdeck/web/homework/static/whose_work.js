// On the pupil's list: whose work it shows, and how someone else gets to their own.
import { all, create, dialog, one, onSubmit } from "./dom.js";
import { Lms } from "./lms.js";
import { listen } from "./page.js";
import { change, currentWork, homeworkKey, takeUp } from "./standing.js";
import { forgetWork, newWork, withCopies, workOf, worksOn } from "./works.js";

/** @param {string} selector */
const field = (selector) => /** @type {HTMLInputElement} */ (one(selector));

const otherWorks = () => worksOn(homeworkKey()).filter(({ id }) => id !== currentWork().id);

/**
 * @param {() => unknown} show draws the list again
 */
export function offerWhoseWork(show) {
  const name = field("#pupil");

  /** @param {import("./works.js").Work} work */
  function switchTo(work) {
    for (const box of all("dialog[open]")) dialog(box.id).close();
    takeUp(work);
    showName();
    show();
  }

  function showName() {
    name.value = currentWork().name;
    // So that the next pupil does not put their name on this work by mistake.
    name.readOnly = Boolean(name.value);
    one("#rename").hidden = !name.value;
  }

  function listOthers() {
    const { nameless } = one("#others").dataset;
    const button = (/** @type {import("./works.js").Work} */ work) =>
      create("button", { textContent: work.name || nameless, onclick: () => switchTo(work) });
    one("#others").replaceChildren(...otherWorks().map(button));
    field("#newcomer input").value = "";
  }

  one("#whose").hidden = one("#someone-else").hidden = Boolean(Lms.session) || Lms.cutOff;
  name.oninput = () => {
    change({ ...currentWork(), name: name.value.trim() });
    one("#rename").hidden = false;
  };
  one("#someone-else").addEventListener("click", listOthers);
  onSubmit(one("#newcomer"), () => switchTo(workOf(homeworkKey(), field("#newcomer input").value.trim())));
  one("#rename").onclick = () => {
    dialog("someone").close();
    name.readOnly = false;
    name.select();
  };
  one("#really-afresh").onclick = () => {
    forgetWork(homeworkKey(), currentWork());
    switchTo(newWork());
  };
  showName();
  // The browser's Back may bring this page back with the name of the pupil before.
  listen("pageshow", ({ persisted }) => persisted && showName());

  // A platform that has lost every save of an attempt looks just like one that begins a new attempt.
  const [earlier] = Lms.session?.grades ? otherWorks() : [];
  one("#earlier-work").hidden = !earlier;
  one("#earlier-work button").onclick = () => {
    one("#earlier-work").hidden = true;
    forgetWork(homeworkKey(), earlier);
    switchTo(withCopies(currentWork(), earlier.copies));
  };
}
