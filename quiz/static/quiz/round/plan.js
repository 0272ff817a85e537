// Which questions a round asks, and which ones this phone has missed.

import { seenEarlier } from "../seen.js";
import { recall, remember } from "../storage.js";

export const QUESTIONS_EACH = 10;
const MISSED = "quiz.missed";
const MOST_MISSED_KEPT = 500;
const RETURNING_EACH = 3; // so that most of a round is new

/** @typedef {{pack: string, card: string, key: string, isBorrowed?: boolean}} Question whose hash phones store as `key` */

/** @returns {string[]} their hashes, the latest last */
function missedHashes() {
  const stored = recall(MISSED);
  return Array.isArray(stored) ? stored : [];
}

/**
 * @param {string} hash
 * @param {boolean} isRight
 */
export function noteOutcome(hash, isRight) {
  const missed = missedHashes().filter((each) => each !== hash);
  if (!isRight) missed.push(hash);
  remember(MISSED, missed.slice(-MOST_MISSED_KEPT));
}

/**
 * Each player's questions, given their series. None is asked twice while there are others.
 * They are dealt in turn, so that players of one pack share its own questions.
 * @param {string[][]} seriesOfPlayers
 * @param {import("../series.js").QuestionHashes} hashes
 * @returns {Question[][]}
 */
export function chooseQuestions(seriesOfPlayers, hashes) {
  const seen = [...seenEarlier()];
  // Forgetting the questions that were shown forgets the missed ones too.
  const missed = missedHashes().filter((hash) => seen.includes(hash));
  const taken = new Set();
  const hands = seriesOfPlayers.map((series) => ({
    left: [...bestFirst(questionsOf(series, hashes), seen, missed)],
    /** @type {Question[]} */
    dealt: [],
  }));
  for (let count = 0; count < QUESTIONS_EACH; count++) {
    for (const { left, dealt } of hands) {
      const firstFresh = left.findIndex(({ key }) => !taken.has(key));
      const [question] = left.splice(Math.max(firstFresh, 0), 1);
      if (!question) continue;
      dealt.push(question);
      taken.add(question.key);
    }
  }
  return hands.map(({ dealt }) => {
    const mixed = shuffled(dealt);
    return [...mixed.filter((each) => !each.isBorrowed), ...mixed.filter((each) => each.isBorrowed)];
  });
}

/**
 * @param {string[]} series
 * @param {import("../series.js").QuestionHashes} hashes
 */
function questionsOf(series, hashes) {
  const questions = [];
  for (const pack of series) {
    const borrowed = hashes[`${pack}/borrowed`] ?? {};
    for (const [card, hash] of Object.entries(hashes[pack] ?? {})) {
      questions.push({ pack, card, key: hash, isBorrowed: card in borrowed });
    }
  }
  return questions;
}

/**
 * A few missed ones, the unseen ones and the other missed ones: the pack's own, and then those that it was
 * topped up with. Last come those shown longest ago.
 * @param {Question[]} questions
 * @param {string[]} seen
 * @param {string[]} missed
 */
function bestFirst(questions, seen, missed) {
  const best = [];
  for (const isBorrowed of [false, true]) {
    const group = questions.filter((question) => question.isBorrowed === isBorrowed);
    const returning = inOrderOf(missed, group);
    const unseen = shuffled(group.filter((question) => !seen.includes(question.key)));
    best.push(...returning.slice(0, RETURNING_EACH), ...unseen, ...returning);
  }
  return new Set([...best, ...inOrderOf(seen, questions)]);
}

/**
 * @param {string[]} hashes
 * @param {Question[]} questions
 */
function inOrderOf(hashes, questions) {
  return hashes.flatMap((hash) => questions.filter((question) => question.key === hash));
}

/** @param {Question[]} questions */
function shuffled(questions) {
  const left = [...questions];
  return questions.map(() => left.splice(Math.floor(Math.random() * left.length), 1)[0]);
}
