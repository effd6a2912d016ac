// Records the canvas with the browser's own encoder.

import { element } from "./common.js";
import { download } from "./files.js";

const FRAMES_PER_SECOND = 30;
// Browsers differ in what they can encode. MP4 comes first, because every slide show plays it.
const TYPES = ["video/mp4", "video/webm"];

/**
 * Returns a function that ends the film and downloads it. It throws if the browser cannot record.
 * @returns {() => void}
 */
export function startFilm() {
  const mimeType = TYPES.find((type) => MediaRecorder.isTypeSupported(type));
  if (!mimeType) throw new Error("It can encode neither MP4 nor WebM.");
  const stream = element("canvas", HTMLCanvasElement).captureStream(FRAMES_PER_SECOND);
  const recorder = new MediaRecorder(stream, { mimeType });
  recorder.addEventListener("dataavailable", ({ data }) => {
    download(data, `topple.${mimeType.slice("video/".length)}`);
    for (const track of stream.getTracks()) track.stop();
  });
  recorder.start();
  return () => recorder.stop();
}
