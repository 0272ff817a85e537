// The computer's choices. They follow from the board and the card in play, never from a hidden card.

import { RANKS } from "../engine/cards.js";
import { options, PASS } from "../engine/moves.js";
import { actor, GOAL, HOME, takenSeats } from "../engine/state.js";
import { apply, asAction } from "../engine/turns.js";
import { CHANCES, oddsUnder } from "./odds.js";
import { burden, RIGHT_ANSWER } from "./prospects.js";

/**
 * @typedef {import("../engine/rules.js").Rules} Rules
 * @typedef {import("../engine/state.js").GameState} GameState
 * @typedef {import("../engine/moves.js").Option | typeof PASS} Choice
 * @typedef {import("../stores/open.js").Level} Level
 */

const RIGHT_ANSWERS = { easy: 0.5, strong: 0.8 };
const FINISHED = 1e6; // better than any lead

/**
 * One of the legal options.
 * @param {Rules} rules
 * @param {GameState} state
 * @param {Level} level
 * @param {() => number} random
 * @returns {Choice}
 */
export function choose(rules, state, level, random) {
  const legal = options(rules, state);
  if (legal.length < 2) return legal[0];
  if (level === "easy") return casually(legal, state, random);
  const outlook = new Outlook(rules, state);
  const leads = legal.map((choice) => outlook.lead(outlook.after(state, choice)));
  return legal[leads.indexOf(Math.max(...leads))];
}

/**
 * Whether it knows the answer in a duel.
 * @param {Level} level
 * @param {() => number} random
 */
export function answersRightly(level, random) {
  return random() < RIGHT_ANSWERS[level];
}

/**
 * Plays like a beginner: it sees a way into the goal or out of home, and spares its own pawns.
 * @param {Choice[]} legal
 * @param {GameState} state
 * @param {() => number} random
 */
function casually(legal, state, random) {
  const harmless = legal.filter(
    (move) => move === PASS || (move.hits !== actor(state) && move.kind !== "skip"),
  );
  const obvious = harmless.filter((move) => move !== PASS && (move.target === GOAL || move.origin === HOME));
  const choices = [obvious, harmless].find((each) => each.length) ?? legal;
  return choices[Math.floor(random() * choices.length)];
}

/** Judges what may come of a position, for the seat that has to choose in it. */
class Outlook {
  /**
   * @param {Rules} rules
   * @param {GameState} state
   */
  constructor(rules, state) {
    this.rules = rules;
    this.odds = oddsUnder(rules);
    this.seat = actor(state) ?? 0;
    this.rivals = takenSeats(state.pawns).filter(
      (seat) => seat !== this.seat && !state.ranking.includes(seat),
    );
  }

  /**
   * @param {GameState} state
   * @param {Choice} choice
   */
  after(state, choice) {
    return apply(this.rules, state, asAction(choice)).state;
  }

  /**
   * By how many turns the seat can expect to be ahead of its rivals, once a duel is played out.
   * @param {GameState} state
   * @returns {number}
   */
  lead(state, isChained = false) {
    if (!state.duel) return this.standing(state);
    const asked = { ...state, phase: "answer", card: RANKS[0] };
    const ifWrong = this.standing(apply(this.rules, asked, { type: "answer", correct: false }).state);
    if (isChained) return (1 - RIGHT_ANSWER) * ifWrong + RIGHT_ANSWER * this.standing(state);
    let ifRight = 0;
    for (const [index, card] of RANKS.entries()) {
      const rewarded = { ...state, phase: "reward", card };
      const leads = options(this.rules, rewarded).map((move) => this.lead(this.after(rewarded, move), true));
      ifRight += CHANCES[index] * (actor(rewarded) === this.seat ? Math.max(...leads) : Math.min(...leads));
    }
    return (1 - RIGHT_ANSWER) * ifWrong + RIGHT_ANSWER * ifRight;
  }

  /** @param {GameState} state */
  standing(state) {
    if (state.pawns[this.seat]?.every((place) => place === GOAL)) return FINISHED;
    let lead = -burden(this.rules, this.odds, state, this.seat);
    for (const rival of this.rivals) lead += burden(this.rules, this.odds, state, rival) / this.rivals.length;
    return lead;
  }
}
