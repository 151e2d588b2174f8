// Finding, making and wiring up elements.

/**
 * The element that a selector must find.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function one(selector, within = document) {
  const found = within.querySelector(selector);
  if (!found) throw new Error(`Nothing matches ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T[]}
 */
export function all(selector, within = document) {
  return /** @type {T[]} */ ([...within.querySelectorAll(selector)]);
}

/** @param {string} selector of a template */
export function copyOf(selector) {
  return document.importNode(/** @type {HTMLTemplateElement} */ (one(selector)).content, true);
}

/**
 * Write an element's translated `data-text`, with a value in the place of its `{}`.
 * @param {HTMLElement} element
 * @param {string | number} value
 */
export function say(element, value) {
  element.textContent = (element.dataset.text ?? "").split("{}").join(String(value));
}

/** @param {string} id */
export function dialog(id) {
  return /** @type {HTMLDialogElement} */ (one(`#${id}`));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
export function create(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/** @type {(content: Blob, name: string | undefined) => void} */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  create("a", { href, download: name }).click();
  // The browser may still be saving it after the page is left.
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * Handle a form in a script, one submission at a time.
 * @param {HTMLElement} form
 * @param {(event: SubmitEvent) => unknown} handle
 */
export function onSubmit(form, handle) {
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    try {
      await handle(event);
    } finally {
      form.ariaBusy = "false";
    }
  };
}

/** @param {string} ability of this installation, as abilities.py names it */
export const can = (ability) => Boolean(document.documentElement.dataset.can?.split(" ").includes(ability));
