// Explains each rule in a sentence, the first time that it applies on this phone.

import { part } from "../../quiz/elements.js";
import { recall, remember } from "../../quiz/storage.js";
import { hindrance } from "../engine/moves.js";
import { GOAL } from "../engine/state.js";
import { words } from "../wording.js";
import { latestEvents } from "./telling.js";

const KEY = "referee.lessons";
const box = part("#lesson");

/**
 * The lessons that apply, by their names in game/wording/table_page.py.
 * @param {import("../stores/open.js").Table} table
 */
function lessonsOf(table) {
  const { rules, state } = table;
  const events = latestEvents(table);
  /** @type {import("./telling.js").Happening[]} Those that were made, and those on offer. */
  const moves = [...events.filter(({ type }) => type === "moved"), ...table.options];
  const obstacles = [
    ...events.map((event) => event.hindrance),
    table.options.length && hindrance(rules, state),
  ];
  const happened = (/** @type {string} */ kind) => events.some(({ type }) => type === kind);
  const isAMove = (/** @type {string} */ kind) => moves.some((move) => move.kind === kind);
  const applies = {
    aim: happened("started"),
    entering: happened("passed") || isAMove("enter"),
    moving: isAMove("forward"),
    choosing: table.options.length > 1,
    back: isAMove("back") || isAMove("shortcut"),
    joker:
      !rules.values.joker && events.some(({ type, card }) => type === "drew" && card.startsWith("joker")),
    make_room: obstacles.includes("make_room"),
    own_pawn: moves.some(({ hits, seat }) => hits === (seat ?? table.actor)),
    hit: moves.some(
      ({ hits, seat, duel }) => typeof hits === "number" && hits !== (seat ?? table.actor) && !duel,
    ),
    duel: state.phase === "duel-draw",
    answer: state.phase === "answer",
    gift: happened("gift"),
    step_back: isAMove("step_back"),
    straight: moves.some(({ to }) => to > rules.lap),
    straight_blocked: obstacles.includes("straight_blocked"),
    skip: isAMove("skip"),
    bounce: isAMove("bounce"),
    goal: events.some(({ type, to }) => type === "moved" && to === GOAL),
  };
  return Object.entries(applies).flatMap(([name, isSo]) => (isSo ? [name] : []));
}

/**
 * Two at a time, so that the board keeps its room. Another waits until it applies again.
 * @param {import("../stores/open.js").Table} table
 */
export function showLessons(table) {
  /** @type {string[]} */
  const known = recall(KEY) ?? [];
  const fresh = lessonsOf(table).filter((name) => !known.includes(name));
  const shown = table.actor === null ? [] : fresh.slice(0, 2);
  box.hidden = shown.length === 0;
  part("p", box).textContent = shown.map((name) => words.lessons[name]).join(" ");
  if (shown.length > 0) remember(KEY, [...known, ...shown]);
}

part("button", box).addEventListener("click", () => {
  remember(KEY, Object.keys(words.lessons));
  box.hidden = true;
  part("#turn").focus({ preventScroll: true });
});
