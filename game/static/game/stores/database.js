// The phone's IndexedDB. Its transactions keep two tabs from overwriting each other.
// Later versions must read what is stored here: add fields, but never change the meaning of one.

import { ROOT } from "../../quiz/addresses.js";
import { newId } from "../../quiz/new-id.js";
import { remember } from "../../quiz/storage.js";
import { Refusal } from "../engine/errors.js";

/**
 * @typedef {object} Shelves
 * @property {IDBObjectStore} games By id.
 * @property {IDBObjectStore} entries The games' logs, by game and version.
 * @property {IDBObjectStore} tables What was last seen of shared tables, by token.
 * @property {IDBObjectStore} packs The questions of both, by key.
 */

const NAME = `switzergame-referee ${ROOT}`; // two sites on one host share its storage
const KEYS = { games: "id", entries: ["game", "version"], tables: "token", packs: "key" };
const SIGNAL = "referee.changed";

/** @type {IDBDatabase | undefined} */
let connection;

/**
 * Does the work whole or not at all. It must await nothing but `result`, or the transaction ends early.
 * @template Value
 * @param {IDBTransactionMode} mode
 * @param {(shelves: Shelves) => Promise<Value>} work
 * @returns {Promise<Value>}
 */
export async function inTransaction(mode, work) {
  try {
    const transaction = await begin(mode);
    /** @type {Promise<DOMException | null>} */
    const failure = new Promise((resolve) => {
      transaction.oncomplete = () => resolve(null);
      transaction.onabort = () => resolve(transaction.error ?? new DOMException("", "AbortError"));
    });
    const [games, entries, tables, packs] = Object.keys(KEYS).map((name) => transaction.objectStore(name));
    const value = await work({ games, entries, tables, packs }).catch((error) => {
      if (!transaction.error) transaction.abort();
      throw error;
    });
    if (await failure) throw await failure;
    return value;
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    connection?.close();
    connection = undefined;
    throw new Refusal("storage", error);
  }
}

/** @param {IDBTransactionMode} mode */
async function begin(mode) {
  try {
    if (connection) return connection.transaction(Object.keys(KEYS), mode);
  } catch {
    // Safari closes the connection of a page in the background. A new one follows.
  }
  if (!window.indexedDB) throw new Refusal("storage");
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => {
    for (const [name, keyPath] of Object.entries(KEYS)) opening.result.createObjectStore(name, { keyPath });
  };
  const opened = await result(opening);
  opened.onversionchange = () => opened.close(); // or this tab would block a later version of the site
  connection = opened;
  return opened.transaction(Object.keys(KEYS), mode);
}

/**
 * @template Value
 * @param {IDBRequest<Value>} request
 * @returns {Promise<Value>}
 */
export function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * The keys of a game's entries, from this version on.
 * @param {string} game
 */
export function logOf(game, version = 0) {
  return IDBKeyRange.bound([game, version], [game, Infinity]);
}

/** Whether this phone can keep a game. */
export async function canStore() {
  try {
    await inTransaction("readwrite", async ({ packs }) => {
      packs.put({ key: "trial" });
      packs.delete("trial");
    });
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** Through localStorage, as iOS 15 has no BroadcastChannel. */
export function tellOtherTabs() {
  remember(SIGNAL, newId());
}

/**
 * Calls back whenever another tab may have stored something.
 * @param {() => void} listener
 * @param {AbortSignal} signal Ends that.
 */
export function watchOtherTabs(listener, signal) {
  addEventListener("storage", ({ key }) => key?.endsWith(SIGNAL) && listener(), { signal });
  addEventListener("pageshow", listener, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || listener(), { signal });
}
