// What the player to act has to read, in their own language. What is told to all stays in the page's.

import { copyOf } from "../../quiz/elements.js";
import { languageFor } from "../../quiz/people/wishes.js";

/**
 * @typedef {object} TurnWords
 * @property {string} lang
 * @property {Record<string, Record<string, string>>} words As words_for_a_turn groups them.
 */

/** @type {Map<string, TurnWords>} */
const byLanguage = new Map();

/**
 * @param {import("../stores/open.js").Table} table
 * @returns {TurnWords}
 */
export function turnWords({ players, actor }) {
  const person = players.find(({ seat, computer }) => seat === actor && !computer);
  const language = languageFor(person ?? {});
  let found = byLanguage.get(language);
  if (!found) {
    const { lang, textContent } = copyOf(`turn-${language}`);
    found = { lang, words: JSON.parse(textContent ?? "") };
    byLanguage.set(language, found);
  }
  return found;
}
