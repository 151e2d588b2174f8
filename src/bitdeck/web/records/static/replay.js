// Stepping through a record, from a file or from a finished table.
import { keepInAddress } from "./address.js";
import { ask, complain, download } from "./api.js";
import { share } from "./dialogs.js";
import { all, one } from "./dom.js";
import { keepFile, keptFile, listFinished, recordPath } from "./kept_record.js";
import { redraw } from "./motion.js";
import { after, listen } from "./page.js";
import { reviewer } from "./review.js";
import { tableNotes } from "./storage.js";
import { here } from "./transport.js";

export default function mount() {
  const query = here().searchParams;
  let code = query.get("table");
  let linked = query.get("game");
  const table = one("#table");
  const slider = /** @type {HTMLInputElement} */ (one("#step"));
  const chooser = /** @type {HTMLInputElement} */ (one("#file"));
  const eye = one("#every-hand");
  const isOwnBots = query.get("from") === "code";

  let record = new File([], "");
  /** @type {Record<number, string>} */
  let pictures = {};
  /** @type {Record<number, string>} */
  let links = {};
  /** The seat at the near edge. Until the board is turned, that of whoever saved the record. */
  let facing = "";
  let everyHand = true;
  let isNew = true;
  let noting = 0;
  let shown = -1;
  let wanted = 0;
  let loading = false;
  /** @type {string[] | undefined} A review's line, which the stepper follows in place of the record. */
  let line;
  let last = 0;
  const offerReview = reviewer(show, (frames) => {
    line = frames;
    draw(0, frames[0], false);
  });

  /**
   * @param {number} step
   * @param {string} picture
   * @param {boolean} moving
   */
  function draw(step, picture, moving) {
    const hadFocus = table.contains(document.activeElement);
    table.classList.toggle("following", Boolean(line) && step > 0);
    redraw(table, picture, moving);
    // While a verdict is shown, the next thing to do is among its own buttons.
    one("#start-review").classList.toggle("primary", !table.querySelector(".reviewed"));
    if (!moving) all(".cloth .hinted", table)[0]?.scrollIntoView({ block: "center" });
    if (hadFocus) all(".onward button", table)[0]?.focus();
    shown = step;
    slider.max = String(line ? line.length - 1 : last);
    slider.value = String(shown);
    one("#count").textContent = `${shown} / ${slider.max}`;
    /** @type {HTMLButtonElement} */ (one("#link")).disabled = Boolean(line) || !links[shown];
    one("#spoken").textContent = table.querySelector(".coach, .log li:last-child")?.textContent ?? "";
  }

  /** @param {(from: number) => number} to */
  function go(to) {
    if (!line) return show(to(wanted));
    const step = Math.max(0, Math.min(to(shown), line.length - 1));
    draw(step, line[step], step === shown + 1);
  }

  /** @param {unknown} error */
  function refuse(error) {
    one("#opening").hidden = false;
    table.hidden = one("#stepper").hidden = one("#tools").hidden = true;
    one(".bar .switch").hidden = false;
    complain(error);
  }

  /**
   * @param {Blob} body
   * @param {{game: string, players: string[], seat: number}} stretch
   */
  function opened(body, { game, players, seat }) {
    isNew = false;
    const token = code ? tableNotes(code).seats[0]?.token : undefined;
    offerReview({ body, game, names: players, seat, code: code ?? undefined, token });
    if (code && query.has("review")) one("#start-review").click();
    if (!source()) keepFile(record);
    one("#save-record").hidden = !source();
    one("#save-record").onclick = () =>
      download(source() ?? "").catch((error) => complain(error, one("#review .mistake")));
    one("#turn").hidden = eye.hidden = players.length < 2;
    one("#turn").onclick = () => {
      facing = String((Number(facing || seat) + 1) % players.length);
      pictures = {};
      show(wanted);
    };
    noteInAddress();
  }

  /** Where the record comes from, unless from a file. */
  const source = () => (code ? recordPath(code) : linked && `api/games/${encodeURIComponent(linked)}/saved`);
  const sight = () => ({ ...(facing && { facing }), ...(!everyHand && { every_hand: "false" }) });

  function noteInAddress() {
    keepInAddress({
      ...(code ? { table: code } : linked ? { game: linked } : { file: record.name }),
      ...(isOwnBots && { from: "code" }),
      step: String(wanted),
      ...sight(),
    });
  }

  /**
   * @param {number} step
   * @param {string} [picture] in place of the step's own
   */
  async function show(step, picture) {
    if (line) shown = Number.NaN;
    line = undefined;
    wanted = Math.max(0, Math.min(step, last));
    if (loading) return;
    try {
      loading = true;
      while (!(wanted in pictures)) {
        // One byte past the limit is enough for the server to refuse the file.
        const body = record.slice(0, 2 * 1024 * 1024 + 1);
        const asked = new URLSearchParams({ step: String(wanted), name: record.name, ...sight() });
        const before = pictures;
        const stretch = await ask(`api/replay?${asked}`, { body, seconds: 30 });
        // Meanwhile the board was turned, or another record opened.
        if (before !== pictures) continue;
        if (isNew) opened(body, stretch);
        Object.assign(pictures, stretch.pictures);
        Object.assign(links, stretch.links);
        last = stretch.last;
        wanted = Math.min(wanted, last);
      }
    } catch (error) {
      return refuse(error);
    } finally {
      loading = false;
    }
    one("#opening").hidden = true;
    table.hidden = one("#stepper").hidden = one("#tools").hidden = false;
    one(".bar .switch").hidden = true;
    eye.setAttribute("aria-pressed", String(everyHand));
    draw(wanted, picture ?? pictures[wanted], !picture && wanted === shown + 1);
    // Once the stepping rests, since Safari limits how often the address may change.
    clearTimeout(noting);
    noting = after(400, noteInAddress);
  }

  /**
   * @param {File} file
   * @param {URLSearchParams} place the `step`, `facing` and `every_hand` to open it at
   */
  function load(file, place) {
    const number = (/** @type {string} */ name) => place.get(name)?.match(/^\d{1,6}$/)?.[0] ?? "";
    clearTimeout(noting);
    record = file;
    pictures = {};
    links = {};
    isNew = true;
    facing = number("facing");
    everyHand = place.get("every_hand") !== "false";
    last = Number(number("step"));
    show(Infinity);
  }

  /** @param {File} file */
  function loadChosen(file) {
    code = linked = null;
    load(file, new URLSearchParams());
  }

  chooser.onchange = () => {
    if (chooser.files?.[0]) loadChosen(chooser.files[0]);
    chooser.value = "";
  };
  listen("dragover", (event) => event.preventDefault());
  listen("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer?.files[0]) loadChosen(event.dataTransfer.files[0]);
  });

  eye.onclick = () => {
    everyHand = !everyHand;
    pictures = {};
    show(wanted);
  };
  // An app on the home screen has no Back button.
  Object.assign(one("#to-code"), { hidden: !isOwnBots, onclick: () => history.back() });
  one(".bar").classList.toggle("from-code", isOwnBots);
  one("#link").onclick = () => share(links[shown]);
  slider.oninput = () => go(() => slider.valueAsNumber);
  one("#first").onclick = () => go(() => 0);
  one("#back").onclick = () => go((from) => from - 1);
  one("#forward").onclick = () => go((from) => from + 1);
  one("#last").onclick = () => go(() => Infinity);
  listen("keydown", ({ key, target }) => {
    if (table.hidden || target === slider || document.querySelector("dialog[open]")) return;
    if (key === "ArrowLeft") go((from) => from - 1);
    if (key === "ArrowRight") go((from) => from + 1);
  });

  listFinished();
  const file = keptFile(query.get("file"));
  if (source()) {
    const name = code ?? "record";
    const path = source() + (code ? `&own=${tableNotes(code).seats.length > 0}` : "");
    ask(path).then((found) => load(new File([JSON.stringify(found)], name), query), refuse);
  } else if (file) load(file, query);
}
