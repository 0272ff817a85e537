// The page on which people are entered, changed and removed. Each change is stored at once.

import { copyOf, part } from "../elements.js";
import { newId } from "../new-id.js";
import { addUnlistedPack, offeredPacks, packOrUsual } from "../offered-packs.js";
import { choose, fieldsOf } from "./fields.js";
import { isSameName, people, storePeople } from "./stored.js";

/** @typedef {import("./stored.js").Person} Person */

const list = part("#people");
let shown = "";

/** @param {Person} person */
function addRow(person) {
  const row = list.appendChild(copyOf("person"));
  const { name, language, pack } = fieldsOf(row);
  name.value = person.name;
  row.dataset.name = person.name;
  row.dataset.id = person.id ?? newId();
  const packs = offeredPacks();
  pack.append(...packs.map(({ title, slug }) => new Option(title, slug)));
  const level = packs.find(({ series }) => series.includes(person.pack))?.slug ?? person.pack;
  chooseOrKeep(language, person.language);
  chooseOrKeep(pack, level);
  // The row stays, so that a slip can be taken back and no other row slides under the finger.
  part("button", row).addEventListener("click", () => {
    const isRemoved = row.classList.toggle("removed");
    for (const field of [name, language, pack]) field.disabled = isRemoved;
    save();
  });
  return row;
}

/**
 * What the site no longer offers may come back, so it stays until somebody chooses another.
 * @param {HTMLSelectElement} field
 * @param {string} value
 */
function chooseOrKeep(field, value) {
  if (!choose(field, value)) field.append(new Option(list.dataset.gone, value, false, true));
}

function save() {
  /** @type {Person[]} */
  const all = [];
  const rows = [...list.querySelectorAll("li")];
  const playing = rows.filter((row) => !row.matches(".removed"));
  for (const row of rows) {
    const { name, language, pack } = fieldsOf(row);
    const others = playing.filter((other) => other !== row).map((other) => other.dataset.name ?? "");
    const typed = name.value.trim();
    const isTaken = playing.includes(row) && typed !== "" && others.some((other) => isSameName(other, typed));
    name.setAttribute("aria-invalid", String(isTaken));
    part(".notice", row).textContent = isTaken ? (list.dataset.taken ?? "") : "";
    // A name that cannot be used leaves the last one that could.
    if (typed && !isTaken) row.dataset.name = typed;
    const stored = row.dataset.name ?? "";
    const button = part("button", row);
    button.textContent = button.dataset[playing.includes(row) ? "remove" : "restore"] ?? "";
    if (playing.includes(row) && stored && !all.some((each) => isSameName(each.name, stored))) {
      all.push({ id: row.dataset.id, name: stored, language: language.value, pack: pack.value });
    }
  }
  part("#not-kept").hidden = storePeople(all);
  shown = JSON.stringify(people());
}

function addSomebody() {
  return addRow({ name: "", language: "", pack: packOrUsual()?.slug ?? "" });
}

/** Also after another tab, or a later page before the back button, has changed them. */
function showPeople() {
  if (shown === JSON.stringify(people())) return;
  shown = JSON.stringify(people());
  list.replaceChildren();
  for (const person of people()) addRow(person);
  if (!people().length) addSomebody();
}

async function start() {
  await addUnlistedPack();
  showPeople();
  list.addEventListener("input", save);
  part("#add").addEventListener("click", () => {
    const empty = [...list.querySelectorAll("li:not(.removed)")].find((row) => !fieldsOf(row).name.value);
    fieldsOf(empty ?? addSomebody()).name.focus();
  });
  addEventListener("storage", showPeople);
  addEventListener("pageshow", showPeople);
  part("#entering").hidden = false;
}

start();
