// Getting a text or a file off the page.

/**
 * Copy a field's text, and say so on the button. Over plain HTTP there is no `navigator.clipboard`.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {HTMLElement} button
 */
export function copy(field, button) {
  field.select();
  if (document.execCommand("copy")) button.textContent = button.dataset.done ?? "";
}

/** @type {(content: Blob, name: string) => void} */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser may still be saving it after the page is left.
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
