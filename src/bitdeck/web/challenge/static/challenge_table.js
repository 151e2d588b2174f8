// The way from a challenge to this device's table for its deal.
import { visit } from "./address.js";
import { playDaily, stillSeated } from "./daily.js";
import { openTable } from "./new_table.js";
import { keep, tables } from "./storage.js";

/**
 * @typedef {object} Onward A table to open, and what its game goes on from.
 * @property {string} game
 * @property {object} options
 * @property {string | null} day
 * @property {string} [deal]
 * @property {string} [challenge]
 * @property {boolean} [answers]
 */

/** @param {Onward} way */
export const tableFor = ({ game, day, deal }) =>
  tables().find((table) => (day ? table.game === game && table.day === day : table.deal === deal));

/**
 * A device has one try. A second table would have cards that the player has seen.
 * @param {Onward} way
 */
export async function takeUp(way) {
  const { game, options, day, deal, challenge, answers } = way;
  const notes = challenge ? { challenge, answers } : {};
  const begun = tableFor(way);
  if (challenge && begun && (await stillSeated(begun.code))) {
    keep(begun.code, notes);
    return visit(begun.over ? `challenge/${begun.code}` : `t/${begun.code}`);
  }
  return day ? playDaily(game, options, day, notes) : openTable({ game }, [{}], { deal, ...notes });
}
