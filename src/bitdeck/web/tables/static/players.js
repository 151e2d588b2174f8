// The people around a table: inviting them, waiting for them, and who is away.
import { isLocal } from "./address.js";
import { showQr } from "./api.js";
import { all, copyOf, one } from "./dom.js";
import { offerCopyAndShare } from "./handing_out.js";
import { after } from "./page.js";
import { sayName } from "./seat_names.js";

/** @typedef {import("./api.js").Table} Table */
/** @typedef {(seat: number, to: "bot" | "free") => void} HandOver */

const COVER_MS = 600;

/**
 * On a shared device, no key or tap that was meant for the last screen may show the next hand.
 * So the button wakes only after a moment, and the focus waits one Tab before it.
 * @param {string} name of the player to move
 * @param {() => void} uncover
 */
export function offerCover(name, uncover) {
  one("#table .hand").append(copyOf("#cover"));
  const button = /** @type {HTMLButtonElement} */ (one("#uncover"));
  sayName(button, name);
  button.onclick = uncover;
  after(COVER_MS, () => button.removeAttribute("disabled"));
}

/** @param {string} link to the table */
export function writeInvitations(link) {
  if (all(".invitation").length) showQr(".invitation img", link);
  for (const invitation of all(".invitation")) {
    const field = /** @type {HTMLInputElement} */ (one("input", invitation));
    field.value = link;
    field.onfocus = () => field.select();
    offerCopyAndShare(invitation, field);
    one(".only-here", invitation).hidden = !isLocal(link);
  }
}

/**
 * The host may give seats to bots; so may any player once the host has left.
 * @param {Table} table
 * @param {number[]} away
 */
function mayHandOver(table, away) {
  const left = table.players.some(({ host, bot }, seat) => host && (bot || away.includes(seat)));
  return table.host || (left && table.seat !== null);
}

/**
 * @param {ParentNode} buttons
 * @param {Table} table
 * @param {number} seat
 * @param {number[]} away
 * @param {HandOver} handOver
 */
function offerSeat(buttons, table, seat, away, handOver) {
  const inUse = !(table.seats[seat].may_be_freed || away.includes(seat)) || table.players[seat].host;
  one(".to-free", buttons).hidden = inUse || seat === table.seat || !mayHandOver(table, away);
  one(".to-free", buttons).onclick = () => handOver(seat, "free");
  one(".to-bot", buttons).onclick = () => handOver(seat, "bot");
}

/**
 * @param {Table} table
 * @param {boolean} seated
 * @param {number[]} away
 * @param {HandOver} handOver
 */
export function showLobby(table, seated, away, handOver) {
  one("#lobby").hidden = !table.players.some((player) => player.free);
  one("#join").hidden = seated;
  one("#inviting").hidden = !seated;
  one("#leave").hidden = table.seat === null || table.host;
  // Drawn again only on a change, so that a button keeps the focus.
  const state = JSON.stringify([table.version, table.seat, away]);
  if (one("#seats").dataset.state === state) return;
  one("#seats").dataset.state = state;
  const rows = table.players.map(({ name, free, bot }, seat) => {
    const row = copyOf("#seat");
    one("bdi", row).textContent = free ? "" : name;
    const marks = { free, bot, you: seat === table.seat, away: away.includes(seat) };
    for (const [mark, applies] of Object.entries(marks)) one(`.${mark}`, row).hidden = !applies;
    one(".to-bot", row).hidden = !((free || marks.away) && mayHandOver(table, away));
    offerSeat(row, table, seat, away, handOver);
    return row;
  });
  one("#seats").replaceChildren(...rows);
}

/**
 * @param {Table} table
 * @param {number[]} away
 * @param {HandOver} handOver
 */
export function showAway(table, away, handOver) {
  for (const plate of all(".plate"))
    plate.classList.toggle("is-away", away.includes(Number(plate.dataset.seat)));
  const absent = one("#absent");
  const inPlay = !table.players.some((player) => player.free);
  const awaited = away.filter((seat) => inPlay && mayHandOver(table, away) && seat === table.turn);
  if (absent.dataset.seats === awaited.join()) return;
  absent.dataset.seats = awaited.join();
  const notices = awaited.map((seat) => {
    const notice = copyOf("#away");
    sayName(one("span", notice), table.players[seat].name);
    offerSeat(notice, table, seat, away, handOver);
    return notice;
  });
  absent.replaceChildren(...notices);
}
