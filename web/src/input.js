// Keeps the browser from acting on input that is meant for the game. Its own shortcuts, such as reload, still work.

import { enterFullScreen } from "./full_screen.js";
import { isAskingForText } from "./text_prompt.js";

/** Reload, full screen and the developer tools. */
const BROWSER_KEYS = ["F5", "F11", "F12"];

/** @param {HTMLCanvasElement} canvas */
export function claimInput(canvas) {
  canvas.addEventListener("keydown", (event) => {
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && event.code !== "KeyA";
    if (!isShortcut && !BROWSER_KEYS.includes(event.key)) event.preventDefault();
  });
  // Without `touchend` here, a tap would be followed by a click, which takes the focus from the text box.
  for (const type of ["contextmenu", "mousedown", "touchend", "wheel"]) {
    canvas.addEventListener(type, (event) => event.cancelable && event.preventDefault(), { passive: false });
  }
  canvas.addEventListener("pointerdown", () => isAskingForText() || canvas.focus());
  // On a phone, the browser's bars take a quarter of the height.
  canvas.addEventListener("touchend", enterFullScreen, { once: true });
}
