// Sets up a game on this phone. The entries outlast a change of language.

import { here } from "../../quiz/addresses.js";
import { people } from "../../quiz/people/stored.js";
import { recall, remember } from "../../quiz/storage.js";
import { unlistedPack } from "../../quiz/usual-pack.js";
import { draw, pawnIcon } from "../board/drawing.js";
import { part, update } from "../elements.js";
import { SEATS } from "../engine/rules.js";
import { HOME } from "../engine/state.js";
import { canStore, packsOnOffer, pageOf, startGame } from "../stores/open.js";
import { refusalText } from "../table/telling.js";
import { words } from "../wording.js";
import { countedSizes, showCountedBoard } from "./counts.js";
import { form, markInvalid, problem, sent, setField } from "./fields.js";
import { offerCounts, rememberCounts } from "./remembered-board.js";
import { offerReadings, readings, rememberReadings, revealChangedReadings } from "./remembered-readings.js";
import { enterNewcomers, isNameTaken, offerSeats, playerAt, showSeats } from "./seats.js";
import { siteRules } from "./site-rules.js";

const ENTRIES = "referee.new-game";
const startButton = /** @type {HTMLButtonElement} */ (part("#start"));
/** What somebody has chosen here, as against what the page came with. */
let chosen = { readings: false, deck: false };

/**
 * @param {string} selector
 * @param {string | false} text
 */
function showProblem(selector, text) {
  update(part(selector), ...(text ? [problem(text)] : []));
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
    showProblem(`#seat${seat}-errors`, isTaken ? words.setup.colour : isNamesake && words.setup.name);
    update(part(`#seat${seat}-pawn`), pawnIcon(seat, colours[seat]));
  }
  const players = seats.map((seat) => ({ seat, colour: colours[seat], ...playerAt(seat) }));
  const hasNoPerson = players.every(({ computer }) => computer);
  showProblem("#problems", seats.length < 2 ? words.setup.too_few : hasNoPerson && words.setup.no_person);
  const first = sent("first") === "draw" ? null : Number(sent("first") || (seats[0] ?? 0));
  showProblem(
    "#first-errors",
    seats.length > 0 && first !== null && !seats.includes(first) && words.setup.first,
  );

  const sizes = countedSizes();
  const rules = { ...siteRules, ...sizes, quiz: Boolean(sent("quiz")) };
  for (const name of Object.keys(words.readingsOn)) Reflect.set(rules, name, sent(name) === "on");
  /** @type {import("../engine/state.js").Pawns} */
  const pawns = SEATS.map((seat) => (seats.includes(seat) ? [HOME, HOME, HOME] : null));
  showCountedBoard(rules, draw(rules, pawns, colours));
  if (!sizes) part(".counts").setAttribute("open", "");
  if (form.querySelector(".problem:not(#refusal *)")) return null;
  return { players, rules, deck: sent("deck") === "dealt" ? "dealt" : "real", first };
}

/** @param {string} reason */
function refuse(reason) {
  showProblem("#refusal", reason);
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
  for (const select of form.querySelectorAll("select")) {
    const option = [...select.options].find(({ value }) => value === new Map(entries).get(select.name));
    if (option) option.selected = true;
  }
}

async function prepare() {
  const carried = recall(ENTRIES, "sessionStorage");
  remember(ENTRIES, null, "sessionStorage");
  offerReadings();
  offerCounts();
  const packs = await packsOnOffer(here().packInQuery || unlistedPack()).catch((error) => {
    refuse(refusalText(error));
    return [];
  });
  offerSeats(packs, Boolean(packs[0]?.isUnlisted));
  if (carried?.chosen) {
    fillIn(carried.entries);
    chosen = carried.chosen;
  }
  revealChangedReadings();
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
