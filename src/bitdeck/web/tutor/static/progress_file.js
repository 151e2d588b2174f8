// Progress as a file, together with the homework on this device.
import { ask } from "./api.js";
import { save } from "./dom.js";
import { ownCode, today } from "./learner.js";
import { addWorks, currentWorks } from "./works.js";

/** One byte more than a file may have: enough for the refusal, whatever is picked. */
const MOST_SENT = 512 * 1024 + 1;

export async function saveProgress() {
  const saved = await ask("api/learner/save", {
    learner: await ownCode(),
    body: { homework: currentWorks() },
  });
  save(new Blob([JSON.stringify(saved)], { type: "application/json" }), `bitdeck-progress-${today()}.json`);
}

/** @param {File} file */
export async function loadProgress(file) {
  const body = file.slice(0, MOST_SENT);
  addWorks((await ask("api/learner/load", { learner: await ownCode(), body, seconds: 30 })).homework);
}
