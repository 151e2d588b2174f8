// The table's page: whose view this device shows, and what it sends.
import { inClass, publicLink, visit } from "./address.js";
import { completed, takeAnswers } from "./answering.js";
import { ask, asProblem, clearConnections, newAttempt } from "./api.js";
import { open, share } from "./dialogs.js";
import { all, can, copyOf, one, onSubmit } from "./dom.js";
import { playsAlone, showGameOver } from "./game_over.js";
import { learner, learnerCode } from "./learner.js";
import { follow } from "./live.js";
import { atRest, finishMotions, redraw } from "./motion.js";
import { dismiss, explain, explainProblem, SLOW_MS, sayThinking, speak } from "./note.js";
import { after, listen, pause } from "./page.js";
import { Picking } from "./picking.js";
import { offerCover, showAway, showLobby, writeInvitations } from "./players.js";
import { offerNames } from "./seat_names.js";
import { inHomework } from "./standing.js";
import { forget, keep, keepSeat, tableNotes } from "./storage.js";
import { offerFits, showControls } from "./table_controls.js";
import { offerTableHints } from "./table_hints.js";
import { reload } from "./transport.js";

/** @typedef {import("./api.js").Table} Table */

// Each move is shown to its end, unless the page has fallen this far behind.
const MOST_BEHIND = 8;
// The page's own change comes back like any other. If it takes longer, the connection may be dead.
const ECHO_MS = 1000;

export default function mount() {
  const cloth = one("#table");
  const { code = "", game } = cloth.dataset;
  const picking = new Picking(cloth, play);

  /** The seat whose cards are shown; none for an onlooker, and between turns on a shared device. */
  let viewer = /** @type {import("./storage.js").Seat | undefined} */ (undefined);
  let facing = 0;
  let stopFollowing = () => {};
  /** What is drawn, and the latest that has arrived: a move waits until the one before has been seen. */
  let shown = /** @type {Table | undefined} */ (undefined);
  let latest = -1;
  let drawing = Promise.resolve();
  let onArrival = () => {};
  /** While an explanation is being read, what is to be drawn after it. */
  let reading = /** @type {{next?: Table} | undefined} */ (undefined);

  const seats = () => tableNotes(code).seats;
  /** @param {Table} table Whoever has resigned has left their seat to a bot. */
  const moverAt = ({ turn, players }) => seats().find(({ seat }) => seat === turn && !players[seat].bot);
  /** Whether the game's end counts for this device's learner on the path. */
  const isOwnGame = () => !inClass() && !inHomework() && shown !== undefined && playsAlone(shown);
  /** A hint or a take-back ends this, so the first one asks. */
  const canCount = () => isOwnGame() && !shown?.over && !shown?.takebacks && !tableNotes(code).hinted;
  const forgetHints = offerTableHints(code, () => viewer?.token, canCount);

  /** Progress is kept for a device that one person plays on. Among friends, only if they have some already. */
  async function whoLearns() {
    if (seats().length === 1 && !inHomework())
      return isOwnGame() || shown?.work_it_out ? learner() : learnerCode();
  }

  /** @param {import("./storage.js").Seat} [seat] */
  function lookAs(seat) {
    stopFollowing();
    viewer = seat;
    facing = seat?.seat ?? facing;
    latest = shown?.version ?? -1;
    stopFollowing = follow(
      code,
      { token: seat?.token, facing },
      {
        version: () => latest,
        table: receive,
        away: markAway,
        online: (online) => {
          one("#offline").hidden = online;
          const outdated = one("#note-text").textContent === document.body.dataset.unreachable;
          if (online && outdated && can("use_network")) dismiss();
        },
        ended: seatLost,
      },
    );
  }

  function sitDown() {
    lookAs(seats().length === 1 ? seats()[0] : undefined);
  }

  /** @param {import("./api.js").Problem} problem */
  function seatLost(problem) {
    // In a class, only the teacher's orders lead away from a table. The seat may be just moving to this device.
    if (inClass()) return problem.code === "bad_token" && after(1500, sitDown);
    if (problem.code === "no_such_table") return reload();
    // Another tab of this device may hold the seat's new token.
    const others = seats().filter(({ token }) => token !== viewer?.token);
    if (others.length < seats().length) explain(problem);
    keep(code, { seats: others });
    sitDown();
  }

  /** @param {Table} table */
  function receive(table) {
    if (table.seat !== (viewer?.seat ?? null) || table.version < latest) return;
    if (seats().length > 1) {
      // A shared device shows a hand only on its turn; open hands need no cover.
      const mover = moverAt(table);
      if (mover && table.seat !== table.turn && table.view.hands.every(Boolean)) return lookAs(mover);
      if (viewer && table.seat !== mover?.seat) return lookAs(undefined);
    }
    latest = table.version;
    const own = table.events.some((event) => event.seat === table.seat);
    if (own) finishMotions(cloth);
    drawing = drawing
      .then(async () => {
        const behind = latest - table.version;
        if (behind < MOST_BEHIND && table.version !== shown?.version)
          await Promise.race([atRest(cloth), pause(3000)]);
        if (table.seat === (viewer?.seat ?? null)) draw(table);
      })
      .catch(reportError);
    onArrival();
  }

  /** @param {{version: number}} stored what the server has just confirmed */
  async function arrivalOf({ version }) {
    const arrived = new Promise((resolve) => {
      onArrival = () => latest >= version && resolve(undefined);
      onArrival();
    });
    await Promise.race([arrived, pause(ECHO_MS)]);
    if (latest < version)
      receive(
        await ask(`api/tables/${code}?after=${latest}&wait=0&facing=${facing}`, { token: viewer?.token }),
      );
  }

  /** @param {Table} table */
  function draw(table) {
    const before = shown;
    if (before && table.version < before.version) return;
    if (reading && before?.seat === table.seat) {
      reading.next = table;
      return;
    }
    reading = undefined;
    shown = table;
    if (before?.version === table.version && before.seat === table.seat) return markAway(table.away);
    const news = before ? table.events.filter((event) => event.version > before.version) : [];
    const told = news.map((event) => event.text);
    if (before && table.takebacks > before.takebacks) told.push(one("#take-back").dataset.done ?? "");
    const hadFocus = document.activeElement === document.body || cloth.contains(document.activeElement);
    cloth.hidden = table.players.some((player) => player.free);
    if (news.length) dismiss();
    redraw(cloth, table.picture, news.length > 0);
    cloth.dataset.version = String(table.version);
    picking.hold(null);
    forgetHints();
    const mover = moverAt(table);
    if (table.over) showGameOver(code, table, before);
    else if (table.missed) waitForReader();
    else if (!viewer && mover) offerCover(table.players[mover.seat].name, () => lookAs(mover));
    if (!inClass()) offerNames(code, table);
    showControls(code, table, viewer);
    markAway(table.away);
    all("[data-lots]", cloth)[0]?.insertAdjacentHTML("afterbegin", table.lots ?? "");
    awaitBot(table);
    if (seats().length) keep(code, { game, over: table.over, day: table.day });
    const said = [
      ...told,
      one(".headline").textContent,
      ...all("#offer", cloth).map((line) => line.textContent),
    ].join(" ");
    speak(said);
    if (hadFocus && picking.usesKeys) {
      const next =
        all(
          "#before-cover, #go-on, .game-over .primary:not([hidden]), [data-pick], [data-column], [data-answer]",
          cloth,
        )[0] ??
        all("[data-move]", cloth)[0] ??
        one(".headline");
      next.focus();
    }
  }

  /** @param {Table} table */
  function awaitBot({ players, turn, pace, version }) {
    if (turn === null || !players[turn].bot || cloth.hidden) return;
    after(1000 * pace + SLOW_MS, () => {
      if (latest === version && one("#note").hidden && one("#offline").hidden) sayThinking();
    });
  }

  /** The game goes on meanwhile, but the page keeps the explanation in view. */
  function waitForReader() {
    reading = {};
    one(".actions", cloth).replaceChildren(copyOf("#when-read"));
    one("#go-on").onclick = () => {
      const next = reading?.next;
      reading = undefined;
      one("#go-on").remove();
      if (next) draw(next);
    };
  }

  /** @param {number[]} away */
  function markAway(away) {
    const elsewhere = away.filter((seat) => !seats().some((mine) => mine.seat === seat));
    if (!shown) return;
    showLobby(shown, seats().length > 0, elsewhere, handOver);
    showAway(shown, elsewhere, handOver);
  }

  /**
   * One request at a time. The server applies a version once, so a request that got no answer is sent again.
   * @param {string} action
   * @param {object} body
   * @param {(answer: any) => unknown} [then]
   */
  async function post(action, body, then = receive) {
    if (cloth.classList.contains("sending")) return;
    cloth.classList.add("sending");
    dismiss();
    const request = async () =>
      ask(`api/tables/${code}/${action}`, {
        token: viewer?.token,
        learner: await whoLearns(),
        body,
        seconds: 4,
      });
    const again = (/** @type {unknown} */ error) =>
      asProblem(error).code === "unreachable" && ("version" in body || "attempt" in body)
        ? Promise.all([pause(700), clearConnections()]).then(request)
        : Promise.reject(error);
    try {
      await then(await request().catch(again));
      await drawing;
    } catch (error) {
      if (asProblem(error).code === "stale_version") lookAs(viewer);
      else explainProblem(error);
      if (asProblem(error).code !== "unreachable" && "attempt" in body) keep(code, { attempt: undefined });
    } finally {
      cloth.classList.remove("sending");
    }
  }

  /**
   * @param {string} move
   * @param {HTMLElement[]} parts what was picked up, and where it was put
   */
  async function play(move, parts = []) {
    if (!shown) return;
    const { version, legal } = shown;
    return completed(move, legal, parts, (whole) =>
      post("moves", { version, move: whole, brief: true }, arrivalOf),
    );
  }

  /** @param {string} given */
  function answer(given) {
    // If the new drawing already explains the wrong answer, a note would only repeat it.
    const isExplained = () => all(".coach", cloth).length > 0;
    post("answers", { version: shown?.version, answer: given }, async ({ right, version, note }) => {
      await arrivalOf({ version });
      await drawing;
      if (!right && (note.finding || !isExplained())) explain(note);
    });
  }

  /** @type {import("./players.js").HandOver} */
  function handOver(seat, to) {
    post(`seats/${seat}/${to}`, {});
  }

  /** @param {import("./storage.js").Seat} seat */
  function takeSeat(seat) {
    keepSeat(code, seat);
    keep(code, { attempt: undefined });
    one("#join").hidden = true;
    sitDown();
  }

  onSubmit(one("#join"), () => {
    // Kept until the seat is ours, so that trying again after a lost answer finds the same seat.
    const attempt = tableNotes(code).attempt ?? newAttempt();
    keep(code, { attempt });
    post("seats", { name: /** @type {HTMLInputElement} */ (one("#nickname")).value, attempt }, takeSeat);
  });
  one("#reclaim").onclick = () => {
    stopFollowing();
    post("return", { return_code: viewer?.return_code }, (seat) => keepSeat(code, seat)).then(sitDown);
  };
  one("#leave").onclick = async () => {
    stopFollowing();
    await post("leave", {}, () => forget(code));
    if (seats().length) sitDown();
    else visit("");
  };
  function takeBack() {
    reading = undefined;
    post("takeback", {});
  }
  one("#take-back").onclick = () => (canCount() ? open("taking-back") : takeBack());
  one("#really-take-back").onclick = takeBack;
  one("#link").onclick = () =>
    ask(`api/tables/${code}/position`, { token: viewer?.token }).then(
      ({ path }) => share(path),
      explainProblem,
    );
  one("#really-resign").onclick = () => {
    reading = undefined;
    post("resign", {});
  };
  cloth.addEventListener("pointerdown", () => finishMotions(cloth), true);
  // A second tab has taken a seat, or got it a new token.
  listen("storage", () => {
    if (seats().length === 1 && seats()[0].token !== viewer?.token) sitDown();
  });

  offerFits(cloth, picking);
  takeAnswers(cloth, answer);
  writeInvitations(publicLink(`t/${code}`, cloth.dataset.address));
  sitDown();
  // Finish taking a seat, if a reload came in between.
  if (tableNotes(code).attempt && !seats().length)
    /** @type {HTMLFormElement} */ (one("#join")).requestSubmit();
}
