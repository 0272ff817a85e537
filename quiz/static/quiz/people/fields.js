// The row of fields in which somebody is typed in: on the people's page, before a round and at a seat.

import { part } from "../elements.js";
import { personNamed } from "./stored.js";

/** @param {Element} row A seat's fields have its number after their names. */
export function fieldsOf(row) {
  return {
    name: /** @type {HTMLInputElement} */ (part("[name^=name]", row)),
    language: /** @type {HTMLSelectElement} */ (part("[name^=language]", row)),
    pack: /** @type {HTMLSelectElement} */ (part("[name^=pack]", row)),
  };
}

/**
 * Chooses what a person has stored, if the field offers it.
 * @param {HTMLSelectElement} field
 * @param {string | undefined} value
 */
export function choose(field, value) {
  const isOffered = [...field.options].some((option) => option.value === value);
  if (isOffered) field.value = value ?? "";
  return isOffered;
}

/**
 * A name that the phone knows brings its language and level.
 * @param {Element} row
 * @param {(slug: string) => {slug: string} | undefined} offerFor What the row offers for a stored level.
 */
export function recogniseNamesIn(row, offerFor) {
  const { name, language, pack } = fieldsOf(row);
  name.addEventListener("change", () => {
    const person = personNamed(name.value);
    if (!person) return;
    choose(language, person.language);
    choose(pack, offerFor(person.pack)?.slug);
  });
}
