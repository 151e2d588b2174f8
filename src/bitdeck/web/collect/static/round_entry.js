// A pupil's page of a class round: first the way to the table, and after the game their own code.
import { href, visit } from "./address.js";
import { ask, asProblem, complain } from "./api.js";
import { one, onSubmit } from "./dom.js";
import { showHandIn } from "./hand_in.js";
import { openTable } from "./new_table.js";
import { forget, keep, tables } from "./storage.js";

export default function mount() {
  const { deal, game, address: publicRoot } = one("#round").dataset;
  const field = /** @type {HTMLInputElement} */ (one("#pupil"));
  /** On this device, the latest first. */
  const begun = () => tables().filter((table) => table.deal === deal && table.seats.length);

  function askName() {
    one("#own").hidden = true;
    one("#beat").hidden = false;
  }

  /** @param {ReturnType<typeof tables>[number]} table */
  async function show({ code, name = "", seats: [{ token }] }) {
    try {
      const { over } = await ask(`api/tables/${code}?picture=false`, { token });
      if (over) await showHandIn(`api/tables/${code}/hand-in`, { name, token, publicRoot });
      one("#go-back").hidden = over;
      one("#handed").hidden = !over;
    } catch (error) {
      if (asProblem(error).code !== "no_such_table") throw error;
      forget(code);
      return askName();
    }
    one("#own bdi").textContent = name;
    one("#go-back").setAttribute("href", href(`t/${code}`));
    one("#beat").hidden = true;
    one("#own").hidden = false;
  }

  /** A second table for the same pupil would have cards that they have seen. */
  async function play() {
    const name = field.value.trim();
    const own = begun().find((table) => table.name?.toLowerCase() === name.toLowerCase());
    if (!own) return openTable({ game }, [{ name }], { deal, name });
    keep(own.code, {});
    return own.over ? show(own) : visit(`t/${own.code}`);
  }

  onSubmit(one("#beat"), () => play().catch(complain));
  one("#someone-else").onclick = askName;
  const [latest] = begun();
  if (latest) show(latest).catch(complain);
  else askName();
}
