// Rules on the position in Settle's form, whenever that changes. No server is asked.

import { html, part, update } from "../elements.js";
import { SEATS } from "../engine/rules.js";
import { GOAL, stepsAmong } from "../engine/state.js";
import { isSound, position, redraw } from "../position/form.js";
import { form, problem, sent, setField } from "../setup/fields.js";
import { forgetTypedCounts, rememberCounts } from "../setup/remembered-board.js";
import { readings, rememberReadings } from "../setup/remembered-readings.js";
import { say, words } from "../wording.js";
import { readAddress, writeAddress } from "./address.js";
import { ruling } from "./ruling.js";

const section = part("#ruling");
let unreadable = readAddress();
// Until somebody says whose card it is, that follows the pawns. A link with a card has said so.
let turnWasChosen = Boolean(sent("card"));
let hadDuel = false;

export function showRuling() {
  section.focus({ preventScroll: true });
  section.scrollIntoView({ block: "nearest" });
}

function followThePawns() {
  const turn = Number(sent("turn"));
  const out = SEATS.filter((seat) => stepsAmong(position.pawns[seat]).length > 0);
  const candidates = position.shared?.seats ?? out;
  const placedLast = Number(sent("brush"));
  if (position.shared && !hadDuel && candidates.includes(placedLast)) {
    setField("turn", [String(placedLast)]); // whoever lands on the other attacks
  } else if (candidates.length > 0 && !candidates.includes(turn)) {
    setField("turn", [String(candidates[0])]);
  }
}

/** What speaks against a ruling, once each pawn has a proper place. */
function objection() {
  const turn = Number(sent("turn"));
  const playing = SEATS.filter((seat) => position.pawns[seat]?.some((place) => place !== GOAL));
  if (playing.length < 2) return words.rules.game_over;
  if (!playing.includes(turn)) return words.problems.turn;
  if (!sent("duel")) return "";
  if (!position.shared) return words.problems.no_duel;
  return position.shared.seats.includes(turn) ? "" : words.problems.attacker;
}

/** @returns {import("../engine/state.js").State} */
function state() {
  const { pawns, shared } = position;
  const turn = Number(sent("turn"));
  const card = sent("card");
  if (!shared) return { pawns, turn, card, phase: "move", duel: null };
  const [defender] = shared.seats.filter((seat) => seat !== turn);
  return { pawns, turn, card, phase: "reward", duel: { attacker: turn, defender, square: shared.square } };
}

function verdict() {
  if (isSound()) return sent("card") ? ruling(position, state()) : [];
  const href = position.countsAreWrong ? "#id_side" : "#problems";
  return [problem(html("a", { href }, words.ruling.correct_first))];
}

form.addEventListener("checking", () => {
  if (!turnWasChosen) followThePawns();
  hadDuel = Boolean(position.shared);
  if (unreadable.length > 0) {
    position.problems.push(problem(say(words.problems.link, { names: unreadable.join(", ") })));
  }
  if (isSound() && objection()) position.problems.push(problem(objection()));
});

form.addEventListener("redrawn", () => {
  update(part("#whose-turn"), sent("duel") ? words.ruling.who_attacked : words.ruling.whose_card);
  update(section, ...verdict());
  if (position.countsAreWrong) forgetTypedCounts();
  else rememberCounts();
});

readings.addEventListener("input", rememberReadings);
for (const choice of form.querySelectorAll("[name=turn]")) {
  choice.addEventListener("click", () => {
    turnWasChosen = true;
  });
}

form.hidden = false;
redraw();
unreadable = [];
form.addEventListener("redrawn", writeAddress);
if (sent("card") && isSound()) section.scrollIntoView();
else if (!isSound()) part("#problems").scrollIntoView({ block: "center" });
