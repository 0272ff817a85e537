// The page works without this. It brings the verdict into view, and to a screen reader's attention,
// notes the question as used, and adds the first answer chosen to the anonymous counters.

import { readVerdict } from "./read-aloud.js";
import { noteAsSeen } from "./seen.js";

export function setUpVerdicts(answers = document.querySelector(".answers")) {
  answers.addEventListener("click", countFirstChoice);
  for (const answer of answers.querySelectorAll("details")) answer.addEventListener("toggle", reveal);
}

function countFirstChoice({ target, currentTarget: answers }) {
  const letter = target.closest("details")?.dataset.letter;
  const { beacon, pack, release, card } = answers.dataset;
  if (!letter || !beacon) return;
  answers.removeEventListener("click", countFirstChoice);
  const body = new URLSearchParams({ pack, release, card, letter });
  // Not sendBeacon(), which would send the language cookie along.
  fetch(beacon, { method: "POST", body, credentials: "omit", keepalive: true }).catch(() => {});
}

function reveal({ target: answer }) {
  if (!answer.open) return;
  noteAsSeen(answer.parentElement.dataset.hash);
  // Older browsers do not close the others by their shared name.
  for (const other of answer.parentElement.children) if (other !== answer) other.open = false;
  answer.querySelector(".verdict").focus({ preventScroll: true });
  document.querySelector(".onward").scrollIntoView({ block: "nearest" });
  answer.querySelector("summary").scrollIntoView({ block: "nearest" });
  readVerdict(answer.querySelector(".verdict"));
}
