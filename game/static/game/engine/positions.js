// States that come from outside: a new game, and a board as people set it up. See game/engine/positions.py.

import { Invalid } from "./errors.js";
import { isStep, SEATS, square } from "./rules.js";
import { ALL_AT_HOME, finishedSeats, inOrder, stepsAmong, takenSeats } from "./state.js";

/**
 * @typedef {import("./rules.js").Rules} Rules
 * @typedef {import("./state.js").GameState} GameState
 * @typedef {import("./state.js").Pawns} Pawns
 */

/**
 * @param {number[]} seats
 * @param {number} first
 * @returns {GameState}
 */
export function newGame(seats, first) {
  const pawns = SEATS.map((seat) => (seats.includes(seat) ? [...ALL_AT_HOME] : null));
  return { pawns, turn: first, phase: "draw", card: null, duel: null, ranking: [] };
}

/**
 * The start of a turn on this board. Throws Invalid.
 * @param {Rules} rules
 * @param {Pawns} board
 * @param {number} turn
 * @param {number[]} placed Seats that had finished before. They keep their places, even if they leave.
 * @param {number[]} order Of the seats that finish now. Those that it leaves out follow by seat.
 * @returns {GameState}
 */
export function arranged(rules, board, turn, placed = [], order = []) {
  const pawns = board.map((places) => places && inOrder(places));
  checkSeats(pawns, placed);
  const finished = finishedSeats(pawns);
  const ranking = placed.filter((seat) => finished.includes(seat) || !pawns[seat]);
  for (const seat of [...order, ...finished]) {
    if (finished.includes(seat) && !ranking.includes(seat)) ranking.push(seat);
  }
  const playing = takenSeats(pawns).filter((seat) => !finished.includes(seat));
  const isOver = playing.length < 2;
  if (isOver) ranking.push(...playing);
  if (ranking.filter((seat) => order.includes(seat)).join() !== order.join()) {
    throw new Invalid("invalid_state", "ranking");
  }
  checkSteps(rules, pawns);
  checkOnePawnASquare(rules, pawns);
  if (!(isOver ? SEATS : playing).includes(turn)) throw new Invalid("invalid_state", "turn");
  return { pawns, turn, phase: isOver ? "over" : "draw", card: null, duel: null, ranking };
}

/**
 * The ranked seats that brought all their pawns in, whether or not they have left since.
 * @param {GameState} state
 */
export function placedSeats({ pawns, ranking }) {
  return ranking.filter((seat) => !pawns[seat] || finishedSeats(pawns).includes(seat));
}

/**
 * @param {Pawns} pawns
 * @param {number[]} ranked
 */
function checkSeats(pawns, ranked) {
  const allHaveThree = pawns.every((places) => !places || places.length === ALL_AT_HOME.length);
  const seats = SEATS.filter((seat) => pawns[seat] || ranked.includes(seat));
  if (pawns.length !== SEATS.length || !allHaveThree || seats.length < 2) {
    throw new Invalid("invalid_state", "pawns");
  }
}

/**
 * @param {Rules} rules
 * @param {Pawns} pawns
 */
function checkSteps(rules, pawns) {
  for (const seat of SEATS) {
    if (stepsAmong(pawns[seat]).every((step) => isStep(rules, step))) continue;
    throw new Invalid("invalid_state", `pawns.${seat}`);
  }
}

/**
 * @param {Rules} rules
 * @param {Pawns} pawns
 */
function checkOnePawnASquare(rules, pawns) {
  const occupied = new Set();
  for (const seat of SEATS) {
    for (const step of stepsAmong(pawns[seat])) {
      const spot = square(rules, seat, step) ?? `${seat} ${step}`; // each seat has a straight of its own
      if (occupied.has(spot)) throw new Invalid("invalid_state", "pawns");
      occupied.add(spot);
    }
  }
}
