// "House rules": the readings that this phone remembers.

import { part } from "../../quiz/elements.js";
import { recall, remember } from "../../quiz/storage.js";
import { READINGS } from "../settle/link.js";
import { sent, setField } from "./fields.js";

const KEY = "referee.house-rules";
export const readings = part(".readings");

/** Chooses this phone's readings, if it has any. */
export function offerReadings() {
  const known = recall(KEY);
  for (const name of READINGS) {
    if (known?.[name] === "on" || known?.[name] === "off") setField(name, [known[name]]);
  }
}

export function rememberReadings() {
  remember(KEY, Object.fromEntries(READINGS.map((name) => [name, sent(name)])));
}

/** Opens the list if a script has changed it: nobody should play under house rules that they have not seen. */
export function revealChangedReadings() {
  const inputs = [...readings.querySelectorAll("input")];
  if (inputs.some((input) => input.checked !== input.defaultChecked)) readings.setAttribute("open", "");
}
