// Asks before a link, or a swap, leaves typed text behind.

const TYPED = "form[method=post]:not(#login-form) :is(textarea, input[type=text], .question-picture [type=file])";
const unsaved = new Set(document.querySelectorAll("form[data-unsaved]"));
for (const note of document.querySelectorAll("form .errornote")) {
  if (note.closest("form").querySelector(TYPED)) unsaved.add(note.closest("form"));
}

addEventListener("input", (event) => {
  if (event.target.matches(TYPED)) unsaved.add(event.target.form);
});
addEventListener("submit", (event) => {
  if (!event.submitter?.formTarget) unsaved.delete(event.target);
});
addEventListener("beforeunload", (event) => {
  if (unsaved.size) event.preventDefault();
});
