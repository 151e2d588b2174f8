// What a pupil hands in: a QR code to show, and a text to copy, send or save.
import { publicLink } from "./address.js";
import { ask, showQr } from "./api.js";
import { one, save } from "./dom.js";
import { offerCopyAndShare } from "./handing_out.js";

/**
 * @param {string} path of the route that writes it
 * @param {{name: string, kept?: string, token?: string, publicRoot?: string}} facts
 */
export async function showHandIn(path, { token, publicRoot, ...body }) {
  const { text, link } = await ask(path, { token, body: { ...body, address: publicLink("", publicRoot) } });
  const field = /** @type {HTMLTextAreaElement} */ (one("#result"));
  const [copying, saving] = ["copy", "save"].map((how) => one(`#handed [value=${how}]`));
  field.value = text;
  copying.textContent = copying.dataset.text ?? "";
  offerCopyAndShare(one("#handed"), field);
  // With the mark, Windows and phones take the file for UTF-8.
  const file = new Blob([`\ufeff${text}\n`], { type: "text/plain" });
  saving.onclick = () => save(file, `bitdeck-${body.name}.txt`);
  await showQr("#handed img", link);
}
