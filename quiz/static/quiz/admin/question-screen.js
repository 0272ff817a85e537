// Offers what fits the change of the source text: keeping the translations, or picking their right answers.

const form = /** @type {HTMLFormElement} */ (document.getElementById("question"));
const keep = document.getElementById("keep");
const answers = ["right", "wrong1", "wrong2"].map(
  (role) => /** @type {HTMLTextAreaElement} */ (form.querySelector(`.${role} [data-source] textarea`)),
);
const [right, ...wrong] = answers;

/** Whether another answer is marked, or the right one was retyped as a wrong one, or the other way round. */
function haveRolesChanged() {
  const marked = new FormData(form).get("right");
  if (marked && marked !== "right") return true;
  if (!right.defaultValue || right.value === right.defaultValue) return false;
  return wrong.some((each) => each.value === right.defaultValue || each.defaultValue === right.value);
}

/**
 * @param {Element} element
 * @param {boolean} isShown
 */
function show(element, isShown) {
  element.toggleAttribute("hidden", !isShown);
  const input = element.querySelector("input");
  if (input && !isShown) input.checked = false;
}

/** The descriptions' row is for a question that has a picture, or is about to get one. */
function offerDescriptions() {
  const row = form.querySelector("tr.description");
  const chooser = /** @type {HTMLInputElement | null} */ (form.querySelector("[type=file]"));
  const hasPicture = chooser?.value || form.querySelector(".question-picture img");
  const descriptions = [...(row?.querySelectorAll("textarea") ?? [])];
  const isDescribed = descriptions.some((each) => each.value || each.defaultValue);
  row?.toggleAttribute("hidden", !hasPicture && !isDescribed);
}

function offerWhatFits() {
  offerDescriptions();
  const rolesChanged = haveRolesChanged();
  for (const element of form.querySelectorAll("[data-after-new-roles]")) show(element, rolesChanged);
  if (keep) show(keep, !rolesChanged);
  const marked = new FormData(form).get("right");
  form.classList.toggle("mark-moved", Boolean(marked) && marked !== "right");
}

form.addEventListener("input", (event) => {
  if (/** @type {HTMLInputElement} */ (event.target).name === "right") {
    // They were picked for the answer that was marked before.
    for (const pick of form.querySelectorAll("input")) if (pick.name.endsWith("-pick")) pick.checked = false;
  }
  offerWhatFits();
});
addEventListener("pageshow", offerWhatFits);
