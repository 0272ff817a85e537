// Turns taps on the board into values of the pawns' fields. Their options say which square is which.

import { form, sent } from "./setup/fields.js";
import { lapIsKnown, lift, putDown } from "./position/laps.js";
import { position, redraw } from "./position/form.js";

const board = form.querySelector("#position");
const [back, forward] = form.querySelectorAll("[data-nudge]");
const lapToGo = form.querySelector("#lap-to-go");
const status = form.querySelector("#placed");
let currentId; // the field of the pawn that was placed last

const current = () => document.getElementById(currentId);
const brush = (seat) => form.querySelector(`[name=brush]${seat ? `[value="${seat}"]` : ":checked"}`);
const leaves = (seat) => form.querySelector(`[name=leaves][value="${seat}"]:checked`);
const pawns = () => [...form.querySelectorAll("select[data-seat]")].filter((pawn) => !leaves(pawn.dataset.seat));
const pawnAt = (seat, place) => pawns().find((pawn) => pawn.dataset.seat === seat && pawn.value === place);
const squareOf = (pawn) => pawn.selectedOptions[0].dataset.square;
const optionsOn = (pawn, square) => [...pawn.options].filter((option) => square && option.dataset.square === square);

function nearest({ target, clientX, clientY }) {
  if (target.matches("[data-square], [data-place]")) return target;
  const distance = (shape) => {
    const { x, y, width, height } = shape.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
  };
  return [...board.querySelectorAll("rect[data-square], .side [data-place]")].reduce((best, shape) =>
    distance(shape) < distance(best) ? shape : best,
  );
}

function standingOn(shape) {
  const { square, seat, place } = shape.dataset;
  if (square) return pawns().find((pawn) => squareOf(pawn) === square);
  return place === "goal" && !shape.matches(".pawn") ? undefined : pawnAt(seat, place);
}

function squareToAttack(shape) {
  const defender = sent("duel") && !position.shared && standingOn(shape);
  return defender && defender.dataset.seat !== brush().value && squareOf(defender);
}

function tap(shape) {
  const attacked = squareToAttack(shape);
  if (attacked) return bringOut(brush().value, undefined, attacked);
  const { square, place, seat = brush().value } = shape.dataset;
  if (!brush(seat) || leaves(seat)) return;
  brush(seat).checked = true;
  if (place === "home") return current()?.dataset.seat === seat && takeOff(current());
  const standing = standingOn(shape);
  if (standing) return takeOff(standing);
  bringOut(seat, place, square);
}

function takeOff(pawn) {
  lift(pawn);
  put(pawn, "home");
}

function bringOut(seat, place, square) {
  const pawn = pawnAt(seat, "off") ?? pawnAt(seat, "home");
  if (pawn) put(pawn, putDown(pawn, place ? [place] : optionsOn(pawn, square).map((option) => option.value)));
  else status.textContent = status.dataset.noneLeft;
}

function put(pawn, place) {
  pawn.value = place;
  select(pawn);
  redraw();
}

function select(pawn) {
  currentId = pawn.id;
  brush(pawn.dataset.seat).checked = true;
  showCurrent();
}

function neighbour(pawn, by) {
  const steps = [...pawn.options].map((option) => option.value).filter((value) => !isNaN(value));
  const way = [...steps.sort((a, b) => a - b), "goal"];
  return ["home", "off"].includes(pawn.value) ? by > 0 && "0" : way[way.indexOf(pawn.value) + by];
}

function showCurrent() {
  const pawn = current();
  if (!pawn) return;
  back.disabled = !neighbour(pawn, -1);
  forward.disabled = !neighbour(pawn, 1);
  const ways = optionsOn(pawn, squareOf(pawn));
  lapToGo.disabled = ways.length < 2;
  lapToGo.checked = ways.length > 1 && ways.every((option) => Number(option.value) >= Number(pawn.value));
  const text = `${pawn.dataset.owner}: ${pawn.selectedOptions[0].text}`;
  if (status.textContent !== text) status.textContent = text;
  board.querySelector(".current")?.classList.remove("current");
  board.querySelector(`.pawn[data-seat="${pawn.dataset.seat}"][data-place="${pawn.value}"]`)?.classList.add("current");
}

board.addEventListener("click", (event) => tap(nearest(event)));
for (const button of [back, forward]) {
  button.addEventListener("click", () => put(current(), neighbour(current(), Number(button.dataset.nudge))));
}
lapToGo.addEventListener("input", () => {
  const pawn = current();
  lapIsKnown(pawn);
  put(pawn, optionsOn(pawn, squareOf(pawn)).find((option) => !option.selected).value);
});
form.addEventListener("input", ({ target }) => {
  if (!target.matches("select[data-seat]")) return;
  lapIsKnown(target);
  select(target);
});
form.addEventListener("redrawn", showCurrent);
form.querySelector(".places").open = Boolean(form.querySelector(".places [aria-invalid]"));
