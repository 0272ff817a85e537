// Every place of every board is a place of the largest one. Pawns that are being placed stand on that,
// so no change of the counts can move one: it keeps its step on the track, or its square of the straight.

import { carried, LARGEST_LAP } from "../engine/corrections.js";
import { isStep } from "../engine/rules.js";
import { STRAIGHTS, TRACKS } from "../engine/settings.js";

/**
 * @typedef {import("../engine/rules.js").Rules} Rules
 * @typedef {import("../engine/state.js").Place} Place
 */

export const LARGEST_BOARD = /** @type {Rules} */ ({
  track: TRACKS[1],
  lap: LARGEST_LAP,
  straight: STRAIGHTS[1],
});

/**
 * @param {Place} place
 * @param {number} lap Of the board that it is a place of.
 */
export function toLargestBoard(place, lap) {
  return carried(place, lap, LARGEST_LAP);
}

/**
 * Null if this board has no such place.
 * @param {Place} place
 * @param {Rules} rules
 */
export function fromLargestBoard(place, rules) {
  if (typeof place !== "number") return place;
  const isInTheStraight = place > LARGEST_BOARD.lap;
  if (!isInTheStraight && place > rules.lap) return null;
  const step = isInTheStraight ? place - LARGEST_BOARD.lap + rules.lap : place;
  return isStep(rules, step) ? step : null;
}
