// The review of the record on the replay page: its overview, the moments that mattered, and their lines.
import { ask, complain, events } from "./api.js";
import { open } from "./dialogs.js";
import { all, create, dialog, one } from "./dom.js";
import { retry } from "./new_table.js";
import { stoppable } from "./page.js";

/**
 * @typedef {object} Opened The record, and what is known of its table.
 * @property {Blob} body
 * @property {string} game
 * @property {string[]} names
 * @property {number} seat
 * @property {string} [code]
 * @property {string} [token]
 */

/** @typedef {{key: string, step: number, better: string | null, picture: string}} Moment */

/** @param {unknown} error */
function showFailure(error) {
  open("review");
  complain(error, one("#review .mistake"));
}

/**
 * Only what has changed is replaced, so that a button stays under the finger.
 * @param {string} markup
 */
function showOverview(markup) {
  const summary = one("#summary");
  for (const [index, part] of [...create("div", { innerHTML: markup }).children].entries()) {
    const old = summary.children[index];
    if (!old) summary.append(part);
    else if (!old.isEqualNode(part)) old.replaceWith(part);
  }
}

/** @param {string[]} names */
const playersIn = (names) => names.map((name) => ["player", name]);

/**
 * @param {(step: number, picture: string) => void} show
 * @param {(pictures: string[]) => void} follow steps through these in place of the record
 * @returns {(record: Opened) => void} to call for each record that is opened
 */
export function reviewer(show, follow) {
  /** @type {Record<string, Moment>} */
  const moments = {};
  /** @type {Moment} */
  let chosen;
  let running = new AbortController();

  /**
   * @param {Opened} record
   * @param {number} seat
   */
  async function review({ body, names, code, token }, seat) {
    running.abort();
    running = stoppable();
    const { signal } = running;
    const bar = /** @type {HTMLProgressElement} */ (one("#review progress"));
    one("#summary").replaceChildren();
    one("#review .mistake").textContent = "";
    bar.hidden = false;
    one("#summary").ariaBusy = "true";
    for (const button of all("#reviewed button"))
      button.ariaPressed = String(button.dataset.seat === String(seat));
    const query = new URLSearchParams([["seat", String(seat)], ...playersIn(names)]);
    if (code && token) query.set("table", code);
    try {
      for await (const event of events(`api/review?${query}`, { body, token, signal })) {
        if (!event.summary && !event.so_far) continue;
        bar.hidden = true;
        for (const moment of event.moments ?? event.new) moments[moment.key] = moment;
        showOverview(event.summary ?? event.so_far);
      }
    } catch (error) {
      if (!signal.aborted) showFailure(error);
    }
    if (signal.aborted) return;
    bar.hidden = true;
    one("#summary").ariaBusy = "false";
  }

  /**
   * @param {Opened} record
   * @param {HTMLElement} button
   */
  async function showLine({ body, names }, button) {
    const query = new URLSearchParams([
      ["step", String(chosen.step)],
      ["better", String(chosen.better)],
      ["played", String(button.dataset.value === "played")],
      ...playersIn(names),
    ]);
    button.toggleAttribute("disabled", true);
    try {
      const { pictures } = await ask(`api/review/line?${query}`, { body, seconds: 60 });
      // Meanwhile the player may have stepped elsewhere.
      if (button.isConnected) follow(pictures);
    } finally {
      button.toggleAttribute("disabled", false);
    }
  }

  return (record) => {
    let begun = false;
    one("#reviewed").replaceChildren(
      ...record.names.map((name, seat) => {
        const button = create("button", { textContent: name });
        button.dataset.seat = String(seat);
        button.onclick = () => review(record, seat);
        return button;
      }),
    );
    one("#reviewed").hidden = record.names.length < 2;
    one("#start-review").onclick = () => {
      open("review");
      dialog("review").focus();
      if (!begun || one("#review .mistake").textContent) review(record, record.seat);
      begun = true;
    };
    one("#summary").onclick = ({ target }) => {
      const key = /** @type {HTMLElement} */ (target).closest("button")?.dataset.moment;
      if (!key) return;
      chosen = moments[key];
      dialog("review").close();
      show(chosen.step, chosen.picture);
    };
    one("#table").onclick = ({ target }) => {
      const button = /** @type {HTMLElement} */ (target);
      const { act, value = "" } = button.dataset;
      if (act === "line") showLine(record, button).catch(showFailure);
      if (act === "onward") one("#forward").click();
      if (act === "moment") show(chosen.step, chosen.picture);
      if (act === "overview") open("review");
      if (act === "retry") retry(record.game, record.body, Number(value)).catch(showFailure);
    };
  };
}
