// What several of a round's steps show.

import { filled, part } from "../elements.js";
import { personOf } from "./state.js";

/**
 * One mark for each of a player's turns.
 * @param {import("./state.js").Turn[]} turns
 * @param {import("./state.js").Turn} [current]
 */
export function marksOf(turns, current) {
  return turns.map((turn) => {
    const mark = document.createElement("i");
    if (turn.outcome) mark.className = turn.outcome.isRight ? "is-right" : "is-wrong";
    else if (turn === current) mark.className = "now";
    return mark;
  });
}

/**
 * The player's name, or the one that their empty field showed.
 * @param {import("./state.js").Round} round
 * @param {number} player
 */
export function nameOf(round, player) {
  return personOf(round.players[player]).name || numberedName(player);
}

/** @param {number} player */
export function numberedName(player) {
  return filled(part("#stage").dataset.player, { number: player + 1 });
}
