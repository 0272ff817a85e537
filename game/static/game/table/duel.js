// A duel's question, and the verdict on its answer, in the defender's language.

import { copyOf, html, part } from "../../quiz/elements.js";
import { fallbackNotices, languageFor } from "../../quiz/people/wishes.js";
import { secondLanguage } from "../../quiz/second-language.js";
import { noteAsSeen } from "../../quiz/seen.js";
import { cardFace } from "./cards.js";
import { wholeMeasures } from "./measures.js";
import { latestEvents, playerAt } from "./telling.js";
import { turnWords } from "./turn-words.js";

/**
 * @typedef {import("../stores/open.js").Store} Store
 * @typedef {import("../stores/open.js").Lookup} Lookup
 */

/**
 * @param {Store} store
 * @param {boolean} mayAnswer
 * @returns {boolean} Whether the store had the question, or none was needed.
 */
export function showDuel(store, mayAnswer) {
  const { table } = store;
  const answered = latestEvents(table).find(({ type }) => type === "answered");
  const pack = answered ? (answered.pack ?? playerAt(table, answered.seat).pack) : table.question?.pack;
  const card = answered ? answered.card : table.question?.card.code;
  const defender = pack ? playerAt(table, answered ? answered.seat : table.actor) : null;
  const spoken = languageFor(defender && !defender.computer ? defender : {});
  const lookup = pack ? store.lookUp(pack, card, spoken) : null;
  const language = secondLanguage();
  const translated = pack && language ? store.lookUp(pack, card, language) : null;
  const twin = translated?.language === lookup?.language ? null : translated;
  part(".second-language .notice").hidden = !pack || !language || translated !== null;
  // Until a shared table's questions have arrived, it has the open one in the page's language alone.
  const question = table.question && (lookup ?? table.question);
  showQuestion(question, twin, mayAnswer, turnWords(table));
  if (question && defender) wordTheQuestion(defender, lookup ? spoken : languageFor({}));
  showPicture(question?.picture ?? null);
  part("#verdict").replaceChildren(...(answered ? [verdictOn(answered, lookup, twin, spoken)] : []));
  if (answered && lookup) noteAsSeen(lookup.hash);
  return !pack || lookup !== null;
}

/**
 * @param {import("../stores/open.js").Question | null} question
 * @param {Lookup | null} twin The question in the second language.
 * @param {boolean} mayAnswer
 * @param {import("./turn-words.js").TurnWords} defenders
 */
function showQuestion(question, twin, mayAnswer, { lang, words }) {
  part("#question").hidden = !question;
  if (!question) {
    part(".question").replaceChildren();
    part(".answers").replaceChildren();
    return;
  }
  const { card, language } = question;
  const category = question.category in words.categories ? question.category : "other";
  const drawing = /** @type {HTMLTemplateElement} */ (part(`#drawing-${category}`));
  part(".asking").className = `asking drawn on-${category}`;
  part("#question-card").replaceChildren(cardFace(card.code, card.picture));
  part("#drawing").replaceChildren(card.picture ? "" : document.importNode(drawing.content, true));
  const topic = [card.name, card.motif ?? words.categories[question.category] ?? question.category];
  Object.assign(part("#topic"), { lang, textContent: topic.filter(Boolean).join(" · ") });
  part("#fallback").hidden = !question.fallback;
  fill(part(".question"), question.question, language, twin, twin?.question);
  const buttons = question.answers.map(({ letter, text }, index) => {
    const answer = fill(html("span"), text, language, twin, twin?.answers[index].text);
    const button = html("button", { class: "answer", value: letter }, html("b", {}, letter), " ", answer);
    button.toggleAttribute("disabled", !mayAnswer);
    return button;
  });
  part(".answers").replaceChildren(...buttons);
  part("#decline").hidden = !mayAnswer;
}

/**
 * It takes the place of the card, and on a phone that of the board too.
 * @param {import("../stores/open.js").Picture | null} picture
 */
function showPicture(picture) {
  part("#table").toggleAttribute("data-pictured", Boolean(picture));
  const image = part(".own-picture img");
  if (image.getAttribute("src") !== picture?.url) {
    /** @type {HTMLInputElement} */ (part(".own-picture input")).checked = false;
    image.removeAttribute("src"); // or the last question's would stay until this one has loaded
  }
  if (!picture) return;
  Object.assign(image, { alt: picture.description, lang: picture.language ?? "" });
  if (!image.hasAttribute("src")) image.setAttribute("src", picture.url);
}

/**
 * @param {import("../stores/open.js").Player} defender
 * @param {string} language
 */
function wordTheQuestion({ name, language: wish, computer }, language) {
  const { lang, dataset } = copyOf(`duel-${language}`);
  Object.assign(part("#fallback"), { lang, textContent: dataset.fallback });
  Object.assign(part("#decline"), { lang, textContent: dataset.decline });
  const person = { name, language: computer ? "" : (wish ?? ""), pack: "" };
  part("#fallbacks").replaceChildren(...fallbackNotices(person, language, undefined));
}

/**
 * @param {import("./telling.js").Happening} answered
 * @param {Lookup | null} lookup
 * @param {Lookup | null} twin
 * @param {string} spoken The defender's language.
 */
function verdictOn(answered, lookup, twin, spoken) {
  const language = lookup?.language ?? document.body.dataset.lang ?? "";
  /** @param {Lookup | null} question */
  const solution = (question) => question?.answers.find(({ letter }) => letter === answered.right)?.text;
  const wordings = copyOf(`duel-${spoken}`);
  const verdict = part(answered.correct ? ".right" : ".wrong", wordings);
  verdict.lang = wordings.lang;
  const right = [answered.right, solution(lookup)].filter(Boolean).join(" · ");
  fill(part("strong", verdict), right, language, twin, solution(twin));
  const explanation = lookup?.explanation ?? answered.explanation ?? "";
  fill(part(".explanation", verdict), explanation, language, twin, twin?.explanation);
  return verdict;
}

/**
 * @param {HTMLElement} element
 * @param {string} text
 * @param {string} language
 * @param {Lookup | null} twin
 * @param {string | undefined} twinText
 */
function fill(element, text, language, twin, twinText) {
  element.lang = language;
  element.textContent = wholeMeasures(text);
  if (twin && twinText && !text.endsWith(twinText)) {
    element.append(html("span", { class: "second", lang: twin.language }, wholeMeasures(twinText)));
  }
  return element;
}
