// IndexedDB as promises, and the layout of the game's database. docs/save-format.md describes it.

const NAME = "hollow-spiral";
const VERSION = 1;

/** @typedef {{ worlds: IDBObjectStore, records: IDBObjectStore, setAside: IDBObjectStore }} Stores */

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const request = indexedDB.open(NAME, VERSION);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("worlds", { keyPath: "name" });
    request.result.createObjectStore("records", { keyPath: ["world", "key"] });
    request.result.createObjectStore("setAside", { keyPath: ["world", "key", "value"] });
  };
  const database = await resultOf(request);
  // A browser may close the connection, such as when a phone has slept. The next transaction opens another.
  database.onclose = database.onversionchange = () => {
    database.close();
    connection = undefined;
  };
  return database;
}

/**
 * Runs `work` as one transaction, and resolves once it is on disk. If `work` throws, nothing is changed.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(stores: Stores) => Promise<T>} work It may await only requests to these stores.
 * @returns {Promise<T>}
 */
export async function transact(mode, work) {
  const names = ["worlds", "records", "setAside"];
  const transaction = (await (connection ??= connect())).transaction(names, mode, { durability: "strict" });
  const [worlds, records, setAside] = names.map((name) => transaction.objectStore(name));
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const worked = work({ worlds, records, setAside }).catch((error) => {
    if (!transaction.error) transaction.abort();
    throw error;
  });
  return (await Promise.all([worked, committed]))[0];
}

/**
 * Every key of one world in `records` or `setAside`. An array sorts after any bytes.
 * @param {string} name
 */
export function keysOf(name) {
  return IDBKeyRange.bound([name], [name, []]);
}
