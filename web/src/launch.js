// What the page and its link tell the game.

import { meta } from "./dom.js";

/** The parameters of a link that stand for the game's flags. Others, such as a chat app's own, are ignored. */
const VALUE_FLAGS = ["name", "lang", "quality", "seed", "speed", "route"];
const SWITCH_FLAGS = ["autoplay", "watch", "trace"];

/** @returns {string[]} */
export function launchFlags() {
  const query = new URLSearchParams(location.search);
  const values = VALUE_FLAGS.filter((flag) => query.get(flag)).map((flag) => `--${flag}=${query.get(flag)}`);
  const switches = SWITCH_FLAGS.filter((flag) => query.has(flag) && query.get(flag) !== "0");
  return [...values, ...switches.map((flag) => `--${flag}`)];
}

/** The world's name, or undefined on a static host. */
export function serverName() {
  return meta("hollow-server")?.content;
}

export function serverAddress() {
  return location.host;
}

/**
 * Keeps the latest frame's line of `?trace=1`, for tests.
 * @param {string} line
 */
export function trace(line) {
  Object.assign(window, { hollowTrace: line });
}
