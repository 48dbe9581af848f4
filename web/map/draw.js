// Draws one level of the live map on a canvas.

/** @import { Cell, Room, Summary } from "./data.js" */
/** @typedef {{x: number, z: number, level: number, scale: number}} View The cell in the middle, and pixels a cell. */

/** @type {Record<string, {name: string, colour: string}>} */
export const BIOMES = {
  ember: { name: "Ember Halls", colour: "#c98a4b" },
  crypt: { name: "Bone Crypt", colour: "#b9b7a6" },
  drowned: { name: "Drowned Vaults", colour: "#4a90c4" },
  magma: { name: "Magma Deeps", colour: "#d1493a" },
  hollows: { name: "Spider Hollows", colour: "#6aa651" },
};
export const COLOURS = {
  road: "#f2b94e",
  door: "#6b5a44",
  player: "#35e6c8",
  seal: "#d98cff",
  gate: "#8fcfff",
  grave: "#f6e8cc",
  night: "#090a12",
};
/** @type {Record<string, [string, string]>} Each kind of site's sign and colour. */
export const SITES = { seal: ["◇", COLOURS.seal], gate: ["∩", COLOURS.gate], grave: ["†", COLOURS.grave] };
/** Each door's bit in `sockets`, and its step in x and z. Bits 2 and 3 are the stairs up and down. */
const DOORS = [[0, 1, 0], [1, -1, 0], [4, 0, 1], [5, 0, -1]];
/** A room's side, as a part of its cell's. */
const ROOM_SIZE = 0.72;
/** Stairs and words are drawn from this many pixels a cell. */
const DETAIL_SCALE = 20;

export class Painter {
  /** @param {HTMLCanvasElement} canvas @param {View} view */
  constructor(canvas, view) {
    this.view = view;
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    canvas.width = this.width * devicePixelRatio;
    canvas.height = this.height * devicePixelRatio;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this.pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  }

  /** @param {Room[]} rooms @param {Summary} summary */
  paint(rooms, { sites, seals, online }) {
    const { level, scale } = this.view;
    const isHere = (/** @type {{cell: Cell}} */ { cell }) => cell[1] === level;
    rooms.forEach((room) => this.doors(room));
    if (level === 0) this.roads();
    rooms.forEach((room) => this.room(room));
    if (level === 0) this.label("Hearth", 0, 0.62, COLOURS.road);
    const size = Math.max(14, scale * 0.55);
    for (const { cell, kind } of sites.filter(isHere)) {
      if (kind in SITES) this.text(SITES[kind][0], cell[0], cell[2], SITES[kind][1], size);
    }
    for (const { cell, health } of seals.filter(isHere)) {
      this.text("◆", cell[0], cell[2], COLOURS.seal, size * 1.3);
      this.label(`Seal ${health}%`, cell[0], cell[2] + 0.62, COLOURS.seal);
    }
    /** @type {Map<string, Summary["online"]>} */
    const byRoom = new Map();
    for (const player of online.filter(isHere)) {
      byRoom.set(String(player.cell), [...(byRoom.get(String(player.cell)) ?? []), player]);
    }
    for (const [{ name, cell }, ...others] of byRoom.values()) {
      this.text("●", cell[0], cell[2], COLOURS.player, size);
      this.label(others.length ? `${name} +${others.length}` : name, cell[0], cell[2] - 0.62, COLOURS.player);
    }
  }

  /** Four of the six roads run along the axes of the Hearth's level. */
  roads() {
    const [x, z] = this.toPixels(0, 0);
    this.pen.fillStyle = `${COLOURS.road}88`;
    this.pen.fillRect(0, z - 1.5, this.width, 3);
    this.pen.fillRect(x - 1.5, 0, 3, this.height);
  }

  /** Each room draws its own half of a door, so one that leads to no room yet is a stub. @param {Room} room */
  doors({ x, z, sockets }) {
    for (const [bit, dx, dz] of DOORS) {
      if ((sockets >> bit) & 1) this.box(COLOURS.door, x + dx * 0.4, z + dz * 0.4, 0.2);
    }
  }

  /** @param {Room} room */
  room({ x, z, biome, kind, sockets, clearedBy }) {
    const colour = kind === "start" ? COLOURS.road : (BIOMES[biome]?.colour ?? COLOURS.grave);
    this.box(colour, x, z, ROOM_SIZE);
    if (!clearedBy && kind !== "start") this.box(`${COLOURS.night}a8`, x, z, ROOM_SIZE);
    if (kind === "boss") this.box(COLOURS.night, x, z, ROOM_SIZE / 3);
    if (this.view.scale < DETAIL_SCALE) return;
    const size = this.view.scale * 0.2;
    if ((sockets >> 2) & 1) this.text("▲", x - 0.22, z - 0.22, COLOURS.grave, size);
    if ((sockets >> 3) & 1) this.text("▼", x + 0.22, z + 0.24, COLOURS.grave, size);
  }

  /** @param {string} colour @param {number} x @param {number} z @param {number} size In cells. */
  box(colour, x, z, size) {
    const [left, top] = this.toPixels(x - size / 2, z - size / 2).map(Math.round);
    const side = Math.ceil(size * this.view.scale);
    this.pen.fillStyle = colour;
    this.pen.fillRect(left, top, side, side);
  }

  /** @param {string} text @param {number} x @param {number} z @param {string} colour */
  label(text, x, z, colour) {
    if (this.view.scale >= DETAIL_SCALE) this.text(text, x, z, colour, 12);
  }

  /** @param {string} text @param {number} x @param {number} z @param {string} colour @param {number} size In pixels. */
  text(text, x, z, colour, size) {
    const [left, top] = this.toPixels(x, z);
    const style = { font: `600 ${size}px system-ui, sans-serif`, lineWidth: Math.min(4, size / 3) };
    Object.assign(this.pen, style, { strokeStyle: COLOURS.night, fillStyle: colour });
    this.pen.strokeText(text, left, top);
    this.pen.fillText(text, left, top);
  }

  /** @param {number} x @param {number} z */
  toPixels(x, z) {
    const { view } = this;
    return [(x - view.x) * view.scale + this.width / 2, (z - view.z) * view.scale + this.height / 2];
  }
}
