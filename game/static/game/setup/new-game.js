// Sets up a game on this phone. The entries outlast a change of language.

import { here } from "../../quiz/addresses.js";
import { part, update } from "../../quiz/elements.js";
import { choose } from "../../quiz/people/fields.js";
import { people } from "../../quiz/people/stored.js";
import { recall, remember } from "../../quiz/storage.js";
import { unlistedPack } from "../../quiz/usual-pack.js";
import { draw, pawnIcon } from "../board/drawing.js";
import { newGame } from "../engine/positions.js";
import { SEATS } from "../engine/rules.js";
import { READINGS } from "../settle/link.js";
import { canStore, packsOnOffer, pageOf, startGame } from "../stores/open.js";
import { refusalText } from "../table/telling.js";
import { words } from "../wording.js";
import { countedSizes, showCountedBoard } from "./counts.js";
import { form, markInvalid, problem, sent, setField } from "./fields.js";
import { offerCounts, rememberCounts } from "./remembered-board.js";
import { offerReadings, readings, rememberReadings, revealChangedReadings } from "./remembered-readings.js";
import { enterNewcomers, isNameTaken, offerPacks, offerPeople, playerAt, showSeats } from "./seats.js";
import { siteRules } from "./site-rules.js";

const ENTRIES = "referee.new-game";
const startButton = /** @type {HTMLButtonElement} */ (part("#start"));
/** What somebody has chosen here, as against what the page came with. */
let chosen = { readings: false, deck: false };

/**
 * Shows the first of these mistakes that was made.
 * @param {string} selector
 * @param {[boolean, string][]} mistakes Whether it was made, and its words.
 */
function showProblem(selector, ...mistakes) {
  const made = mistakes.find(([isMade]) => isMade);
  update(part(selector), ...(made ? [problem(made[1])] : []));
}

/**
 * The game that the form describes. Null if it has a mistake, which it then shows in its place.
 * @returns {import("../stores/open.js").Setup | null}
 */
function checkedSetup() {
  const seats = SEATS.filter((seat) => sent(`plays${seat}`));
  const colours = SEATS.map((seat) => sent(`colour${seat}`));
  showSeats();
  for (const seat of SEATS) {
    const isTaken =
      seats.includes(seat) && seats.some((other) => other < seat && colours[other] === colours[seat]);
    markInvalid(part(`[name=colour${seat}]`), isTaken);
    const isNamesake = seats.includes(seat) && isNameTaken(seat, seats);
    markInvalid(part(`[name=name${seat}]`), isNamesake);
    showProblem(`#seat${seat}-errors`, [isTaken, words.setup.colour], [isNamesake, words.setup.name]);
    update(part(`#seat${seat}-pawn`), pawnIcon(seat, colours[seat]));
  }
  const players = seats.map((seat) => ({ seat, colour: colours[seat], ...playerAt(seat) }));
  const hasNoPerson = players.every(({ computer }) => computer);
  showProblem("#problems", [seats.length < 2, words.setup.too_few], [hasNoPerson, words.setup.no_person]);
  const first = sent("first") === "draw" ? null : Number(sent("first") || (seats[0] ?? 0));
  const isEmptySeat = seats.length > 0 && first !== null && !seats.includes(first);
  showProblem("#first-errors", [isEmptySeat, words.setup.first]);

  const sizes = countedSizes();
  const rules = { ...siteRules, ...sizes, quiz: Boolean(sent("quiz")) };
  for (const name of READINGS) rules[name] = sent(name) === "on";
  showCountedBoard(rules, draw(rules, newGame(seats, 0).pawns, colours));
  if (!sizes) part(".counts").setAttribute("open", "");
  if (form.querySelector(".problem:not(#refusal *)")) return null;
  return { players, rules, deck: sent("deck") === "dealt" ? "dealt" : "real", first };
}

/** @param {string} reason */
function refuse(reason) {
  update(part("#refusal"), problem(reason));
  part("#refusal").focus();
}

async function start() {
  const setup = checkedSetup();
  if (!setup) return refuse(words.setup.invalid);
  startButton.disabled = true;
  try {
    const game = await startGame(setup);
    enterNewcomers(setup.players.map(({ seat }) => seat));
    rememberCounts();
    if (chosen.readings) rememberReadings();
    location.assign(pageOf({ game }));
  } catch (error) {
    startButton.disabled = false;
    refuse(refusalText(error));
  }
}

/** @param {[string, string][]} entries */
function fillIn(entries) {
  for (const { name } of form.querySelectorAll("input")) {
    const values = entries.filter((entry) => entry[0] === name).map((entry) => entry[1]);
    if (name) setField(name, values);
  }
  for (const select of form.querySelectorAll("select")) choose(select, new Map(entries).get(select.name));
}

async function prepare() {
  const stored = recall(ENTRIES, "sessionStorage");
  const carried = stored?.chosen ? stored : null; // an earlier release kept others
  remember(ENTRIES, null, "sessionStorage");
  offerReadings();
  offerCounts();
  offerPeople();
  if (carried) {
    fillIn(carried.entries);
    chosen = carried.chosen;
  }
  revealChangedReadings();
  checkedSetup();

  // Somebody may fill in the form while these are on their way, so nothing but the packs is set after them.
  const packs = await packsOnOffer(here().packInQuery || unlistedPack()).catch((error) => {
    refuse(refusalText(error));
    return [];
  });
  offerPacks(packs, Boolean(packs[0]?.isUnlisted));
  for (const select of form.querySelectorAll("select")) {
    if (select.name.startsWith("pack")) choose(select, new Map(carried?.entries).get(select.name));
  }
  checkedSetup();
  if (await canStore()) startButton.disabled = false;
  else refuse(words.refusals.storage);
}

form.addEventListener("input", ({ target }) => {
  const field = /** @type {HTMLInputElement} */ (target);
  chosen.readings ||= readings.contains(field);
  chosen.deck ||= field.name === "deck";
  // Or somebody would have to draw the computer's cards.
  const hasComputer = field.name.startsWith("computer") && SEATS.some((seat) => playerAt(seat).computer);
  if (hasComputer && !chosen.deck) setField("deck", ["dealt"]);
  checkedSetup();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!startButton.disabled) start();
});

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest(".languages a")) {
    remember(ENTRIES, { entries: [...new FormData(form)], chosen }, "sessionStorage");
  }
});

// The back button may restore the page as it was left: in the middle of starting, or with other people.
const peopleAtFirst = JSON.stringify(people());
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && JSON.stringify(people()) !== peopleAtFirst) location.reload();
  else if (persisted) startButton.disabled = false;
});

prepare();
