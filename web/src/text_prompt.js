// A real text box over the game, so that a phone shows its own keyboard.

import { element } from "./dom.js";
import { withGesture } from "./gestures.js";

const form = element("prompt", HTMLFormElement);
const input = element("prompt-text", HTMLInputElement);
const canvas = element("game", HTMLCanvasElement);

/** @type {{ text: string, isConfirmed: boolean } | undefined} */
let answer;

/** @param {boolean} isConfirmed */
function finish(isConfirmed) {
  stopAsking();
  answer = { text: input.value, isConfirmed };
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  finish(true);
});
input.addEventListener("keydown", (event) => event.key === "Escape" && finish(false));
// A tap beside the box closes it, and keeps what was typed.
canvas.addEventListener("pointerdown", () => isAskingForText() && finish(false));

export function isAskingForText() {
  return !form.hidden;
}

/**
 * @param {string} label
 * @param {string} text What the box starts with. Typing replaces it.
 * @param {number} maxLength
 * @param {boolean} isSecret
 * @param {string} confirmLabel
 */
export function askForText(label, text, maxLength, isSecret, confirmLabel) {
  element("prompt-label", HTMLElement).textContent = label;
  element("prompt-confirm", HTMLElement).textContent = confirmLabel;
  Object.assign(input, { type: isSecret ? "password" : "text", maxLength, value: text });
  answer = undefined;
  form.hidden = false;
  withGesture(() => {
    input.focus();
    input.select();
  });
}

export function stopAsking() {
  form.hidden = true;
  canvas.focus();
}

/** What was typed, once the box has closed. */
export function takeAnswer() {
  const taken = answer;
  answer = undefined;
  return taken;
}
