// A game against one's own bot. The page keeps its moves; the bot's worker only ever adds one.
import { completed } from "./answering.js";
import { ask, newAttempt } from "./api.js";
import { one } from "./dom.js";
import { atRest, redraw } from "./motion.js";
import { dismiss, explainProblem, SLOW_MS, sayThinking, speak } from "./note.js";
import { after, pause } from "./page.js";
import { Picking } from "./picking.js";

const BOT_PAUSE_MS = 400;

/** @typedef {{seed: string, seat: number, moves: string[], legal: string[], turn: number | null}} Duel */

/**
 * @param {import("./bot_runner.js").Runner} runner
 * @param {() => string} begin gives the code
 * @param {(failure: import("./bot_runner.js").Failure) => void} fail
 */
export function offerDuel(runner, begin, fail) {
  const [{ game, options }, table] = [one("#workshop").dataset, one("#table")];
  let duel = /** @type {Duel | undefined} */ (undefined);
  let gamesBegun = 0;
  const picking = new Picking(table, (move, parts = []) => completed(move, duel?.legal ?? [], parts, play));
  picking.showFits = table.dataset.fits === "true";

  /** @param {Duel | undefined} next */
  function change(next) {
    duel = next;
    runner.stop();
    dismiss();
    table.replaceChildren();
    table.classList.remove("sending");
    table.hidden = !duel;
    one("#workshop").hidden = Boolean(duel);
    document.body.classList.toggle("at-table", Boolean(duel));
    one(duel ? "#to-code" : "#duel").focus();
  }

  /**
   * @param {Duel} at
   * @param {string} move empty for the first deal
   */
  async function advance(at, move) {
    const body = { seed: at.seed, seat: at.seat, moves: at.moves, move };
    const { picture, ...next } = await ask(`bot/${game}/table?${options}`, { body });
    if (at !== duel) return;
    Object.assign(at, next);
    dismiss();
    redraw(table, picture, Boolean(move));
    picking.hold(null);
    speak(
      [".log li:last-child", ".headline"].map((part) => table.querySelector(part)?.textContent).join(" "),
    );
    if (picking.usesKeys) /** @type {HTMLElement | null} */ (table.querySelector("[data-pick]"))?.focus();
  }

  /**
   * @param {Duel} at
   * @param {Parameters<typeof runner.run>[0]} request
   * @returns {Promise<{move: string} | undefined>} nothing if the game has ended meanwhile, or ends by this
   */
  async function askBot(at, request) {
    const slowNotice = after(SLOW_MS, sayThinking);
    const answer = await runner.run(request);
    clearTimeout(slowNotice);
    if (at !== duel) return undefined;
    if (!("fault" in answer)) return answer;
    change(undefined);
    fail(answer);
  }

  /** @param {Duel} at */
  async function letBotMove(at) {
    while (at === duel && at.turn !== null && at.turn !== at.seat) {
      const asked = askBot(at, { task: "move", moves: at.moves });
      const [answer] = await Promise.all([asked, atRest(table).then(() => pause(BOT_PAUSE_MS))]);
      if (answer) await advance(at, answer.move);
    }
  }

  /** @param {(at: Duel) => Promise<unknown>} step */
  async function thenBot(step) {
    const at = duel;
    if (!at || table.classList.contains("sending")) return;
    table.classList.add("sending");
    try {
      await step(at).finally(() => at === duel && table.classList.remove("sending"));
      letBotMove(at).catch(explainProblem);
    } catch (error) {
      explainProblem(error);
    }
  }

  /** @param {string} move */
  async function play(move) {
    if (duel?.legal.length) await thenBot((at) => advance(at, move));
  }

  function start() {
    // The person begins every other game.
    change({ seed: newAttempt(), seat: gamesBegun++ % 2, moves: [], legal: [], turn: null });
    thenBot(async (at) => {
      if (await askBot(at, { task: "sit", code: begin(), seed: newAttempt() })) await advance(at, "");
    });
  }

  one("#duel").onclick = one("#duel-again").onclick = start;
  one("#to-code").onclick = () => change(undefined);
}
