// What a finished game offers in place of the hand.
import { href, inClass } from "./address.js";
import { ask, asProblem } from "./api.js";
import { showScoreToBeat } from "./daily.js";
import { all, copyOf, one, say } from "./dom.js";
import { recordPath } from "./kept_record.js";
import { showLadder } from "./ladder.js";
import { refreshSummary } from "./learner.js";
import { retry } from "./new_table.js";
import { explainProblem } from "./note.js";
import { showRematch } from "./rematch.js";
import { fetchReport, inHomework } from "./standing.js";
import { tableNotes } from "./storage.js";

/** @typedef {import("./api.js").Table} Table */

/** @param {Table} table */
export const playsAlone = ({ seat, seats }) =>
  seat !== null && seats.filter(({ person }) => person).length === 1;

/**
 * @param {Table} table
 * @param {number | undefined} best the learner's, with this game counted
 * @param {HTMLElement} line
 */
function showBest(table, best, line) {
  // Every win in Flip-Flop scores 0, so after a loss that says nothing.
  line.hidden = best === undefined || (best === 0 && !table.winners.length);
  if (table.winners.length && table.scores[0] === best) line.textContent = line.dataset.new ?? "";
  else say(line, best ?? "");
}

/**
 * The game has been counted already, where it ended.
 * @param {Table} table
 * @param {HTMLElement} hand
 */
async function showEarned(table, hand) {
  const asked = hand.firstElementChild;
  const progress = await refreshSummary();
  if (!asked?.isConnected) return;
  if (table.players.length > 1) showLadder(table, progress.next_bots[table.game]);
  else showBest(table, progress.best[table.game], one("#best"));
  showScoreToBeat(table);
  keepOnePrimary(hand);
}

/**
 * After a class round's game, nothing comes before handing it in.
 * @param {string} deal
 * @param {HTMLElement} hand
 */
function leadToCode(deal, hand) {
  one("#own-code", hand).hidden = false;
  one("#own-code", hand).setAttribute("href", href(`d/${deal}`));
}

/** @param {HTMLElement} hand */
function keepOnePrimary(hand) {
  const primaries = all(".primary:not([hidden])", hand);
  const chief = primaries.find(({ id }) => id === "challenge") ?? primaries[0];
  for (const each of primaries) each.classList.toggle("primary", each === chief);
}

/**
 * It comes first after a daily deal, and in a series.
 * @param {string} code
 * @param {Table} table
 */
function offerChallenge(code, table) {
  const [button, { challenge, answers }] = [one("#challenge"), tableNotes(code)];
  if (!(challenge || table.may_challenge)) return;
  button.hidden = false;
  button.setAttribute("href", href(`challenge/${code}`));
  button.classList.toggle("primary", Boolean(challenge || table.day));
  if (challenge) button.textContent = button.dataset[answers ? "answer" : "lead"] ?? "";
}

/**
 * What the best bot scores with the same cards.
 * @param {string} code
 * @param {HTMLElement} line
 */
async function showPar(code, line) {
  line.hidden = false;
  const token = tableNotes(code).seats[0]?.token;
  const par = await ask(`api/tables/${code}/par`, { token, seconds: 180 }).catch(asProblem);
  line.hidden = !par.text;
  line.textContent = par.text ?? "";
}

/**
 * After a game for one that was lost. It goes back to the first move, so there must have been one.
 * @param {string} code
 * @param {Table} table
 */
function offerSameDeal(code, { game, seat, winners }) {
  for (const button of all("#same-deal")) {
    button.hidden = seat === null || winners.length > 0 || !all("#table .log li").length;
    button.onclick = () =>
      ask(recordPath(code))
        .then((record) => retry(game, record, 0))
        .catch(explainProblem);
  }
}

/**
 * @param {string} code
 * @param {Table} table
 * @param {Table} [before] what the page showed until now
 */
export function showGameOver(code, table, before) {
  const hand = one("#table .hand");
  hand.classList.add("game-over");
  hand.removeAttribute("aria-label");
  hand.replaceChildren(copyOf("#game-over"));
  const { deal, challenge } = tableNotes(code);
  if (deal && challenge === undefined) return leadToCode(deal, hand);
  showRematch(code, table, before);
  if (table.players.length === 1) showPar(code, one("#par"));
  if (!inHomework()) offerSameDeal(code, table);
  if (!inHomework() && !inClass()) offerChallenge(code, table);
  if (inHomework()) fetchReport().catch(explainProblem);
  else if (playsAlone(table) && !inClass()) showEarned(table, hand);
  keepOnePrimary(hand);
}
