// A lesson's step on the projector: its link as a QR code, and the keys of a presenter's remote control.
import { publicLink } from "./address.js";
import { showQr } from "./api.js";
import { all, one } from "./dom.js";
import { listen } from "./page.js";

/** @type {Record<string, string>} */
const KEYS = { ArrowRight: "on", PageDown: "on", ArrowLeft: "back", PageUp: "back" };

export default function mount() {
  const { path, address: publicRoot } = one("#slide").dataset;
  listen("keydown", ({ key, altKey, metaKey }) => {
    if (KEYS[key] && !altKey && !metaKey) all(`#step-${KEYS[key]}`)[0]?.click();
  });
  if (!path) return;
  const { lang, dataset } = document.documentElement;
  const query = `${path.includes("?") ? "&" : "?"}lang=${lang}&symbols=${dataset.symbols}`;
  const link = publicLink(path + query, publicRoot);
  one("#step-link").setAttribute("href", link);
  showQr("#step-link img", link);
}
