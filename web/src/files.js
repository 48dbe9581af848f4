// Downloads a file for the player, and takes one from them.

import { withGesture } from "./gestures.js";
import { Pending } from "./pending.js";

/** How long a download has to start, before its memory is freed. */
const DOWNLOAD_MS = 60_000;

/** @type {File | undefined} */
let chosen;
const picker = Object.assign(document.createElement("input"), { type: "file" });
picker.onchange = () => {
  chosen = picker.files?.[0];
  // Otherwise choosing the same file again would not count as a change.
  picker.value = "";
};

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

export function chooseFile() {
  withGesture(() => picker.click());
}

export function watchFileDrops() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    chosen = event.dataTransfer?.files[0];
  });
}

/**
 * The file that was just chosen or dropped, if any.
 * @param {number} maxBytes No more than this is read.
 */
export function takeFile(maxBytes) {
  const file = chosen;
  chosen = undefined;
  if (!file) return undefined;
  const bytes = file.slice(0, maxBytes).arrayBuffer();
  return { name: file.name, reading: new Pending(bytes.then((buffer) => new Uint8Array(buffer))) };
}
