// Bevy uses `navigator.clipboard`, which a plain http page does not have. This replacement works on any page, and asks
// for no permission.

import { withGesture } from "./gestures.js";

/** @param {string} text */
function copy(text) {
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  document.execCommand("copy");
  document.removeEventListener("copy", fill);
}

export function installClipboard() {
  // The browser sends this event on Ctrl-V, before the frame in which the game handles that key.
  let pasted = "";
  document.addEventListener("paste", (event) => (pasted = event.clipboardData?.getData("text/plain") ?? ""));
  const clipboard = {
    readText: async () => pasted,
    writeText: async (/** @type {string} */ text) => withGesture(() => copy(text)),
  };
  Object.defineProperty(navigator, "clipboard", { value: clipboard });
}
