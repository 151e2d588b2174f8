// Between the controls of a form and the options' values as text, the way a link has them.
/** @param {HTMLInputElement} control */
const ticks = (control) => /radio|checkbox/.test(control.type);

/**
 * @param {HTMLInputElement[]} controls
 * @param {string} name
 */
export function spelled(controls, name) {
  const named = controls.filter((control) => control.name === name);
  if ("flag" in named[0].dataset) return String(named[0].checked);
  return named.flatMap((control) => (control.checked || !ticks(control) ? control.value : [])).join();
}

/**
 * Set the controls for which there is a value.
 * @param {HTMLInputElement[]} controls
 * @param {Record<string, unknown>} values
 */
export function fill(controls, values) {
  for (const control of controls.filter(({ name }) => name in values)) {
    const value = String(values[control.name]);
    if (ticks(control)) control.checked = value.split(",").includes(control.value);
    else control.value = value;
  }
}
