// The day's puzzle and deals, and the streak.
// What only a tap needs is loaded then, to keep the first page light.
import { href } from "./address.js";
import { complain } from "./api.js";
import { all, one, say } from "./dom.js";
import { summary, today } from "./learner.js";
import { unlessLeft } from "./page.js";

export function showToday() {
  const { streak: days, daily, daily_deals: deals } = summary();
  one("#streak").hidden = !days;
  say(one("#streak span"), days);
  one("#daily").setAttribute("href", href(daily ? "dailies" : `daily?day=${today()}`));
  for (const entry of all("#daily, [data-daily]"))
    one(".chip", entry).hidden = !(entry.dataset.daily ? deals.includes(entry.dataset.daily) : daily);
}

export default function mount() {
  for (const button of all("[data-daily]")) {
    const { daily: game = "", options = "{}" } = button.dataset;
    button.onclick = async () => {
      const { playDaily } = await unlessLeft(import("./daily.js"));
      await playDaily(game, JSON.parse(options)).catch(complain);
    };
  }
}
