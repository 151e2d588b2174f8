// The teacher's screen. The server draws its parts; this keeps them current, and sends what is pressed.
import { href, linkedToken, publicLink, visit } from "./address.js";
import { ask, complain, download } from "./api.js";
import { keepCurrent, writeInvitations } from "./class_screen.js";
import { open } from "./dialogs.js";
import { all, one, say } from "./dom.js";
import { listen } from "./page.js";
import { recall, remember } from "./storage.js";
import { offerActivities, showKnock, showPupil } from "./teacher_dialogs.js";
import { here, rewrite } from "./transport.js";

const complainInView = (/** @type {unknown} */ error) => complain(error, all("dialog[open] > .mistake")[0]);

export default function mount() {
  const screen = one("#screen");
  const { code = "" } = screen.dataset;
  const path = `api/classes/${code}`;
  const token = linkedToken() || recall("taught")?.[code]?.token;
  /** @type {any} */
  let latest;
  /** @type {Record<string, string>} */
  const drawn = {};
  let pressed = false;

  /** @param {object} [entry] none to forget the class */
  function keepClass(entry) {
    remember("taught", { ...recall("taught"), [code]: entry });
  }

  function showClock() {
    const seconds = Math.max(0, Math.floor(latest.now - latest.activity_began_at));
    for (const clock of all("[data-since]"))
      clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }

  /** @param {string} part */
  function redrawPart(part) {
    if (drawn[part] === latest.parts[part]) return;
    const section = one(`#${part}`);
    const focused = all("button", section).indexOf(/** @type {HTMLElement} */ (document.activeElement));
    section.innerHTML = drawn[part] = latest.parts[part];
    all("button", section)[focused]?.focus();
  }

  async function refresh() {
    const seen = await ask(path, { token });
    if (!latest) keepClass({ token, title: seen.title });
    // A button must not be swapped under a finger.
    if (pressed || seen.version < (latest?.version ?? 0)) return;
    latest = seen;
    screen.hidden = false;
    Object.keys(seen.parts).forEach(redrawPart);
    showClock();
    one("#unwiped").hidden = seen.wiped;
    one("#title").textContent = seen.title;
    one("#first").hidden = !seen.left_over && (seen.topics.length > 0 || seen.activity.activity !== "talk");
    // Until a lesson begins, the class fills in under the invitation, since the lessons take the other side.
    const above = one(one("#first").hidden ? "#now" : "#first");
    if (above.nextElementSibling !== one("#desks")) above.after(one("#desks"));
    one("#pause").textContent = one("#pause").dataset[seen.paused ? "on" : "off"] ?? "";
    document.body.classList.toggle("paused", seen.paused);
    one("#projector").setAttribute("href", href(`projector/${code}#${seen.projector_token}`));
    for (const box of all("[data-setting]")) Object.assign(box, { checked: seen[box.dataset.setting ?? ""] });
    const format = /** @type {const} */ ({ dateStyle: "long", timeStyle: "short" });
    say(
      one("#expiry"),
      new Date(seen.expires_at * 1000).toLocaleString(document.documentElement.lang, format),
    );
  }

  /**
   * @param {string} action
   * @param {object} body
   * @returns {Promise<boolean>} whether it was done
   */
  async function post(action, body = {}) {
    for (const line of all("#mistake, dialog > .mistake")) line.textContent = "";
    try {
      await ask(`${path}/${action}`, { token, body, seconds: 20 });
      await refresh();
      return true;
    } catch (error) {
      complainInView(error);
      return false;
    }
  }

  screen.addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button");
    const { post: action, body = "{}", opens, pupil, knock } = button?.dataset ?? {};
    if (action) post(action, JSON.parse(body));
    if (opens) open(opens);
    if (pupil) showPupil(Number(pupil), latest.pupils, post);
    if (knock) showKnock(Number(knock), button?.textContent ?? "", latest.pupils, post);
  });
  screen.addEventListener("pointerdown", () => {
    pressed = true;
  });
  for (const name of /** @type {const} */ (["pointerup", "pointercancel"])) {
    listen(name, () => {
      pressed = false;
    });
  }
  one("#pause").onclick = () => post("settings", { paused: !latest?.paused });
  for (const box of all("[data-setting]"))
    box.onchange = () => post("settings", { [box.dataset.setting ?? ""]: box.matches(":checked") });
  one("#results").onclick = () =>
    download(`${path}/results.xlsx?minutes_east=${-new Date().getTimezoneOffset()}`, token).catch(
      complainInView,
    );
  for (const button of all("[data-download]"))
    button.onclick = () => download(button.dataset.download ?? "").catch(complainInView);
  one("#delete").onclick = () =>
    ask(`${path}/delete`, { token, body: {} }).then(() => {
      keepClass();
      visit("teach");
    }, complainInView);

  // The screen may be on the projector, so the token leaves the address bar and hides in its field.
  const link = /** @type {HTMLInputElement} */ (one("#private"));
  link.value = publicLink(`teach/${code}#${token}`, one(".class-invitation").dataset.address);
  link.onfocus = () => Object.assign(link, { type: "text" }).select();
  link.onblur = () => Object.assign(link, { type: "password" });
  rewrite(Object.assign(here(), { hash: "" }));
  writeInvitations(code);
  offerActivities(post);
  keepCurrent(500, refresh).then(() => {
    screen.hidden = true;
  });
}
