// A square of the track is two steps: one on the way round, and one behind the start, with the lap still to go.
// This chooses between them when a pawn is put down, and asks where it cannot be told.

import { part } from "../elements.js";
import { goal } from "../engine/rules.js";
import { GOAL, START } from "../engine/state.js";
import { form } from "../setup/fields.js";
import { position, redraw } from "./form.js";

const question = part("#lap-question");
/** @type {{seat: string | undefined, step: number}[]} Where the pawns stood that were taken off. */
const lifted = [];
/** @type {Set<HTMLSelectElement>} The pawns whose lap is a guess. */
const inDoubt = new Set();

/**
 * Notes where a pawn stands, before it is taken off.
 * @param {HTMLSelectElement} pawn
 */
export function lift(pawn) {
  const step = stepOf(pawn.value);
  if (!inDoubt.has(pawn) && !Number.isNaN(step)) lifted.push({ seat: pawn.dataset.seat, step });
  inDoubt.delete(pawn);
}

/**
 * The place for a pawn that is put down, of the one or two that the tapped square is.
 * @param {HTMLSelectElement} pawn
 * @param {string[]} places
 */
export function putDown(pawn, places) {
  const steps = places.map(stepOf).sort((a, b) => a - b);
  const origin = takeNearestLifted(pawn, steps);
  if (places.length === 1) return places[0];
  const [behind, round] = steps;
  const step = origin === undefined ? fromHome(behind, round) : fromStep(origin, behind, round);
  if (step !== null) return String(step);
  inDoubt.add(pawn);
  return String(behind === START ? behind : round);
}

/** Whether a question waits for its answer. If so, it is brought into view. */
export function insistOnAnswer() {
  if (inDoubt.size > 0) question.focus();
  return inDoubt.size > 0;
}

/** For when the form gets another position. */
export function forgetLaps() {
  lifted.length = 0;
  inDoubt.clear();
}

/**
 * Few pawns ever get far behind their start, so only the last quarter of the track is in doubt.
 * @param {number} behind
 * @param {number} round
 */
function fromHome(behind, round) {
  return behind < -position.rules.track / 4 ? round : null;
}

/**
 * A pawn goes the shorter way. Only a long way back, to behind its start, may as well be a long way forward.
 * @param {number} origin
 * @param {number} behind
 * @param {number} round
 */
function fromStep(origin, behind, round) {
  if (Math.abs(round - origin) < Math.abs(behind - origin)) return round;
  return Math.abs(behind - origin) <= position.rules.track / 8 ? behind : null;
}

/**
 * Where the pawn of this colour stood that was taken off nearest to these steps, if there is one.
 * @param {HTMLSelectElement} pawn
 * @param {number[]} steps
 */
function takeNearestLifted(pawn, steps) {
  /** @param {{step: number}} origin */
  const distance = (origin) => Math.min(...steps.map((step) => Math.abs(step - origin.step)));
  const own = lifted.filter(({ seat }) => seat === pawn.dataset.seat);
  const [nearest] = own.sort((a, b) => distance(a) - distance(b));
  if (!nearest) return undefined;
  lifted.splice(lifted.indexOf(nearest), 1);
  return nearest.step;
}

/** @param {string} place */
function stepOf(place) {
  return place === GOAL ? goal(position.rules) : Number(place);
}

/**
 * The steps that the pawn's square is, the lower first.
 * @param {HTMLSelectElement} pawn
 */
function stepsOnItsSquare(pawn) {
  const { square } = pawn.selectedOptions[0].dataset;
  const alike = [...pawn.options].filter((option) => square && option.dataset.square === square);
  return alike.map((option) => Number(option.value)).sort((a, b) => a - b);
}

function showQuestion() {
  for (const pawn of inDoubt) if (stepsOnItsSquare(pawn).length < 2) inDoubt.delete(pawn);
  const [pawn] = inDoubt;
  const isNew = question.hidden && pawn;
  question.hidden = !pawn;
  if (!pawn) return;
  part("strong", question).textContent = `${pawn.dataset.owner}, ${pawn.selectedOptions[0].text}.`;
  if (isNew) question.scrollIntoView({ block: "nearest" });
}

for (const button of question.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    const [pawn] = inDoubt;
    const [behind, round] = stepsOnItsSquare(pawn);
    pawn.value = String(button.value === "yes" ? round : behind);
    inDoubt.delete(pawn);
    redraw();
    part("#placed").focus({ preventScroll: true });
  });
}

/**
 * Takes the question back, as the pawn's lap was given in another way.
 * @param {HTMLSelectElement} pawn
 */
export function lapIsKnown(pawn) {
  inDoubt.delete(pawn);
  showQuestion();
}

form.addEventListener("redrawn", showQuestion);
