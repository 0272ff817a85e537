// Asks what the page cannot know. The question lies over the page, so it is seen, and nothing goes on without it.

import { html, part } from "../../quiz/elements.js";

const cover = part("#question-cover");
const sheet = part("[role=dialog]", cover);
const fields = /** @type {HTMLFieldSetElement} */ (part("#entries"));

/**
 * @param {string} question
 * @param {string[]} answers
 * @returns {Promise<number | null>} The index of the answer. Null if it was cancelled.
 */
export async function ask(question, answers) {
  const focused = document.activeElement;
  const buttons = answers.map((answer) => html("button", { type: "button", class: "button" }, answer));
  part("#question-text").textContent = question;
  part("#question-answers").replaceChildren(...buttons);
  cover.hidden = false;
  fields.disabled = true;
  sheet.focus({ preventScroll: true });

  /** @type {number | null} */
  const answer = await new Promise((resolve) => {
    for (const [index, button] of buttons.entries()) button.onclick = () => resolve(index);
    part("#question-cancel").onclick = () => resolve(null);
    sheet.onkeydown = ({ key }) => {
      if (key === "Escape") resolve(null);
    };
  });

  cover.hidden = true;
  fields.disabled = false;
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return answer;
}
