// What a round takes from other pages: each question as its own page renders it, in its player's language.

import { addressOf } from "../addresses.js";
import { part } from "../elements.js";
import { packOrUsual } from "../offered-packs.js";
import { fetchPage, fetchQuestion } from "../other-pages.js";
import { loadQuestionKeys } from "../series.js";
import { unlistedPack } from "../usual-pack.js";

/** @type {Map<string, Document>} */
const roundPages = new Map([[document.body.dataset.lang ?? "", document]]);

export function questionHashes() {
  return loadQuestionKeys(part(".packs").dataset.keys ?? "");
}

/**
 * The question and its answers, without what concerns the board. Null if the page cannot be had.
 * @param {import("./plan.js").Question} turn
 * @param {string} language
 */
export async function questionOf({ pack, card }, language) {
  const offered = packOrUsual(pack);
  const isRetired = !offered?.series.includes(pack) && !unlistedPack();
  const question = await fetchQuestion(isRetired ? (offered?.slug ?? "") : pack, card, language);
  for (const element of question?.answers.querySelectorAll(".consequence, .choose-again") ?? [])
    element.remove();
  return question;
}

/**
 * This page in that language, whose templates word a turn for whoever holds the phone.
 * @param {string} language
 */
export async function roundPageIn(language) {
  const page = roundPages.get(language) ?? (await fetchPage(addressOf("", "round/", language)));
  if (!page || page.body.dataset.build !== document.body.dataset.build) return document;
  roundPages.set(language, page);
  return page;
}
