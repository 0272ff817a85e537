// What this phone last saw of its tables, for when there is no network.

import { recall, remember } from "../../quiz/storage.js";

/**
 * @typedef {object} KeptQuestion
 * @property {string} text
 * @property {string} language
 * @property {string[]} answers
 * @property {string} address Of the card's own page, which knows the right answer.
 */

/**
 * @typedef {object} KeptTable
 * @property {string} token
 * @property {number} seen
 * @property {string} query Of the link that opens Settle on its position.
 * @property {number[]} seats Those that are taken.
 * @property {string} phase
 * @property {{seat: number, name: string} | null} actor
 * @property {string} news
 * @property {KeptQuestion | null} question
 * @property {boolean} lostTouch Whether the real game may have gone on without it.
 */

const KEY = "referee.positions";
const MOST = 8;

/** @returns {KeptTable[]} */
function keptTables() {
  const tables = recall(KEY);
  return Array.isArray(tables) ? tables.filter((table) => table?.token && table.query) : [];
}

/** @param {string} token */
export function keptTable(token) {
  return keptTables().find((table) => table.token === token);
}

/** @param {KeptTable} table */
export function keepTable(table) {
  const others = keptTables().filter(({ token }) => token !== table.token);
  remember(KEY, [table, ...others].slice(0, MOST));
}

/**
 * @param {string} token
 * @param {boolean} lostTouch
 */
export function noteLostTouch(token, lostTouch) {
  const table = keptTable(token);
  if (table) keepTable({ ...table, lostTouch });
}
