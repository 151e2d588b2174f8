// Reading QR codes from the camera or from a photo. The site's build puts the decoder beside the scripts.
import { Problem } from "./api.js";
import { create, one } from "./dom.js";
import { after, unlessLeft } from "./page.js";
import { leaving } from "./transport.js";

const BETWEEN_FRAMES_MS = 60;
const LONGEST_SIDE = 2400;

/** @typedef {(picture: ImageData, how: {effort: number, timeLimit: number}) => string} Decode */

/** @returns {Promise<Decode>} */
async function decoder() {
  const loading = import(new URL("../collecting/decode.js", import.meta.url).href).catch(() => {
    throw new Problem({ code: "unreachable", message: document.body.dataset.unreachable ?? "" });
  });
  return (await unlessLeft(loading)).decodeQR;
}

const canvas = create("canvas", {});

/**
 * @param {Decode} decode
 * @param {CanvasImageSource} source
 * @param {number[]} size
 * @param {number} timeLimit in milliseconds
 * @returns {string} empty if there is no code to be read
 */
function textIn(decode, source, size, timeLimit) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(...size));
  const [width, height] = size.map((side) => Math.round(side * scale));
  Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  try {
    context.drawImage(source, 0, 0, width, height);
    return decode(context.getImageData(0, 0, width, height), { effort: Infinity, timeLimit });
  } catch {
    return "";
  }
}

/** @param {File} photo */
export async function textInPhoto(photo) {
  const decode = await decoder();
  const picture = await createImageBitmap(photo).catch(() => undefined);
  return picture ? textIn(decode, picture, [picture.width, picture.height], 3000) : "";
}

/**
 * Scan until the page is left. A code that stays in front of the camera is reported once.
 * @param {(text: string) => unknown} found
 * @returns {Promise<() => void>} stops the camera
 */
export async function scan(found) {
  const video = /** @type {HTMLVideoElement} */ (one("#camera"));
  const [decode, left] = [await decoder(), leaving()];
  const wanted = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 960 } };
  const stream = await navigator.mediaDevices.getUserMedia({ video: wanted }).catch(() => {
    throw new Problem({ code: "no_camera", message: video.dataset.refused ?? "" });
  });
  let last = "";

  function stop() {
    for (const track of stream.getTracks()) track.stop();
    video.hidden = true;
    video.parentElement?.classList.remove("scanning");
  }

  function look() {
    if (!stream.active) return;
    const text = textIn(decode, video, [video.videoWidth, video.videoHeight], 40);
    if (text && text !== last) found(text);
    last = text || last;
    after(BETWEEN_FRAMES_MS, look);
  }

  Object.assign(video, { srcObject: stream, autoplay: true, muted: true, playsInline: true, hidden: false });
  video.parentElement?.classList.add("scanning");
  left.addEventListener("abort", stop);
  if (left.aborted) stop();
  look();
  return stop;
}
