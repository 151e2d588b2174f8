// In the browser's storage 1, a device kept its beaten bots, its daily results and its former codes by itself.
// They move into the learner's progress, once.
import { ask, asProblem } from "./api.js";
import { learnerCode } from "./learner.js";
import { keys, recall, remember } from "./storage.js";

/** @type {(byName: object | undefined, change: (value: any) => any) => object} */
const changed = (byName, change) =>
  Object.fromEntries(Object.entries(byName ?? {}).map(([name, value]) => [name, change(value)]));

function results() {
  const { beaten = {}, dailies } = recall("results") ?? {};
  const best = keys("best:").map((key) => [key.slice("best:".length), recall(key)?.score]);
  return {
    beaten,
    best: Object.fromEntries(best.filter(([, score]) => Number.isInteger(score))),
    dailies: changed(dailies, (days) => changed(days, ({ score, won }) => [score, Number(Boolean(won))])),
  };
}

/** @param {unknown} error */
function unlessErased(error) {
  if (asProblem(error).code !== "no_such_learner") throw error;
}

/** @param {() => Promise<void>} newCode */
export async function handOver(newCode) {
  const isKnown = learnerCode() && (await ask("api/learner", { learner: learnerCode() }).catch(unlessErased));
  if (!isKnown) await newCode();
  // Progress that was erased on another device must not come back from the copy under a former code.
  for (const code of (isKnown && recall("former-learners")) || [])
    await ask("api/learner/merge", { learner: learnerCode(), body: { code } }).catch(unlessErased);
  await ask("api/learner/save", { learner: learnerCode(), body: results() });
  for (const key of ["results", "former-learners", ...keys("best:")]) remember(key, null);
}
