// The deal of the day: one try on a device, and a friend's result to beat.
import { visit } from "./address.js";
import { ask, asProblem } from "./api.js";
import { one, say } from "./dom.js";
import { today } from "./learner.js";
import { openTable } from "./new_table.js";
import { recall, tableNotes, tables } from "./storage.js";

/** @typedef {import("./api.js").Table} Table */

/** @param {string} code */
export async function stillSeated(code) {
  const [seat] = tableNotes(code).seats;
  if (!seat) return false;
  return ask(`api/tables/${code}?picture=false`, { token: seat.token }).then(Boolean, (error) => {
    if (["no_such_table", "bad_token"].includes(asProblem(error).code)) return false;
    throw error;
  });
}

/**
 * Go to this device's table for a day's deal. A second one would have cards that the player has seen.
 * @param {string | undefined} game
 * @param {object} options
 * @param {string} day
 * @param {Partial<import("./storage.js").TableNotes>} notes to keep with a new table
 */
export async function playDaily(game, options, day = today(), notes = {}) {
  // Storage 1 noted the day beside the table.
  const known = [...tables(), { ...recall(`daily:${game}`), game }];
  const begun = known.find((table) => table.game === game && table.day === day);
  if (begun && (await stillSeated(begun.code))) return visit(`t/${begun.code}`);
  const deal = day === today() ? { daily: true } : { deal_of: day };
  await openTable({ game, options, seats: ["human"], day: today(), ...deal }, [{}], { day, ...notes });
}

/**
 * @param {Table} table
 * @returns {number | undefined}
 */
export function scoreToBeat({ game, day }) {
  const challenge = recall(`to-beat:${game}`);
  return day && challenge?.day === day ? challenge.score : undefined;
}

/**
 * After a daily deal that was begun from a link with a bare score.
 * @param {Table} table
 */
export function showScoreToBeat(table) {
  const toBeat = scoreToBeat(table);
  if (toBeat === undefined || !table.result) return;
  const line = one("#best");
  line.hidden = false;
  // Nobody can beat 0.
  const outcomes = toBeat ? ["ahead", "level", "behind"] : ["", "matched", "unmatched"];
  line.dataset.text = line.dataset[outcomes[Math.sign(table.result.score - toBeat) + 1]];
  say(line, toBeat);
}
