// Keeps Settle's position in the address. A stored or exported page is the same for every query, so the
// form is filled from the address here, whatever the server made of it.

import { pageData } from "../position/form.js";
import { OFF_THE_BOARD, pawnLists, setPawn } from "../position/pawn-fields.js";
import { form, input, offers, setField } from "../setup/fields.js";
import { COUNTS, offerCounts } from "../setup/remembered-board.js";
import { offerReadings, revealChangedReadings } from "../setup/remembered-readings.js";
import { coloursIn, placeIn, SWITCHES, sizesOf, valuesIn } from "./link.js";

const CHOICES = ["turn", "card", "duel", ...SWITCHES];
/** @type {Record<string, (text: string) => unknown>} */
const READERS = { seat_colours: coloursIn, card_values: valuesIn };

/** Fills the form, and returns the names of the values that cannot be read. */
export function readAddress() {
  const given = new Map(new URLSearchParams(location.search)); // of several values, the last
  const unreadable = [];
  setField("turn", ["0"]);
  for (const name of SWITCHES) setField(name, [pageData.rules[name] ? "on" : "off"]);
  if (!COUNTS.some((name) => given.has(name))) {
    // A link that names its board is about somebody else's game.
    offerCounts();
    offerReadings();
  }

  for (const name of [...CHOICES, ...Object.keys(READERS)]) {
    const text = given.get(name);
    if (!text) continue;
    const isReadable = name in READERS ? READERS[name](text) : offers(name, text);
    if (isReadable) setField(name, [text]);
    else unreadable.push(name);
  }
  revealChangedReadings();
  for (const name of COUNTS) input(name).value = given.get(name) ?? input(name).value;

  const [side, branch, straight] = COUNTS.map((name) => input(name).valueAsNumber);
  const lap = Number(given.get("shown_lap")) || sizesOf(side, branch, straight).lap || pageData.rules.lap;
  for (const field of pawnLists) {
    const text = given.get(field.name) ?? "";
    const isReadable = text === OFF_THE_BOARD || placeIn(text) !== null;
    setPawn(field, isReadable ? text : "", lap);
    if (!isReadable) unreadable.push(field.name);
  }
  return unreadable;
}

/** Writes the form into the address, without what goes without saying. */
export function writeAddress() {
  const query = new URLSearchParams();
  for (const [name, value] of new FormData(form)) query.set(name, String(value));
  for (const name of ["brush", "shown_lap"]) query.delete(name);
  for (const name of SWITCHES) if ((query.get(name) === "on") === pageData.rules[name]) query.delete(name);
  const telling = [...query].filter(([_name, value]) => value !== "" && value !== "home");
  history.replaceState(null, "", `?${new URLSearchParams(telling)}`);
}
