// Leads through a round of ten: shows the step that the stored round has reached, and moves it on.

import { copyOf, part } from "../elements.js";
import { addUnlistedPack, packOrUsual } from "../offered-packs.js";
import { languageFor } from "../people/wishes.js";
import { endReading, isReadingWanted, offerReadingAloud, readAloud } from "../read-aloud.js";
import { showSecondLanguage } from "../second-language.js";
import { putCardAway } from "../seen.js";
import { chooseQuestions, noteOutcome, QUESTIONS_EACH } from "./plan.js";
import { resultStep } from "./result.js";
import { setUpStep } from "./set-up.js";
import { questionHashes, questionOf, roundPageIn } from "./sources.js";
import { newRound, notBegun, personOf, stillPlaying, store, storedRound } from "./state.js";
import { turnStep } from "./turn.js";

/** @typedef {import("./state.js").Round} Round */

const stage = part("#stage");
let round = storedRound() ?? notBegun([]);
/** Those whose last question was read aloud, as their next one then is too. */
const listeners = new Set();

/** @param {Round} next */
function moveOnTo(next) {
  round = next;
  store(round);
  return showRound();
}

async function showRound() {
  endReading();
  if (!round.turns.length) show(setUpStep(stillPlaying(round.players), start));
  else if (!round.isEnded && round.position < round.turns.length) await showTurn();
  else showResult();
}

/** @param {HTMLElement} step */
function show(step) {
  const isFirst = !stage.querySelector(".round-step");
  stage.replaceChildren(step);
  stage.removeAttribute("aria-busy");
  scrollTo(0, 0);
  if (!isFirst) part("h1", step).focus({ preventScroll: true });
}

/** @param {import("./state.js").Player[]} chosen */
async function start(chosen) {
  if (stage.hasAttribute("aria-busy")) return;
  const players = stillPlaying(chosen);
  if (!players.length) return moveOnTo(notBegun([]));
  stage.setAttribute("aria-busy", "true");
  putCardAway();
  listeners.clear();
  const series = players.map((player) => packOrUsual(personOf(player).pack)?.series ?? []);
  const questions = chooseQuestions(series, await questionHashes());
  if (questions.every((own) => own.length === QUESTIONS_EACH)) await moveOnTo(newRound(players, questions));
  else showFailure(() => start(players), notBegun(players));
}

async function showTurn() {
  const shown = round;
  const turn = round.turns[round.position];
  stage.setAttribute("aria-busy", "true");
  const language = languageFor(personOf(round.players[turn.player]));
  const [question, frame] = await Promise.all([questionOf(turn, language), roundPageIn(language)]);
  if (round !== shown) return; // it was ended meanwhile
  if (!question) return showFailure(showRound, { ...round, isEnded: true });
  const hash = question.answers.dataset.hash ?? "";
  const rightLetter = part(".is-right", question.answers).dataset.letter;
  const following = () => ({ ...shown, position: shown.position + 1 });
  // A new release has changed the question since it was answered.
  if (turn.outcome && (hash !== turn.key || turn.outcome.isRight !== (turn.outcome.letter === rightLetter))) {
    await moveOnTo(following());
    return;
  }
  turn.key = hash;
  const step = turnStep(round, question, frame, (outcome) => {
    turn.outcome = outcome;
    noteOutcome(hash, outcome.isRight);
    store(round);
  });
  onTap(step, ".onward", () => {
    if (isReadingWanted()) listeners.add(turn.player);
    else listeners.delete(turn.player);
    moveOnTo(following());
  });
  onTap(step, "[name=end]", () => moveOnTo({ ...round, isEnded: true }));
  show(step);
  showSecondLanguage();
  offerReadingAloud();
  if (listeners.has(turn.player)) readAloud();
}

function showResult() {
  const step = resultStep(round);
  onTap(step, ".onward", () => start(round.players));
  onTap(step, "[name=resume]", () => moveOnTo({ ...round, isEnded: false }));
  onTap(step, "[name=change]", () => moveOnTo(notBegun(round.players)));
  show(step);
}

/**
 * @param {() => void} tryAgain
 * @param {Round} ended what is left if the player gives up
 */
function showFailure(tryAgain, ended) {
  const step = copyOf("failure");
  onTap(step, ".onward", tryAgain);
  onTap(step, "[name=end]", () => moveOnTo(ended));
  show(step);
}

/**
 * Each button leads to another step, so a second tap has nothing left to do.
 * @param {HTMLElement} step
 * @param {string} selector
 * @param {() => void} action
 */
function onTap(step, selector, action) {
  part(selector, step).addEventListener("click", action, { once: true });
}

/** Another tab, or a later visit before the back button, may have played on. */
function catchUp() {
  const stored = storedRound();
  if (!stored || progressOf(stored) === progressOf(round)) return;
  round = stored;
  showRound();
}

/** @param {Round} state */
function progressOf({ turns, position, isEnded = false }) {
  return JSON.stringify([position, isEnded, turns.map((turn) => [turn.card, turn.outcome?.letter])]);
}

addEventListener("storage", catchUp);
addEventListener("pageshow", ({ persisted }) => {
  // The back button may come from the page on which people are changed.
  if (persisted) {
    round = storedRound() ?? round;
    showRound();
  } else catchUp();
});
addUnlistedPack().then(showRound);
