// The teacher's page. Every change of the choice gives a new link, which the page's address keeps too.
import { address, href, isLocal, keepInAddress, publicLink, visit } from "./address.js";
import { ask, complain, Problem, showQr } from "./api.js";
import { open } from "./dialogs.js";
import { all, can, create, one, onSubmit, save, say } from "./dom.js";
import { copy } from "./handing_out.js";
import { fill, spelled } from "./options_form.js";
import { unlessLeft } from "./page.js";
import { send } from "./transport.js";

/** @typedef {{activity: string, game?: string, topic?: string, exercise?: unknown, options?: {gates?: unknown}, count: number}} Part */

const PRIVATE = /^(10|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+$|\.local$/;

/** @type {(selector: string, within?: ParentNode) => HTMLInputElement[]} */
const controls = (selector, within) => all(selector, within);

/** @returns {Part[]} */
const chosen = () => all("#chosen [data-facts]").map((line) => JSON.parse(line.dataset.facts ?? ""));

/** @type {(box: HTMLInputElement, part: Part) => boolean} */
function standsFor(box, { activity, game, topic }) {
  const offered = JSON.parse(box.dataset.offers ?? "");
  return offered.activity === activity && offered.game === game && offered.topic === topic;
}

/**
 * With the gates that are ticked for its game.
 * @param {Part} part
 */
function withGates({ options, ...part }) {
  const gates = controls(`[data-game=${part.game}] [data-gate]:checked`).map((box) => box.value);
  return { ...part, gates, ...(options && { options: { ...options, gates: undefined } }) };
}

/**
 * If it is games: with the rules that are set for them. Its gates stay as they are.
 * @param {Part} part
 */
function withRules(part) {
  if (part.topic) return part;
  const section = one(`[data-game=${part.game}]`);
  const settings = controls("[data-setting]", section).map((box) => [box.dataset.setting, box.checked]);
  const options = { ...JSON.parse(section.dataset.options ?? ""), gates: part.options?.gates };
  return { ...part, options, ...Object.fromEntries(settings) };
}

/**
 * One option may change the usual value of another, and some do not go together.
 * @type {(section: HTMLElement, name: string) => Promise<void>}
 */
async function changeOption(section, name) {
  const fields = controls("[name]", section);
  /** @param {Record<string, string>} options */
  const check = async (options) => {
    const path = `play/${section.dataset.game}/options?${new URLSearchParams(options)}`;
    const { changed, values } = await ask(path);
    fill(fields, values);
    section.dataset.options = JSON.stringify(changed);
  };
  const before = JSON.parse(section.dataset.options ?? "");
  // The main choice comes first: the other options give way.
  await check({ ...(name !== fields[0].name && before), [name]: spelled(fields, name) }).catch(
    async (error) => {
      await check(before);
      throw error;
    },
  );
}

/** @param {string} link */
async function packageOf(link) {
  const body = can("run_in_browser") ? await (await import("./site_files.js")).siteFiles() : "{}";
  const headers = { "Content-Type": "application/json" };
  const response = await send(address(`h/${link}/package`), { method: "POST", headers, body });
  if (!response.ok) throw new Problem(await response.json());
  return response.blob();
}

/** @type {(button: HTMLInputElement, link: string, title: string) => Promise<void>} */
async function savePackage(button, link, title) {
  const line = one("#packed");
  line.textContent = line.dataset.busy ?? "";
  button.disabled = true;
  try {
    const zip = await unlessLeft(packageOf(link));
    save(zip, `${title.trim() || "bitdeck"}-scorm.zip`);
    say(line, Math.ceil(zip.size / 2 ** 20));
  } catch (error) {
    line.textContent = error instanceof Problem ? error.message : (document.body.dataset.unreachable ?? "");
  }
  button.disabled = false;
}

/** @param {{link: string, left_out: string[]}} made of a lesson file */
function takeLesson({ link, left_out: lines }) {
  if (!lines.length) return visit(`homework?start=${link}`);
  one("#left-out ul").replaceChildren(...lines.map((textContent) => create("li", { textContent })));
  one("#left-out a").setAttribute("href", href(`homework?start=${link}`));
  open("left-out");
}

export default function mount() {
  const [title, field] = [controls("#title")[0], controls("#link")[0]];
  const [instructions, level] = [controls("#instructions")[0], controls("#level")[0]];
  let [link, asking] = ["", Promise.resolve()];

  const drawQr = () => one("#qr").matches("[open]") && showQr("#qr img", field.value);

  /** @param {Part[]} parts */
  async function choose(parts) {
    const body = { title: title.value, parts, instructions: instructions.value, level: Number(level.value) };
    const made = parts.length ? await ask("api/homework", { body }) : { link: "", picture: "" };
    const focused = document.activeElement?.closest("#chosen [id]")?.id;
    one("#chosen").innerHTML = made.picture;
    if (focused) document.getElementById(focused)?.focus();
    link = made.link;
    keepInAddress(link ? { start: link } : {});
    one("#ready").hidden = !link;
    one("#starting-level").hidden = !parts.some(({ activity }) => activity === "puzzles");
    one("#nothing").hidden = Boolean(link);
    const { lang, dataset } = document.documentElement;
    field.value = publicLink(`h/${link}?lang=${lang}&symbols=${dataset.symbols}`, field.dataset.address);
    one("#preview").setAttribute("href", field.value);
    one("#only-here").hidden = !isLocal(field.value) && !PRIVATE.test(new URL(field.value).hostname);
    one("#copy").textContent = one("#copy").dataset.text ?? "";
    for (const line of all("#packed")) line.textContent = "";
    drawQr();
  }

  /**
   * One change at a time. The ticks show what has come of it.
   * @param {(parts: Part[]) => Part[] | Promise<Part[]>} how
   * @param {(error: unknown) => void} [refused]
   */
  function change(how, refused = complain) {
    const mine = asking.then(async () => {
      for (const each of all(".mistake[role=alert]", one("main"))) each.textContent = "";
      try {
        await choose(await how(chosen()));
      } catch (error) {
        refused(error);
      }
      if (asking !== mine) return;
      const parts = chosen();
      for (const box of controls("[data-offers]")) box.checked = parts.some((part) => standsFor(box, part));
    });
    asking = mine;
  }

  for (const section of all("[data-game]")) {
    one("form", section).onsubmit = (event) => event.preventDefault();
    section.onchange = ({ target }) => {
      const box = /** @type {HTMLInputElement} */ (target);
      const { offers } = box.dataset;
      const ticked = box.checked;
      const how = async (/** @type {Part[]} */ parts) => {
        if (offers && ticked) return [...parts, withGates(withRules(JSON.parse(offers)))];
        if (offers) return parts.filter((part) => !standsFor(box, part));
        if (box.name) await changeOption(section, box.name);
        const changed = "gate" in box.dataset ? withGates : withRules;
        return parts.map((part) => (part.game === section.dataset.game ? changed(part) : part));
      };
      change(how, (error) => {
        if (!box.name) box.checked = !ticked;
        complain(error, one(".mistake", section));
      });
    };
  }
  one("#chosen").onchange = ({ target }) => {
    const { dataset, value } = /** @type {HTMLSelectElement} */ (target);
    change((parts) =>
      parts.map((part, at) => (at === Number(dataset.at) ? { ...part, count: +value } : part)),
    );
  };
  one("#chosen").onclick = ({ target }) => {
    const { up, remove } = /** @type {HTMLElement} */ (target).closest("button")?.dataset ?? {};
    if (remove) change((parts) => parts.filter((_part, at) => at !== +remove));
    if (up) change((parts) => [...parts.slice(0, +up - 1), ...parts.splice(+up, 1), ...parts.slice(+up - 1)]);
  };
  const [file] = controls("#lesson-file");
  one("#load-lesson").onclick = () => file.click();
  file.onchange = async () => {
    const [body] = file.files ?? [];
    file.value = "";
    const made = body && ask("api/homework/lesson", { body: body.slice(0, 100_000) });
    await made?.then(takeLesson).catch((error) => complain(error, one("#bad-lesson")));
  };
  one("#write").onclick = () => asking.then(() => visit(link ? `exercise?homework=${link}` : "exercise"));
  onSubmit(one("#own form"), () => {
    const own = { activity: "exercise", exercise: controls("#own-link")[0].value, count: 1 };
    change(
      (parts) => [...parts, own],
      (error) => complain(error, one("#own .mistake")),
    );
  });
  for (const each of [title, instructions, level]) each.oninput = () => change((parts) => parts);
  field.onfocus = () => field.select();
  one("#qr").ontoggle = drawQr;
  one("#copy").onclick = () => copy(field, one("#copy"));
  for (const button of controls("#package"))
    button.onclick = () => asking.then(() => savePackage(button, link, title.value));
  change((parts) => parts);
  // On a narrow screen, a lesson that was just chosen lies far below.
  if (chosen().length) asking.then(() => one("#copy").scrollIntoView({ block: "nearest" }));
}
