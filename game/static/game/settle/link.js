// Writes and reads the link to Settle, which docs/settling.md describes.

import { addressOf } from "../../quiz/addresses.js";
import { seatColours } from "../board/drawing.js";
import { SEATS } from "../engine/rules.js";
import { GOAL, HOME, rank } from "../engine/state.js";
import { words } from "../wording.js";

/**
 * @typedef {import("../engine/rules.js").Rules} Rules
 * @typedef {import("../engine/state.js").Place} Place
 */

/**
 * @typedef {object} Link
 * @property {import("../engine/state.js").Pawns} pawns
 * @property {number} turn In a duel, the attacker.
 * @property {string} card A rank, or nothing.
 * @property {boolean} duel
 * @property {string[]} counts Side, branch and straight.
 * @property {Record<string, boolean>} switches
 * @property {Rules["values"]} values
 * @property {string[]} colours
 * @property {number} [lap] Of the board that the pawns' places are on, if that is not the counted one.
 */

export const READINGS = /** @type {const} */ (["duel_on_start", "make_room", "backward_shortcut"]);
export const SWITCHES = /** @type {const} */ (["quiz", ...READINGS]);
export const COUNTS = ["side", "branch", "straight"];
const PAWN_LETTERS = ["a", "b", "c"];
const HIGHEST_VALUE = 15;
/** @type {Rules["values"]} What `card_values` leaves out. Links that were sent rely on them. */
const USUAL_VALUES = { ace: [1, 11], jack: [12], queen: [13, -3], king: [-1] };
for (let number = 2; number <= 10; number += 1) USUAL_VALUES[number] = [number];

/**
 * The address that opens Settle on a table's position.
 * @param {{rules: Rules, state: import("../engine/state.js").State, players: {seat: number, colour: string}[]}} table
 */
export function settleLink({ rules, state, players }) {
  const query = queryOf({
    pawns: state.pawns,
    turn: state.duel ? state.duel.attacker : state.turn,
    card: state.card ? rank(state) : "",
    duel: Boolean(state.duel),
    counts: countsOf(rules),
    switches: Object.fromEntries(SWITCHES.map((name) => [name, rules[name]])),
    values: rules.values,
    colours: seatColours(players),
  });
  return `${addressOf("", "referee/settle/")}?${query}`;
}

/**
 * It names every setting, as the site's may change.
 * @param {Link} link
 */
export function queryOf(link) {
  const query = new URLSearchParams();
  for (const seat of SEATS) {
    for (const [index, place] of (link.pawns[seat] ?? []).entries()) {
      if (place !== HOME) query.set(`p${seat}${PAWN_LETTERS[index]}`, String(place));
    }
  }
  if (link.lap) query.set("shown_lap", String(link.lap));
  query.set("turn", String(link.turn));
  if (link.duel) query.set("duel", "on");
  if (link.card) query.set("card", link.card);
  for (const [index, name] of COUNTS.entries()) query.set(name, link.counts[index]);
  for (const name of SWITCHES) query.set(name, link.switches[name] ? "on" : "off");
  const unusual = Object.entries(link.values).filter(
    ([each, values]) => `${values}` !== `${USUAL_VALUES[each]}`,
  );
  query.set("card_values", JSON.stringify(Object.fromEntries(unusual)));
  query.set("seat_colours", link.colours.join(" "));
  return query;
}

/**
 * The link, and the names of its parts that cannot be read.
 * @param {URLSearchParams} query
 * @param {Pick<Link, "counts" | "switches" | "values">} defaults
 */
export function readLink(query, defaults) {
  const given = new Map(query); // of several values, the last
  /** @type {string[]} */
  const unreadable = [];
  /**
   * @template Value
   * @param {string} name
   * @param {(text: string) => Value | undefined} reader
   */
  const read = (name, reader) => {
    const text = given.get(name);
    const value = text ? reader(text) : undefined;
    if (text && value === undefined) unreadable.push(name);
    return value;
  };
  /** @type {Link} */
  const link = {
    pawns: SEATS.map((seat) => PAWN_LETTERS.map((letter) => read(`p${seat}${letter}`, placeIn) ?? HOME)),
    turn: read("turn", (text) => SEATS.find((seat) => String(seat) === text)) ?? 0,
    card: read("card", (text) => Object.keys(words.ranks).find((each) => each === text)) ?? "",
    duel: read("duel", switchIn) ?? false,
    counts: COUNTS.map((name, index) => given.get(name) ?? defaults.counts[index]),
    switches: Object.fromEntries(
      SWITCHES.map((name) => [name, read(name, switchIn) ?? defaults.switches[name]]),
    ),
    values: read("card_values", valuesIn) ?? defaults.values,
    colours: read("seat_colours", coloursIn) ?? seatColours([]),
    lap: read("shown_lap", (text) => (/^[1-9]\d*$/.test(text) ? Number(text) : undefined)),
  };
  return { link, unreadable };
}

/**
 * @param {number} side The steps from one start square to the next.
 * @param {number} branch The steps from the turn-off to the start square.
 * @param {number} straight
 */
export function sizesOf(side, branch, straight) {
  const track = side * SEATS.length;
  return { track, lap: track - branch, straight };
}

/** @param {import("../engine/rules.js").Sizes} sizes */
export function countsOf({ track, lap, straight }) {
  return [track / SEATS.length, track - lap, straight].map(String);
}

/**
 * @param {string} text
 * @returns {Place | undefined}
 */
function placeIn(text) {
  if (text === HOME || text === GOAL) return text;
  return /^\s*-?\d{1,4}\s*$/.test(text) ? Number(text) : undefined;
}

/** @param {string} text */
function switchIn(text) {
  return text === "on" || text === "off" ? text === "on" : undefined;
}

/** @param {string} text */
function coloursIn(text) {
  const colours = text.trim().split(/\s+/);
  const known = Object.keys(words.colours);
  return colours.length === SEATS.length && colours.every((each) => known.includes(each))
    ? colours
    : undefined;
}

/**
 * @param {string} text
 * @returns {Rules["values"] | undefined}
 */
function valuesIn(text) {
  let unusual;
  try {
    unusual = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (unusual?.constructor !== Object) return undefined;
  for (const [each, values] of Object.entries(unusual)) {
    if (!Object.keys(words.ranks).includes(each) || !Array.isArray(values)) return undefined;
    const areInRange = values.every(
      (value) => Number.isInteger(value) && value && Math.abs(value) <= HIGHEST_VALUE,
    );
    if (!areInRange || values.length === 0 || new Set(values).size < values.length) return undefined;
  }
  return { ...USUAL_VALUES, ...unusual };
}
