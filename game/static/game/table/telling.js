// A game's players, events and refusals in words, as game/wording has them for the API.

import { SEATS } from "../engine/rules.js";
import { GOAL, HOME } from "../engine/state.js";
import { changeLines } from "../position/changes.js";
import { Refusal } from "../stores/open.js";
import { landingText, say, words } from "../wording.js";

/**
 * @typedef {import("../stores/open.js").Table} Table
 * @typedef {Pick<import("../stores/open.js").Player, "seat" | "name" | "colour" | "computer">} Player
 * @typedef {import("../engine/turns.js").Offer} Offer
 * @typedef {import("./turn-words.js").TurnWords["words"]} TurnWords
 * @typedef {Record<string, any>} Happening An event, whose fields depend on its type.
 */

/** @param {Player} player */
export function shortName({ name, colour, computer }) {
  return name || (computer ? words.players.computer : words.colours[colour]);
}

/**
 * By seat, each with its colour.
 * @param {Player[]} players
 * @param {Record<string, string>} [colours] In another language than the page's.
 */
export function namesOf(players, colours = words.colours) {
  const names = SEATS.map(() => "");
  for (const player of players) {
    const colour = colours[player.colour];
    names[player.seat] = player.name || player.computer ? `${shortName(player)} (${colour})` : colour;
  }
  return names;
}

/**
 * The player of a seat that is known to be taken.
 * @param {Table} table
 * @param {number | null} seat
 */
export function playerAt(table, seat) {
  return table.players.filter((player) => player.seat === seat)[0];
}

/**
 * What the latest action did.
 * @param {Table} table
 * @returns {Happening[]}
 */
export function latestEvents({ events, version }) {
  return events.filter((event) => event.version === version);
}

/** @param {string} card A code or a bare rank. */
function cardName(card) {
  return words.cards[card] ?? words.ranks[card];
}

/**
 * What an undo took back: the choice, and the pawns that it moved.
 * @param {Happening} event
 * @returns {Happening[]}
 */
export function takenBack(event) {
  return event.type === "undone" ? [event.event, ...(event.followed ?? [])] : [];
}

/**
 * @param {Happening} event
 * @param {string[]} names
 * @returns {string}
 */
export function eventSentence(event, names) {
  let sentence = words.events[event.type] ?? "";
  if (event.type === "moved") sentence = words.moves[event.to === GOAL ? GOAL : event.kind];
  if (event.type === "answered") sentence = event.correct ? words.events.right : words.events.wrong;
  if (event.type === "finished" && event.place === 1) sentence = words.events.won;
  const undone = takenBack(event).map((each) => eventSentence(each, names));
  return say(sentence, {
    who: names[event.seat],
    other: names[event.other],
    card: cardName(event.card),
    place: event.place,
    pawn: words.pawns[event.pawn],
    count: Math.abs(event.value),
    bounce: event.bounce,
    event: undone.join(" "),
  });
}

/**
 * What a correction changed, and the rule that left only this move.
 * @param {Happening} event
 * @param {string[]} names
 * @returns {string[]}
 */
export function eventDetails(event, names) {
  if (event.hindrance) return [words.rules[event.hindrance]];
  return changeLines(/** @type {import("../stores/open.js").GameEvent} */ (event), names);
}

/**
 * A move in the few words of a button. The cloth's squares have no numbers, so neither has this.
 * @param {Offer} move
 * @param {TurnWords} words
 */
export function moveLabel(move, { buttons }) {
  if (move.from === HOME) return buttons.home;
  const distance = move.value > 0 ? buttons.forward : buttons.back;
  return `${buttons[move.pawn]}, ${say(distance, { count: Math.abs(move.value) }).replace(" ", "\u00A0")}`;
}

/**
 * What is special about a move's way and its landing, if anything.
 * @param {Offer} move
 * @param {number} seat
 * @param {string[]} names
 * @param {TurnWords} words
 */
export function moveRemark(move, seat, names, { remarks, landings }) {
  const way = say(remarks[move.to === GOAL ? GOAL : move.kind] ?? "", { bounce: move.bounce });
  return `${way} ${landingText(move, seat, names, landings)}`.trim();
}

/**
 * Why a store refused. Any other error is a fault of ours, and is thrown on.
 * @param {unknown} error
 */
export function refusalText(error) {
  if (!(error instanceof Refusal)) throw error;
  return words.refusals[error.rule] ?? say(words.refusals.other, { code: error.rule });
}
