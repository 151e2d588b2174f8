// After one's own game: the challenge to send or, if the game answers one, the comparison and the answer.
import { isLocal, publicLink } from "./address.js";
import { ask, complain, showQr } from "./api.js";
import { takeUp } from "./challenge_table.js";
import { showComparison } from "./comparison.js";
import { all, copyOf, one } from "./dom.js";
import { offerCopyAndShare } from "./handing_out.js";
import { summary, today } from "./learner.js";
import { keep, tableNotes, tables } from "./storage.js";
import { here } from "./transport.js";

const LONGEST_IN_QR = 2200;

export default function mount() {
  const { code = "", address, days = "" } = one("#challenge").dataset;
  const field = /** @type {HTMLInputElement} */ (one("#sender"));
  const message = /** @type {HTMLTextAreaElement} */ (one("#message"));
  const { seats, challenge = "", day } = tableNotes(code);
  // A game that answers one friend can also challenge another.
  const after = here().searchParams.has("anew") ? "" : challenge;
  /** The latest message. Each is asked for after the one before, so the last name typed is the one sent. */
  let written = /** @type {Promise<any>} */ (Promise.resolve());

  /** @param {string} [name] */
  async function write(name) {
    const sent = await ask(`api/tables/${code}/challenge`, { token: seats[0]?.token, body: { after, name } });
    keep(code, { challenge, deal: sent.deal, who: sent.who, sender: sent.name });
    const link = publicLink(`vs/${sent.link}`, address);
    const { streak } = summary();
    const inARow = !after && day === today() && streak > 1 && `🔥 ${days.replace("{}", String(streak))}`;
    const title = ["Bitdeck", sent.title, day].filter(Boolean).join(" · ");
    message.value = [title, sent.news, inARow, `${sent.call} ${link}`].filter(Boolean).join("\n");
    one("#mistake").textContent = "";
    one(".only-here").hidden = !isLocal(link);
    one("#sending details").hidden = link.length > LONGEST_IN_QR;
    one("#sending details").ontoggle = () => showQr("#sending .qr", link);
    if (one("#sending details").hasAttribute("open")) showQr("#sending .qr", link);
    return sent;
  }

  async function begin() {
    const usual = tables().find((table) => table.sender)?.sender;
    written = write(tableNotes(code).sender || undefined).then((sent) =>
      usual && !sent.name ? write(usual) : sent,
    );
    const { link, name, game, next } = await written;
    field.value = name;
    if (!next) {
      if (after) one("#sending h1").textContent = one("#sending h1").dataset.lead ?? "";
      one("#sending").prepend(copyOf(`#sending [data-game="${game}"]`));
      one("#sending").hidden = false;
      return;
    }
    for (const lure of all("#sending :is(h1, .promise)")) lure.hidden = true;
    one("#anew").hidden = false;
    await showComparison(link, true, one("#answering"));
  }

  field.oninput = () => {
    const again = () => write(field.value);
    written = written.then(again, again);
    written.catch(complain);
  };
  one("#next-deal").onclick = () => written.then(({ next }) => takeUp(next)).catch(complain);
  one("#answer").onclick = () => {
    one("#sending").hidden = false;
    one("#sending").scrollIntoView({ block: "nearest" });
    one("#next-deal").classList.remove("primary");
  };
  one("#sending .qr").onload = () =>
    document.activeElement !== field && one("#sending .qr").scrollIntoView({ block: "nearest" });
  offerCopyAndShare(one("#sending"), message, () => written);
  one("#sending .onwards button:not([hidden])").classList.add("primary");
  begin().catch(complain);
}
