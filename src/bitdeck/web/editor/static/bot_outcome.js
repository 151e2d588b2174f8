// Shows what came of a bot's run. All that its worker has said goes into the page as text.
import { visit } from "./address.js";
import { ask, complain } from "./api.js";
import { all, create, one, say } from "./dom.js";
import { keepFile } from "./kept_record.js";
import { after } from "./page.js";

const MOST_PRINTED = 20_000; // the latest characters

/**
 * @typedef {object} Result
 * @property {number} score
 * @property {number[]} interval
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number} games
 * @property {{game: number, score: string, record: string}[]} lost
 * @property {string} opponent
 * @property {string} seed
 * @property {string} options
 */

let printed = "";
let heading = "";
let isShown = true;

/** @param {"sample" | "fault"} kind of the position that is shown */
function entitle(kind) {
  one("#sight-title").textContent = one("#sight-title").dataset[kind] ?? "";
}

export function clearOutcome() {
  [printed, heading, isShown] = ["", "", true];
  one("#mistake").textContent = "";
  entitle("sample");
  for (const part of all("#fault, #result, #printed")) part.hidden = true;
}

/** @param {string} words */
export function showPrinted(words) {
  printed = (printed + heading + words).slice(-MOST_PRINTED);
  heading = "";
  if (!isShown) return;
  isShown = false;
  // Laying the page out for each word would take longer than the games.
  after(100, () => {
    isShown = true;
    one("#printed").hidden = !printed;
    one("#printed pre").textContent = printed;
    one("#printed pre").scrollTop = one("#printed pre").scrollHeight;
  });
}

/** @param {number} game the one that begins, or 0 before the first */
export function showProgress(game) {
  const [line, bar] = [one("#running p"), one("#running progress")];
  if (game) {
    say(line, game);
    bar.setAttribute("value", String(game - 1));
    heading = `— ${line.textContent} —\n`;
  } else {
    line.textContent = line.dataset.starting ?? "";
    bar.removeAttribute("value");
  }
}

/**
 * @param {string} position as our own routes have drawn it
 * @param {"sample" | "fault"} kind
 */
export function showPosition(position, kind) {
  one("#position").innerHTML = position;
  entitle(kind);
}

/**
 * @param {import("./bot_runner.js").Failure} failure
 * @param {(line: number | null, withCursor?: boolean) => void} markLine
 */
export async function showFault({ fault, line, moves }, markLine) {
  const [{ game, options, cannotStart }, toLine] = [one("#workshop").dataset, one("#fault button")];
  if (fault === cannotStart) {
    one("#mistake").textContent = fault;
    return;
  }
  one("#fault").hidden = false;
  one("#fault pre").textContent = fault;
  toLine.hidden = !line;
  if (line) {
    say(toLine, line);
    markLine(line);
    toLine.onclick = () => markLine(line, true);
  }
  one("#fault").scrollIntoView({ block: "nearest" });
  if (moves)
    await ask(`bot/${game}/position?${options}`, { body: { moves } }).then(
      ({ position }) => showPosition(position, "fault"),
      complain,
    );
}

/** @param {Result["lost"][0]} lost */
function replayButton({ game, score, record }) {
  const name = `bot-${game}.json`;
  const button = create("button", {
    onclick: () => keepFile(new File([record], name)).then(() => visit(`replay?file=${name}&from=code`)),
  });
  button.dataset.text = one("#lost").dataset.text;
  say(button, game);
  button.append(create("small", { textContent: score }));
  return button;
}

/** @param {Result} result */
function arenaCommand({ opponent, games, seed, options }) {
  const { game, seats } = one("#workshop").dataset;
  const bots = ["bot.py", ...Array(Number(seats) - 1).fill(opponent)];
  const rules = [...new URLSearchParams(options)].map(([name, value]) => `--option ${name}=${value}`);
  return ["bitdeck arena", game, ...bots, "--games", games, "--seed", seed, ...rules].join(" ");
}

/** @param {Result} result */
export function showResult(result) {
  const { format } = new Intl.NumberFormat(document.documentElement.lang, {
    style: "percent",
    minimumFractionDigits: 1,
  });
  one("#score").textContent = format(result.score);
  one("#interval").textContent = result.interval.map(format).join(" … ");
  for (const count of /** @type {const} */ (["wins", "draws", "losses"]))
    one(`#${count}`).textContent = String(result[count]);
  const opponent = all("#match option").find((option) => option.getAttribute("value") === result.opponent);
  one("#against").hidden = !opponent;
  say(one("#against"), opponent?.textContent ?? "");
  one("#lost-title").hidden = !result.lost.length;
  one("#lost").replaceChildren(...result.lost.map(replayButton));
  one("#command").textContent = arenaCommand(result);
  one("#result").hidden = false;
}
