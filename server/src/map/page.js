// Draws the map page. All text from the world goes in through textContent or the canvas, never as markup.
"use strict";
const $ = id => document.getElementById(id);
const world = JSON.parse($("world").textContent), about = world.about;
const [WIDTH, HEIGHT] = [13, 11]; // A room, in tiles.
const [PITCH_X, PITCH_Z] = [16, 14]; // From one room to the next, in tiles.
const WAYS = ["+x", "-x", "+y", "-y", "+z", "-z"];
const SIDES = [[0, 1, 0], [1, -1, 0], [4, 0, 1], [5, 0, -1]]; // A socket's bit, and its step in x and z.
const TILES_FROM = 6.5; // Pixels a tile.
const OPENING_SCALE = 2.5; // The page opens no further out than this.
const MOST_LISTED = 200;
const NO_FIGHT = new Set(["start", "merchant", "spring", "gamble", "puzzle", "secret"]);
const COLOUR = {
  start: "#d9a441", cleared: "#6d7f5f", waiting: "#3a3d50", boss: "#8e44c9", beaten: "#5b4a72", unreadable: "#3b1215",
  passage: "#a9803f", up: "#8fcfff", down: "#ff8a2a", player: "#35e6c8", site: "#e7b8ff", fault: "#ff5d52", text: "#f6e8cc", night: "#090a12",
};
const TILE = { ".": "#0007", D: COLOUR.passage, "<": "#0007", ">": "#0007", "~": "#2c5f86", W: "#173a5c", L: "#ff5a14", _: "#000" };

const levels = new Map(), cells = new Map();
for (const [cell, kind, biome, sockets, revision, clearedBy, rows] of world.rooms) {
  const room = { cell, kind: about.texts[kind], biome: about.texts[biome], sockets, revision, clearedBy, rows };
  cells.set(String(cell), room);
  if (!levels.has(cell[1])) levels.set(cell[1], []);
  levels.get(cell[1]).push(room);
}
for (const list of ["players", "sites", "faults"]) {
  for (const item of about[list]) {
    const room = cells.get(String(item.cell));
    if (room) (room[list] ??= []).push(item);
  }
}
if (!levels.has(about.centre[1])) levels.set(about.centre[1], []);
const heights = [...levels.keys()].sort((a, b) => a - b);

const canvas = $("map"), pen = canvas.getContext("2d");
const view = { x: 0, z: 0, scale: 4, level: about.centre[1], hover: null };
const number = n => n.toLocaleString("en");
const count = (n, word) => `${number(n)} ${word}${n === 1 ? "" : "s"}`;
const named = cell => `[${cell.join(", ")}]`;
const isOpen = (room, bit) => room.sockets >> bit & 1;

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function colour(room) {
  if (room.kind === "start" || room.kind === "unreadable") return COLOUR[room.kind];
  if (NO_FIGHT.has(room.kind)) return COLOUR.cleared;
  if (room.kind === "boss") return room.clearedBy.length ? COLOUR.beaten : COLOUR.boss;
  return room.clearedBy.length ? COLOUR.cleared : COLOUR.waiting;
}

function shape(fill, x, z, radius, corners) {
  pen.beginPath();
  if (corners) corners.forEach(([dx, dz]) => pen.lineTo(x + dx * radius, z + dz * radius));
  else pen.arc(x, z, radius, 0, 2 * Math.PI);
  pen.fillStyle = fill;
  pen.fill();
}

function stair(up, x, z, radius) {
  const tip = up ? -1 : 1;
  shape(up ? COLOUR.up : COLOUR.down, x, z, radius, [[0, tip], [1, -tip * 0.8], [-1, -tip * 0.8]]);
}

function box(fill, x, z, width, height) {
  pen.fillStyle = fill;
  pen.fillRect(x - width / 2, z - height / 2, width, height);
}

function drawRoom(room, x, z, s) {
  const detailed = s >= TILES_FROM;
  // Each room draws its own half of a passage, so one that leads to no room yet shows as a stub.
  for (const [bit, dx, dz] of s > 0.4 ? SIDES : []) {
    if (isOpen(room, bit)) box(COLOUR.passage, x + dx * 7.25 * s, z + dz * 6.25 * s, (dx ? 1.6 : detailed ? 1 : 2) * s, (dz ? 1.6 : detailed ? 1 : 2) * s);
  }
  box(colour(room), x, z, Math.max(WIDTH * s, 1.5), Math.max(HEIGHT * s, 1.5));
  if (!detailed) {
    if (s > 0.9 && isOpen(room, 2)) stair(true, x - 4 * s, z - 3 * s, 1.7 * s);
    if (s > 0.9 && isOpen(room, 3)) stair(false, x + 4 * s, z + 3 * s, 1.7 * s);
    return;
  }
  room.rows.forEach((text, row) => [...about.texts[text]].forEach((tile, column) => {
    const [tx, tz] = [x + (column - 6) * s, z + (row - 5) * s];
    if (tile === "O") {
      box(TILE["."], tx, tz, s, s);
      shape(colour(room), tx, tz, s * 0.45);
    } else if (TILE[tile]) box(TILE[tile], tx, tz, s, s);
    if (tile === "<" || tile === ">") stair(tile === "<", tx, tz, s * 0.5);
  }));
}

function drawMarks(room, x, z, s) {
  if (room.faults || room === view.hover) {
    pen.strokeStyle = room.faults ? COLOUR.fault : COLOUR.text;
    pen.lineWidth = room === view.hover ? 3 : 2;
    pen.strokeRect(x - WIDTH * s / 2 - 2, z - HEIGHT * s / 2 - 2, WIDTH * s + 4, HEIGHT * s + 4);
    const tiles = s >= TILES_FROM ? (room.faults ?? []).flatMap(fault => fault.tiles) : [];
    tiles.forEach(([column, row]) => box(COLOUR.fault, x + (column - 6) * s, z + (row - 5) * s, s, s));
  }
  if (room.sites) shape(COLOUR.site, x, z - 3 * s, Math.max(4, s * 1.4), [[0, -1], [0.7, 0], [0, 1], [-0.7, 0]]);
  if (!room.players) return;
  for (const [px, pz] of s >= TILES_FROM ? room.players.map(player => player.position) : [[0, 0]]) {
    const radius = s >= TILES_FROM ? Math.max(5, s * 0.45) : Math.max(3.5, s * 1.7);
    shape(COLOUR.night, x + px * s, z + pz * s, radius + 2);
    shape(COLOUR.player, x + px * s, z + pz * s, radius);
  }
  if (s < 2) return;
  const label = room.players[0].name + (room.players.length > 1 ? ` +${room.players.length - 1}` : "");
  Object.assign(pen, { font: "600 12px system-ui, sans-serif", textAlign: "center", lineJoin: "round", lineWidth: 4 });
  Object.assign(pen, { strokeStyle: COLOUR.night, fillStyle: COLOUR.player });
  pen.strokeText(label, x, z - HEIGHT * s / 2 + 3);
  pen.fillText(label, x, z - HEIGHT * s / 2 + 3);
}

let frame = 0;
function draw() {
  frame ||= requestAnimationFrame(() => {
    frame = 0;
    const [width, height, s] = [canvas.clientWidth, canvas.clientHeight, view.scale];
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    for (const layer of [drawRoom, drawMarks]) {
      for (const room of levels.get(view.level)) {
        const [x, z] = [(room.cell[0] * PITCH_X - view.x) * s, (room.cell[2] * PITCH_Z - view.z) * s];
        if (Math.abs(x) < width / 2 + PITCH_X * s && Math.abs(z) < height / 2 + PITCH_Z * s) {
          layer(room, Math.round(x + width / 2), Math.round(z + height / 2), s);
        }
      }
      if (layer === drawRoom) drawTrails(width, height, s);
    }
  });
}

function setLevel(level) {
  view.level = level;
  $("level").value = heights.indexOf(level);
  $("level").ariaValueText = $("level-name").textContent = `Level ${level}`;
  $("level-rooms").textContent = count(levels.get(level).length, "room");
  hover(null);
}

/** Zooms so that the point at (x, z) pixels from the middle stays where it is. */
function zoom(factor, x = 0, z = 0) {
  const exact = Math.min(48, Math.max(0.005, view.scale * factor));
  // Whole pixels a tile, so that tiles meet without seams.
  const scale = exact >= TILES_FROM ? (factor > 1 ? Math.ceil : Math.floor)(exact) : exact;
  view.x += x / view.scale - x / scale;
  view.z += z / view.scale - z / scale;
  view.scale = scale;
  draw();
}

function fit() {
  const rooms = levels.get(view.level);
  if (!rooms.length) return;
  const span = axis => rooms.reduce(([low, high], { cell }) => [Math.min(low, cell[axis]), Math.max(high, cell[axis])], [Infinity, -Infinity]);
  const [[west, east], [north, south]] = [span(0), span(2)];
  const scale = Math.min(12, canvas.clientWidth / (east - west + 2) / PITCH_X, (canvas.clientHeight - 90) / (south - north + 2) / PITCH_Z);
  view.scale = scale >= TILES_FROM ? Math.floor(scale) : Math.max(scale, 0.005);
  [view.x, view.z] = [(west + east) / 2 * PITCH_X, (north + south) / 2 * PITCH_Z + 35 / view.scale];
  draw();
}

function goTo(cell) {
  if (!levels.has(cell[1])) return false;
  Object.assign(view, { x: cell[0] * PITCH_X, z: cell[2] * PITCH_Z, scale: 16 });
  setLevel(cell[1]);
  hover(cells.get(String(cell)), canvas.clientWidth / 2 + WIDTH * 8, canvas.clientHeight / 2 - HEIGHT * 8);
  return true;
}

function hover(room, x, z) {
  const tip = $("tip");
  view.hover = room;
  tip.hidden = !room;
  draw();
  if (!room) return;
  const depth = room.cell.reduce((sum, part) => sum + Math.abs(part), 0), players = room.players ?? [];
  const facts = room.kind === "unreadable" ? [] : [
    [`Depth ${depth} · ${room.biome} · revision ${room.revision}`, "muted"],
    [`Sockets: ${WAYS.filter((_, bit) => isOpen(room, bit)).join("  ") || "none"}`],
    [room.clearedBy.length ? `First cleared by ${room.clearedBy.join(", ")}` : NO_FIGHT.has(room.kind) ? "Safe" : "Not cleared yet"],
  ];
  const lines = [
    [`${room.kind[0].toUpperCase()}${room.kind.slice(1)} room ${named(room.cell)}`],
    ...facts,
    ...players.slice(0, 8).map(p => [`${p.name}: run ${p.run}, ${+p.hp.toFixed(1)} of ${p.max_hp} HP, ${count(p.shards, "shard")}`, "player"]),
    ...(players.length > 8 ? [[`and ${number(players.length - 8)} more`, "player"]] : []),
    ...(room.sites ?? []).map(site => [site.text, "site"]),
    ...(room.faults ?? []).map(fault => [`${fault.fault}: ${fault.detail.replace(/^room .*?: /, "")}`, "fault"]),
  ];
  tip.replaceChildren(...lines.map(line => element("p", ...line)));
  tip.style.left = "0";
  tip.style.left = `${Math.max(4, x + 16 + tip.offsetWidth > canvas.clientWidth ? x - 16 - tip.offsetWidth : x + 16)}px`;
  tip.style.top = `${Math.max(4, Math.min(z + 8, canvas.clientHeight - tip.offsetHeight - 4))}px`;
}

function roomAt({ offsetX, offsetY }) {
  const x = Math.round((view.x + (offsetX - canvas.clientWidth / 2) / view.scale) / PITCH_X);
  const z = Math.round((view.z + (offsetY - canvas.clientHeight / 2) / view.scale) / PITCH_Z);
  return cells.get(String([x, view.level, z]));
}

function pan(x, z) {
  view.x += x / view.scale;
  view.z += z / view.scale;
  hover(null);
}

function list(id, title, items, label) {
  $(`${id}-title`).textContent = `${title} (${number(items.length)})`;
  const buttons = items.slice(0, MOST_LISTED).map(item => {
    const button = element("button", "");
    button.append(element("span", label(item), id.slice(0, -1)), element("span", item.cell ? named(item.cell) : item.player ?? "", "muted"));
    button.title = item.detail ?? "";
    button.onclick = () => item.cell && goTo(item.cell);
    return button;
  });
  const note = items.length > MOST_LISTED ? `and ${number(items.length - MOST_LISTED)} more` : items.length ? "" : "None";
  $(id).replaceChildren(...buttons, element("p", note, "muted"));
}

const matching = text => about.players.filter(player => player.name.toLowerCase().includes(text.trim().toLowerCase()));
$("search").oninput = ({ target }) => {
  target.ariaInvalid = "false";
  list("players", "Players", matching(target.value.includes(",") ? "" : target.value), player => player.name);
};
$("search").onkeydown = ({ key, target }) => {
  if (key !== "Enter") return;
  const cell = target.value.includes(",") ? target.value.match(/-?\d+/g)?.map(Number) : matching(target.value)[0]?.cell;
  target.ariaInvalid = String(!(cell?.length === 3 && goTo(cell)));
};

let grip = null;
canvas.onpointerdown = event => {
  grip = event;
  canvas.setPointerCapture(event.pointerId);
  hover(roomAt(event), event.offsetX, event.offsetY);
};
canvas.onpointerup = canvas.onpointercancel = () => grip = null;
canvas.onpointerleave = event => event.pointerType === "mouse" && hover(null);
canvas.onpointermove = event => {
  if (!grip) return hover(roomAt(event), event.offsetX, event.offsetY);
  pan(grip.clientX - event.clientX, grip.clientY - event.clientY);
  grip = event;
};
canvas.ondblclick = event => roomAt(event) && goTo(roomAt(event).cell);
canvas.addEventListener("wheel", event => {
  event.preventDefault();
  zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2, event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2);
}, { passive: false });
const climb = by => setLevel(heights[heights.indexOf(view.level) + by] ?? view.level);
const KEYS = {
  ArrowLeft: () => pan(-60, 0), ArrowRight: () => pan(60, 0), ArrowUp: () => pan(0, -60), ArrowDown: () => pan(0, 60),
  PageUp: () => climb(1), PageDown: () => climb(-1), "+": () => zoom(1.4), "=": () => zoom(1.4), "-": () => zoom(1 / 1.4),
};
onkeydown = event => {
  if (event.target.tagName === "INPUT" || event.ctrlKey || event.metaKey || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key]();
};
$("level").max = heights.length - 1;
$("level").oninput = () => setLevel(heights[$("level").value]);
[$("in").onclick, $("out").onclick, $("fit").onclick, onresize] = [KEYS["+"], KEYS["-"], fit, draw];

const cleared = world.rooms.filter(room => room[5].length).length, built = [...levels.values()].filter(rooms => rooms.length).length;
document.title = `${about.name}: map`;
$("name").textContent = about.name;
$("about").textContent = `Seed ${about.seed} · format ${about.format}`;
$("totals").textContent = `${count(cells.size, "room")} on ${count(built, "level")}, ${number(cleared)} cleared`;
list("players", "Players", about.players, player => player.name);
list("sites", "Seals, gates and graves", about.sites, site => site.text);
list("faults", "Faults", about.faults, fault => fault.fault);
const LEGEND = [
  ["start", "■", "Start"], ["waiting", "■", "Not cleared"], ["cleared", "■", "Cleared"], ["boss", "■", "Boss"],
  ["beaten", "■", "Boss, cleared"], ["passage", "━", "Door"], ["up", "▲", "Stair up"], ["down", "▼", "Stair down"],
  ["player", "●", "Player"], ["site", "◆", "Seal, gate, grave"], ["fault", "□", "Fault"],
];
for (const [key, glyph, label] of LEGEND) {
  const [row, swatch] = [element("span", label), element("i", glyph)];
  swatch.style.color = COLOUR[key];
  row.prepend(swatch);
  $("legend").append(row);
}
setLevel(view.level);
if (about.centre[0] || about.centre[2]) goTo(about.centre);
else {
  // One far room must not shrink the rest to a speck.
  fit();
  if (view.scale < OPENING_SCALE) Object.assign(view, { x: 0, z: 0, scale: OPENING_SCALE });
}
