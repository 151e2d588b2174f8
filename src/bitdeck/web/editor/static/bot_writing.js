// The student's code: in the editor, in the device's storage, and as a file.
import { one, save } from "./dom.js";
import { listen } from "./page.js";
import { isAbout, recall, remember } from "./storage.js";
import { leaving } from "./transport.js";

const MOST_BYTES = 200_000; // far more than is typed, and little of the storage's room

/** @typedef {typeof import("../../../site/editor/code.js").codeEditor} CodeEditor */

/**
 * @param {CodeEditor} codeEditor
 * @param {string} game
 */
export function writeIn(codeEditor, game) {
  const [key, place] = [`bot-code:${game}`, one("#code")];
  const example = /** @type {HTMLTextAreaElement} */ (one("#example")).value;
  const chooser = /** @type {HTMLInputElement} */ (one("#file"));
  const kept = () => recall(key) ?? example;
  // The example is not kept, so that its comments follow the language.
  const editor = codeEditor(place, kept(), (code) => {
    if (code !== kept()) remember(key, code === example ? null : code);
  });
  leaving().addEventListener("abort", editor.destroy);
  // Or the next key pressed in an older tab would overwrite the newer code.
  listen("storage", (event) => isAbout(event, key) && editor.replace(kept()));

  /** @param {File} file */
  async function load(file) {
    const refuse = (/** @type {string | undefined} */ why) => {
      one("#mistake").textContent = why ?? "";
      one("#mistake").scrollIntoView({ block: "nearest" });
    };
    if (file.size > MOST_BYTES) return refuse(place.dataset.tooLong);
    const code = await file.text();
    if (/[\0\ufffd]/.test(code)) return refuse(place.dataset.notText);
    one("#mistake").textContent = "";
    editor.replace(code);
  }

  one("#undo").onclick = editor.undo;
  one("#indent").onclick = editor.indent;
  one("#reset").onclick = () => editor.replace(example);
  one("#save").onclick = () => save(new Blob([editor.code()], { type: "text/x-python" }), "bot.py");
  one("#open").onclick = () => chooser.click();
  chooser.onchange = async () => {
    if (chooser.files?.[0]) await load(chooser.files[0]);
    chooser.value = "";
  };
  return editor;
}
