// Two games side by side, with the review's verdicts as they come.
import { href } from "./address.js";
import { ask, events } from "./api.js";
import { all, one } from "./dom.js";

/**
 * @param {string} link of an answer
 * @param {boolean} own whether this device sends it
 * @param {HTMLElement} buttons to show with the result
 */
export async function showComparison(link, own, buttons) {
  const { verdict, details } = await ask(`api/challenges/${link}/comparison?own=${own}`, { seconds: 30 });
  one("#verdict").innerHTML = verdict;
  one("#details").innerHTML = details;
  one("#verdict").hidden = buttons.hidden = false;
  for (const each of all("#details [data-path]")) each.setAttribute("href", href(each.dataset.path ?? ""));
  one("#details").ariaBusy = "true";
  try {
    for await (const { side, move, game } of events(`api/challenges/${link}/review`, {})) {
      for (const place of all(`[data-move-of="${side}"]`)) place.innerHTML = move;
      one(`[data-game-of="${side}"]`).innerHTML = game;
    }
  } finally {
    for (const bar of all("#details progress")) bar.remove();
  }
  one("#details").ariaBusy = "false";
}
