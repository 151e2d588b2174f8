// What the browser refuses to store goes along from page to page, for as long as the tab stays with Bitdeck.
import { remember, storage, unsaved } from "./storage.js";
import { historyEntry, root } from "./transport.js";

const MARK = "bitdeck:";

/** The window's name outlives a page. Other sites could read or set it, so it is used only between ours. */
function handOver() {
  if (unsaved.size && !window.name.startsWith(MARK))
    window.name = MARK + JSON.stringify({ name: window.name, entries: [...unsaved] });
}

/** @returns {[string, string][] | undefined} */
function handedOver() {
  if (!window.name.startsWith(MARK)) return undefined;
  const { name, entries } = JSON.parse(window.name.slice(MARK.length));
  window.name = name;
  return document.referrer.startsWith(root.href) ? entries : undefined;
}

export function carryUnsaved() {
  // For a reload, and for the back button.
  storage.addEventListener("change", () => historyEntry.write(unsaved.size ? [...unsaved] : null));
  try {
    for (const [key, json] of handedOver() ?? historyEntry.read() ?? []) remember(key, JSON.parse(json));
  } catch {}
  addEventListener("going", handOver);
  addEventListener("click", ({ target, ctrlKey, metaKey, shiftKey }) => {
    const link = target instanceof Element ? target.closest("a") : null;
    const replacesPage =
      link && !(link.download || link.target || link.hash || ctrlKey || metaKey || shiftKey);
    if (replacesPage && link.href.startsWith(root.href)) handOver();
  });
}
