// The round in hand. It is stored after each step, so it survives a reload.

import { personNamed } from "../people/stored.js";
import { recall, remember } from "../storage.js";

const KEY = "quiz.round";

/** @typedef {{name: string, pack: string}} Player A person, if there is a name. With no pack, at their level. */
/**
 * @typedef {{question: string, answer: string, explanation: string, language: string,
 *   picture?: {src: string, alt: string, lang: string} | null}} Solution
 */
/** @typedef {{letter: string, isRight: boolean, solution: Solution}} Outcome */
/** @typedef {import("./plan.js").Question & {player: number, outcome?: Outcome}} Turn */
/**
 * With no turns it is yet to begin, and past the last one it is over. One that was ended early can go on.
 * @typedef {{players: Player[], turns: Turn[], position: number, isEnded?: boolean}} Round
 */

/**
 * @param {Player[]} players
 * @returns {Round}
 */
export function notBegun(players) {
  return { players, turns: [], position: 0 };
}

/** @returns {Round | null} */
export function storedRound() {
  const round = recall(KEY);
  return Array.isArray(round?.players) && Array.isArray(round.turns) ? round : null;
}

/** @param {Round} round */
export function store(round) {
  remember(KEY, round);
}

/**
 * The players take turns.
 * @param {Player[]} players
 * @param {import("./plan.js").Question[][]} questions each player's
 * @returns {Round}
 */
export function newRound(players, questions) {
  const turns = [];
  for (const index of questions[0].keys()) {
    for (const player of players.keys()) turns.push({ ...questions[player][index], player });
  }
  return { players, turns, position: 0 };
}

/**
 * The player's language and pack as they now stand, as a person can be changed between two turns.
 * @param {Player} player
 * @returns {import("../people/stored.js").Person}
 */
export function personOf({ name, pack }) {
  const person = personNamed(name);
  return { name, language: person?.language ?? "", pack: pack || (person?.pack ?? "") };
}

/**
 * @param {Round} round
 * @param {number} player
 */
export function turnsOf(round, player) {
  return round.turns.filter((turn) => turn.player === player);
}

/** @param {Turn[]} turns */
export function scoreOf(turns) {
  return turns.filter((turn) => turn.outcome?.isRight).length;
}
