// The worker that sets pages. It is apart from Python's, which must go on answering during a long job.
import { fetched, imported, unpacked } from "./downloads.js";

const app = new URL("../", import.meta.url);
const MAIN = "/pages.typ";

async function start() {
  const { folder, fonts, bytes, template } = await fetched(`${app}print/typst.json`, (file) => file.json());
  const files = new URL(`../${folder}/`, app).href;
  let loaded = 0;
  const arrived = (/** @type {number} */ more) => {
    loaded += more;
    postMessage({ loaded: Math.min(loaded / bytes, 0.99) });
  };
  const [[typst, pdfjs], [wasm, ...faces]] = await Promise.all([
    // Once its worker's script is imported here, PDF.js starts no worker of its own.
    Promise.all(["typst.js", "pdf.js", "pdf.worker.js"].map((name) => imported(files + name))),
    Promise.all(["typst.wasm", ...fonts].map((name) => unpacked(files + name, arrived))),
  ]);
  postMessage({ loaded: 1 });
  await typst.default({ module_or_path: wasm });
  const builder = new typst.TypstCompilerBuilder();
  builder.set_dummy_access_model();
  for (const face of faces) await builder.add_raw_font(new Uint8Array(face));
  const compiler = await builder.build();
  compiler.add_source(MAIN, template);
  return { compiler, pdfjs };
}

/** PDF.js would ask a document for its canvases, and a worker has none. */
class CanvasFactory {
  /** @type {(width: number, height: number) => {canvas: OffscreenCanvas, context: unknown}} */
  create(width, height) {
    const canvas = new OffscreenCanvas(width, height);
    return { canvas, context: canvas.getContext("2d", { willReadFrequently: true }) };
  }

  /** @type {(made: {canvas: OffscreenCanvas}, width: number, height: number) => void} */
  reset({ canvas }, width, height) {
    Object.assign(canvas, { width, height });
  }

  /** Safari frees a canvas's memory at once only if it is given no size. */
  destroy(/** @type {{canvas: OffscreenCanvas}} */ made) {
    this.reset(made, 0, 0);
  }
}

/**
 * A PNG of each page, since this typst writes none.
 * @type {(pdfjs: any, pdf: Uint8Array, ppi: number) => Promise<Uint8Array[]>}
 */
async function pictures(pdfjs, pdf, ppi) {
  const how = { CanvasFactory, disableFontFace: true, verbosity: pdfjs.VerbosityLevel.ERRORS };
  const opened = await pdfjs.getDocument({ data: pdf, ...how }).promise;
  const [canvases, files] = [new CanvasFactory(), /** @type {Uint8Array[]} */ ([])];
  for (let number = 1; number <= opened.numPages; number++) {
    const page = await opened.getPage(number);
    const viewport = page.getViewport({ scale: ppi / 72 });
    const made = canvases.create(Math.round(viewport.width), Math.round(viewport.height));
    await page.render({ canvasContext: made.context, viewport, intent: "print" }).promise;
    files.push(new Uint8Array(await (await made.canvas.convertToBlob()).arrayBuffer()));
    canvases.destroy(made);
  }
  await opened.destroy();
  return files;
}

const started = start();

self.onmessage = async ({ data: { data, ppi } }) => {
  try {
    const { compiler, pdfjs } = await started;
    const pdf = compiler.compile(MAIN, [["document", data]], "pdf", 0);
    postMessage({ files: ppi ? await pictures(pdfjs, pdf, ppi) : [pdf] });
  } catch (error) {
    postMessage({ failed: String(error) });
  }
};
