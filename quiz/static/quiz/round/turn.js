// One question of a round. The first answer stands.

import { copyOf, filled, part } from "../elements.js";
import { packOrUsual } from "../offered-packs.js";
import { ownText } from "../own-text.js";
import { fallbackNotices, languageFor } from "../people/wishes.js";
import { setUpVerdicts } from "../verdict.js";
import { marksOf, nameOf } from "./elements.js";
import { personOf, scoreOf, turnsOf } from "./state.js";

/** @typedef {import("./state.js").Round} Round */
/** @typedef {import("./state.js").Outcome} Outcome */

/**
 * @param {Round} round
 * @param {import("../other-pages.js").QuestionPage} question
 * @param {Document} frame the round's page in the player's language
 * @param {(outcome: Outcome) => void} record puts the outcome into the round
 */
export function turnStep(round, { asked, answers, language }, frame, record) {
  const step = copyOf("turn", frame);
  step.lang = frame.documentElement.lang;
  const turn = round.turns[round.position];
  part(".progress", step).append(...noticesFor(round, language));
  part(".answering", step).before(asked);
  part(".answering", step).prepend(answers);
  part(".question", asked).setAttribute("aria-describedby", "progress");
  part(".onward", step).textContent = onwardWording(round, part(".onward", step).dataset);
  showProgress(step, round);
  if (turn.outcome) {
    answers.removeAttribute("data-beacon"); // it has been counted
    showAnswered(step, turn.outcome.letter);
  }
  setUpVerdicts(answers);
  answers.addEventListener("click", (event) => {
    const chosen = event.target instanceof Element && event.target.closest("summary")?.parentElement;
    if (!chosen) return;
    event.preventDefault();
    if (turn.outcome) return;
    const letter = chosen.dataset.letter ?? "";
    const outcome = { letter, isRight: chosen.matches(".is-right"), solution: solutionOf(asked, answers) };
    record(outcome);
    showProgress(step, round);
    showAnswered(step, outcome.letter);
  });
  return step;
}

/**
 * What the site lacks is said at a player's first turn, and a language that did not arrive at each.
 * @param {Round} round
 * @param {string} language
 */
function noticesFor(round, language) {
  const person = personOf(round.players[round.turns[round.position].player]);
  const isFirstTurn = round.position < round.players.length;
  if (!isFirstTurn && language === languageFor(person)) return [];
  const notices = fallbackNotices(person, language, packOrUsual(person.pack));
  for (const notice of notices) notice.lang = document.documentElement.lang;
  return notices;
}

/**
 * @param {HTMLElement} asked
 * @param {HTMLElement} answers
 * @returns {import("./state.js").Solution}
 */
export function solutionOf(asked, answers) {
  const question = part(".question", asked);
  const picture = asked.querySelector(".own-picture img");
  return {
    picture:
      picture instanceof HTMLImageElement ? { src: picture.src, alt: picture.alt, lang: picture.lang } : null,
    question: ownText(question),
    answer: ownText(part(".is-right > summary > span", answers)),
    explanation: ownText(answers.querySelector(".explanation")),
    language: question.lang,
  };
}

/**
 * @param {HTMLElement} step
 * @param {string} letter
 */
function showAnswered(step, letter) {
  for (const answer of step.querySelectorAll("summary")) {
    answer.setAttribute("aria-disabled", "true");
    answer.tabIndex = -1;
  }
  part(".onward", step).hidden = false;
  part(`[data-letter="${letter}"]`, step).toggleAttribute("open", true);
}

/**
 * @param {HTMLElement} step
 * @param {Round} round
 */
function showProgress(step, round) {
  const turn = round.turns[round.position];
  const own = turnsOf(round, turn.player);
  const [whose, count, marks] = [part(".whose", step), part(".count", step), part(".marks", step)];
  whose.textContent = nameOf(round, turn.player);
  whose.hidden = round.players.length === 1;
  count.textContent = filled(count.dataset.wording, { number: own.indexOf(turn) + 1, total: own.length });
  marks.replaceChildren(...marksOf(own, turn));
  marks.setAttribute("aria-label", filled(marks.dataset.wording, { number: scoreOf(own) }));
}

/**
 * @param {Round} round
 * @param {DOMStringMap} wordings
 */
function onwardWording(round, wordings) {
  const following = round.turns[round.position + 1];
  if (!following) return wordings.last ?? "";
  if (round.players.length === 1) return wordings.next ?? "";
  return filled(wordings.pass, { name: nameOf(round, following.player) });
}
