// The bots on the set-up page: which one is chosen, which are beaten, and the rules proposed against each.
import { all, one, say } from "./dom.js";
import { summary } from "./learner.js";
import { recall, remember } from "./storage.js";
import { here } from "./transport.js";

/**
 * @param {string} game
 * @param {(rules: Record<string, string>) => void} chosen is told what is proposed against another bot
 * @returns {Record<string, string> | undefined} what is proposed against the bot that the address names
 */
export function offerOpponents(game, chosen) {
  const bots = /** @type {HTMLInputElement[]} */ (all(".opponent input"));
  const named = (/** @type {string | null} */ level) =>
    bots.find(({ value }) => value === level?.trim().toLowerCase());
  const beaten = summary().beaten[game] ?? [];
  const next = beaten.length ? (named(summary().next_bots[game]) ?? bots.at(-1)) : bots[0];
  const rulesOf = (/** @type {HTMLInputElement} */ bot) => JSON.parse(bot.dataset.rules ?? "{}");

  /** @param {HTMLInputElement} bot */
  function choose(bot) {
    bot.checked = true;
    say(one("#against"), bot.dataset.title ?? "");
    remember("bot", bot.value);
  }

  for (const bot of bots) {
    one(".beaten", bot.parentElement ?? undefined).hidden = !beaten.includes(bot.value);
    bot.onchange = () => {
      choose(bot);
      chosen(rulesOf(bot));
    };
  }
  const asked = here().searchParams.get("bot");
  const linked = asked === "next" ? next : named(asked);
  const wanted = linked ?? named(recall("bot"));
  if (wanted) choose(wanted);
  return linked && rulesOf(linked);
}
