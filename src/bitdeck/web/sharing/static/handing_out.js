// Getting a text off the page.
import { one } from "./dom.js";

/**
 * Copy a field's text, and say so on the button. Over plain HTTP there is no `navigator.clipboard`.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {HTMLElement} button
 */
export function copy(field, button) {
  field.select();
  if (document.execCommand("copy")) button.textContent = button.dataset.done ?? "";
}

/**
 * The buttons of `copy_and_share.html`. Only a browser that can share shows that one.
 * @param {HTMLElement} within
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {() => Promise<unknown>} [filled] settles when the field is up to date
 */
export function offerCopyAndShare(within, field, filled = async () => {}) {
  const [copying, sharing] = ["copy", "share"].map((how) => one(`button[value=${how}]`, within));
  const copyIt = () => copy(field, copying);
  const shareIt = () =>
    navigator.share({ text: field.value }).catch(({ name }) => name === "AbortError" || copyIt());
  // Whoever fills the field says why that failed.
  copying.onclick = () => filled().then(copyIt, () => {});
  sharing.onclick = () => filled().then(shareIt, () => {});
  sharing.hidden = !navigator.share;
  within.addEventListener("input", () => {
    copying.textContent = copying.dataset.text ?? "";
  });
}
