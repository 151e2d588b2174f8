import { visit } from "./address.js";
import { ask } from "./api.js";
import { keep, keepSeat } from "./storage.js";

/**
 * Open a table, seat the people on this device, and go there.
 * @param {{game?: string} & Record<string, unknown>} wanted
 * @param {{name?: string, seat?: number}[]} people
 * @param {Partial<import("./storage.js").TableNotes>} [notes] to keep with the seats. A `deal` decides all about the table
 */
export async function openTable(wanted, people, notes) {
  const path = notes?.deal ? `api/deals/${notes.deal}/tables` : "api/tables";
  const { code, host_token: token } = await ask(path, { body: wanted });
  keep(code, { game: wanted.game, seats: [], ...notes });
  for (const body of people) keepSeat(code, await ask(`api/tables/${code}/seats`, { token, body }));
  visit(`t/${code}`);
}

/**
 * Go to a new table, at which a record goes on from one of the players' moves.
 * @param {string} game
 * @param {object} record
 * @param {number} step
 */
export async function retry(game, record, step) {
  const seat = await ask(`api/retry?step=${step}`, { body: record, seconds: 30 });
  keep(seat.code, { game, seats: [] });
  keepSeat(seat.code, seat);
  visit(`t/${seat.code}`);
}
