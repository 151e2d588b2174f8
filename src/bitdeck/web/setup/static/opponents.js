// The bots on the set-up page: which one is chosen, and which are beaten.
import { all, one, say } from "./dom.js";
import { summary } from "./learner.js";
import { recall, remember } from "./storage.js";
import { here } from "./transport.js";

/** @param {string} game */
export function offerOpponents(game) {
  const bots = /** @type {HTMLInputElement[]} */ (all(".opponent input"));
  const named = (/** @type {string | null} */ level) =>
    bots.find(({ value }) => value === level?.trim().toLowerCase());
  const beaten = summary().beaten[game] ?? [];

  /** @param {HTMLInputElement} bot */
  function choose(bot) {
    bot.checked = true;
    say(one("#against"), bot.dataset.title ?? "");
    remember("bot", bot.value);
  }

  for (const bot of bots) {
    one(".beaten", bot.parentElement ?? undefined).hidden = !beaten.includes(bot.value);
    bot.onchange = () => choose(bot);
  }
  const wanted = named(here().searchParams.get("bot")) ?? named(recall("bot"));
  if (wanted) choose(wanted);
}
