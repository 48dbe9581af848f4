// What covers the game: the loading screen, and a message when it cannot run.

import { element } from "./dom.js";
import { language, text } from "./text.js";

/** The download's share of the progress line. The rest is for starting the game and compiling its shaders. */
const DOWNLOAD_SHARE = 0.9;

/**
 * @param {string} id
 * @param {string} content
 */
function setText(id, content) {
  element(id, HTMLElement).textContent = content;
}

export function showLoading() {
  document.documentElement.lang = language;
  setText("loading-text", text.loading);
}

/**
 * @param {number} received Bytes so far.
 * @param {number} total
 */
export function showDownloadProgress(received, total) {
  const megabytes = (/** @type {number} */ bytes) =>
    (bytes / 1e6).toLocaleString(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
  element("loading-progress", HTMLProgressElement).value = (DOWNLOAD_SHARE * received) / total;
  const step = text.downloaded.replace("{received}", megabytes(received)).replace("{total}", megabytes(total));
  setText("loading-step", step);
}

export function showPreparing() {
  setText("loading-step", text.preparing);
}

export function hideLoading() {
  element("loading", HTMLElement).hidden = true;
  element("game", HTMLElement).focus();
}

/**
 * Shows the first problem only, since later ones usually follow from it.
 * @param {keyof typeof text.problems} problem
 * @param {unknown} [detail]
 */
export function showProblem(problem, detail = "") {
  const message = element("message", HTMLElement);
  if (!message.hidden) return;
  const [title, advice] = text.problems[problem];
  setText("message-title", title);
  setText("message-text", advice);
  setText("message-detail", String(detail));
  setText("message-button", problem === "badLink" ? text.ignoreLink : text.reload);
  const button = element("message-button", HTMLButtonElement);
  button.onclick = () => (problem === "badLink" ? location.replace(location.pathname) : location.reload());
  message.hidden = false;
  button.focus();
}

/** @param {string} reason */
export function reportFatal(reason) {
  showProblem("crashed", reason);
}

/** @param {string} reason */
export function reportBadLink(reason) {
  showProblem("badLink", reason);
}
