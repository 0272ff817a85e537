// Words the engine's data as game/wording does. The sentences come with the page, from the same catalogues.

import { part } from "../quiz/elements.js";
import { GOAL, HOME, START, stepsAmong } from "./engine/state.js";

/**
 * @typedef {import("./engine/moves.js").Option} Option
 * @typedef {import("./engine/state.js").Place} Place
 */

/** @type {Record<string, Record<string, string>>} As game/wording/table_page.py groups them. */
export const words = JSON.parse(part("#referee-words").textContent ?? "");

/**
 * Fills in a sentence's `%(name)s` and `%(name)d`.
 * @param {string} sentence
 * @param {Record<string, string | number>} values
 */
export function say(sentence, values) {
  return sentence.replace(/%\((\w+)\)[sd]/g, (_placeholder, name) => String(values[name]));
}

/**
 * @param {import("./engine/rules.js").Rules} rules
 * @param {Place} place
 */
export function placeText(rules, place) {
  if (place === HOME || place === GOAL) return words.places[place];
  if (place > rules.lap) return say(words.places.straight, { count: place - rules.lap });
  if (place < START) return say(words.places.behind, { count: -place });
  if (place > START) return say(words.places.ahead, { count: place });
  return words.places.start;
}

/**
 * @param {Option} move
 * @param {number} seat
 * @param {string[]} names
 */
export function moveText(move, seat, names) {
  return say(words.moves[move.target === GOAL ? GOAL : move.kind], {
    who: names[seat],
    pawn: words.pawns[move.pawn],
    count: Math.abs(move.value),
    bounce: move.bounce,
  });
}

/**
 * The move, and what happens where it lands.
 * @param {Option} move
 * @param {number} seat
 * @param {string[]} names
 */
export function optionText(move, seat, names) {
  return `${moveText(move, seat, names)} ${landingText(move, seat, names)}`.trim();
}

/**
 * Empty if the square is free.
 * @param {Pick<Option, "hits" | "duel">} move
 * @param {number} seat
 * @param {string[]} names
 */
export function landingText({ hits, duel }, seat, names, landings = words.landings) {
  if (hits === null) return "";
  if (hits === seat) return landings.own;
  return say(duel ? landings.duel : landings.hit, { other: names[hits] });
}

/**
 * @param {import("./engine/state.js").Pawns} pawns
 * @param {string[]} colours
 */
export function boardDescription(pawns, colours) {
  const sentences = [words.board.opening];
  for (const [seat, places] of pawns.entries()) {
    if (!places?.length) continue;
    const counts = {
      home: places.filter((place) => place === HOME).length,
      out: stepsAmong(places).length,
      goal: places.filter((place) => place === GOAL).length,
    };
    sentences.push(say(words.board.seat, { colour: words.colours[colours[seat]], ...counts }));
  }
  return sentences.join(" ");
}
