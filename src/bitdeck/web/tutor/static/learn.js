// The path's page: the map, what the tutor has noticed, and the keeping of progress.
import { href } from "./address.js";
import { complain } from "./api.js";
import { all, copyOf, one, onSubmit } from "./dom.js";
import { eraseProgress, fetchProgress, joinProgress, learnerCode } from "./learner.js";
import { listen } from "./page.js";
import { standAt } from "./path.js";
import { loadProgress, saveProgress } from "./progress_file.js";
import { showReached, showTrail, wind } from "./trail.js";
import { reload } from "./transport.js";
import { currentWorks } from "./works.js";

/** @param {import("./api.js").Finding} finding */
function card({ title, advice, picture, practice }) {
  const made = copyOf("#found");
  one("h2", made).textContent = title;
  one("p", made).textContent = advice;
  one(".figure", made).innerHTML = picture;
  one("a", made).setAttribute("href", href(practice));
  return made;
}

async function showProgress() {
  const progress = await fetchProgress().catch(complain);
  one("#erase").hidden = !learnerCode();
  one("#save").hidden = !progress && !Object.keys(currentWorks()).length;
  showTrail();
  if (!progress) return;
  one("#findings").replaceChildren(...(progress.findings ?? []).map(card));
  for (const code of all("#learner-code")) code.textContent = learnerCode() ?? "";
  for (const part of all("#own")) part.hidden = false;
}

/**
 * Bring in progress from elsewhere, and show the result.
 * @param {Promise<void>} merging
 */
async function merge(merging) {
  one("#mistake").textContent = "";
  one("#merged").hidden = true;
  try {
    await merging;
    await showProgress();
    one("#merged").hidden = false;
  } catch (error) {
    complain(error);
  }
}

async function erase() {
  await eraseProgress();
  standAt(null);
  reload();
}

export default async function mount() {
  const file = /** @type {HTMLInputElement} */ (one("#file"));
  for (const form of all("#bring"))
    onSubmit(form, () => merge(joinProgress(/** @type {HTMLInputElement} */ (one("#typed")).value)));
  one("#really-erase").onclick = () => erase().catch(complain);
  one("#save").onclick = () => saveProgress().catch(complain);
  file.onchange = async () => {
    if (file.files?.length) await merge(loadProgress(file.files[0]));
    file.value = "";
  };
  listen("resize", wind);
  listen("pageshow", ({ persisted }) => persisted && showProgress());
  wind();
  showTrail();
  await showProgress();
  showReached();
}
