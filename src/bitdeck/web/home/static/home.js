// The home page: what it shows of this device's past, and the check that phones get through.
import { ask, showQr } from "./api.js";
import { all, copyOf, one } from "./dom.js";
import { refreshSummary, summary } from "./learner.js";
import { checkGames, showNextThing } from "./next_thing.js";
import { listen, pause } from "./page.js";
import { showToday } from "./today.js";
import { leaving } from "./transport.js";

/** @param {HTMLElement} ladder */
function showLadder(ladder) {
  const [game = "", rungs] = [ladder.dataset.ladder, all("a", ladder)];
  const levels = rungs.map((rung) => rung.dataset.level ?? "");
  const beaten = summary().beaten[game] ?? [];
  const next = beaten.length ? summary().next_bots[game] : levels[0];
  rungs.forEach((rung, place) => {
    rung.className = beaten.includes(levels[place]) ? "beaten" : levels[place] === next ? "proposed" : "";
    rung.querySelector(".badge")?.remove();
    if (rung.className) rung.append(copyOf(`#${rung.className}`));
  });
}

function show() {
  showNextThing();
  showToday();
  all("[data-ladder]").forEach(showLadder);
}

function refresh() {
  show();
  refreshSummary().then(show);
  checkGames(() => refreshSummary().then(show));
}

async function checkConnection() {
  showQr("#lan .qr", one("#lan .address").textContent ?? "");
  const advice = /** @type {HTMLDetailsElement} */ (one("#lan details"));
  for (let seconds = 0; !(await ask("guests").catch(() => ({}))).guests; seconds++) {
    if (seconds === 20) advice.open = true;
    await pause(1000);
  }
  one("#no-guest").hidden = true;
  one("#guest").hidden = false;
  advice.open = false;
}

export default function mount() {
  listen("pageshow", ({ persisted }) => persisted && refresh());
  // A phone may wake on the next day.
  document.addEventListener("visibilitychange", show, { signal: leaving() });
  for (const button of all("#to-code")) button.onclick = () => one("#code").focus();
  refresh();
  if (document.querySelector("#lan")) checkConnection();
}
