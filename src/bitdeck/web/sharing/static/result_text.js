// A daily's result as a few lines of text, to copy or to send.
import { open } from "./dialogs.js";
import { one } from "./dom.js";

/** @param {HTMLTextAreaElement} field */
async function copy(field) {
  field.select();
  // Plain HTTP has no clipboard API. If the old command fails too, the text is at least selected.
  const copied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  one("#copied").hidden = !(copied || document.execCommand("copy"));
}

/** @param {{title: string, result: string, streak: number, link: string}} lines */
export function offerResult({ title, result, streak, link }) {
  const field = /** @type {HTMLTextAreaElement} */ (one("#result-text"));
  const inARow = streak > 1 && `🔥 ${field.dataset.days?.replace("{}", String(streak))}`;
  const text = [`Bitdeck · ${title}`, result, inARow, link].filter(Boolean).join("\n");
  field.value = text;
  one("#copied").hidden = true;
  one("#copy-result").onclick = () => copy(field);
  one("#send-result").hidden = !navigator.share;
  one("#send-result").onclick = () =>
    navigator.share({ text }).catch(({ name }) => (name === "AbortError" ? undefined : copy(field)));
  open("result");
}
