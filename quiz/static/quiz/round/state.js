// The round in hand. It is stored after each step, so it survives a reload.

import { people, personNamed } from "../people/stored.js";
import { recall, remember } from "../storage.js";

const KEY = "quiz.round";

/** @typedef {import("../people/stored.js").Person} Person */
/**
 * @typedef {object} Player
 * @property {string} name Nothing for somebody who is no person of the phone's.
 * @property {string} pack Nothing for their own level.
 * @property {Person} [person] As they were when the round began.
 */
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
 * The player's name, language and pack as they now stand, as a person can be changed between two turns.
 * Somebody who was removed finishes the round as they began it.
 * @param {Player} player
 * @returns {Person}
 */
export function personOf(player) {
  const { name, language = "", pack = "" } = storedPerson(player) ?? player.person ?? { name: player.name };
  return { name, language, pack: player.pack || pack };
}

/**
 * The players as a new round takes them: under their present names, and without those who were removed.
 * @param {Player[]} players
 * @returns {Player[]}
 */
export function stillPlaying(players) {
  const playing = [];
  for (const player of players) {
    const person = storedPerson(player);
    if (person) playing.push({ name: person.name, pack: player.pack, person });
    else if (!player.person) playing.push(player);
  }
  return playing;
}

/** @param {Player} player */
function storedPerson({ name, person }) {
  return people().find(({ id }) => id && id === person?.id) ?? personNamed(name);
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
