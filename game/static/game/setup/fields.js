// The fields of the form on which a game or a position is set up.

import { html, part } from "../elements.js";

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
 * What the form would send under this name. Of several values the last counts, as on the server.
 * @param {string} name
 */
export function sent(name) {
  return String(new FormData(form).getAll(name).pop() ?? "");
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
 * Whether a field, a box or a button of the form can send this.
 * @param {string} name
 * @param {string} value
 */
export function offers(name, value) {
  const controls = [...form.querySelectorAll("input"), ...form.querySelectorAll("button")];
  return controls.some((control) => control.name === name && control.value === value);
}

/**
 * @param {Element} field
 * @param {boolean} isInvalid
 */
export function markInvalid(field, isInvalid) {
  if (isInvalid) field.setAttribute("aria-invalid", "true");
  else field.removeAttribute("aria-invalid");
}

/** @param {import("../elements.js").Child[]} children */
export function problem(...children) {
  return html("p", { class: "problem" }, ...children);
}

/** Shows the controls that need scripts, in place of those that stand in for them. */
export function showScriptedParts() {
  for (const each of form.querySelectorAll("[data-scripted]")) each.removeAttribute("hidden");
  for (const each of form.querySelectorAll("[data-unscripted]")) each.setAttribute("hidden", "");
}
