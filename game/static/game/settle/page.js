// Settle: rules on the position that is in the address, and keeps the address up to date. No server is asked.

import { html, part, update } from "../../quiz/elements.js";
import { SEATS } from "../engine/rules.js";
import { GOAL, stepsAmong } from "../engine/state.js";
import { Editor } from "../position/editor.js";
import { fromLargestBoard, LARGEST_BOARD, toLargestBoard } from "../position/places.js";
import { countedSizes } from "../setup/counts.js";
import { form, input, problem, sent, setField } from "../setup/fields.js";
import { forgetTypedCounts, offerCounts, rememberCounts } from "../setup/remembered-board.js";
import {
  offerReadings,
  readings,
  rememberReadings,
  revealChangedReadings,
} from "../setup/remembered-readings.js";
import { siteRules } from "../setup/site-rules.js";
import { say, words } from "../wording.js";
import { COUNTS, queryOf, readLink, SWITCHES } from "./link.js";
import { ruling } from "./ruling.js";

/** @typedef {import("../position/editor.js").Position} Position */

const section = part("#ruling");
const cards = [...part(".ranks").querySelectorAll("button")];
const query = new URLSearchParams(location.search);
let rules = siteRules; // until the form describes others

// A link that names its board is about somebody else's game.
if (!COUNTS.some((name) => query.has(name))) {
  offerCounts();
  offerReadings();
}
const { link, unreadable } = readLink(query, { ...settings(), values: rules.values });
for (const [index, name] of COUNTS.entries()) input(name).value = link.counts[index];
for (const name of SWITCHES) setField(name, [link.switches[name] ? "on" : "off"]);
setField("duel", [link.duel ? "on" : ""]);
revealChangedReadings();

const players = link.colours.map((colour, seat) => ({ seat, colour, name: words.colours[colour] }));
const editor = new Editor(players, rules, afterPlacing);
const linksLap = link.lap ?? countedSizes()?.lap ?? rules.lap;
for (const seat of SEATS) {
  const places = (link.pawns[seat] ?? []).map((place) => toLargestBoard(place, linksLap));
  editor.setPlaces(seat, places);
}
editor.turn = link.turn;

let card = link.card;
// Only on an empty page does the turn follow the pawns, until somebody says whose it is.
let turnIsGiven = [...query.keys()].some((name) => /^(p\d.|turn|card|duel)$/.test(name));
let position = show(unreadable);

function settings() {
  return {
    counts: COUNTS.map((name) => input(name).value),
    switches: Object.fromEntries(SWITCHES.map((name) => [name, sent(name) === "on"])),
  };
}

/**
 * Draws the position, with its ruling or with what speaks against one.
 * @param {string[]} unreadableParts
 */
function show(unreadableParts = []) {
  const sizes = countedSizes();
  const isDuel = Boolean(sent("duel"));
  rules = { ...rules, ...sizes, ...settings().switches, values: link.values };
  const shown = editor.show(rules, { allowsDuel: isDuel });
  editor.acceptsAttack = isDuel && !shown.duel;

  const problems = sizes ? shown.problems : [];
  if (unreadableParts.length > 0)
    problems.push(problem(say(words.ruling.link, { names: unreadableParts.join(", ") })));
  if (sizes && problems.length === 0 && objection(shown)) problems.push(problem(objection(shown)));
  update(part("#problems"), ...problems);
  update(part("#whose-turn"), isDuel ? words.ruling.who_attacked : words.ruling.whose_card);
  for (const button of cards) button.setAttribute("aria-pressed", String(button.value === card));

  if (!sizes || problems.length > 0) {
    update(
      section,
      problem(html("a", { href: sizes ? "#problems" : "#id_side" }, words.ruling.correct_first)),
    );
  } else {
    update(
      section,
      ...(card ? ruling({ rules, names: editor.names, colours: link.colours }, stateOf(shown)) : []),
    );
  }
  if (sizes) {
    rememberCounts();
  } else {
    forgetTypedCounts();
    part(".counts").setAttribute("open", "");
  }
  return shown;
}

/**
 * What speaks against a ruling, once each pawn has a proper place.
 * @param {Position} shown
 */
function objection({ pawns, duel }) {
  const playing = SEATS.filter((seat) => pawns[seat]?.some((place) => place !== GOAL));
  if (playing.length < 2) return words.rules.game_over;
  if (!playing.includes(editor.turn)) return words.ruling.turn;
  if (!sent("duel")) return "";
  if (!duel) return words.ruling.no_duel;
  return duel.seats.includes(editor.turn) ? "" : words.ruling.attacker;
}

/**
 * @param {Position} shown
 * @returns {import("../engine/state.js").State}
 */
function stateOf({ pawns, duel }) {
  const { turn } = editor;
  const state = { pawns, turn, card, ranking: [] };
  if (!duel) return { ...state, phase: "move", duel: null };
  const [defender] = duel.seats.filter((seat) => seat !== turn);
  return { ...state, phase: "reward", duel: { attacker: turn, defender, square: duel.square } };
}

/** @param {number} placed The seat whose pawn was put down or taken off. */
function afterPlacing(placed) {
  if (!turnIsGiven) {
    const { pawns, duel } = editor.show(rules, { allowsDuel: Boolean(sent("duel")) });
    const candidates = duel?.seats ?? SEATS.filter((seat) => stepsAmong(pawns[seat]).length > 0);
    const hasAttacked = duel && !position.duel;
    if (candidates.includes(placed) && (hasAttacked || !candidates.includes(editor.turn)))
      editor.turn = placed;
  }
  afterChange();
}

function afterChange() {
  position = show();
  const places = SEATS.map((seat) => editor.placesOf(seat));
  const allFit = countedSizes() && places.flat().every((place) => fromLargestBoard(place, rules) !== null);
  const pawns = allFit
    ? { pawns: position.pawns, lap: undefined }
    : { pawns: places, lap: LARGEST_BOARD.lap };
  const now = { ...link, ...settings(), ...pawns, turn: editor.turn, card, duel: Boolean(sent("duel")) };
  history.replaceState(null, "", `?${queryOf(now)}`);
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name && target.name !== "brush") afterChange();
});
readings.addEventListener("input", rememberReadings);
part("#turns").addEventListener("click", () => {
  turnIsGiven = true;
});
for (const button of cards) {
  button.addEventListener("click", () => {
    card = button.value;
    afterChange();
    section.focus({ preventScroll: true });
    section.scrollIntoView({ block: "nearest" });
  });
}

form.hidden = false;
if (part("#problems").hasChildNodes()) part("#problems").scrollIntoView({ block: "center" });
else if (card) section.scrollIntoView();
