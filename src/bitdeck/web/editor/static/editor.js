// The page for writing a bot: the code on one side, and what came of it on the other.
import { address } from "./address.js";
import { ask, complain } from "./api.js";
import { offerDuel } from "./bot_duel.js";
import { clearOutcome, showFault, showPosition, showProgress, showResult } from "./bot_outcome.js";
import { Runner } from "./bot_runner.js";
import { writeIn } from "./bot_writing.js";
import { all, can, one } from "./dom.js";
import { unlessLeft } from "./page.js";
import { recall, remember } from "./storage.js";
import { go, here } from "./transport.js";

/** The folder of the site's files. A server builds them when they are first asked for. */
async function appFolder() {
  if (can("run_in_browser")) return new URL("../", import.meta.url);
  return new URL(`../${(await ask("built", { seconds: 600 })).app}`, import.meta.url);
}

/** @param {URL} app */
function loadParts(app) {
  const parts = ["code", "sandbox"].map((name) => import(`${app}editor/${name}.js`));
  return unlessLeft(Promise.all(parts)).catch(() => undefined);
}

async function open() {
  const { game = "", options = "", games, cannotStart = "" } = one("#workshop").dataset;
  const form = /** @type {HTMLFormElement} */ (one("#match"));
  const parts = await appFolder().then(loadParts, (error) => void complain(error));
  if (!parts) {
    one("#mistake").textContent ||= cannotStart;
    one("#code p").hidden = true;
    one("#retry").hidden = false;
    return;
  }
  const [{ codeEditor }, { Sandbox }] = parts;
  const editor = writeIn(codeEditor, game);
  const runner = new Runner(Sandbox);

  /** @param {import("./bot_runner.js").Failure} failure */
  const fail = (failure) => showFault(failure, editor.markLine);

  function begin() {
    clearOutcome();
    editor.markLine(null);
    return editor.code();
  }

  /** @param {boolean} running */
  function setRunning(running) {
    const hadFocus = form.contains(document.activeElement);
    one("#play").hidden = running;
    one("#stop").hidden = one("#running").hidden = !running;
    for (const duel of all("#duel")) duel.toggleAttribute("disabled", running);
    if (hadFocus) one(running ? "#stop" : "#play").focus({ preventScroll: true });
  }

  form.onsubmit = async (event) => {
    event.preventDefault();
    if (one("#play").hidden) return;
    const chosen = new FormData(form);
    const [opponent, seed] = [String(chosen.get("opponent") ?? ""), String(chosen.get("seed")).trim()];
    const code = begin();
    remember(`bot-result:${game}`, null);
    setRunning(true);
    showProgress(0);
    one("#running").scrollIntoView({ block: "nearest" });
    const answer = await runner.run({ task: "match", code, opponent, seed, games: Number(games) });
    setRunning(false);
    if ("fault" in answer) return fail(answer);
    // Kept, so that it is still there after a look at a lost game.
    remember(`bot-result:${game}`, { ...answer, opponent, seed, options });
    showResult(recall(`bot-result:${game}`));
    one("#result").scrollIntoView({ block: "nearest" });
  };
  one("#stop").onclick = () => runner.stop();
  if (all("#duel").length) offerDuel(runner, begin, fail);
  for (const button of all("#workshop button, #menu button")) button.removeAttribute("disabled");
}

export default function mount() {
  const { game, options } = one("#workshop").dataset;
  // The home page's link names no game. Whoever has begun a bot would take the example for their lost code.
  const begun = all(".editor-games a").find((link) => recall(`bot-code:${link.dataset.game}`))?.dataset.game;
  if (here().pathname.endsWith("/bot") && begun && begun !== game)
    return go(address(`bot/${begun}`), { replace: true });
  let sample = 1;
  one("#another").onclick = () =>
    ask(`bot/${game}/sample?number=${++sample}&${options}`).then(
      ({ position }) => showPosition(position, "sample"),
      complain,
    );
  one("#house-rules").onchange = ({ target }) => {
    const [url, { name, value }] = [here(), /** @type {HTMLSelectElement} */ (target)];
    url.searchParams.set(name, value);
    go(address(url.href));
  };
  // The whole document, on the site too, since it remembers an import that has failed.
  one("#retry").onclick = () => location.reload();
  const last = recall(`bot-result:${game}`);
  if (last && last.options === options) {
    for (const field of /** @type {HTMLInputElement[]} */ (all("#match [name]")))
      field.value = last[field.name];
    showResult(last);
  }
  open();
}
