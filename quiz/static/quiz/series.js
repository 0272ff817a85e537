// Which of a series' questions for a card comes next. A series is a pack and those that continue it.

import { addressOf } from "./addresses.js";
import { deadline } from "./deadline.js";
import { seenEarlier } from "./seen.js";

const TIMEOUT = 5000;

/** @typedef {Record<string, Record<string, string>>} QuestionHashes by pack and card */

/**
 * With no network and no copy there are none, and each card keeps its first question.
 * @param {string} address
 * @returns {Promise<QuestionHashes>}
 */
export async function loadQuestionKeys(address) {
  try {
    const reply = await fetch(address, { signal: deadline(TIMEOUT) });
    return reply.ok ? await reply.json() : {};
  } catch {
    return {};
  }
}

/**
 * The pack with the first question that this phone has not shown, or else the one shown longest ago.
 * @param {string[]} series
 * @param {string} card
 * @param {QuestionHashes} hashes
 * @param {string[]} seen the latest last
 */
export function nextPack(series, card, hashes, seen) {
  const whenShown = series.map((pack) => seen.indexOf(hashes[pack]?.[card]));
  return series[whenShown.indexOf(Math.min(...whenShown))];
}

/**
 * Points each link at the next question for its card, in the series of a pack's button.
 * @param {{link: HTMLAnchorElement, button: HTMLElement, card: string}[]} targets
 * @param {QuestionHashes} hashes
 */
export function aimAtNextQuestions(targets, hashes) {
  const seen = [...seenEarlier()];
  for (const { link, button, card } of targets) {
    const pack = nextPack(button.dataset.series?.split(" ") ?? [], card, hashes, seen);
    const isUsualAndDefault = link !== button && pack === button.dataset.pack && "default" in button.dataset;
    link.href = addressOf(isUsualAndDefault ? "" : pack, `cards/${card}/`);
    link.dataset.from = pack;
    link.dataset.question = hashes[pack]?.[card] ?? "";
  }
}
