// What a correction of the board changes, as the log keeps it. See game/tables/corrections.py.

import { SEATS } from "./rules.js";
import { TRACKS } from "./settings.js";
import { ALL_AT_HOME, actor, inOrder } from "./state.js";

/**
 * @typedef {import("./rules.js").Rules} Rules
 * @typedef {import("./state.js").State} State
 * @typedef {import("./state.js").Place} Place
 * @typedef {{rules: Rules, pawns: import("./state.js").Pawns, turn: number}} Layout What a correction sets.
 */

/**
 * @typedef {object} Change As the event `board_set` lists them.
 * @property {string} what `pawn`, `seat`, `turn`, `card` or a setting's name.
 * @property {any} from
 * @property {any} to
 * @property {number} [seat]
 * @property {number[]} [laps] Of the boards that a pawn's two places are on.
 */

// Every place of every board is a place of the largest. So boards of different sizes are compared on it.
export const LARGEST_LAP = TRACKS[1];

/**
 * The same place on a board with another lap: the same step, or the same square of the straight.
 * @param {Place} place
 * @param {number} lap
 * @param {number} newLap
 */
export function carried(place, lap, newLap) {
  return typeof place === "number" && place > lap ? place - lap + newLap : place;
}

/**
 * @param {Layout} before
 * @param {Layout} after
 */
export function changes(before, after) {
  /** @type {Change[]} */
  const found = [];
  for (const [what, from] of Object.entries(before.rules)) {
    const to = after.rules[/** @type {keyof Rules} */ (what)];
    if (JSON.stringify(from) !== JSON.stringify(to)) found.push({ what, from, to });
  }
  for (const seat of SEATS) {
    const [played, plays] = [before.pawns[seat] !== null, after.pawns[seat] !== null];
    if (played !== plays) found.push({ what: "seat", seat, from: played, to: plays });
    if (plays) found.push(...movedPawns(before, after, seat));
  }
  if (before.turn !== after.turn) found.push({ what: "turn", from: before.turn, to: after.turn });
  return found;
}

/**
 * The changes of a correction that is being saved, for the log.
 * @param {Rules} oldRules
 * @param {State} old
 * @param {Rules} rules
 * @param {State} state
 */
export function between(oldRules, old, rules, state) {
  const turn = actor(state) === null ? old.turn : state.turn; // at the end, it is nobody's
  const found = changes({ ...old, rules: oldRules }, { rules, pawns: state.pawns, turn });
  if ((old.card || old.duel) && !(state.card || state.duel))
    found.push({ what: "card", from: true, to: false });
  return found;
}

/**
 * A seat's pawns are interchangeable, so those that stand elsewhere are paired in order.
 * @param {Layout} before
 * @param {Layout} after
 * @param {number} seat
 * @returns {Change[]}
 */
function movedPawns(before, after, seat) {
  const [oldLap, newLap] = [before.rules.lap, after.rules.lap];
  const targets = inOrder(after.pawns[seat] ?? ALL_AT_HOME).map((place) =>
    carried(place, newLap, LARGEST_LAP),
  );
  const origins = [];
  for (const place of inOrder(before.pawns[seat] ?? ALL_AT_HOME)) {
    const stayed = targets.indexOf(carried(place, oldLap, LARGEST_LAP));
    if (stayed < 0) origins.push(place);
    else targets.splice(stayed, 1);
  }
  return origins.map((from, index) => {
    return {
      what: "pawn",
      seat,
      from,
      to: carried(targets[index], LARGEST_LAP, newLap),
      laps: [oldLap, newLap],
    };
  });
}
