// An app on Apple's home screen has a storage of its own, which starts empty. The progress file leads across.
import { all, copyOf, one } from "./dom.js";
import { recall, remember } from "./storage.js";
import { here } from "./transport.js";

const isApp = /** @type {any} */ (navigator).standalone;

/** @param {boolean} wasEmpty the storage, when this visit began */
export function offerToBringProgress(wasEmpty) {
  if (isApp && wasEmpty && recall("offer-bringing") === null) remember("offer-bringing", true);
  const offer = one("#bring-along");
  offer.hidden = !(recall("offer-bringing") && here().pathname === "/");
  one("button", offer).onclick = () => {
    remember("offer-bringing", false);
    offer.hidden = true;
  };

  for (const keeping of /** @type {HTMLDetailsElement[]} */ (all("#account"))) {
    one("summary", keeping).after(copyOf(isApp ? "#advice-in-app" : "#advice-in-browser"));
    // The offer stands until a file is picked, since fetching one means leaving the app.
    keeping.addEventListener("change", () => remember("offer-bringing", false));
    if (!here().searchParams.has("bring")) continue;
    keeping.open = true;
    keeping.scrollIntoView();
  }
}
