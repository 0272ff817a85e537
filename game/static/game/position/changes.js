// What a correction of the board changed, in a few words a change, as game/wording/corrections.py has them.

import { placeText, say, words } from "../wording.js";
import { LARGEST_BOARD, toLargestBoard } from "./places.js";

/** @typedef {import("../engine/corrections.js").Change} Change */

/**
 * What a correction, or its undo, changed. Other events, and corrections that an early release logged, have nothing.
 * @param {{type: string, changes?: Change[], event?: {changes?: Change[]}}} event
 * @param {string[]} names By seat.
 */
export function changeLines(event, names) {
  if (event.type === "undone") {
    return (event.event?.changes ?? []).map((change) => {
      const laps = change.laps && [change.laps[1], change.laps[0]];
      return changeText({ ...change, from: change.to, to: change.from, laps }, names);
    });
  }
  // That a player leaves is an event of its own.
  const told = (event.changes ?? []).filter((change) => change.what !== "seat" || change.to);
  return told.map((change) => changeText(change, names));
}

/**
 * @param {Change} change
 * @param {string[]} names
 */
export function changeText({ what, from, to, seat = 0, laps = [] }, names) {
  const sentences = words.changes;
  if (what === "pawn") {
    const origin = placeText(LARGEST_BOARD, toLargestBoard(from, laps[0]));
    return fromTo(names[seat], origin, placeText(LARGEST_BOARD, toLargestBoard(to, laps[1])));
  }
  if (what === "seat") return say(to ? sentences.returns : sentences.leaves, { who: names[seat] });
  if (what === "turn") return fromTo(sentences.turn, names[from], names[to]);
  if (what === "values") return sentences.values;
  if (typeof to === "boolean") return sentences[`${what}_${to ? "on" : "off"}`];
  return fromTo(sentences[what], from, to);
}

/**
 * @param {string} what
 * @param {string} before
 * @param {string} after
 */
export function fromTo(what, before, after) {
  return say(words.changes.from_to, { what, before, after });
}
