// Finds the page's elements, with their types.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} name
 * @returns {HTMLMetaElement | null}
 */
export function meta(name) {
  return document.querySelector(`meta[name="${name}"]`);
}

/** Whether the main pointer is a finger. */
export function isTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}
