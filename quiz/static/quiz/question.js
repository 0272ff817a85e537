// Another pack is for this card only, and a question that was shown before is pointed out.

import { addressOf, here } from "./addresses.js";
import { letPeopleAnswer, showPeople } from "./people/who-answers.js";
import { offerReadingAloud } from "./read-aloud.js";
import { markSeen, seenEarlier } from "./seen.js";
import { aimAtNextQuestions, loadQuestionKeys } from "./series.js";
import { goToUsualPack, makeUsual, packLinks, shownPack, unlistedPack, usualPack } from "./usual-pack.js";
import { setUpVerdicts } from "./verdict.js";

const BEFORE_IT_IS_READ = 1000;

export function setUpAnswers() {
  showPeople();
  setUpVerdicts();
  offerReadingAloud();
}

export async function setUpQuestion(keys) {
  if (goToUsualPack()) return;
  const { question } = document.querySelector(".question").dataset;
  const { card } = document.querySelector(".answers").dataset;
  const [isRepeat, began] = [seenEarlier().has(question), Date.now()];
  const buttons = packLinks().map((button) => ({ link: button, button, card }));
  leadOnToUsualPack();
  document.getElementById("keep-pack").addEventListener("click", () => {
    makeUsual(shownPack());
    leadOnToUsualPack();
    document.querySelector(".onward").focus();
  });
  if (!keys) aimAtNextQuestions(buttons, {});
  const loadingKeys = Promise.resolve(keys ?? loadQuestionKeys(document.querySelector(".packs").dataset.keys));
  letPeopleAnswer(loadingKeys);
  aimAtNextQuestions(buttons, keys ?? (await loadingKeys));
  markSeen(packLinks());
  if (!isRepeat) return;
  if (!keys && Date.now() - began < BEFORE_IT_IS_READ && mayMoveOn()) location.replace(shownPack().href);
  else offerFreshQuestion();
}

const isFresh = (link) => link.dataset.question && !link.matches(".seen");

/** The picker opens a series' next question itself. The search, or a link from elsewhere, opens its first. */
function mayMoveOn() {
  const isNewVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  const isAnotherPack = shownPack().dataset.from !== document.querySelector(".answers").dataset.pack;
  return isNewVisit && isAnotherPack && !here().packInQuery && isFresh(shownPack());
}

function leadOnToUsualPack() {
  const usual = usualPack();
  if (!usual && !unlistedPack()) return;
  const slug = usual && "default" in usual.dataset ? "" : (usual?.dataset.pack ?? unlistedPack());
  for (const link of document.querySelectorAll("[data-to-cards]")) link.href = addressOf(slug);
  document.getElementById("keep-pack").hidden = usual === shownPack();
}

function offerFreshQuestion() {
  const notice = document.getElementById("repeat");
  const fresh = packLinks().find(isFresh);
  notice.hidden = false;
  if (!fresh) return;
  const offer = notice.querySelector("a");
  offer.href = fresh.href;
  offer.querySelector("span").replaceWith(fresh.firstElementChild.cloneNode(true));
  offer.hidden = false;
}

addEventListener("popstate", () => location.reload()); // back or forward over a card that the picker swapped in
// The picker imports this before there is a question.
if (document.querySelector(".question")) {
  setUpAnswers();
  setUpQuestion();
}
