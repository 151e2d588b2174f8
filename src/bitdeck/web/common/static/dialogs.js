// Buttons that open a dialog, a tap outside that closes it, and the dialog that shows a link.
import { publicLink } from "./address.js";
import { showQr } from "./api.js";
import { all, dialog, one } from "./dom.js";
import { after } from "./page.js";

const SECOND_THOUGHT_MS = 700;

/** @param {string} id */
export function open(id) {
  for (const other of /** @type {HTMLDialogElement[]} */ (all("dialog[open]"))) other.close();
  dialog(id).showModal();
  // A tap or a key that was meant for the screen before must not confirm what cannot be undone.
  for (const button of all("[data-final]", dialog(id))) {
    button.toggleAttribute("disabled", true);
    after(SECOND_THOUGHT_MS, () => button.removeAttribute("disabled"));
  }
}

/** @param {string} path */
export function share(path) {
  const field = /** @type {HTMLInputElement} */ (one("#share input"));
  field.value = publicLink(path, field.dataset.address);
  showQr("#share img", field.value);
  field.onfocus = () => field.select();
  open("share");
}

export default function mount() {
  for (const button of all("[data-opens]")) button.onclick = () => open(button.dataset.opens ?? "");
  for (const box of /** @type {HTMLDialogElement[]} */ (all("dialog"))) {
    box.addEventListener("click", ({ target, offsetX, offsetY }) => {
      const outside = offsetX < 0 || offsetY < 0 || offsetX > box.offsetWidth || offsetY > box.offsetHeight;
      if (target === box && outside) box.close();
    });
  }
}
