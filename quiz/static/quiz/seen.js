// The questions whose answer this phone has shown: one that was only passed on the way is not used up.
// They are known by their text, so a new question counts as new.

import { recall, remember } from "./storage.js";

const SEEN = "quiz.seen";
const JUST_SEEN = "quiz.just-seen";
export const ANSWERING = "quiz.answering"; // who answers the card in hand
const MOST = 5000;

const listed = (...place) => (Array.isArray(recall(...place)) ? recall(...place) : []);

/** Not those of the card in hand: a reload or another language is no repeat. */
export function seenEarlier() {
  const justSeen = listed(JUST_SEEN, "sessionStorage");
  return new Set(listed(SEEN).filter((question) => !justSeen.includes(question)));
}

export function noteAsSeen(question) {
  const seen = listed(SEEN);
  remember(SEEN, [...seen.filter((each) => each !== question), question].slice(-MOST));
  if (!seen.includes(question)) remember(JUST_SEEN, [...listed(JUST_SEEN, "sessionStorage"), question], "sessionStorage");
}

export function putCardAway() {
  remember(JUST_SEEN, [], "sessionStorage");
  remember(ANSWERING, null, "sessionStorage");
}

export function forgetSeen() {
  remember(SEEN, []);
}

/** Marks the links whose question was seen, and returns how many there are. */
export function markSeen(links) {
  const seen = seenEarlier();
  for (const link of links) {
    const isSeen = link.classList.toggle("seen", seen.has(link.dataset.question));
    if (isSeen) link.setAttribute("aria-describedby", "seen-label");
    else link.removeAttribute("aria-describedby");
  }
  return links.filter((link) => link.matches(".seen")).length;
}
