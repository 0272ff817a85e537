// Changes a game's settings and checks them, as `Rules` does in game/engine/rules.py.

import { RANKS } from "./cards.js";
import { Invalid } from "./errors.js";
import { SEATS } from "./rules.js";

/**
 * @typedef {import("./rules.js").Rules} Rules
 * @typedef {[number, number]} Range The least and the most.
 */

/** @type {Range} */
export const TRACKS = [16, 160];
/** @type {Range} */
export const STRAIGHTS = [1, 12];
/** @type {Range} */
const VALUES = [-15, 15];

/**
 * The lengths that a lap may have on this track.
 * @param {number} track
 * @returns {Range}
 */
function laps(track) {
  return [Math.floor((track * 3) / 4), track];
}

/**
 * These rules with some settings replaced. `values` replaces only the ranks that it names. Throws Invalid.
 * @param {Rules} rules
 * @param {Partial<Rules>} settings
 * @returns {Rules}
 */
export function changed(rules, settings) {
  const track = settings.track ?? rules.track;
  const followsTrack = rules.lap === rules.track - 1 || !isWithin(rules.lap, laps(track));
  const lap = settings.lap ?? (followsTrack ? track - 1 : rules.lap);
  const result = { ...rules, ...settings, lap, values: { ...rules.values, ...settings.values } };
  checkBoard(result);
  checkValues(result);
  return result;
}

/** @param {Rules} rules */
function checkBoard({ track, lap, straight }) {
  if (!isWithin(track, TRACKS) || track % SEATS.length) throw new Invalid("invalid_rules", "track");
  if (!isWithin(lap, laps(track))) throw new Invalid("invalid_rules", "lap");
  if (!isWithin(straight, STRAIGHTS)) throw new Invalid("invalid_rules", "straight");
}

/** @param {Rules} rules */
function checkValues(rules) {
  let divisor = 0;
  for (const [rank, values] of Object.entries(rules.values)) {
    const inRange = values.every((value) => value !== 0 && isWithin(value, VALUES));
    const hasRepeats = new Set(values).size < values.length;
    if (!RANKS.includes(rank) || !values.length || !inRange || hasRepeats) {
      throw new Invalid("invalid_rules", `values.${rank}`);
    }
    for (const value of values) {
      if (value > 0) divisor = commonDivisor(divisor, value);
    }
  }
  if (divisor !== 1) throw new Invalid("invalid_rules", "values");
}

/**
 * @param {number} number
 * @param {Range} range
 */
function isWithin(number, [least, most]) {
  return Number.isInteger(number) && number >= least && number <= most;
}

/**
 * @param {number} first
 * @param {number} second
 * @returns {number}
 */
function commonDivisor(first, second) {
  return second ? commonDivisor(second, first % second) : first;
}
