// Draws the position that the form holds, and says what is wrong with it, as game/forms/position/ does.
// It asks no server, and keeps no position of its own: what is drawn is what the form would send.

import { draw, pawnIcon } from "../board/drawing.js";
import { html, part, update } from "../elements.js";
import { SEATS, square } from "../engine/rules.js";
import { inOrder } from "../engine/state.js";
import { coloursIn, SEAT_COLOURS, SWITCHES, valuesIn } from "../settle/link.js";
import { countedSizes, showCountedBoard } from "../setup/counts.js";
import { form, input, markInvalid, problem, sent, showScriptedParts } from "../setup/fields.js";
import { say, words } from "../wording.js";
import { pawnLists, pawnsOn } from "./pawn-fields.js";

/**
 * @typedef {import("../engine/rules.js").Rules} Rules
 * @typedef {import("./pawn-fields.js").Pawn} Pawn
 */

/**
 * @typedef {object} Position
 * @property {Rules} rules
 * @property {import("../engine/state.js").Pawns} pawns Those that can be drawn.
 * @property {string[]} colours
 * @property {string[]} names
 * @property {{seats: number[], square: number} | null} shared The square of a duel, and who stands on it.
 * @property {boolean} countsAreWrong
 * @property {HTMLElement[]} problems A listener to `checking` may add to them.
 */

export const pageData = JSON.parse(part("#position-data").textContent ?? "");

/** @type {Position} As last drawn. */
export let position;

export function redraw() {
  const sizes = countedSizes();
  const rules = { ...(position?.rules ?? pageData.rules), ...sizes, ...houseRules() };
  const colours = pageData.colours ?? coloursIn(sent("seat_colours")) ?? SEAT_COLOURS;
  const names = pageData.names ?? colours.map((/** @type {string} */ colour) => words.colours[colour]);
  const leaving = new FormData(form).getAll("leaves").map(Number);
  const playing = pawnsOn(rules).filter(({ seat }) => !leaving.includes(seat));
  input("shown_lap").value = String(rules.lap);

  const pawns = SEATS.map((seat) => placesOf(playing, seat));
  position = { rules, pawns, colours, names, shared: null, countsAreWrong: !sizes, problems: [] };
  checkPlaces(playing);
  form.dispatchEvent(new Event("checking"));

  const board = draw(rules, pawns, colours);
  update(part("#position"), board.cloneNode(true));
  update(part("#problems"), ...position.problems);
  showCountedBoard(rules, board);
  showPlayers();
  form.dispatchEvent(new Event("redrawn"));
}

export function isSound() {
  return !position.countsAreWrong && position.problems.length === 0;
}

/** The settings other than the board's sizes, as far as the form has fields for them. */
function houseRules() {
  /** @type {Partial<Rules>} */
  const settings = {};
  for (const name of SWITCHES) if (input(name)) settings[name] = sent(name) === "on";
  const unusual = valuesIn(sent("card_values"));
  settings.values = unusual ? { ...pageData.usualValues, ...unusual } : pageData.rules.values;
  return settings;
}

/**
 * @param {Pawn[]} playing
 * @param {number} seat
 */
function placesOf(playing, seat) {
  const own = playing.filter((pawn) => pawn.seat === seat);
  return own.length ? inOrder(own.flatMap(({ place }) => place ?? [])) : null;
}

/** @param {Pawn[]} playing */
function checkPlaces(playing) {
  for (const field of pawnLists) markInvalid(field, false);
  if (position.countsAreWrong) return;
  const occupied = new Map();
  for (const pawn of playing) {
    if (pawn.place === null) objectTo(pawn, words.problems.no_fit);
    if (typeof pawn.place !== "number") continue;
    const at = square(position.rules, pawn.seat, pawn.place);
    const spot = at ?? `straight ${pawn.seat} ${pawn.place}`;
    const other = occupied.get(spot);
    if (other === undefined) {
      occupied.set(spot, pawn.seat);
    } else if (sent("duel") && !position.shared && other !== pawn.seat && at !== null) {
      position.shared = { seats: [other, pawn.seat], square: at };
    } else {
      objectTo(pawn, say(words.problems.shared, { other: position.names[other] }));
    }
  }
}

/**
 * @param {Pawn} pawn
 * @param {string} reason
 */
function objectTo({ field, seat }, reason) {
  const which = html("strong", {}, `${position.names[seat]}, ${field.selectedOptions[0].text}.`);
  const message = problem(which, ` ${reason}`);
  message.id = `${field.name}-error`;
  position.problems.push(message);
  markInvalid(field, true);
}

function showPlayers() {
  const { colours, names } = position;
  for (const label of form.querySelectorAll("[data-player]")) {
    const seat = Number(label.getAttribute("data-player"));
    update(label, pawnIcon(seat, colours[seat]), names[seat]);
  }
  for (const field of pawnLists) field.dataset.owner = names[Number(field.dataset.seat)];
}

form.addEventListener("input", ({ target }) => {
  if (target instanceof Element && !target.matches("[data-scripted] *")) redraw();
});
showScriptedParts();
