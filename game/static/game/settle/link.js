// Reads the values of a link to Settle, as game/forms/settle_link.py writes them.

import { GOAL, HOME } from "../engine/state.js";
import { words } from "../wording.js";

/** @typedef {import("../engine/rules.js").Rules} Rules */

export const SWITCHES = /** @type {const} */ (["quiz", "duel_on_start", "make_room", "backward_shortcut"]);
export const SEAT_COLOURS = ["red", "yellow", "blue", "green"];
const HIGHEST_VALUE = 15;

/** @param {number} seat */
export function pawnFields(seat) {
  return ["a", "b", "c"].map((letter) => `p${seat}${letter}`);
}

/**
 * A pawn's place. Null if the text names none.
 * @param {string | null} text
 * @returns {import("../engine/state.js").Place | null}
 */
export function placeIn(text) {
  if (!text || text === HOME) return HOME;
  if (text === GOAL) return GOAL;
  return Number.isInteger(Number(text)) ? Number(text) : null;
}

/**
 * The seats' colours. Null if the text does not name four.
 * @param {string} text
 */
export function coloursIn(text) {
  const colours = text.trim().split(/\s+/);
  const known = Object.keys(words.colours);
  const areKnown = colours.length === SEAT_COLOURS.length && colours.every((each) => known.includes(each));
  return areKnown ? colours : null;
}

/**
 * The ranks whose values are not the usual ones. Null if the text is no such table.
 * @param {string} text
 * @returns {Rules["values"] | null}
 */
export function valuesIn(text) {
  let ranks;
  try {
    ranks = JSON.parse(text);
  } catch {
    return null;
  }
  if (ranks?.constructor !== Object) return null;
  for (const [rank, values] of Object.entries(ranks)) {
    if (!Object.keys(words.ranks).includes(rank) || !areValues(values)) return null;
  }
  return ranks;
}

/** @param {unknown} values */
function areValues(values) {
  if (!Array.isArray(values) || values.length === 0 || new Set(values).size < values.length) return false;
  return values.every((value) => Number.isInteger(value) && value !== 0 && Math.abs(value) <= HIGHEST_VALUE);
}

/**
 * @param {number} side The steps from one start square to the next.
 * @param {number} branch The steps from the turn-off to the start square.
 * @param {number} straight
 */
export function sizesOf(side, branch, straight) {
  const track = side * SEAT_COLOURS.length;
  return { track, lap: track - branch, straight };
}
