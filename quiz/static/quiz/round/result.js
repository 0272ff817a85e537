// The end of a round: the scores, and the questions that were missed.

import { copyOf, filled, part } from "../elements.js";
import { languageFor } from "../people/wishes.js";
import { marksOf, nameOf } from "./elements.js";
import { questionOf } from "./sources.js";
import { personOf, scoreOf, turnsOf } from "./state.js";
import { solutionOf } from "./turn.js";

/** @typedef {import("./state.js").Round} Round */

/** @param {Round} round */
export function resultStep(round) {
  const step = copyOf("result");
  const heading = part("h1", step);
  const isAlone = round.players.length === 1;
  const standings = standingsOf(round, heading.dataset.score);
  const [first, second] = standings;
  const isUneven = standings.some(({ answered }) => answered !== first.answered);
  const hasResult = !isUneven && first.answered > 0;
  if (!hasResult) heading.textContent = heading.dataset.ended ?? "";
  else if (isAlone) heading.textContent = first.wording;
  else if (first.score === second.score) heading.textContent = heading.dataset.tie ?? "";
  else heading.textContent = filled(heading.dataset.winner, { name: first.name });
  if (!hasResult) step.querySelector(".cheers")?.remove();
  part(".uneven", step).hidden = !isUneven;
  part("[name=resume]", step).hidden = !round.isEnded;

  for (const { name, wording, turns } of standings) {
    const row = copyOf("score");
    part(".whose", row).textContent = isAlone ? "" : name;
    part(".count", row).textContent = isAlone ? "" : wording;
    part(".marks", row).append(...marksOf(turns));
    part(".scores", step).append(row);
  }

  const missed = part(".missed ul", step);
  for (const turn of round.turns) {
    if (!turn.outcome || turn.outcome.isRight) continue;
    const item = missed.appendChild(copyOf("miss"));
    part(".eyebrow", item).textContent = isAlone ? "" : nameOf(round, turn.player);
    showSolution(item, turn.outcome.solution);
    const language = languageFor(personOf(round.players[turn.player]));
    if (language !== turn.outcome.solution.language) showInLanguage(item, turn, language);
  }
  part(".missed", step).hidden = !missed.children.length;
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
    const answered = turns.filter((turn) => turn.outcome).length;
    const score = scoreOf(turns);
    const wording = filled(scoreWording, { number: score, total: answered });
    return { name: nameOf(round, player), turns, answered, score, wording };
  });
  return standings.sort((one, other) => other.score - one.score);
}

/**
 * The words that were shown stay if the page cannot be had, or a release has changed the question.
 * @param {HTMLElement} item
 * @param {import("./state.js").Turn} turn
 * @param {string} language
 */
async function showInLanguage(item, turn, language) {
  const question = await questionOf(turn, language);
  if (question?.language !== language || question.answers.dataset.hash !== turn.key) return;
  showSolution(item, solutionOf(question.asked, question.answers));
}

/**
 * @param {HTMLElement} item
 * @param {import("./state.js").Solution} solution
 */
function showSolution(item, { question, answer, explanation, language, picture }) {
  item.querySelector("img")?.remove();
  if (picture) part("b", item).before(Object.assign(new Image(), picture));
  Object.assign(part("b", item), { textContent: question, lang: language });
  Object.assign(part("strong", item), { textContent: answer, lang: language });
  Object.assign(part("p", item), { textContent: explanation, lang: language });
}
