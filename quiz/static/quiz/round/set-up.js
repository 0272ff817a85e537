// The form before a round. The phone's people are ticked off. Anybody else is typed in, and becomes one.

import { copyOf, part } from "../elements.js";
import { offeredPacks, packOrUsual } from "../offered-packs.js";
import { choose, fieldsOf, recogniseNamesIn } from "../people/fields.js";
import { enter, isSameName, people } from "../people/stored.js";
import { wishesOf } from "../people/wishes.js";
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
  const common = /** @type {HTMLSelectElement} */ (part("[name=common]", form));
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
    recogniseNamesIn(row, packOrUsual);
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
      part(".name", row).hidden = isAlone;
      part(".language", row).hidden = !typed;
    });
    part("[name=guest]", form).hidden = !hasPeople || guests === rows.length;
  }

  showRows();
  form.addEventListener("input", showRows);
  part("[name=guest]", form).addEventListener("click", () => {
    guests += 1;
    showRows();
    fieldsOf(rows[guests - 1]).name.focus();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const players = ticked().map((name) => ({ name, pack: common.value }));
    for (const row of rowsInUse()) {
      const { name, language, pack } = fieldsOf(row);
      const typed = part(".name", row).hidden ? "" : name.value.trim();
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
    Object.assign(part("input", label), { value: person.name, checked });
    part("b", label).textContent = person.name;
    part("span", label).append(" ", ...wishesOf(person, packOrUsual(person.pack)));
    part(".known div", form).append(label);
  }
  for (const element of form.querySelectorAll(".with-people")) element.removeAttribute("hidden");
  for (const element of form.querySelectorAll(".without-people")) element.setAttribute("hidden", "");
}
