// Picks the card without leaving the page.

import "./position-editor.js";
import { form } from "./setup/fields.js";
import { redraw } from "./position/form.js";
import { showRuling } from "./settle/page.js";

const card = form.querySelector("input[name=card]");

function markCard() {
  for (const button of form.querySelectorAll("button[name=card]")) {
    button.setAttribute("aria-pressed", button.value === card.value);
  }
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("click", ({ target }) => {
  const picked = target.closest("button[name=card]");
  if (!picked) return;
  card.value = picked.value;
  markCard();
  redraw();
  showRuling();
});
markCard();
