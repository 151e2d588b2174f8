// Hints at a table. A game that would count for the player's path says first that a hint ends that.
import { ask } from "./api.js";
import { open } from "./dialogs.js";
import { one } from "./dom.js";
import { offerHints } from "./note.js";
import { keep } from "./storage.js";

/**
 * @param {string} code
 * @param {() => string | undefined} token of the seat to move
 * @param {() => boolean} counts whether the game can still count
 * @returns {() => void} to call when the position has changed
 */
export function offerTableHints(code, token, counts) {
  /** All for this position, since they come from one search. @type {import("./api.js").Note[] | undefined} */
  let hints;
  let position = {};

  const forget = offerHints(async (number) => {
    if (counts()) return void open("hinting");
    const asked = position;
    const notes = hints ?? (await ask(`api/tables/${code}/hints`, { token: token(), seconds: 120 })).hints;
    if (asked === position) hints = notes;
    return { note: notes[number - 1], left: notes.length - number };
  });
  one("#really-hint").onclick = () => {
    keep(code, { hinted: true });
    one("#hint").onclick?.(new PointerEvent("click"));
  };
  return () => {
    [hints, position] = [undefined, {}];
    forget();
  };
}
