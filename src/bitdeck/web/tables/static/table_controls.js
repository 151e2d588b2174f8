// The buttons, notices and dialogs around the table.
import { download } from "./api.js";
import { scoreToBeat } from "./daily.js";
import { all, can, dialog, one, say } from "./dom.js";
import { recordPath } from "./kept_record.js";
import { explainProblem } from "./note.js";
import { recall, remember, tableNotes } from "./storage.js";

/** @typedef {import("./api.js").Table} Table */

/**
 * @param {string} code
 * @param {Table} table
 * @param {import("./storage.js").Seat} [viewer]
 */
export function showControls(code, table, viewer) {
  const held = tableNotes(code).seats.length;
  const waiting = table.players.some((player) => player.free);
  const botPlaysForMe = viewer !== undefined && table.players[viewer.seat].bot && !table.over;
  const takeBack = /** @type {HTMLButtonElement} */ (one("#take-back"));
  takeBack.hidden = !viewer || table.compared || table.players.filter((player) => !player.bot).length > 1;
  takeBack.disabled = !table.may_take_back;
  const hint = /** @type {HTMLButtonElement} */ (one("#hint"));
  hint.hidden = !table.hints || !held;
  hint.disabled = !table.legal.length;
  /** @type {HTMLButtonElement} */ (one("#link")).disabled = table.turn === null;
  if (table.compared) one("#link").hidden = true;
  one("#save-record").hidden = !table.over;
  one("#save-record").onclick = () => {
    dialog("menu").close();
    download(recordPath(code)).catch(explainProblem);
  };
  one("#stood-in").hidden = !botPlaysForMe;
  one("#resign").hidden = !viewer || botPlaysForMe || table.turn === null;
  one("#return").hidden = !viewer || !can("join_devices");
  for (const place of all(".return-code")) place.textContent = viewer?.return_code ?? "";
  one("#watching").hidden = held > 0 || waiting;
  const toBeat = scoreToBeat(table);
  one("#to-beat").hidden = toBeat === undefined || table.over;
  if (toBeat) say(one("#to-beat"), toBeat);
  else one("#to-beat").textContent = one("#to-beat").dataset.perfect ?? "";
  const withOthers =
    can("join_devices") && held === 1 && table.players.filter((player) => !player.bot).length > 1;
  one("#code-reminder").hidden = !withOthers || waiting || table.over || Boolean(recall("knows-return-code"));
  one("#code-reminder button").onclick = () => {
    remember("knows-return-code", true);
    one("#code-reminder").hidden = true;
  };
}

/**
 * The switch for showing where a card fits.
 * @param {HTMLElement} cloth
 * @param {import("./picking.js").Picking} picking
 */
export function offerFits(cloth, picking) {
  const { game } = cloth.dataset;
  const fits = /** @type {HTMLInputElement} */ (one("#fits"));
  fits.checked = picking.showFits = recall(`fits:${game}`) ?? cloth.dataset.fits === "true";
  fits.onchange = () => {
    picking.showFits = fits.checked;
    picking.hold(picking.held);
    remember(`fits:${game}`, fits.checked);
  };
}
