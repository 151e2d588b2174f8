// The day's puzzle and deals, the streak, and the puzzle's result as lines to pass on.
// What only a tap needs is loaded then, to keep the first page light.
import { href, keepInAddress, publicLink } from "./address.js";
import { complain } from "./api.js";
import { all, one, say } from "./dom.js";
import { refreshSummary, summary, today } from "./learner.js";
import { unlessLeft } from "./page.js";
import { here } from "./transport.js";

const MOST_SQUARES = 9;

/** @param {string} day whose puzzle was solved last */
async function showResult(day) {
  const { offerResult } = await unlessLeft(import("./result_text.js"));
  const { first, later = "", solved, address } = one("#daily").dataset;
  const { daily_tries: tries, streak } = summary();
  const slips = Math.max(tries - 1, 0);
  const how = slips ? later.replace("{}", String(slips)) : tries ? first : solved;
  offerResult({
    title: `${one("#daily span").textContent} · ${day}`,
    result: `${"🟨".repeat(Math.min(slips, MOST_SQUARES))}✅ ${how}`,
    streak,
    link: publicLink("daily", address),
  });
}

export function showToday() {
  const { streak: days, daily, daily_deals: deals } = summary();
  one("#streak").hidden = !days;
  say(one("#streak span"), days);
  one("#daily").setAttribute("href", href(`daily?day=${today()}`));
  for (const entry of all("#daily, [data-daily]"))
    one(".chip", entry).hidden = !(entry.dataset.daily ? deals.includes(entry.dataset.daily) : daily);
}

export default function mount() {
  const solvedOn = here().searchParams.get("result");
  if (solvedOn) {
    keepInAddress({});
    refreshSummary().then(({ last_daily: last }) => (last === solvedOn ? showResult(last) : undefined));
  }
  one("#daily").onclick = (event) => {
    if (!summary().daily) return;
    event.preventDefault();
    showResult(today());
  };
  for (const button of all("[data-daily]")) {
    const { daily: game = "", options = "{}" } = button.dataset;
    button.onclick = async () => {
      const { playDaily } = await unlessLeft(import("./daily.js"));
      await playDaily(game, JSON.parse(options)).catch(complain);
    };
  }
}
