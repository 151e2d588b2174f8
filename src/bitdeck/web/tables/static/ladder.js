// After a game against bots: how the rival takes it, and whom to play next.
import { all, one, say } from "./dom.js";
import { openTable } from "./new_table.js";
import { explainProblem } from "./note.js";

/** @typedef {import("./api.js").Table} Table */

/** The bots of this game, the weakest first, each with its faces. */
const ladder = () => all("[data-level]", /** @type {HTMLTemplateElement} */ (one("#ladder")).content);

/**
 * Write an element's text about a bot, after its face.
 * @param {HTMLElement} element
 * @param {HTMLElement} bot
 * @param {string} mood
 */
function present(element, bot, mood) {
  element.hidden = false;
  say(element, bot.dataset.title ?? "");
  element.prepend(one(`[data-mood=${mood}] svg`, bot).cloneNode(true));
}

/**
 * @param {Table} table
 * @param {HTMLElement} bot whose rung sets some options. The table's other house rules stay.
 */
function playAgainst({ game, options: before, seats, pace, work_it_out, seat }, bot) {
  const options = { ...before, ...JSON.parse(bot.dataset.rules ?? "{}") };
  const wanted = seats.map((_, place) => (place ? `bot:${bot.dataset.level}` : "human"));
  const { name } = seats[seat ?? 0];
  return openTable({ game, options, seats: wanted, draw_seats: true, pace, work_it_out }, [{ name }]);
}

/**
 * @param {Table} table at which this device has the one person
 * @param {string | null} [next] the bot above the strongest that is beaten
 */
export function showLadder(table, next) {
  const { seats, winners, beaten, seat } = table;
  const bots = ladder();
  const rival = bots
    .filter((bot) => seats.some((each) => !each.person && each.bot === bot.dataset.level))
    .pop();
  if (!rival) return;
  const lost = winners.some((winner) => seats[winner].bot === rival.dataset.level);
  const line = one("#rival");
  const won = winners.length === 1 && winners[0] === seat;
  if (!beaten.length) line.dataset.text = line.dataset[won ? "helped" : "again"];
  present(line, rival, winners.some((winner) => winner === seat) ? (lost ? "calm" : "sad") : "glad");

  const stronger = bots.find((bot) => bot.dataset.level === next);
  if (!(beaten.length && stronger)) return;
  present(one("#next-bot"), stronger, "calm");
  one("#next-bot").onclick = () => playAgainst(table, stronger).catch(explainProblem);
}
