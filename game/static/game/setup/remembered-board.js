// "My board is different": the counts that this phone remembers.

import { part } from "../../quiz/elements.js";
import { recall, remember } from "../../quiz/storage.js";
import { COUNTS } from "../settle/link.js";
import { input } from "./fields.js";

const KEY = "referee.board";
const rememberedBefore = recall(KEY);
let wereTyped = false;

part(".counts").addEventListener("input", () => {
  wereTyped = true;
});

/** Fills in this phone's counts, if it has any. */
export function offerCounts() {
  const known = recall(KEY);
  for (const name of COUNTS) input(name).value = known?.[name] ?? input(name).value;
}

/** Makes the counts this phone's, if somebody typed them here. Call it once they have been accepted. */
export function rememberCounts() {
  if (wereTyped) remember(KEY, Object.fromEntries(COUNTS.map((name) => [name, input(name).value])));
}

/** Takes that back. On the way to a count that describes no board, such as 45, lies one that does. */
export function forgetTypedCounts() {
  if (wereTyped) remember(KEY, rememberedBefore);
}
