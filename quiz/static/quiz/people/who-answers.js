// On a card, one tap on a name brings that person's question and verdicts. The rest of the page stays in
// the phone's language and pack, so nobody has to switch back.

import { addressOf } from "../addresses.js";
import { html, part } from "../elements.js";
import { packOrUsual } from "../offered-packs.js";
import { fetchQuestion } from "../other-pages.js";
import { endReading, offerReadingAloud } from "../read-aloud.js";
import { showSecondLanguage } from "../second-language.js";
import { ANSWERING, seenEarlier } from "../seen.js";
import { nextPack } from "../series.js";
import { recall, remember } from "../storage.js";
import { packLinks } from "../usual-pack.js";
import { setUpVerdicts } from "../verdict.js";
import { people, personNamed } from "./stored.js";
import { fallbackNotices, languageFor } from "./wishes.js";

/** @typedef {import("./stored.js").Person} Person */

/** Only the latest tap counts. */
let taps = 0;

/**
 * Their names take the place of the packs, which go below the answers.
 * @param {ParentNode} page
 */
export function showPeople(page = document) {
  const names = people().map(({ name }) => name);
  if (!names.length) return;
  for (const name of names) {
    const button = html("button", { value: name, "aria-pressed": "false" }, name);
    part("#who-answers .names", page).append(button);
  }
  part("#who-answers", page).hidden = false;
  part("#to-people", page).hidden = false;
  part("#keep-pack", page).before(part(".packs", page));
}

/** @param {Promise<import("../series.js").QuestionHashes>} loadingHashes */
export function letPeopleAnswer(loadingHashes) {
  const card = part(".answers").dataset.card ?? "";

  /**
   * @param {Person} person
   * @param {string} [packInHand] of the question that they had before the page was loaded again
   */
  async function ask(person, packInHand = "") {
    taps += 1;
    const tap = taps;
    part(".answers").setAttribute("aria-busy", "true");
    const level = packOrUsual(person.pack);
    const series = level?.series ?? [];
    const next = nextPack(series, card, await loadingHashes, [...seenEarlier()]);
    const pack = series.includes(packInHand) ? packInHand : next;
    const language = languageFor(person);
    const question = isShown(pack, language) ? null : await fetchQuestion(pack, card, language);
    if (tap !== taps) return;
    part(".answers").removeAttribute("aria-busy");
    if (question) swapIn(question);
    const hasArrived = isShown(pack, question?.language ?? language);
    part("#not-arrived").hidden = hasArrived;
    if (!hasArrived) return;
    remember(ANSWERING, { card, pack, name: person.name }, "sessionStorage");
    markChoice(person.name, level?.slug);
    const notices = fallbackNotices(person, question?.language ?? language, level);
    part("#fallbacks").replaceChildren(...notices);
    if (!packInHand) part(".question").focus({ preventScroll: true });
  }

  for (const button of part("#who-answers").querySelectorAll("button")) {
    button.addEventListener("click", () => {
      const person = personNamed(button.value);
      if (person) ask(person, button.getAttribute("aria-pressed") === "true" ? shownPack() : "");
      else location.reload(); // another tab has removed them
    });
  }
  for (const link of [...packLinks(), part("#repeat a")]) {
    link.addEventListener("click", () => remember(ANSWERING, null, "sessionStorage"));
  }
  const inHand = recall(ANSWERING, "sessionStorage");
  const answering = inHand?.card === card && personNamed(inHand.name);
  if (answering) ask(answering, inHand.pack);
}

function shownPack() {
  return part(".answers").dataset.pack;
}

/**
 * @param {string} pack
 * @param {string} language
 */
function isShown(pack, language) {
  return shownPack() === pack && part(".answers").dataset.language === language;
}

/** @param {import("../other-pages.js").QuestionPage} question */
function swapIn({ page, language, asked, answers }) {
  endReading();
  // Or the rules would leave the whole phone in this person's language.
  for (const link of answers.querySelectorAll("a")) {
    link.href = link.href.replace(location.origin + addressOf("", "", language), addressOf(""));
  }
  part(".asked").replaceWith(asked);
  part(".answers").replaceWith(answers);
  const report = page.querySelector(".something-wrong");
  report?.setAttribute("lang", answers.lang);
  document.querySelector(".something-wrong")?.replaceWith(report ?? "");
  part("#repeat").hidden = !seenEarlier().has(answers.dataset.hash);
  setUpVerdicts(answers);
  offerReadingAloud();
  showSecondLanguage();
}

/**
 * @param {string} name
 * @param {string | undefined} level
 */
function markChoice(name, level) {
  for (const button of part("#who-answers").querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(button.value === name));
  }
  for (const link of packLinks()) {
    if (link.getAttribute("data-pack") === level) link.setAttribute("aria-current", "true");
    else link.removeAttribute("aria-current");
  }
  // Both would leave this person's level or language.
  part("#repeat a").hidden = true;
  part("#keep-pack").hidden = true;
}
