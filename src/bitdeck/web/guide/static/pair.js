// A lesson's game in pairs, where there is no class on a server: both sit at this device.
import { complain } from "./api.js";
import { all, one, onSubmit } from "./dom.js";
import { openTable } from "./new_table.js";

export default function mount() {
  const form = one("#beat");
  onSubmit(form, () => {
    const people = /** @type {HTMLInputElement[]} */ (all("input", form)).map(({ value }) => ({
      name: value,
    }));
    return openTable(JSON.parse(form.dataset.table ?? ""), people).catch(complain);
  });
}
