// The one thing that the home page proposes. It shows what the device knows at once, and checks it afterwards.
import { href } from "./address.js";
import { ask, asProblem } from "./api.js";
import { all, create, one } from "./dom.js";
import { summary, today } from "./learner.js";
import { askWhereToBegin, isNewcomer, nextStep, standAt, steps } from "./path.js";
import { forget, keep, recall, tables } from "./storage.js";

const HOUR = 3600 * 1000;
const FRESH = { lesson: 2 * HOUR, game: 48 * HOUR };
const MOST_GAMES = 4;

const tileOf = (game = "") => all("[data-game]").find((tile) => tile.dataset.game === game);
const titleOf = (game = "") => one("h2", tileOf(game)).textContent ?? "";
const coverOf = (game = "") => one("svg", tileOf(game));

const unfinished = () =>
  tables()
    .filter(({ game, seats, over }) => tileOf(game) && seats.length && !over)
    .slice(0, MOST_GAMES);

/**
 * @param {string} id
 * @param {{link?: string, picture?: Node, over?: string, title?: string, taken?: (tap: Event) => void}} parts
 */
function offer(id, { link, picture, over, title, taken }) {
  for (const each of all(".offer")) each.hidden = each.id !== id;
  if (link) one(`#${id} a`).setAttribute("href", link);
  if (picture) one(`#${id} .disc`).replaceChildren(picture.cloneNode(true));
  if (over) one(`#${id} .eyebrow`).textContent = over;
  if (title) one(`#${id} h2`).textContent = title;
  one(`#${id} a`).onclick = taken ?? null;
}

/** @param {import("./path.js").Step} step */
function offerStep({ element, address, link, title, bot }) {
  const stage = /** @type {HTMLElement} */ (element.parentElement);
  // Every step's own picture would make the page too heavy.
  const picture = bot ? one(`[data-level="${bot}"] .face`) : coverOf(address.split("/")[1]);
  offer("next-step", { link, picture, over: stage.dataset.stage, title, taken: () => standAt(address) });
}

/** @param {ReturnType<typeof tables>} games */
function listGames(games) {
  const links = games.map(({ game, code }) => {
    // The code is there only to tell two tables of one game apart.
    const alike = unfinished().filter((other) => other.game === game);
    const textContent = alike.length > 1 ? `${titleOf(game)} · ${code}` : titleOf(game);
    return create("a", { className: "button", href: href(`t/${code}`), textContent });
  });
  one("#other-games").replaceChildren(one("#other-games span"), ...links);
  one("#other-games").hidden = !links.length;
}

export function showNextThing() {
  const [path, games, lesson] = [steps(), unfinished(), recall("latest-class")];
  const step = nextStep(path);
  for (const each of path) each.element.className = each.stars ? "lit" : each === step ? "next" : "";

  const inLesson = Date.now() - lesson?.at < FRESH.lesson && all("#to-class").length;
  const game = !inLesson && Date.now() - (games[0]?.at ?? 0) < FRESH.game && games.shift();
  const { daily, streak } = summary();
  listGames(games);
  if (inLesson) offer("to-class", { link: href(`c/${lesson.code}`) });
  else if (game)
    offer("unfinished", {
      link: href(`t/${game.code}`),
      picture: coverOf(game.game),
      title: titleOf(game.game),
    });
  else if (!daily && (streak || !step)) offer("next-daily", { link: href(`daily?day=${today()}`) });
  else if (isNewcomer(path)) offer("begin", { taken: askWhereToBegin });
  else if (step) offerStep(step);
  // With a star on every step, what is left is to win more of them.
  else offerStep(path.reduce((fewest, each) => (each.stars < fewest.stars ? each : fewest)));
}

/**
 * A game may have ended elsewhere, or expired, or be about to end with a bot's move.
 * @param {() => unknown} ended
 */
export function checkGames(ended) {
  unfinished().forEach(async ({ code, seats: [{ token }] }) => {
    const see = (query = "") => ask(`api/tables/${code}?picture=false${query}`, { token, seconds: 30 });
    try {
      let table = await see();
      while (table.players[table.turn]?.bot) table = await see(`&after=${table.version}`);
      if (!table.over) return;
      keep(code, { over: true });
    } catch (error) {
      if (!["no_such_table", "bad_token"].includes(asProblem(error).code)) return;
      forget(code);
    }
    ended();
  });
}
