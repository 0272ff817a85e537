// The fields of the form on which a game or a position is set up.

import { html, part } from "../../quiz/elements.js";

export const form = /** @type {HTMLFormElement} */ (part("form.setup"));

/** @param {string} name */
function inputsNamed(name) {
  return [...form.querySelectorAll("input")].filter((input) => input.name === name);
}

/** @param {string} name */
export function input(name) {
  return inputsNamed(name)[0];
}

/**
 * What the form would send under this name.
 * @param {string} name
 */
export function sent(name) {
  return String(new FormData(form).get(name) ?? "");
}

/**
 * Ticks the boxes of this name that have these values, or else fills the one field.
 * @param {string} name
 * @param {string[]} values
 */
export function setField(name, values) {
  const boxes = inputsNamed(name).filter(({ type }) => type === "radio" || type === "checkbox");
  for (const box of boxes) box.checked = values.includes(box.value);
  if (boxes.length === 0) input(name).value = values[0] ?? "";
}

/**
 * @param {Element} field
 * @param {boolean} isInvalid
 */
export function markInvalid(field, isInvalid) {
  if (isInvalid) field.setAttribute("aria-invalid", "true");
  else field.removeAttribute("aria-invalid");
}

/** @param {import("../../quiz/elements.js").Child[]} children */
export function problem(...children) {
  return html("p", { class: "problem" }, ...children);
}
