// The records that this device has: the file that was opened last, and those of its finished tables.
import { href } from "./address.js";
import { all, copyOf, one } from "./dom.js";
import { recall, remember, tableNotes, tables } from "./storage.js";

const MOST_BYTES = 256 * 1024; // more than any game comes to, and little of the storage's room
const MOST_LISTED = 6;

/** @param {string} code */
export const recordPath = (code) =>
  `api/tables/${encodeURIComponent(code)}/saved?seat=${tableNotes(code).seats[0]?.seat ?? 0}`;

/** @param {File} file */
export async function keepFile(file) {
  if (file.size > MOST_BYTES) return remember("record", null);
  const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte));
  remember("record", { name: file.name, bytes: bytes.join("") });
}

/** @param {string | null} name */
export function keptFile(name) {
  /** @type {{name: string, bytes: string} | null} */
  const found = recall("record");
  if (!found || found.name !== name) return undefined;
  return new File([Uint8Array.from(found.bytes, (byte) => byte.charCodeAt(0))], found.name);
}

export function listFinished() {
  const games = all("#finished template").map(({ dataset }) => dataset.game);
  const finished = tables().filter(({ over, game }) => over && games.includes(game));
  const when = new Intl.DateTimeFormat(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  for (const { code, game, at = 0 } of finished.slice(0, MOST_LISTED)) {
    const item = copyOf(`#finished template[data-game="${game}"]`);
    one("a", item).setAttribute("href", href(`replay?table=${code}`));
    one("small", item).textContent = when.format(Math.min(Math.abs(at), Date.now()));
    one("#finished .grid").append(item);
  }
  one("#finished").hidden = !finished.length;
}
