// Full screen. An iPhone has none for pages: there the web manifest gives it, once the game is on the home screen.

import { withGesture } from "./gestures.js";

export function hasFullScreen() {
  return Boolean(document.fullscreenEnabled);
}

/** Also turns a phone's screen sideways, where that is allowed. A refusal of either is ignored. */
export function enterFullScreen() {
  if (!hasFullScreen() || document.fullscreenElement) return;
  const orientation = /** @type {{ lock?: (to: string) => Promise<void> }} */ (screen.orientation);
  document.documentElement
    .requestFullscreen({ navigationUI: "hide" })
    .then(() => orientation.lock?.("landscape"))
    .catch(() => {});
}

export function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else withGesture(enterFullScreen);
}
