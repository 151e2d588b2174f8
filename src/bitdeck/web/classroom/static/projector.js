// What the whole class sees. The token in the address opens nothing else.
import { linkedToken } from "./address.js";
import { ask } from "./api.js";
import { keepCurrent, writeInvitations } from "./class_screen.js";
import { all, one } from "./dom.js";
import { redraw } from "./motion.js";
import { listen } from "./page.js";

/** Nobody scrolls a projector, so the text shrinks until all of it is in view. */
function fitPage() {
  const { style } = one("#page");
  for (let percent = 100; percent >= 25; percent -= 5) {
    style.fontSize = `${percent}%`;
    if (one("#page").offsetHeight <= one("#wall").clientHeight) return;
  }
}

export default function mount() {
  const { code = "" } = one("#wall").dataset;
  let shown = "";

  /** @param {{page?: string, picture?: string, paused: boolean}} screen */
  function show({ page, picture, paused }) {
    one("#pause-sign").hidden = !(paused && picture);
    if ((page ?? picture) === shown) return;
    shown = page ?? picture ?? "";
    const moving = !one("#table").hidden;
    one("#wall").hidden = !page;
    one("#table").hidden = !picture;
    if (picture) redraw(one("#table"), picture, moving);
    else one("#page").innerHTML = shown;
    one("#wall").classList.toggle("with-list", all("#page :is(.questions, .ranks)").length > 0);
    fitPage();
  }

  listen("resize", fitPage);
  writeInvitations(code);
  const token = linkedToken();
  keepCurrent(600, async () => show(await ask(`api/classes/${code}/screen`, { token }))).then(() => {
    one("#wall").hidden = one("#table").hidden = true;
  });
}
