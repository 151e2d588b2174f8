// The note that says why something was refused. It goes at the next touch.
import { one } from "./dom.js";

const note = one("#lesson");

/** @param {import("./api.js").Problem} problem */
export function explain({ message, picture }) {
  note.hidden = false;
  one("#lesson-picture").innerHTML = picture;
  one("#lesson-text").textContent = message;
}

export function dismiss() {
  note.hidden = true;
}

note.addEventListener("click", dismiss);
one("#table").addEventListener("pointerdown", dismiss);
addEventListener("keydown", ({ key }) => key === "Escape" && dismiss());
