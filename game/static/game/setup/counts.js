// Checks the counts of "My board is different", and shows their board.

import { part, update } from "../../quiz/elements.js";
import { COUNTS, sizesOf } from "../settle/link.js";
import { say, words } from "../wording.js";
import { input, markInvalid, problem } from "./fields.js";

/** The sizes of the board that the counts describe. Null if they describe none, which their fields then say. */
export function countedSizes() {
  const [side, branch, straight] = COUNTS.map((name) => input(name).valueAsNumber);
  const sideFits = check("side");
  const branchFits = check("branch", sideFits ? side : undefined);
  const straightFits = check("straight");
  return sideFits && branchFits && straightFits ? sizesOf(side, branch, straight) : null;
}

/**
 * @param {import("../engine/rules.js").Rules} rules
 * @param {Node} drawing
 */
export function showCountedBoard({ track, straight }, drawing) {
  update(part("#board-size"), say(words.board.size, { track, straight }));
  update(part("#counted-board"), drawing);
}

/** @param {string} name */
function check(name, most = Number(input(name).max)) {
  const field = input(name);
  const least = Number(field.min);
  const count = field.valueAsNumber;
  const fits = Number.isInteger(count) && count >= least && count <= most;
  markInvalid(field, !fits);
  update(part(`#${name}-errors`), ...(fits ? [] : [problem(say(words.problems.range, { least, most }))]));
  return fits;
}
