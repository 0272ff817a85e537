// Takes parts from the site's other pages, so that the server stays the only renderer.

import { addressOf } from "./addresses.js";
import { deadline } from "./deadline.js";
import { part } from "./elements.js";

const TIMEOUT = 8000;
const ADDRESSES = ["src", "href", "action"];

/**
 * @typedef {object} QuestionPage
 * @property {Document} page
 * @property {string} language The page's. The question itself may lack it.
 * @property {HTMLElement} asked
 * @property {HTMLElement} answers
 */

/**
 * Null if it cannot be had.
 * @param {string} address
 */
export async function fetchPage(address) {
  try {
    const reply = await fetch(address, { signal: deadline(TIMEOUT) });
    return reply.ok ? new DOMParser().parseFromString(await reply.text(), "text/html") : null;
  } catch {
    return null;
  }
}

/**
 * A question's page in that language or, if that cannot be had, in this page's. Null if neither can.
 * @param {string} pack
 * @param {string} card
 * @param {string} language
 * @returns {Promise<QuestionPage | null>}
 */
export async function fetchQuestion(pack, card, language) {
  const address = addressOf(pack, `cards/${card}/`, language);
  const page = await fetchPage(address);
  if (!page?.querySelector(".answers")) {
    const own = document.body.dataset.lang ?? "";
    return language === own ? null : fetchQuestion(pack, card, own);
  }
  // An export's addresses are relative to the page that they came from.
  for (const name of ADDRESSES) {
    for (const element of page.querySelectorAll(`main [${name}^="."]`)) {
      element.setAttribute(name, new URL(element.getAttribute(name) ?? "", location.origin + address).href);
    }
  }
  const [asked, answers] = [part(".asked", page), part(".answers", page)];
  for (const element of [asked, answers]) element.lang = page.documentElement.lang;
  answers.dataset.takenFrom = `packs/${answers.dataset.pack}/cards/${card}/`;
  return { page, language, asked, answers };
}
