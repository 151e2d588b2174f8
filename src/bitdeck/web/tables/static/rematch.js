// Playing again. With people on other devices it is an offer, which they accept or decline.
import { visit } from "./address.js";
import { ask } from "./api.js";
import { one } from "./dom.js";
import { explainProblem } from "./note.js";
import { sayName } from "./seat_names.js";
import { keep, tableNotes } from "./storage.js";

/** @typedef {import("./api.js").Table} Table */

/**
 * Ask once for each seat of this device.
 * @param {string} code
 * @param {string} action
 */
async function askAll(code, action) {
  const answers = [];
  for (const { token } of tableNotes(code).seats)
    answers.push(await ask(`api/tables/${code}/${action}`, { token, body: {} }));
  return answers;
}

/** @param {string} code */
async function joinRematch(code) {
  const { game, seats } = tableNotes(code);
  const answers = await askAll(code, "rematch");
  const next = answers[0].code;
  const spaced = `${next.slice(0, 3)} ${next.slice(3)}`;
  const carried = answers.map(({ seat }, index) => ({
    seat,
    token: seats[index].token,
    return_code: spaced + seats[index].return_code.slice(spaced.length),
  }));
  keep(next, { game, seats: carried });
  visit(`t/${next}`);
}

/**
 * @param {string} code
 * @param {Table} table
 * @param {Table} [before] what the page showed until now
 */
export function showRematch(code, table, before) {
  const held = tableNotes(code).seats.map(({ seat }) => seat);
  const people = table.seats.map((each, seat) => ({ ...each, seat })).filter(({ person }) => person);
  const others = people.filter(({ seat }) => !held.includes(seat));
  const agreed = held.some((seat) => table.seats[seat].wants_rematch);
  const offering = others.find((other) => other.wants_rematch);
  const declining = others.find((other) => other.wants_rematch === false && !other.bot);
  const awaited = others.find((other) => !other.wants_rematch && !other.bot);

  /** @type {(selector: string, label: string, act: () => unknown) => void} */
  const offer = (selector, label, act) => {
    const button = one(selector);
    button.hidden = false;
    button.textContent = button.dataset[label] ?? "";
    button.onclick = () => Promise.resolve(act()).catch(explainProblem);
  };
  /** @type {(what: string, who: {seat: number}) => void} */
  const tell = (what, { seat }) => {
    const line = one("#offer");
    line.hidden = false;
    line.dataset.text = line.dataset[what];
    sayName(line, table.players[seat].name);
  };
  const join = () => joinRematch(code);
  const agree = () => askAll(code, "rematch/offer");
  const decline = () => askAll(code, "rematch/decline");

  if (!held.length) {
    if (table.rematch) offer("#rematch", "watch", () => visit(`t/${table.rematch}`));
  } else if (table.rematch) {
    offer("#rematch", "join", join);
    // Only at the moment of the last yes, so that the browser's Back can return here.
    if (agreed && before && !before.rematch) join().catch(explainProblem);
  } else if (!others.length) offer("#rematch", "again", join);
  else if (declining) {
    tell("declined", declining);
    one("#new-game").hidden = false;
  } else if (agreed && awaited) {
    tell("awaited", awaited);
    offer("#decline", "withdraw", decline);
  } else if (offering) {
    tell("offered", offering);
    offer("#rematch", "accept", agree);
    offer("#decline", "decline", decline);
  } else offer("#rematch", awaited ? "offer" : "again", agree);
}
