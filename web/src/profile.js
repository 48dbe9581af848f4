// The player's settings, keys and pinned certificates, in localStorage.

/** A static host may serve other pages from the same origin. */
const PREFIX = "hollow-spiral/";

/** Throws if the browser blocks storage. */
export function checkStorage() {
  writeItem("check", "");
  removeItem("check");
}

/** @param {string} key */
export function readItem(key) {
  return localStorage.getItem(PREFIX + key);
}

/**
 * @param {string} key
 * @param {string} value
 */
export function writeItem(key, value) {
  localStorage.setItem(PREFIX + key, value);
}

/** @param {string} key */
export function removeItem(key) {
  localStorage.removeItem(PREFIX + key);
}

/**
 * The values of all the items whose keys begin with `prefix`.
 * @param {string} prefix
 */
export function itemsUnder(prefix) {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX + prefix))
    .map((key) => localStorage.getItem(key) ?? "");
}
