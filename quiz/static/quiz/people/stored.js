// The people who play on this phone. No two have the same name.

import { newId } from "../new-id.js";
import { recall, remember } from "../storage.js";

const KEY = "quiz.people";

/**
 * @typedef {object} Person
 * @property {string} [id] By which a round still knows them under another name.
 * @property {string} name
 * @property {string} language A code, or nothing for the page's.
 * @property {string} pack Their level, as the slug of a series.
 */

/** @returns {Person[]} */
export function people() {
  const stored = recall(KEY);
  return Array.isArray(stored) ? stored : [];
}

/**
 * Returns whether the phone has kept them.
 * @param {Person[]} all
 */
export function storePeople(all) {
  remember(KEY, all);
  return JSON.stringify(people()) === JSON.stringify(all);
}

/**
 * @param {string} one
 * @param {string} other
 */
export function isSameName(one, other) {
  return one.trim().toLowerCase() === other.trim().toLowerCase();
}

/** @param {string} name */
export function personNamed(name) {
  return people().find((person) => isSameName(person.name, name));
}

/**
 * Somebody whose name was typed in a round or at a table becomes a person, or changes the one of that name.
 * @param {Person} person
 */
export function enter(person) {
  const all = people();
  const place = all.findIndex(({ name }) => isSameName(name, person.name));
  if (place < 0) all.push({ ...person, id: newId() });
  else all[place] = { ...person, id: all[place].id ?? newId() };
  storePeople(all);
}
