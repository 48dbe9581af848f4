// Loads the live map's data: the summary, and only those squares of rooms that are in view.

/** @typedef {[number, number, number]} Cell x, level and z. */
/** @typedef {{x: number, z: number, biome: string, kind: string, sockets: number, clearedBy: string | null}} Room */
/** @typedef {{west: number, east: number, north: number, south: number, level: number}} Area In cells. */
/**
 * @typedef {object} Summary
 * @property {string} name
 * @property {{name: string, cell: Cell}[]} online
 * @property {{name: string, run: number, depth: number}[]} deepest
 * @property {{cell: Cell, kind: string, text: string}[]} sites
 * @property {{cell: Cell, health: number}[]} seals The next seal of each road, with its health in percent.
 */

/** The server's size of a square, in cells. */
const TILE_CELLS = 32;
const TILE_LIFETIME_MS = 15_000;
const MAX_CACHED_TILES = 256;

/** @type {Map<string, {rooms: Room[], loadedAt: number}>} Oldest first. */
const tiles = new Map();

/** @param {string} path */
async function fetchJson(path) {
  const response = await fetch(`/map/${path}`, { signal: AbortSignal.timeout(10_000) });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.json();
}

/** @returns {Promise<Summary>} */
export const loadSummary = () => fetchJson("summary");

/**
 * The keys of the squares that cover an area, from its middle outwards.
 * @param {Area} area
 */
function tileKeys({ west, east, north, south, level }) {
  const [left, right, top, bottom] = [west, east, north, south].map((cell) => Math.floor(cell / TILE_CELLS));
  const found = [];
  for (let x = left; x <= right; x++) {
    for (let z = top; z <= bottom; z++) {
      found.push({ key: `${x}/${level}/${z}`, distance: Math.hypot(2 * x - left - right, 2 * z - top - bottom) });
    }
  }
  return found.sort((a, b) => a.distance - b.distance).map(({ key }) => key);
}

/**
 * The rooms that are loaded, of the squares that cover an area.
 * @param {Area} area
 */
export const roomsIn = (area) => tileKeys(area).flatMap((key) => tiles.get(key)?.rooms ?? []);

/**
 * Loads one square of an area that is missing or stale. Returns false if there is none.
 * @param {Area} area
 */
export async function loadNextTile(area) {
  const keys = tileKeys(area);
  const isStale = (/** @type {string} */ key) => Date.now() - (tiles.get(key)?.loadedAt ?? 0) > TILE_LIFETIME_MS;
  const key = keys.find((key) => !tiles.has(key)) ?? keys.find(isStale);
  if (!key) return false;
  /** @type {[number, number, string, string, number, string | null][]} */
  const rows = await fetchJson(`rooms/${key}`);
  const rooms = rows.map(([x, z, biome, kind, sockets, clearedBy]) => ({ x, z, biome, kind, sockets, clearedBy }));
  tiles.delete(key);
  tiles.set(key, { rooms, loadedAt: Date.now() });
  for (const old of tiles.keys()) {
    if (tiles.size > MAX_CACHED_TILES && !keys.includes(old)) tiles.delete(old);
  }
  return true;
}
