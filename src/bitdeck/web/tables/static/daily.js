// The deal of the day: one try on a device, and a friend's result to beat.
import { visit } from "./address.js";
import { ask, asProblem, complain } from "./api.js";
import { one, onSubmit } from "./dom.js";
import { today } from "./learner.js";
import { openTable } from "./new_table.js";
import { kept, recall, remember, tables } from "./storage.js";

/** @typedef {import("./api.js").Table} Table */

/** @param {string} code */
async function stillSeated(code) {
  const [seat] = kept(code).seats;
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
 */
export async function playDaily(game, options, day = today()) {
  // Storage 1 noted the day beside the table.
  const known = [...tables(), { ...recall(`daily:${game}`), game }];
  const begun = known.find((table) => table.game === game && table.day === day);
  if (begun && (await stillSeated(begun.code))) return visit(`t/${begun.code}`);
  const deal = day === today() ? { daily: true } : { deal_of: day };
  await openTable({ game, options, seats: ["human"], day: today(), ...deal }, [{}], { day });
}

/**
 * @param {Table} table
 * @returns {number | undefined}
 */
export function scoreToBeat({ game, day }) {
  const challenge = recall(`to-beat:${game}`);
  return day && challenge?.day === day ? challenge.score : undefined;
}

/** The page of a link "Beat my result". */
export default function mount() {
  const form = one("#beat");
  const { game, day, score } = form.dataset;
  const options = JSON.parse(form.dataset.options ?? "{}");
  one("#beat time").textContent = new Date(`${day}T12:00`).toLocaleDateString(document.documentElement.lang, {
    dateStyle: "long",
  });
  onSubmit(form, () => {
    remember(`to-beat:${game}`, { day, score: Number(score) });
    return playDaily(game, options, day).catch(complain);
  });
}
