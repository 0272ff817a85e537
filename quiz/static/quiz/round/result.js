// The end of a round: the scores, and the questions that were missed.

import { copyOf, filled, find, marksOf, nameOf } from "./elements.js";
import { scoreOf, turnsOf } from "./state.js";

/** @typedef {import("./state.js").Round} Round */

/** @param {Round} round */
export function resultStep(round) {
  const step = copyOf("result");
  const heading = find(step, "h1");
  const isAlone = round.players.length === 1;
  const standings = standingsOf(round, heading.dataset.score);
  const [first, second] = standings;
  if (isAlone) heading.textContent = first.wording;
  else if (first.score === second.score) heading.textContent = heading.dataset.tie ?? "";
  else heading.textContent = filled(heading.dataset.winner, { name: first.name });

  for (const { name, wording, turns } of standings) {
    const row = copyOf("score");
    find(row, ".whose").textContent = isAlone ? "" : name;
    find(row, ".count").textContent = isAlone ? "" : wording;
    find(row, ".marks").append(...marksOf(turns));
    find(step, ".scores").append(row);
  }

  const missed = find(step, ".missed ul");
  for (const { player, outcome } of round.turns) {
    if (!outcome || outcome.isRight) continue;
    missed.append(missOf(outcome.solution, isAlone ? "" : nameOf(round, player)));
  }
  find(step, ".missed").hidden = !missed.children.length;
  return step;
}

/**
 * The best player first.
 * @param {Round} round
 * @param {string | undefined} scoreWording
 */
function standingsOf(round, scoreWording) {
  const standings = round.players.map((_, player) => {
    const turns = turnsOf(round, player);
    const score = scoreOf(turns);
    const wording = filled(scoreWording, { number: score, total: turns.length });
    return { name: nameOf(round, player), turns, score, wording };
  });
  return standings.sort((one, other) => other.score - one.score);
}

/**
 * @param {import("./state.js").Solution} solution
 * @param {string} name
 */
function missOf({ question, answer, explanation, language }, name) {
  const item = copyOf("miss");
  find(item, ".eyebrow").textContent = name;
  Object.assign(find(item, "b"), { textContent: question, lang: language });
  Object.assign(find(item, "strong"), { textContent: answer, lang: language });
  Object.assign(find(item, "p"), { textContent: explanation, lang: language });
  return item;
}
