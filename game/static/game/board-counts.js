// "My board is different": the phone remembers the counts, and offers them where none are given.

import { form, redraw } from "./live-form.js";
import { offerCounts, rememberCounts } from "./setup/remembered-board.js";

const counts = form.querySelector(".counts");
const fields = [...counts.querySelectorAll("input")];

form.addEventListener("saved", rememberCounts);

if ("unanswered" in counts.dataset) offerCounts();
if (fields.some((field) => field.value !== field.defaultValue)) redraw();
