// The solo worlds in IndexedDB.
//
// Two tabs never write one world. A tab that opens a world stores a new random owner in it, and each save checks the
// owner in its own transaction. So the last tab to open a world has it, and a closed tab leaves no lock behind.

import { keysOf, resultOf, transact } from "./database.js";
import { Pending } from "./pending.js";

/** @typedef {{ name: string, header: string, owner: string, savedAt: number }} WorldRow */
/** @typedef {{ key: Uint8Array<ArrayBuffer>, value?: Uint8Array }} StoredRecord With no value, it removes its key. */

/** Tells the other tabs that a world was opened, added or deleted. */
const otherTabs = new BroadcastChannel("hollow-spiral/worlds");
/** The last list that was read. @type {WorldRow[]} */
let rows = [];
/** The world that this tab opened last. @type {StoredWorld | undefined} */
let current;
/** The end of this tab's latest work. @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Runs `work` after all earlier work of this tab.
 * @template T
 * @param {() => Promise<T>} work
 */
function enqueue(work) {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

class StoredWorld {
  isTakenOver = false;
  /** Why a save failed. @type {string | undefined} */
  failure;
  #savesInProgress = 0;
  #records;

  /**
   * @param {WorldRow} row
   * @param {StoredRecord[]} records
   */
  constructor(row, records) {
    this.row = row;
    this.#records = records;
  }

  get header() {
    return this.row.header;
  }

  get isSaved() {
    return this.#savesInProgress === 0;
  }

  takeRecords() {
    return this.#records.splice(0);
  }

  /**
   * Starts to write one batch as one transaction. After a failure nothing more is written, so the world has no gaps.
   * @param {StoredRecord[]} records
   * @param {StoredRecord[]} unreadable Records that were replaced, whose bytes are kept.
   */
  save(records, unreadable) {
    this.#savesInProgress += 1;
    enqueue(async () => {
      try {
        if (this.failure === undefined) await transact("readwrite", (stores) => this.#write(stores, records, unreadable));
      } catch (error) {
        this.failure = String(error);
      }
      this.#savesInProgress -= 1;
    });
  }

  /**
   * @param {import("./database.js").Stores} stores
   * @param {StoredRecord[]} records
   * @param {StoredRecord[]} unreadable
   */
  async #write(stores, records, unreadable) {
    const world = this.row.name;
    this.checkOwner(await resultOf(stores.worlds.get(world)));
    if (this.isTakenOver) return;
    this.row.savedAt = Date.now();
    stores.worlds.put(this.row);
    rows = rows.map((row) => (row.name === world ? this.row : row));
    for (const { key, value } of records) {
      if (value) stores.records.put({ world, key, value });
      else stores.records.delete([world, key]);
    }
    for (const { key, value } of unreadable) stores.setAside.put({ world, key, value });
  }

  /** @param {WorldRow | undefined} stored */
  checkOwner(stored) {
    this.isTakenOver ||= stored?.owner !== this.row.owner;
  }
}

async function refresh() {
  rows = await transact("readonly", ({ worlds }) => resultOf(worlds.getAll()));
  current?.checkOwner(rows.find((row) => row.name === current?.row.name));
}

/**
 * Changes which worlds there are, or who has one.
 * @template T
 * @param {(stores: import("./database.js").Stores) => Promise<T>} work
 */
function change(work) {
  return enqueue(async () => {
    const result = await transact("readwrite", work);
    otherTabs.postMessage("changed");
    await refresh();
    return result;
  });
}

/** Rejects if the browser blocks storage. */
export async function openWorldDatabase() {
  otherTabs.onmessage = () => enqueue(refresh);
  await refresh();
}

/** The worlds, last played first. */
export function listWorlds() {
  return [...rows].sort((a, b) => b.savedAt - a.savedAt);
}

/**
 * @param {Uint8Array<ArrayBuffer>} key
 * @param {Uint8Array} [value]
 * @returns {StoredRecord}
 */
export function newRecord(key, value) {
  return { key, value };
}

/**
 * Takes a world for this tab, and reads it.
 * @param {string} name
 * @param {string} newHeader If there is no such world, it is made with this.
 */
export function openWorld(name, newHeader) {
  // Asks the browser not to clear the worlds when it is short of space. It is offered only over https.
  navigator.storage?.persist();
  const opened = change(async ({ worlds, records }) => {
    const header = (await resultOf(worlds.get(name)))?.header ?? newHeader;
    const row = { name, header, owner: crypto.getRandomValues(new Uint32Array(4)).join(), savedAt: Date.now() };
    worlds.put(row);
    return (current = new StoredWorld(row, await resultOf(records.getAll(keysOf(name)))));
  });
  return new Pending(opened);
}

/**
 * Reads a world without taking it.
 * @param {string} name
 */
export function readWorld(name) {
  const read = async (/** @type {import("./database.js").Stores} */ { worlds, records }) => {
    const row = await resultOf(worlds.get(name));
    if (!row) throw new Error("the world has been deleted");
    return new StoredWorld(row, await resultOf(records.getAll(keysOf(name))));
  };
  return new Pending(enqueue(() => transact("readonly", read)));
}

/**
 * Fails if there is a world of that name.
 * @param {string} name
 * @param {string} header
 * @param {StoredRecord[]} records
 */
export function addWorld(name, header, records) {
  const added = change(async (stores) => {
    stores.worlds.add({ name, header, owner: "", savedAt: Date.now() });
    for (const { key, value } of records) stores.records.add({ world: name, key, value });
  });
  return new Pending(added);
}

/**
 * It leaves the list at once. If the deletion then fails, it comes back.
 * @param {string} name
 */
export function deleteWorld(name) {
  rows = rows.filter((row) => row.name !== name);
  change(async ({ worlds, records, setAside }) => {
    worlds.delete(name);
    records.delete(keysOf(name));
    setAside.delete(keysOf(name));
  }).catch(refresh);
}
