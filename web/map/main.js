// The live map's lists and controls. Text from the world goes in through textContent or the canvas, never as markup.

/** @import { Area, Cell, Summary } from "./data.js" */
import { loadNextTile, loadSummary, roomsIn } from "./data.js";
import { BIOMES, COLOURS, Painter, SITES } from "./draw.js";

const SUMMARY_INTERVAL_MS = 3000;
/** The server takes 20 requests a second from one address. */
const TILE_INTERVAL_MS = 60;
/** In pixels a cell. The least bounds how many rooms are ever in view. */
const SCALES = { least: 8, opening: 28, most: 96 };
const MAX_LISTED = 200;
const ROADS = ["East", "West", "Up", "Down", "South", "North"];

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (byId("map"));
const view = { x: 0, z: 0, level: 0, scale: SCALES.opening };
/** @type {Summary} */
let summary = { name: "", online: [], deepest: [], sites: [], seals: [] };
let frame = 0;

/** @param {string} tag @param {string} text */
const element = (tag, text = "") => Object.assign(document.createElement(tag), { textContent: text });
const depthOf = (/** @type {Cell} */ cell) => cell.reduce((sum, part) => sum + Math.abs(part), 0);

/** @returns {Area} */
function areaInView() {
  const [across, down] = [canvas.clientWidth, canvas.clientHeight].map((pixels) => pixels / 2 / view.scale + 1);
  return { west: view.x - across, east: view.x + across, north: view.z - down, south: view.z + down, level: view.level };
}

function redraw() {
  frame ||= requestAnimationFrame(() => {
    frame = 0;
    byId("level").textContent = `Level ${view.level}`;
    new Painter(canvas, view).paint(roomsIn(areaInView()), summary);
  });
}

/** @param {Partial<typeof view>} change */
function move(change) {
  Object.assign(view, change);
  byId("tip").hidden = true;
  redraw();
}

const goTo = (/** @type {Cell} */ [x, level, z]) => move({ x, level, z, scale: Math.max(view.scale, SCALES.opening) });
/** @param {number} x @param {number} z In pixels. */
const pan = (x, z) => move({ x: view.x + x / view.scale, z: view.z + z / view.scale });
const climb = (/** @type {number} */ by) => move({ level: view.level + by });

/** Keeps in place the point that is (x, z) pixels from the middle. @param {number} factor */
function zoom(factor, x = 0, z = 0) {
  pan(x, z);
  view.scale = Math.min(SCALES.most, Math.max(SCALES.least, view.scale * factor));
  pan(-x, -z);
}

/** @param {string} id @param {{label: string, detail: string, cell?: Cell}[]} rows @param {string} ifEmpty */
function showList(id, rows, ifEmpty) {
  // An unchanged list keeps its focus.
  const content = JSON.stringify(rows);
  if (byId(id).dataset.content === content) return;
  byId(id).dataset.content = content;
  const lines = rows.slice(0, MAX_LISTED).map(({ label, detail, cell }) => {
    const line = element(cell ? "button" : "p");
    line.append(element("bdi", label), element("span", detail));
    if (cell) line.onclick = () => goTo(cell);
    return line;
  });
  const note = rows.length > MAX_LISTED ? `and ${rows.length - MAX_LISTED} more` : rows.length ? "" : ifEmpty;
  byId(id).replaceChildren(...lines, ...(note ? [element("span", note)] : []));
}

function showSummary() {
  const { name, online, seals, deepest } = summary;
  document.title = `${name}: live map`;
  byId("name").textContent = name;
  byId("online-title").textContent = `Online: ${online.length}`;
  const players = online.map(({ name, cell }) => ({ label: name, detail: `depth ${depthOf(cell)}`, cell }));
  showList("online", players, "Nobody is playing just now.");
  const roads = seals.map(({ cell, health }, road) => ({ label: ROADS[road], detail: `depth ${depthOf(cell)}, ${health}% left`, cell }));
  showList("seals", roads, "");
  showList("deepest", deepest.map(({ name, depth }) => ({ label: name, detail: `depth ${depth}` })), "No room is cleared yet.");
}

/** @param {MouseEvent} event */
const fromMiddle = ({ offsetX, offsetY }) => [offsetX - canvas.clientWidth / 2, offsetY - canvas.clientHeight / 2];

/** @param {MouseEvent} event */
function showTip(event) {
  const [across, down] = fromMiddle(event);
  /** @type {Cell} */
  const cell = [Math.round(view.x + across / view.scale), view.level, Math.round(view.z + down / view.scale)];
  const room = roomsIn(areaInView()).find(({ x, z }) => x === cell[0] && z === cell[2]);
  const tip = byId("tip");
  tip.hidden = !room;
  if (!room) return;
  const isHere = (/** @type {{cell: Cell}} */ other) => String(other.cell) === String(cell);
  const names = summary.online.filter(isHere).map(({ name }) => name);
  const lines = [
    room.kind === "start" ? "The Hearth" : `${BIOMES[room.biome]?.name ?? room.biome}: ${room.kind} room`,
    `Depth ${depthOf(cell)}, at ${cell.join(", ")}`,
    room.clearedBy && `First cleared by ${room.clearedBy}`,
    ...summary.sites.filter(isHere).map(({ text }) => text),
    names.length && `Here now: ${names.slice(0, 8).join(", ")}${names.length > 8 ? "…" : ""}`,
  ];
  tip.replaceChildren(...lines.filter(Boolean).map((line) => element("p", String(line))));
  tip.style.left = "0";
  tip.style.left = `${Math.max(0, Math.min(event.offsetX + 16, canvas.clientWidth - tip.offsetWidth))}px`;
  tip.style.top = `${Math.max(0, Math.min(event.offsetY + 16, canvas.clientHeight - tip.offsetHeight))}px`;
}

function showLegend() {
  const entries = [
    ...Object.values(BIOMES).map(({ name, colour }) => ["■", colour, name]),
    ["■", "#4a3626", "Not cleared"],
    ["▣", BIOMES.ember.colour, "Boss"],
    ["▲", COLOURS.grave, "Stair"],
    ["━", COLOURS.road, "Road"],
    ["●", COLOURS.player, "Player"],
    ["◆", COLOURS.seal, "Seal"],
    [...SITES.seal, "Broken seal"],
    [...SITES.gate, "Waygate"],
    [...SITES.grave, "Grave"],
  ];
  for (const [sign, colour, name] of entries) {
    const [row, swatch] = [element("span", name), element("i", sign)];
    swatch.style.color = colour;
    row.prepend(swatch);
    byId("legend").append(row);
  }
}

function listen() {
  /** @type {PointerEvent | null} */
  let drag = null;
  canvas.onpointerdown = (event) => {
    drag = event;
    canvas.setPointerCapture(event.pointerId);
    showTip(event);
  };
  canvas.onpointerup = canvas.onpointercancel = () => (drag = null);
  canvas.onpointerleave = (event) => event.pointerType === "mouse" && move({});
  canvas.onpointermove = (event) => {
    if (!drag) return showTip(event);
    if (event.pointerId !== drag.pointerId) return;
    pan(drag.clientX - event.clientX, drag.clientY - event.clientY);
    drag = event;
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2, ...fromMiddle(event));
  };
  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: () => pan(-80, 0),
    ArrowRight: () => pan(80, 0),
    ArrowUp: () => pan(0, -80),
    ArrowDown: () => pan(0, 80),
    PageUp: () => climb(1),
    PageDown: () => climb(-1),
    Home: () => goTo([0, 0, 0]),
    "+": () => zoom(1.4),
    "=": () => zoom(1.4),
    "-": () => zoom(1 / 1.4),
  };
  window.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !(event.key in keys)) return;
    event.preventDefault();
    keys[event.key]();
  };
  const buttons = { "level-up": "PageUp", "level-down": "PageDown", home: "Home", "zoom-in": "+", "zoom-out": "-" };
  for (const [id, key] of Object.entries(buttons)) byId(id).onclick = keys[key];
  window.onresize = redraw;
}

/**
 * Runs a step for ever, while the page is in view. After a failure it waits longer.
 * @param {number} intervalMs @param {() => Promise<void>} step
 */
async function repeat(intervalMs, step) {
  for (;;) {
    const failed = !document.hidden && (await step().then(() => false, () => true));
    if (failed) byId("offline").hidden = false;
    await new Promise((resolve) => setTimeout(resolve, failed ? SUMMARY_INTERVAL_MS : intervalMs));
  }
}

showLegend();
listen();
redraw();
repeat(SUMMARY_INTERVAL_MS, async () => {
  summary = await loadSummary();
  byId("offline").hidden = true;
  showSummary();
  redraw();
});
repeat(TILE_INTERVAL_MS, async () => {
  if (await loadNextTile(areaInView())) redraw();
});
