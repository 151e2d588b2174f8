// The people around a table: inviting them, waiting for them, and who is away.
import { root } from "./api.js";
import { all, copyOf, one, say } from "./dom.js";

/** @typedef {import("./api.js").Table} Table */

/**
 * @param {string} code
 * @param {string} [publicRoot] where other devices find this server, if it knows better than this page
 */
export function writeInvitations(code, publicRoot) {
  const link = new URL(`t/${code}`, publicRoot || root);
  for (const invitation of all(".invitation")) {
    const field = /** @type {HTMLInputElement} */ (one("input", invitation));
    field.value = link.href;
    field.addEventListener("focus", () => field.select());
    one("img", invitation).setAttribute("src", `${root}qr.svg?link=${encodeURIComponent(link.href)}`);
    one(".only-here", invitation).hidden = !/^(localhost|127\.|\[::1\])/.test(link.hostname);
  }
}

/**
 * @param {Table} table
 * @param {boolean} seated
 * @param {(seat: number) => void} handToBot
 * @returns {boolean} whether seats are still free
 */
export function showLobby(table, seated, handToBot) {
  const waiting = table.players.some((player) => player.free);
  one("#lobby").hidden = !waiting;
  one("#join").hidden = seated;
  one("#inviting").hidden = !seated;
  const rows = table.players.map(({ name, free }, seat) => {
    if (!free) return Object.assign(document.createElement("li"), { className: "field", textContent: name });
    const row = copyOf("#free-seat");
    Object.assign(one("button", row), { hidden: !table.host, onclick: () => handToBot(seat) });
    return row;
  });
  one("#seats").replaceChildren(...rows);
  return waiting;
}

/**
 * @param {Table} table
 * @param {number[]} away
 * @param {(seat: number) => void} handToBot
 */
export function showAway(table, away, handToBot) {
  for (const plate of all(".plate"))
    plate.classList.toggle("is-away", away.includes(Number(plate.dataset.seat)));
  const absent = one("#absent");
  const awaited = away.filter((seat) => table.host && seat === table.turn);
  if (absent.dataset.seats === awaited.join()) return;
  absent.dataset.seats = awaited.join();
  const notices = awaited.map((seat) => {
    const notice = copyOf("#away");
    say(one("span", notice), table.players[seat].name);
    one("button", notice).onclick = () => handToBot(seat);
    return notice;
  });
  absent.replaceChildren(...notices);
}
