// Runs what a browser allows only in answer to a gesture: full screen, a file dialog, copying, the phone's keyboard.
//
// The game acts on a press a frame later. For a finger, only lifting it counts as a gesture.

/** @type {(() => void)[]} */
const waiting = [];
let isTouching = false;

export function watchGestures() {
  addEventListener("touchstart", () => (isTouching = true), { capture: true, passive: true });
  const release = () => {
    isTouching = false;
    waiting.splice(0).forEach((action) => action());
  };
  addEventListener("touchend", release, { capture: true });
  addEventListener("touchcancel", release, { capture: true });
}

/**
 * Runs `action` now, or when the finger that is down is lifted.
 * @param {() => void} action
 */
export function withGesture(action) {
  if (isTouching) waiting.push(action);
  else action();
}
