// The teacher's page: hand-ins come in as text, files, photos, links or from the camera, and make one table.
import { href, keepInAddress, publicLink } from "./address.js";
import { ask, asProblem, complain, download, showQr } from "./api.js";
import { add, collection, erase, KEY, keepNames, namesFor } from "./collection.js";
import { open } from "./dialogs.js";
import { all, can, create, one, onSubmit, say } from "./dom.js";
import { after, listen } from "./page.js";
import { scan, textInPhoto } from "./scanning.js";
import { isAbout } from "./storage.js";
import { here } from "./transport.js";

const TYPING_MS = 400;

/** @param {string} selector */
const field = (selector) => /** @type {HTMLInputElement} */ (one(selector));

/** @param {string[]} lines */
function nameUnread(lines) {
  const list = one("#unread ul");
  const known = all("li", list).map((item) => item.textContent);
  for (const textContent of lines)
    if (!known.includes(textContent)) list.append(create("li", { textContent }));
  one("#unread").hidden = !list.children.length;
}

/**
 * @param {File} file
 * @returns {Promise<{words?: string[], unread: string[], pictures?: string[][]}>}
 */
async function findIn(file) {
  const text = file.type.startsWith("image/") && can("scan_codes") ? await textInPhoto(file) : undefined;
  if (text === "") return { unread: [`${file.name}: ${one("#camera").dataset.noCode}`] };
  const body = text ? new Blob([text]) : file;
  return ask(`api/collect/find?file=${encodeURIComponent(file.name)}`, { body, seconds: 60 });
}

/** @param {string[]} picture its name, and its content in base64 */
const asFile = ([name, content]) =>
  new File([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))], name, { type: "image/*" });

/** @type {(deal: string, publicRoot?: string) => void} */
function invite(deal, publicRoot) {
  const { lang, dataset } = document.documentElement;
  field("#deal-link").value = publicLink(`d/${deal}?lang=${lang}&symbols=${dataset.symbols}`, publicRoot);
  field("#deal-link").onfocus = () => field("#deal-link").select();
  showQr("#deal-code", field("#deal-link").value);
}

/** @param {(text: string) => unknown} found */
function offerCamera(found) {
  const [button, works] = [one("#scan"), Boolean(navigator.mediaDevices)];
  let stop = /** @type {(() => void) | void} */ (undefined);
  button.hidden = !works;
  one("#no-camera").hidden = one("#take-photo").hidden = works;
  one("#take-photo").onclick = () => one("#photos").click();
  button.onclick = async () => {
    one("#mistake").textContent = "";
    button.toggleAttribute("disabled", true);
    stop = stop ? stop() : await scan(found).catch(complain);
    button.toggleAttribute("disabled", false);
    button.textContent = button.dataset[stop ? "stop" : "start"] ?? "";
    if (one("#mistake").textContent) one("#take-photo").hidden = false;
  };
}

export default function mount() {
  const { deal = "", address: publicRoot } = one("#collect").dataset;
  const status = one("#received");
  let shown = { table: deal, words: /** @type {string[]} */ ([]), unread: {} };
  let queue = /** @type {Promise<unknown>} */ (Promise.resolve());

  /** One thing at a time, so that an older table never replaces a newer one. */
  function inTurn(/** @type {() => Promise<unknown>} */ work) {
    queue = queue.then(work).catch(complain).catch(reportError);
    return queue;
  }

  /**
   * @param {string} [latest] the word of a hand-in that has just come
   * @returns {Promise<unknown>}
   */
  async function show(latest = "") {
    const body = { words: collection().words, names: namesFor(shown.table), table: shown.table, latest };
    if (!body.words.length && !deal) return one("#results").toggleAttribute("hidden", true);
    const answer = await ask(`api/collect/table?deal=${deal}`, { body, seconds: 60 });
    shown = answer;
    const names = namesFor(shown.table);
    if (names !== body.names) return show(latest);
    if (names !== field("#names").value) field("#names").value = names;
    one("#collected").innerHTML = answer.picture;
    // While the list is typed, the table's top is out of sight.
    one("#absent-again").textContent = all("#absent")[0]?.textContent ?? "";
    one("#results").hidden = !answer.picture;
    one("#results > .row").hidden = !answer.words.length;
    for (const link of all("#collected [data-path]"))
      link.setAttribute("href", href(link.dataset.path ?? ""));
    if (answer.latest) status.textContent = answer.latest;
    nameUnread(Object.values(answer.unread));
  }

  /** @param {File[]} files the pictures in a zip or a mail join them */
  async function read(files) {
    one("#mistake").textContent = "";
    const words = new Set();
    for (const file of files) {
      try {
        const found = await findIn(file);
        nameUnread(found.unread);
        for (const word of found.words ?? []) words.add(word);
        files.push(...(found.pictures ?? []).map(asFile));
      } catch (error) {
        nameUnread([[file.name, asProblem(error).message].filter(Boolean).join(": ")]);
      }
    }
    if (!add([...words])) one("#mistake").textContent = status.dataset.full ?? "";
    await show([...words].at(-1));
    if (words.size !== 1) status.textContent = status.dataset.found?.replace("{}", `${words.size}`) ?? "";
    return words.size;
  }

  const readText = (/** @type {string} */ text) => read([new File([text], "")]);

  /** @param {FileList | null} [chosen] */
  function readFiles(chosen) {
    const files = [...(chosen ?? [])];
    if (files.length) inTurn(() => read(files));
    return files.length;
  }

  /** @param {string[]} words */
  function remove(words) {
    erase(words);
    status.textContent = "";
    inTurn(show);
  }

  const pasted = field("#pasted");
  const submit = () =>
    inTurn(async () => {
      if (pasted.value.trim() && (await readText(pasted.value))) pasted.value = "";
    });
  onSubmit(one("#pasting"), submit);
  // Word puts a picture of the text beside the text.
  pasted.onpaste = ({ clipboardData: data }) =>
    data?.getData("text") ? after(0, submit) : readFiles(data?.files);
  one("#choose-files").onclick = () => one("#files").click();
  for (const input of /** @type {HTMLInputElement[]} */ (all("#files, #photos")))
    input.onchange = () => {
      readFiles(input.files);
      input.value = "";
    };
  listen("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  listen("drop", (event) => readFiles(event.dataTransfer?.files) && event.preventDefault());
  if (can("scan_codes")) offerCamera((text) => inTurn(() => readText(text)));

  let typing = 0;
  field("#names").oninput = () => {
    keepNames(shown.table, field("#names").value);
    clearTimeout(typing);
    typing = after(TYPING_MS, () => inTurn(show));
  };
  one("#collected").onchange = () => {
    shown.table = field("#which").value;
    inTurn(show);
  };
  one("#collected").onclick = ({ target }) => {
    const words = /** @type {HTMLElement} */ (target).closest("button")?.dataset.words;
    if (!words) return;
    one("#really-remove").onclick = () => remove(words.split(" "));
    open("removing");
  };
  one("#really-erase").onclick = () => remove(shown.words);
  one("#save-table").onclick = () =>
    download("api/collect/workbook", undefined, { words: shown.words, names: namesFor(shown.table) }).catch(
      complain,
    );
  one("#unread button").onclick = () => {
    if (Object.keys(shown.unread).length) erase(Object.keys(shown.unread));
    one("#unread ul").replaceChildren();
    nameUnread([]);
  };
  // A camera app opens each code in a tab of its own.
  listen("storage", (event) => isAbout(event, KEY) && inTurn(show));

  if (deal) invite(deal, publicRoot);
  // The hand-in in this page's address is kept at once, so the teacher need not wait for the table.
  const linked = here()
    .searchParams.get("in")
    ?.match(/[\w-]+/)?.[0];
  if (linked) {
    if (!add([linked])) one("#mistake").textContent = status.dataset.full ?? "";
    keepInAddress({});
    say(status, collection().words.length);
  }
  inTurn(() => show(linked));
}
