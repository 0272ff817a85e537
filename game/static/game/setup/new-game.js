// Carries the new game's entries over a change of language, and remembers this phone's house rules.

import { recall, remember } from "../../quiz/storage.js";
import { form, setField } from "./fields.js";
import { offerReadings, readings, rememberReadings, revealChangedReadings } from "./remembered-readings.js";

const ENTRIES = "referee.new-game";
let wereChosen = false;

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
  form.dispatchEvent(new Event("input")); // which redraws what depends on them
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest(".languages a")) {
    remember(ENTRIES, { entries: [...new FormData(form)], wereChosen }, "sessionStorage");
  }
});

readings.addEventListener("input", () => {
  wereChosen = true;
});

form.addEventListener("saved", () => {
  if (wereChosen) rememberReadings();
});

const carried = recall(ENTRIES, "sessionStorage");
remember(ENTRIES, null, "sessionStorage");
if (Array.isArray(carried?.entries)) {
  fillIn(carried.entries);
  wereChosen = carried.wereChosen;
} else if ("unanswered" in readings.dataset) {
  offerReadings();
}
revealChangedReadings();
