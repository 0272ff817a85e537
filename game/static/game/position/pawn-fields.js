// The lists in which each pawn's place is chosen. They follow the board's counts.

import { html } from "../elements.js";
import { goal, isStep, square } from "../engine/rules.js";
import { GOAL, HOME, START } from "../engine/state.js";
import { placeIn } from "../settle/link.js";
import { form } from "../setup/fields.js";
import { placeText, say, words } from "../wording.js";

/**
 * @typedef {import("../engine/rules.js").Rules} Rules
 * @typedef {import("../engine/state.js").Place} Place
 * @typedef {{field: HTMLSelectElement, seat: number, place: Place | null}} Pawn Null is off the board.
 */

export const OFF_THE_BOARD = "off";
export const pawnLists = [...form.querySelectorAll("select")].filter((list) => "seat" in list.dataset);

/**
 * Each place as it was chosen, with the lap of the board that was shown then. Counts pass through many boards
 * while they are typed, and none of those may move a pawn for good.
 * @type {Map<HTMLSelectElement, {place: Place | null, lap: number}>}
 */
const chosen = new Map();
/** @type {Map<HTMLSelectElement, string>} The value that this module last gave each list. */
const written = new Map();
/** @type {Rules | undefined} */
let listed;

/**
 * Gives a pawn its place, as a form or a link names it. The next `pawnsOn` shows it.
 * @param {HTMLSelectElement} field
 * @param {string | null} text
 * @param {number} lap Of the board that the place was chosen on.
 */
export function setPawn(field, text, lap) {
  chosen.set(field, { place: placeIn(text), lap });
  written.set(field, field.value);
}

/**
 * Brings the lists up to date with this board, and tells where each pawn stands on it.
 * @param {Rules} rules
 * @returns {Pawn[]}
 */
export function pawnsOn(rules) {
  const sizesChanged = sizes(rules) !== sizes(listed);
  const pawns = [];
  for (const field of pawnLists) {
    if (field.value !== written.get(field)) setPawn(field, field.value, (listed ?? rules).lap);
    const seat = Number(field.dataset.seat);
    const { place: given, lap } = chosen.get(field) ?? { place: HOME, lap: rules.lap };
    const place = carried(given, lap, rules);
    if (sizesChanged) field.replaceChildren(...optionsFor(rules, seat));
    field.querySelector(`[value=${OFF_THE_BOARD}]`)?.remove();
    if (place === null) field.append(html("option", { value: OFF_THE_BOARD }, offText(given)));
    field.value = String(place ?? OFF_THE_BOARD);
    written.set(field, field.value);
    pawns.push({ field, seat, place });
  }
  listed = rules;
  return pawns;
}

/**
 * A pawn keeps its step on the track, or its square of the straight. Null if this board has neither.
 * @param {Place | null} place
 * @param {number} lap
 * @param {Rules} rules
 */
function carried(place, lap, rules) {
  if (typeof place !== "number") return place;
  const trackEndsBeforeIt = place > rules.lap && place <= lap;
  const step = place > lap ? place - lap + rules.lap : place;
  return trackEndsBeforeIt || !isStep(rules, step) ? null : step;
}

/**
 * @param {Rules} rules
 * @param {number} seat
 */
function optionsFor(rules, seat) {
  /** @type {Place[]} */
  const places = [HOME];
  for (let step = START; step < goal(rules); step += 1) places.push(step);
  places.push(GOAL);
  for (let step = START - 1; step > -rules.track; step -= 1) places.push(step);
  return places.map((place) => {
    const option = html("option", { value: place }, placeText(rules, place));
    const at = typeof place === "number" ? square(rules, seat, place) : null;
    if (at !== null) option.dataset.square = String(at);
    return option;
  });
}

/** @param {Place | null} given */
function offText(given) {
  return typeof given === "number" ? say(words.places.beyond, { count: Math.abs(given) }) : words.places.off;
}

/** @param {Rules | undefined} rules */
function sizes(rules) {
  return rules && `${rules.track} ${rules.lap} ${rules.straight}`;
}
