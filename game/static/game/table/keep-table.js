// On a table's page: leaves its position on the phone, and offers to correct the board after a time with no
// network. It only watches the page, which table.js keeps in step with the server.

import { part } from "../elements.js";
import { SEATS } from "../engine/rules.js";
import { keepTable, keptTable } from "./kept-tables.js";

// In a shorter gap, people wait for the phone. In a longer one, they may play on without it.
const LONG_GAP = 20_000;
// A tap that waited for the network is one change. With a second, the game is plainly going on.
const CHANGES_UNTIL_MOOT = 2;
const behind = part("#behind");
const offer = part("#signal-back");
const token = part("#table").dataset.token ?? "";
let lostTouch = keptTable(token)?.lostTouch ?? false;
let version = part("#table").dataset.version;
let changesSinceTheOffer = 0;
/** @type {number | undefined} Runs while there is no network. */
let gapTimer;

function keep() {
  const link = /** @type {HTMLAnchorElement} */ (part("#settle-here"));
  const { seat, name = "" } = link.dataset;
  keepTable({
    token,
    seen: Date.now(),
    query: link.search,
    seats: SEATS.filter((each) => document.querySelector(`#table .board .pawn[data-seat="${each}"]`)),
    phase: part("#table").dataset.phase ?? "",
    actor: seat ? { seat: Number(seat), name } : null,
    news: textsOf("#table .news p").join(" "),
    question: question(),
    lostTouch,
  });
}

function question() {
  const address = document.querySelector("#check-answer")?.getAttribute("href");
  if (!address) return null;
  const [text] = textsOf("#table .question");
  return { text, language: part("#table .question").lang, answers: textsOf("#table .answer"), address };
}

/**
 * The text of each of these elements, without its twin in the phone's second language.
 * @param {string} selector
 */
function textsOf(selector) {
  return [...document.querySelectorAll(selector)].map((element) => {
    const copy = /** @type {Element} */ (element.cloneNode(true));
    for (const twin of copy.querySelectorAll(".second")) twin.remove();
    return (copy.textContent ?? "").trim();
  });
}

function show() {
  offer.hidden = !(lostTouch && behind.hidden);
  document.querySelector("#check-answer")?.toggleAttribute("hidden", behind.hidden === true);
}

/** @param {boolean} value */
function setLostTouch(value) {
  lostTouch = value;
  changesSinceTheOffer = 0;
  keep();
  show();
}

function noteChange() {
  if (part("#table").dataset.version === version) return;
  version = part("#table").dataset.version;
  changesSinceTheOffer += 1;
  if (changesSinceTheOffer >= CHANGES_UNTIL_MOOT) lostTouch = false;
  keep();
  show();
}

function noteConnection() {
  if (behind.hidden) {
    clearTimeout(gapTimer);
    gapTimer = undefined;
  } else {
    gapTimer ??= setTimeout(setLostTouch, LONG_GAP, true);
  }
  show();
}

new MutationObserver(noteConnection).observe(behind, { attributeFilter: ["hidden"] });
new MutationObserver(noteChange).observe(part("main"), { childList: true, subtree: true });

for (const answer of offer.querySelectorAll(".button")) {
  answer.addEventListener("click", () => setLostTouch(false));
}
document.addEventListener("submit", () => {
  if (!offer.hidden) setLostTouch(false);
});
keep();
show();
