// The page that a challenge's link leads to.
import { address } from "./address.js";
import { complain } from "./api.js";
import { tableFor, takeUp } from "./challenge_table.js";
import { showComparison } from "./comparison.js";
import { stillSeated } from "./daily.js";
import { all, one, onSubmit } from "./dom.js";
import { remember, tables } from "./storage.js";
import { go } from "./transport.js";

/** @typedef {import("./challenge_table.js").Onward} Onward */

/**
 * Both games stay covered, unless this device has finished the deal or its user says that they have.
 * @param {string} link
 * @param {Onward} paired
 */
function offerComparison(link, paired) {
  function uncover() {
    one("#covered").hidden = true;
    showComparison(link, false, one("#take-up")).catch(complain);
  }
  if (tableFor(paired)?.over) return uncover();
  one("#covered").hidden = false;
  one("#uncover-games").onclick = uncover;
  one("#play-first").onclick = () => takeUp(paired).catch(complain);
}

/**
 * Whoever taps their own link in the chat gets to their own side of it.
 * @param {string} code
 */
async function leadToOwn(code) {
  if (await stillSeated(code)) go(address(`challenge/${code}`), { replace: true });
}

export default function mount() {
  const { link = "", who, score, ways = "" } = one("#challenge").dataset;
  /** @type {{next: Onward, paired?: Onward}} */
  const { next, paired } = JSON.parse(ways);
  const own = who && tables().find((table) => table.who === who);
  if (own) leadToOwn(own.code).catch(complain);
  if (paired) offerComparison(link, paired);

  for (const time of all("#take-up time"))
    time.textContent = new Date(`${next.day}T12:00`).toLocaleDateString(document.documentElement.lang, {
      dateStyle: "long",
    });
  const [button, begun] = [one("#take-up button"), tableFor(next)];
  if (begun) button.textContent = button.dataset[begun.over ? "over" : "begun"] ?? "";
  onSubmit(one("#take-up"), () => {
    if (score) remember(`to-beat:${next.game}`, { day: next.day, score: Number(score) });
    return takeUp(next).catch(complain);
  });
}
