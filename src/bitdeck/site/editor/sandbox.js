// The student's Python, in a worker inside a sandboxed frame. The sandbox gives both an origin of their own,
// apart from all stored work, and the frame's policy lets them fetch nothing. So the page hands them every file.
import { fetched, unpacked } from "../static/downloads.js";

const app = new URL("../", import.meta.url);

/** @param {string} url */
const script = (url) =>
  fetched(url, async (response) => {
    if (!response.ok) throw new Error(`${url} is missing`);
    return `data:text/javascript;charset=utf-8,${(await response.text()).replace(/[%#\t\n\r]/g, encodeURIComponent)}`;
  });

/** @param {() => void} arriving */
async function files(arriving) {
  const { runtime, lock } = await fetched(`${app}python.json`, (response) => response.json());
  const pyodide = new URL(`../${runtime}/`, app);
  const [worker, withoutGc, loader, machine, wasm, library, ...bitdeck] = await Promise.all([
    script(`${app}editor/worker.js`),
    // Every browser on iOS names this vendor.
    navigator.vendor.startsWith("Apple") && script(`${app}static/without_wasm_gc.js`),
    script(`${pyodide}pyodide.js`),
    script(`${pyodide}pyodide.asm.js`),
    unpacked(`${pyodide}pyodide.asm.wasm`, arriving),
    unpacked(`${app}editor/python_stdlib.zip`, arriving),
    unpacked(`${app}bitdeck.zip`, arriving),
    unpacked(`${app}editor/python.zip`, arriving),
  ]);
  return { worker, withoutGc, loader, machine, wasm, library, bitdeck, lock };
}

/** @typedef {Awaited<ReturnType<typeof files>>} Files */

export class Sandbox {
  frame = document.createElement("iframe");
  toWorker = new MessageChannel();
  toFrame = new MessageChannel();
  ended = false;

  /** @param {(news: Record<string, any>) => void} hear */
  constructor(hear) {
    const tell = (/** @type {Record<string, any>} */ news) => this.ended || hear(news);
    this.toWorker.port1.onmessage = this.toFrame.port1.onmessage = ({ data }) => tell(JSON.parse(data));
    this.frame.hidden = true;
    this.frame.sandbox.add("allow-scripts");
    this.frame.src = `${app}editor/frame.html`;
    const loaded = new Promise((onload) => Object.assign(this.frame, { onload }));
    document.body.append(this.frame);
    Promise.all([files(() => tell({ arriving: true })), loaded]).then(
      ([all]) => {
        const handed = [this.toWorker.port2, this.toFrame.port2, all.wasm, all.library, ...all.bitdeck];
        this.frame.contentWindow?.postMessage(all, "*", handed);
      },
      () => tell({ died: true }),
    );
  }

  /** @param {object} request waits until Python has started */
  send(request) {
    this.toWorker.port1.postMessage(JSON.stringify(request));
  }

  end() {
    this.ended = true;
    this.toWorker.port1.close();
    this.frame.remove();
  }
}
