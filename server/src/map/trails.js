// Draws players' trails: on the level that is shown, and through all levels at once in an inset.
const TRAIL_COLOURS = ["#ffd84d", "#ff7ad9", "#7dff8a", "#6ec8ff", "#ff9d5c", "#c9a6ff", "#f6f6f6", "#4df0d9"];
const trails = about.trails.map((trail, index) => ({
  ...trail, colour: TRAIL_COLOURS[index % TRAIL_COLOURS.length],
  lane: (index % 7 - (Math.min(about.trails.length, 7) - 1) / 2) * 0.7, // In tiles, so that trails lie side by side.
}));
let chosenTrail = null;
const isStep = (from, to) => from.reduce((sum, part, axis) => sum + Math.abs(part - to[axis]), 0) === 1;

/** A line on a dark edge. It is dashed for a leap, such as a return to the checkpoint. */
function trailLine(pen, trail, from, to, width, isLeap) {
  pen.lineCap = "round";
  pen.setLineDash(isLeap ? [2, 3 * width] : []);
  for (const [strokeStyle, lineWidth] of isLeap ? [[trail.colour, width / 2]] : [[COLOUR.night, width + 2], [trail.colour, width]]) {
    Object.assign(pen, { strokeStyle, lineWidth });
    pen.beginPath();
    pen.moveTo(...from);
    pen.lineTo(...to);
    pen.stroke();
  }
  pen.setLineDash([]);
}

function trailText(pen, colour, text, x, z, textAlign, size = 12) {
  Object.assign(pen, { font: `600 ${size}px system-ui, sans-serif`, textAlign, lineJoin: "round", lineWidth: 4 });
  Object.assign(pen, { strokeStyle: COLOUR.night, fillStyle: colour });
  pen.strokeText(text, x, z);
  pen.fillText(text, x, z);
}

function drawTrails(width, height, s) {
  const notes = new Map(), thickness = Math.min(4, Math.max(1.5, s * 0.6));
  for (const trail of trails) {
    pen.globalAlpha = chosenTrail && chosenTrail !== trail ? 0.15 : 1;
    const place = ([x, , z]) => [(x * PITCH_X + trail.lane - view.x) * s + width / 2, (z * PITCH_Z + trail.lane - view.z) * s + height / 2];
    const note = (cell, text) => {
      const lines = notes.get(String(cell)) ?? new Map();
      if ((chosenTrail ?? trail) === trail) notes.set(String(cell), lines.set(`${text} ${trail.name}`, trail.colour));
    };
    trail.cells.forEach((cell, index) => {
      if (cell[1] !== view.level) return;
      const [next, here] = [trail.cells[index + 1], place(cell)];
      if (next?.[1] === view.level) {
        const [there, dx, dz] = [place(next), next[0] - cell[0], next[2] - cell[2]];
        trailLine(pen, trail, here, there, thickness, !isStep(cell, next));
        const head = [[dx, dz], [-dx - dz, dx - dz], [dz - dx, -dx - dz]];
        if (isStep(cell, next) && s > 1.5) shape(trail.colour, here[0] * 0.3 + there[0] * 0.7, here[1] * 0.3 + there[1] * 0.7, thickness * 1.6, head);
      } else if (next && isStep(cell, next)) note(cell, next[1] > cell[1] ? "▲" : "▼");
      shape(trail.colour, ...here, thickness);
    });
    trail.deaths.map(index => trail.cells[index]).filter(cell => cell[1] === view.level).forEach(cell => note(cell, "✕"));
  }
  pen.globalAlpha = 1;
  for (const [cell, lines] of s >= 2 ? notes : []) {
    const [x, , z] = cell.split(",").map(Number);
    [...lines].slice(0, 4).forEach(([text, colour], row) => {
      trailText(pen, colour, text, (x * PITCH_X - view.x) * s + width / 2, (z * PITCH_Z + HEIGHT / 2 - view.z) * s + height / 2 + row * 13, "center", 11);
    });
  }
  if (trails.length) drawInset();
}

/** Every trail from above and to one side, with the level that is shown as a sheet. */
function drawInset() {
  const inset = $("inset"), pen = inset.getContext("2d"), [width, height] = [inset.clientWidth, inset.clientHeight];
  [inset.width, inset.height] = [width * devicePixelRatio, height * devicePixelRatio];
  pen.scale(devicePixelRatio, devicePixelRatio);
  const span = values => values.reduce(([low, high], value) => [Math.min(low, value), Math.max(high, value)], [Infinity, -Infinity]);
  const all = trails.flatMap(trail => trail.cells), slant = ([x, y, z]) => [x - z * 0.55, z * 0.4 - y * 0.9];
  const [[west, east], [north, south]] = [0, 2].map(axis => span(all.map(cell => cell[axis])));
  const sheet = [[west - 0.5, north - 0.5], [east + 0.5, north - 0.5], [east + 0.5, south + 0.5], [west - 0.5, south + 0.5]].map(([x, z]) => [x, view.level, z]);
  const [[left, right], [top, bottom]] = [0, 1].map(axis => span([...all, ...sheet].map(cell => slant(cell)[axis])));
  const scale = Math.min(40, (width - 30) / (right - left), (height - 56) / (bottom - top));
  const place = (cell, shift = 0) => [(slant(cell)[0] - (left + right) / 2) * scale + width / 2 + shift, (slant(cell)[1] - (top + bottom) / 2) * scale + height / 2 + 10 + shift];
  pen.beginPath();
  sheet.forEach(corner => pen.lineTo(...place(corner)));
  pen.fillStyle = "#f2b94e22";
  pen.fill();
  for (const trail of trails) {
    pen.globalAlpha = chosenTrail && chosenTrail !== trail ? 0.15 : 1;
    const points = trail.cells.map(cell => place(cell, trail.lane * 2)), [x, z] = points.at(-1);
    points.slice(1).forEach((point, index) => trailLine(pen, trail, points[index], point, 2, !isStep(trail.cells[index], trail.cells[index + 1])));
    trail.deaths.forEach(index => trailText(pen, trail.colour, "✕", points[index][0], points[index][1] + 4, "center"));
    trailText(pen, trail.colour, "●", x, z + 4, "center");
  }
  pen.globalAlpha = 1;
  trailText(pen, "#b0a08c", `All levels; the sheet is level ${view.level}`, 10, 18, "left", 11);
}

function listTrails() {
  $("trails-panel").hidden = $("inset").hidden = !trails.length;
  $("trails-title").textContent = `Trails (${number(trails.length)})`;
  $("trails").replaceChildren(...trails.slice(0, MOST_LISTED).map(trail => {
    const [button, name] = [element("button", ""), element("span", `━ ${trail.name}`)];
    const falls = trail.deaths.length ? `, ${count(trail.deaths.length, "fall")}` : "";
    name.style.color = trail.colour;
    button.append(name, element("span", count(trail.cells.length - 1, "move") + falls, "muted"));
    button.title = `From ${named(trail.cells[0])} to ${named(trail.cells.at(-1))}`;
    button.onclick = () => {
      chosenTrail = chosenTrail === trail ? null : trail;
      [...$("trails").children].forEach(other => other.ariaPressed = String(other === button && chosenTrail !== null));
      if (chosenTrail && levels.has(trail.cells.at(-1)[1])) setLevel(trail.cells.at(-1)[1]);
      fit();
    };
    return button;
  }));
}

listTrails();
