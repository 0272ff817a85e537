// Swaps a stored question in for the picker, which takes a slow phone a fraction of the time of loading it.
// The question is drawn first. The rest of its page follows while the guard against double taps holds.

import { updateCopy } from "./companion.js";
import { showPeople } from "./people/who-answers.js";
import { setUpAnswers, setUpQuestion } from "./question.js";
import { setUpSecondLanguage } from "./second-language.js";

const ONCE_IT_IS_DRAWN = 50;
const ONCE_THE_CARD_HAS_TURNED = 700;

/**
 * Loads the question's styles, and lays a question out unseen, as the first time takes a browser longest.
 * @param {string} html any question's page
 */
export async function prepare(html) {
  const href = document.querySelector("[data-question-styles]")?.getAttribute("data-question-styles");
  const styles = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  const loaded = new Promise((onload, onerror) => Object.assign(styles, { onload, onerror }));
  document.querySelector("link[rel=stylesheet]")?.after(styles);
  await loaded;
  const rehearsal = document.body.appendChild(document.createElement("div"));
  rehearsal.append(parsed(mainPartsOf(html).first));
  showPeople(rehearsal);
  rehearsal.getBoundingClientRect();
  rehearsal.remove();
}

/** @param {string} html */
function mainPartsOf(html) {
  const main = html.slice(html.indexOf("<main"), html.lastIndexOf("</main>"));
  const [first, later] = main.split("<!--later-->");
  return { first, later };
}

/** @param {string} html */
function parsed(html) {
  return document.createRange().createContextualFragment(html);
}

/**
 * Returns false, and does nothing, if the page needs other scripts than these.
 * @param {string} html the question's page
 * @param {HTMLAnchorElement} link the card that was tapped
 * @param {import("./series.js").QuestionHashes} hashes
 */
export function swapIn(html, link, hashes) {
  if (!html.includes(` data-build="${document.body.dataset.build}"`)) return false;
  // An export's are relative, and the address is about to change.
  for (const each of document.querySelectorAll("link[href^='.']:not([rel=stylesheet])")) {
    if (each instanceof HTMLLinkElement) each.setAttribute("href", each.href);
  }
  const isRepeat = link.matches(".seen");
  history.pushState(null, "", link.href);
  document.querySelector("main")?.replaceWith(parsed(mainPartsOf(html).first));
  setUpAnswers();
  scrollTo(0, 0);
  const finish = () => completePage(html, hashes);
  // A repeat gets a notice on top, which must not push the answers down later.
  if (isRepeat) finish();
  else requestAnimationFrame(() => setTimeout(finish, ONCE_IT_IS_DRAWN));
  return true;
}

/**
 * @param {string} html
 * @param {import("./series.js").QuestionHashes} hashes
 */
function completePage(html, hashes) {
  const page = new DOMParser().parseFromString(html, "text/html");
  document.title = page.title;
  for (const part of page.querySelectorAll("header, footer")) {
    document.querySelector(part.tagName)?.replaceWith(part);
  }
  document.querySelector("main")?.append(parsed(mainPartsOf(html).later));
  setUpQuestion(hashes);
  setUpSecondLanguage();
  const question = document.querySelector(".question");
  if (question instanceof HTMLElement && document.activeElement === document.body) {
    question.focus({ preventScroll: true });
  }
  setTimeout(updateCopy, ONCE_THE_CARD_HAS_TURNED);
}
