// The form before a round. The phone's people are ticked off. Anybody else is typed in, and becomes one.

import { copyOf, find } from "../elements.js";
import { offeredPacks, packOrUsual } from "../offered-packs.js";
import { enter, isSameName, people, personNamed } from "../people/stored.js";
import { choose, wishesOf } from "../people/wishes.js";
import { unlistedPack } from "../usual-pack.js";
import { numberedName } from "./elements.js";

/** @typedef {import("./state.js").Player} Player */

/**
 * @param {Player[]} earlier those of the last round
 * @param {(players: Player[]) => void} start
 */
export function setUpStep(earlier, start) {
  const form = /** @type {HTMLFormElement} */ (copyOf("set-up"));
  const rows = [...form.querySelectorAll(".contestant")];
  const count = /** @type {RadioNodeList} */ (form.elements.namedItem("count"));
  const common = /** @type {HTMLSelectElement} */ (find(form, "[name=common]"));
  const hasPeople = people().length > 0;
  let guests = 0;

  for (const select of [common, ...rows.map((row) => fieldsOf(row).pack)]) {
    select.append(...offeredPacks().map(({ title, slug }) => new Option(title, slug)));
  }
  rows.forEach((row, index) => {
    // Somebody who plays alone follows the phone's usual pack.
    const player = hasPeople || earlier.length < 2 ? undefined : earlier[index];
    const { name, pack } = fieldsOf(row);
    name.value = player?.name ?? "";
    pack.value = packOrUsual(player?.pack)?.slug ?? "";
    name.addEventListener("change", () => recognise(row));
  });
  count.value = String(Math.min(earlier.length, rows.length) || 1);
  if (hasPeople) offerPeople(form, earlier);
  // Whoever came by a pack's own link has come for that pack.
  if (hasPeople) choose(common, unlistedPack());

  const ticked = () => new FormData(form).getAll("person").map(String);
  const rowsInUse = () => rows.slice(0, hasPeople ? guests : Number(count.value));

  function showRows() {
    const [names, inUse] = [ticked(), rowsInUse()];
    const isAlone = !hasPeople && inUse.length === 1;
    const before = names.length;
    rows.forEach((row, index) => {
      const { name } = fieldsOf(row);
      const typed = inUse.includes(row) && !isAlone ? name.value.trim() : "";
      const isTaken = typed !== "" && names.some((other) => isSameName(other, typed));
      names.push(typed);
      name.setCustomValidity(isTaken ? (form.dataset.taken ?? "") : "");
      name.placeholder = numberedName(before + index);
      row.setAttribute("aria-label", name.placeholder);
      row.toggleAttribute("hidden", !inUse.includes(row));
      find(row, ".name").hidden = isAlone;
      find(row, ".language").hidden = !typed;
    });
    find(form, "[name=guest]").hidden = !hasPeople || guests === rows.length;
  }

  showRows();
  form.addEventListener("input", showRows);
  find(form, "[name=guest]").addEventListener("click", () => {
    guests += 1;
    showRows();
    fieldsOf(rows[guests - 1]).name.focus();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const players = ticked().map((name) => ({ name, pack: common.value }));
    for (const row of rowsInUse()) {
      const { name, language, pack } = fieldsOf(row);
      const typed = find(row, ".name").hidden ? "" : name.value.trim();
      if (typed) enter({ name: typed, language: language.value, pack: pack.value });
      players.push({ name: typed, pack: common.value || (typed ? "" : pack.value) });
    }
    // With nobody ticked, whoever holds the phone plays alone.
    start(players.length ? players : [{ name: "", pack: common.value }]);
  });
  return form;
}

/**
 * @param {HTMLFormElement} form
 * @param {Player[]} earlier
 */
function offerPeople(form, earlier) {
  const regulars = people().filter(({ name }) => earlier.some((player) => isSameName(player.name, name)));
  for (const person of people()) {
    const label = copyOf("known-person");
    const checked = !regulars.length || regulars.some(({ name }) => name === person.name);
    Object.assign(find(label, "input"), { value: person.name, checked });
    find(label, "b").textContent = person.name;
    find(label, "span").append(" ", ...wishesOf(person, packOrUsual(person.pack)));
    find(form, ".known div").append(label);
  }
  for (const part of form.querySelectorAll(".with-people")) part.removeAttribute("hidden");
  for (const part of form.querySelectorAll(".without-people")) part.setAttribute("hidden", "");
}

/**
 * A name that the phone knows brings its language and level.
 * @param {Element} row
 */
function recognise(row) {
  const { name, language, pack } = fieldsOf(row);
  const person = personNamed(name.value);
  if (!person) return;
  choose(language, person.language);
  choose(pack, packOrUsual(person.pack)?.slug);
}

/** @param {Element} row */
function fieldsOf(row) {
  return {
    name: /** @type {HTMLInputElement} */ (find(row, "[name=name]")),
    language: /** @type {HTMLSelectElement} */ (find(row, "[name=language]")),
    pack: /** @type {HTMLSelectElement} */ (find(row, "[name=pack]")),
  };
}
