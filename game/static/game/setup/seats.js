// Who sits where: one of the phone's people, somebody who is typed in and becomes one, or the computer.

import { html, part, update } from "../../quiz/elements.js";
import { recogniseNamesIn } from "../../quiz/people/fields.js";
import { enter, isSameName, people, personNamed } from "../../quiz/people/stored.js";
import { wishesOf } from "../../quiz/people/wishes.js";
import { SEATS } from "../engine/rules.js";
import { input, sent } from "./fields.js";

/** @typedef {{slug: string, title: string, series: string[]}} Offer */

const PERSON = "person:"; // before a name, among the choices of who plays
const SEATS_OF_TWO = [0, 2];

/** @type {Offer[]} */
let packs = [];
/** @type {string[]} What each seat's choice was, before somebody changes it. */
let occupants = [];

/** @param {string} name */
function select(name) {
  return /** @type {HTMLSelectElement} */ (part(`select[name=${name}]`));
}

/** @param {number} seat */
function personAt(seat) {
  const choice = sent(`computer${seat}`);
  return choice.startsWith(PERSON) ? personNamed(choice.slice(PERSON.length)) : undefined;
}

/**
 * @param {number} seat
 * @returns {import("../stores/open.js").Level | null}
 */
function computerAt(seat) {
  const choice = sent(`computer${seat}`);
  return choice === "easy" || choice === "strong" ? choice : null;
}

/**
 * The name of somebody who is to become a person.
 * @param {number} seat
 */
function newcomerAt(seat) {
  return personAt(seat) || computerAt(seat) ? "" : sent(`name${seat}`).trim();
}

/**
 * The series that holds this pack, or else the first on offer.
 * @param {string} slug
 * @returns {Offer | undefined}
 */
function packOrFirst(slug) {
  return packs.find(({ series }) => series.includes(slug)) ?? packs[0];
}

/**
 * @param {Offer[]} offered
 * @param {boolean} isByLink whether the first is an unlisted pack, for which the players have come
 */
export function offerPacks(offered, isByLink) {
  packs = offered;
  const hasPeople = people().length > 0;
  for (const name of ["pack", ...SEATS.map((seat) => `pack${seat}`)]) {
    select(name).append(...packs.map(({ slug, title }) => html("option", { value: slug }, title)));
  }
  if (!hasPeople) part("#own-levels").remove();
  select("pack").selectedIndex = hasPeople && isByLink ? 1 : 0;
  part("#packs").hidden = packs.length < 2;
}

/** Offers the phone's people, and seats the first of them. */
export function offerPeople() {
  const known = people();
  part("#to-people").hidden = !known.length;
  const taken = known.length === 2 ? SEATS_OF_TWO : SEATS.slice(0, known.length);
  for (const seat of SEATS) {
    const field = select(`computer${seat}`);
    const [somebody] = field.options;
    if (known.length) somebody.textContent = somebody.dataset.besidePeople ?? "";
    field.prepend(...known.map(({ name }) => html("option", { value: PERSON + name }, name)));
    field.value = taken.includes(seat) ? PERSON + known[taken.indexOf(seat)].name : "";
    if (known.length > 1) input(`plays${seat}`).checked = taken.includes(seat);
    field.addEventListener("input", () => changePlaces(seat));
    recogniseNamesIn(part(`#seat${seat}`), packOrFirst);
  }
}

/**
 * Somebody who is given another seat changes places with whoever had it.
 * @param {number} seat
 */
function changePlaces(seat) {
  const choice = sent(`computer${seat}`);
  const earlier = occupants.indexOf(choice);
  if (!personAt(seat) || earlier < 0) return;
  if (earlier !== seat) select(`computer${earlier}`).value = occupants[seat];
}

/** A person's seat tells their language and level, and a name that is typed in asks for them. */
export function showSeats() {
  occupants = SEATS.map((seat) => sent(`computer${seat}`));
  for (const seat of SEATS) {
    const [person, row] = [personAt(seat), part(`#seat${seat}`)];
    part(".name", row).hidden = Boolean(person);
    part(".wishes", row).hidden = !person;
    part(".language", row).hidden = !newcomerAt(seat);
    part(".level", row).hidden = !newcomerAt(seat) || packs.length < 2;
    if (!person) continue;
    const pack = sent("pack") || person.pack;
    update(part(".wishes", row), ...wishesOf({ ...person, pack }, packOrFirst(pack)));
  }
}

/** @param {number} seat */
export function playerAt(seat) {
  const [person, newcomer] = [personAt(seat), newcomerAt(seat)];
  const level = (newcomer && sent(`pack${seat}`)) || sent("pack") || person?.pack;
  return {
    name: person?.name ?? sent(`name${seat}`).trim(),
    language: (newcomer ? sent(`language${seat}`) : person?.language) || null,
    pack: packOrFirst(level ?? "")?.slug,
    computer: computerAt(seat),
  };
}

/**
 * Whether somebody at another of these seats has the name that was typed at this one.
 * @param {number} seat
 * @param {number[]} seats
 */
export function isNameTaken(seat, seats) {
  const typed = newcomerAt(seat);
  const others = seats.filter((other) => other !== seat && !computerAt(other));
  return typed !== "" && others.some((other) => isSameName(playerAt(other).name, typed));
}

/** @param {number[]} seats */
export function enterNewcomers(seats) {
  for (const seat of seats.filter(newcomerAt)) {
    const { name, language, pack } = playerAt(seat);
    enter({ name, language: language ?? "", pack: pack ?? "" });
  }
}
