// Saves a corrected board, and keeps the form from showing a game that has gone on.

import "../position-editor.js";
import { deadline } from "../../quiz/deadline.js";
import { part } from "../elements.js";
import { form, problem, setField } from "../setup/fields.js";
import { rememberCounts } from "../setup/remembered-board.js";
import { readings, rememberReadings } from "../setup/remembered-readings.js";
import { refuse, save } from "../setup/saving.js";
import { words } from "../wording.js";
import { isSound, position, redraw } from "./form.js";
import { forgetLaps, insistOnAnswer } from "./laps.js";
import { pawnLists, setPawn } from "./pawn-fields.js";

const PATIENCE = 5000;
let hasUnsavedEntries = false;
let readingsWereChosen = false;

/**
 * Takes over the position, and its version, from another copy of this page.
 * @param {Document} page
 */
function adopt(page) {
  const fields = new FormData(/** @type {HTMLFormElement} */ (part("form.setup", page)));
  for (const { name } of form.querySelectorAll("input")) {
    if (name && name !== "brush") setField(name, fields.getAll(name).map(String));
  }
  for (const list of pawnLists) setPawn(list, String(fields.get(list.name)), Number(fields.get("shown_lap")));
  part("#mid-turn").replaceWith(part("#mid-turn", page));
  forgetLaps();
  redraw();
}

/** The back button shows the page as it once was. If the server is out of reach, saving it is still safe. */
async function catchUp() {
  try {
    const reply = await fetch(form.action, { cache: "no-store", signal: deadline(PATIENCE) });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (!reply.ok || hasUnsavedEntries) return;
    part("#refusal").replaceChildren();
    adopt(page);
    hasUnsavedEntries = false;
  } catch {
    // The form keeps its version, so the server will know that it is an old one.
  }
}

form.addEventListener("checking", () => {
  const staying = position.pawns.filter((places) => places !== null);
  if (staying.length < 2) position.problems.unshift(problem(words.problems.too_few));
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (insistOnAnswer()) return;
  if (!isSound()) {
    refuse();
    if (position.countsAreWrong) part(".counts").setAttribute("open", "");
    part("#problems .problem, .counts .problem").scrollIntoView({ block: "center" });
    return;
  }
  const page = await save();
  if (page) adopt(page);
});

form.addEventListener("saved", () => {
  hasUnsavedEntries = false;
  rememberCounts();
  if (readingsWereChosen) rememberReadings();
});

readings.addEventListener("input", () => {
  readingsWereChosen = true;
});

addEventListener("pageshow", ({ persisted }) => {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (persisted || arrival?.type === "back_forward") catchUp();
});

redraw();
form.addEventListener("redrawn", () => {
  hasUnsavedEntries = true;
});
