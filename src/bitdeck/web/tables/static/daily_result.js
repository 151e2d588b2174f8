// A daily deal's result: compared with a friend's, and shared as a few lines of text.
import { publicLink } from "./address.js";
import { scoreToBeat } from "./daily.js";
import { one, say } from "./dom.js";
import { offerResult } from "./result_text.js";

/** @typedef {import("./api.js").Table} Table */

/**
 * @param {Table} table
 * @param {NonNullable<Table["result"]>} result
 * @param {number} streak
 */
export function showDailyResult(table, { score, won, text, path, on_time: onTime }, streak) {
  const toBeat = scoreToBeat(table);
  if (toBeat !== undefined) {
    const line = one("#best");
    line.hidden = false;
    // Nobody can beat 0.
    const outcomes = toBeat ? ["ahead", "level", "behind"] : ["", "matched", "unmatched"];
    line.dataset.text = line.dataset[outcomes[Math.sign(score - toBeat) + 1]];
    say(line, toBeat);
  }

  const button = one("#share-result");
  button.hidden = false;
  button.onclick = () =>
    offerResult({
      title: `${button.dataset.game} · ${table.day}`,
      result: `${won ? "✅" : "🃏"} ${text}`,
      streak: onTime ? streak : 0,
      link: `${button.dataset[score ? "challenge" : "perfect"]} ${publicLink(path, one("#table").dataset.address)}`,
    });
}
