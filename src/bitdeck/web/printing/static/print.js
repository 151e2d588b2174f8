// The Print page: the address holds the choices, and the preview follows them.
import { href, keepInAddress, visit } from "./address.js";
import { ask, complain, download } from "./api.js";
import { all, create, one, onSubmit } from "./dom.js";
import { fill, spelled } from "./options_form.js";
import { here } from "./transport.js";

export default function mount() {
  const form = one("#print");
  const preview = one("#preview");
  const controls = /** @type {HTMLInputElement[]} */ (all("[name]", form));
  const { game, kind } = form.dataset;

  /** Only what the user has set, so that the rest follows its defaults. */
  const chosen = Object.fromEntries(
    [...here().searchParams].filter(([name]) => controls.some((control) => control.name === name)),
  );
  let stale = false;

  const page = kind === "test" ? "print/test" : `print/${game}/${kind}`;
  /** @type {(what: string, more?: object) => string} */
  const path = (what, more) => `${page}/${what}?${new URLSearchParams({ ...chosen, ...more })}`;

  /** One preview at a time: changes made meanwhile lead to a single new one. */
  async function refresh() {
    keepInAddress(chosen);
    // These go along to another game or kind of print.
    const carried = Object.entries(chosen).filter(([name]) =>
      ["paper", "ink", "title", "own"].includes(name),
    );
    for (const tab of all("[data-path]", form))
      tab.setAttribute("href", href(`${tab.dataset.path}?${new URLSearchParams(carried)}`));
    stale = true;
    if (preview.ariaBusy === "true") return;
    preview.ariaBusy = "true";
    while (stale) {
      stale = false;
      one("#mistake").textContent = "";
      try {
        if (kind === "deck") {
          const { values } = await ask(`play/${game}/options?${new URLSearchParams(chosen)}`);
          if (!stale) fill(/** @type {HTMLInputElement[]} */ (all("#rules [name]")), values);
        }
        /** @type {{pages: string[]}} */
        const { pages } = await ask(path("preview"), { seconds: 90 });
        preview.replaceChildren(...pages.map((src) => create("img", { src, alt: preview.dataset.text })));
      } catch (error) {
        preview.replaceChildren();
        complain(error);
      }
    }
    preview.ariaBusy = "false";
  }

  /** Without a number each download would draw its own, and the key would belong to another sheet. */
  function keepNumber() {
    const number = controls.find(({ name }) => name === "seed");
    if (!number) return;
    if (!/[^\s\p{C}]/u.test(number.value)) number.value = number.defaultValue;
    chosen.seed = number.value;
  }

  /** @param {string} pasted the address of a teacher's own exercise */
  async function addOwn(pasted) {
    const { link } = await ask(`print/own?${new URLSearchParams({ link: pasted })}`);
    visit(`${page}?${new URLSearchParams({ ...chosen, own: [chosen.own, link].filter(Boolean).join() })}`);
  }

  form.addEventListener("change", ({ target }) => {
    const { name } = /** @type {HTMLInputElement} */ (target);
    if (!name) return;
    chosen[name] = spelled(controls, name);
    keepNumber();
    refresh();
  });
  onSubmit(form, ({ submitter }) => {
    const part = submitter?.getAttribute("value");
    one("#mistake").textContent = "";
    return download(path("file", part ? { part } : {})).catch(complain);
  });
  for (const field of /** @type {HTMLInputElement[]} */ (all("#own-link")))
    field.oninput = () => field.value.trim() && addOwn(field.value).catch(complain);
  for (const button of all("#write"))
    button.onclick = () => visit(`exercise?${new URLSearchParams({ own: chosen.own ?? "" })}`);
  // The page draws a new number whenever it is opened without one.
  for (const button of all("#another"))
    button.onclick = () => visit(`${page}?${new URLSearchParams({ ...chosen, seed: "" })}`);

  fill(controls, chosen);
  keepNumber();
  refresh();
}
