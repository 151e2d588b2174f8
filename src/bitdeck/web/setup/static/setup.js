// The set-up page. The server checks the chosen options and fills in the rest; the address holds them.
import { keepInAddress, publicLink } from "./address.js";
import { ask, asProblem, complain } from "./api.js";
import { all, can, copyOf, create, one, onSubmit, say } from "./dom.js";
import { openTable } from "./new_table.js";
import { offerOpponents } from "./opponents.js";
import { fill, spelled } from "./options_form.js";
import { recall, remember } from "./storage.js";
import { here } from "./transport.js";

/**
 * @param {HTMLSelectElement} select
 * @param {string[]} labels for the values 0, 1, 2 and so on
 * @param {number} fixed how many of its first options stay
 */
function offer(select, labels, fixed) {
  const was = select.selectedIndex;
  select.length = fixed;
  select.append(...labels.map((label, value) => new Option(label, String(value))));
  select.selectedIndex = was >= 0 && was < select.length ? was : 0;
}

/**
 * A field for the name of each other person who may share this device.
 * @param {number} seats
 */
function offerNames(seats) {
  const names = one("#companions");
  while (names.children.length >= seats) names.lastElementChild?.remove();
  while (names.children.length < seats - 1) {
    const line = copyOf("#companion");
    say(one("span", line), names.children.length + 2);
    names.append(line);
  }
}

export default function mount() {
  const form = /** @type {HTMLFormElement} */ (one("#setup"));
  const game = form.dataset.game ?? "";
  const link = /** @type {HTMLInputElement} */ (one("#link"));
  const controls = /** @type {HTMLInputElement[]} */ (all(".options [name]"));

  /** @param {string} name */
  const field = (name) => /** @type {HTMLSelectElement} */ (form.elements.namedItem(name));

  /** The options that the user has set, as a link spells them. The others follow their defaults. */
  let chosen = JSON.parse(form.dataset.options ?? "{}");
  /** @type {Promise<{changed: object, roles: string[]} | void>} */
  let checked;
  /** The rules of the ladder's rung. They follow the opponent until the user sets one of them. */
  let climbing = /** @type {Record<string, string> | undefined} */ (undefined);

  /** @param {Record<string, string>} options */
  async function check(options) {
    const answer = await ask(`play/${game}/options?${new URLSearchParams(options)}`);
    fill(controls, answer.values);
    one("#folded").textContent = answer.folded;
    chosen = answer.changed;
    keepInAddress(chosen);
    link.value = publicLink(
      `play/${game}?${new URLSearchParams(chosen)}`.replace(/\?$/, ""),
      link.dataset.address,
    );
    one("#sharing").hidden = false;
    // On the site, the way to a server takes the chosen rules along.
    for (const invite of /** @type {HTMLAnchorElement[]} */ (all("a[data-query]", form)))
      invite.search = `${invite.dataset.query}&${new URLSearchParams(chosen)}`;
    const seats = answer.roles.length;
    form.dataset.seats = String(seats);
    offer(field("seat"), answer.roles, 1);
    offer(
      field("extra"),
      Array.from({ length: seats - 1 }, (_, count) => String(count)),
      0,
    );
    one("#extra-bots").hidden = seats < 3;
    offerNames(seats);
    return answer;
  }

  /** Choices that do not go together stay as they are, for the user to mend. */
  function refuse(/** @type {unknown} */ error) {
    fill(controls, chosen);
    link.value = "";
    one("#sharing").hidden = true;
    one("details.options").toggleAttribute("open", true);
    complain(error);
  }

  /** After a new main choice: the chosen options, without those that follow from it. */
  function givingWay(/** @type {string} */ changed) {
    const following = changed === controls[0].name ? (form.dataset.following ?? "").split(" ") : [];
    return Object.fromEntries(Object.entries(chosen).filter(([name]) => !following.includes(name)));
  }

  /**
   * @param {Record<string, string>} change
   * @param {string} name of the control that made it
   */
  function choose(change, name) {
    checked = checked.then(async () => {
      one("#mistake").textContent = one("#trial").textContent = "";
      chosen = { ...chosen, ...change };
      return check(chosen)
        .catch(() => check(givingWay(name)))
        .catch(refuse);
    });
  }

  form.addEventListener("change", ({ target }) => {
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    if (name === "pace") remember(name, value);
    if (!controls.includes(/** @type {HTMLInputElement} */ (target))) return;
    if (climbing && name in climbing) climbing = undefined;
    choose({ [name]: spelled(controls, name) }, name);
  });

  /**
   * @param {string} mode bots, device or friends
   * @param {{changed: object, roles: string[]}} options
   */
  async function start(mode, { changed, roles }) {
    const people = mode === "bots" ? 1 : roles.length - Number(field("extra").value);
    const wanted = roles.map((_, place) => (place < people ? "human" : `bot:${field("bot").value}`));
    const seat = field("seat").value;
    if (seat) wanted.splice(Number(seat), 0, ...wanted.splice(0, 1));
    const body = {
      game,
      options: changed,
      seats: wanted,
      draw_seats: !seat && roles.length > 1,
      pace: Number(field("pace").value),
      hints: one("[name=hints]").matches(":checked") || null,
      work_it_out: one("[name=work_it_out]").matches(":checked"),
    };
    const first = { name: field("nickname").value, ...(seat && { seat: Number(seat) }) };
    const others = /** @type {HTMLInputElement[]} */ (all("#companions input")).map(({ value }) => ({
      name: value,
    }));
    await openTable(body, [first, ...others.slice(0, mode === "device" ? people - 1 : 0)]);
  }

  onSubmit(form, async (event) => {
    const options = (await checked) ?? (await check(chosen).catch(refuse));
    if (options)
      await start(/** @type {HTMLButtonElement} */ (event.submitter).value, options).catch(complain);
  });

  const trial = () => ask(`api/trials/${game}?${new URLSearchParams(chosen)}`, { seconds: 60 });

  one("#try").onclick = async () => {
    const report = one("#trial");
    report.textContent = one("#try").dataset.busy ?? "";
    const asked = checked;
    const found = ((await asked) ?? (await check(chosen).catch(refuse))) && (await trial().catch(complain));
    if (asked !== checked) return;
    const line = (/** @type {string} */ textContent, className = "") =>
      create("p", { textContent, className });
    /** @type {{text: string, warning: boolean}[]} */
    const remarks = found?.remarks ?? [];
    report.replaceChildren(...remarks.map(({ text, warning }) => line(text, warning ? "mistake" : "")));
    report.append(line(found?.method ?? "", "hint"));
    report.scrollIntoView({ block: "nearest" });
  };
  // A server's first trial waits for the compiler, so start one while the user is still choosing.
  if (can("compile_on_demand"))
    one("details.options").addEventListener("change", () => trial().catch(asProblem), { once: true });

  link.addEventListener("focus", () => link.select());
  const pace = [...field("pace").options].find(({ value }) => value === recall("pace"));
  if (pace) pace.selected = true;
  const rung = offerOpponents(game, (rules) => climbing && choose(rules, "bot"));
  // A link's own rules come first.
  if (rung && !Object.keys(rung).some((name) => here().searchParams.has(name))) {
    climbing = rung;
    chosen = { ...chosen, ...rung };
    fill(controls, rung);
  }
  checked = check(chosen).catch(complain);
}
