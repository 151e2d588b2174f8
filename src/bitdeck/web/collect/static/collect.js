// The teacher's page: hand-ins come in as text, files, photos, links or from the camera, and make one table.
import { href, keepInAddress, publicLink } from "./address.js";
import { ask, complain, download, showQr } from "./api.js";
import { add, collection, erase, KEY, keepNames } from "./collection.js";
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

  /** @param {string} [latest] the word of a hand-in that has just come */
  async function show(latest = "") {
    const body = { ...collection(), table: shown.table, latest };
    if (!body.words.length && !deal) return one("#results").toggleAttribute("hidden", true);
    const answer = await ask(`api/collect/table?deal=${deal}`, { body, seconds: 60 });
    shown = answer;
    one("#collected").innerHTML = answer.picture;
    one("#results").hidden = !answer.picture;
    one("#results > .row").hidden = !answer.words.length;
    for (const link of all("#collected [data-path]"))
      link.setAttribute("href", href(link.dataset.path ?? ""));
    if (answer.latest) status.textContent = answer.latest;
    nameUnread(Object.values(answer.unread));
  }

  /** @param {{name: string, content: Blob}[]} files */
  async function read(files) {
    one("#mistake").textContent = "";
    const words = new Set();
    for (const { name, content } of files) {
      const path = `api/collect/find?file=${encodeURIComponent(name)}`;
      const found = await ask(path, { body: content, seconds: 60 }).catch((problem) => ({
        words: [],
        unread: [[name, problem.message].filter(Boolean).join(": ")],
      }));
      nameUnread(found.unread);
      for (const word of found.words) words.add(word);
    }
    if (!add([...words])) one("#mistake").textContent = status.dataset.full ?? "";
    await show([...words].at(-1));
    if (words.size !== 1) status.textContent = status.dataset.found?.replace("{}", `${words.size}`) ?? "";
    return words.size;
  }

  const readText = (/** @type {string} */ text) => read([{ name: "", content: new Blob([text]) }]);

  /** @param {File[]} files */
  async function readFiles(files) {
    const contents = [];
    for (const file of files) {
      const text = file.type.startsWith("image/") && can("scan_codes") ? await textInPhoto(file) : undefined;
      if (text === "") nameUnread([`${file.name}: ${one("#camera").dataset.noCode}`]);
      else contents.push({ name: file.name, content: text ? new Blob([text]) : file });
    }
    return read(contents);
  }

  /** @param {string[]} words */
  function remove(words) {
    erase(words);
    field("#names").value = collection().names;
    status.textContent = "";
    inTurn(show);
  }

  const pasted = field("#pasted");
  const submit = () =>
    inTurn(async () => {
      if (pasted.value.trim() && (await readText(pasted.value))) pasted.value = "";
    });
  onSubmit(one("#pasting"), submit);
  pasted.onpaste = () => after(0, submit);
  one("#choose-files").onclick = () => one("#files").click();
  for (const input of /** @type {HTMLInputElement[]} */ (all("#files, #photos")))
    input.onchange = () => {
      const files = [...(input.files ?? [])];
      inTurn(() => readFiles(files));
      input.value = "";
    };
  listen("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  listen("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length) return;
    event.preventDefault();
    inTurn(() => readFiles(files));
  });
  if (can("scan_codes")) offerCamera((text) => inTurn(() => readText(text)));

  let typing = 0;
  field("#names").value = collection().names;
  field("#names").oninput = () => {
    keepNames(field("#names").value);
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
    download("api/collect/workbook", undefined, { ...collection(), words: shown.words }).catch(complain);
  one("#unread button").onclick = () => {
    if (Object.keys(shown.unread).length) erase(Object.keys(shown.unread));
    one("#unread ul").replaceChildren();
    nameUnread([]);
  };
  // A camera app opens each code in a tab of its own.
  listen("storage", (event) => {
    if (!isAbout(event, KEY)) return;
    field("#names").value = collection().names;
    inTurn(show);
  });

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
