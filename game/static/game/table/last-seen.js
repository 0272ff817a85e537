// Shows a table as this phone last saw it. The service worker puts this page at the table's own address.

import { deadline } from "../../quiz/deadline.js";
import { draw, pawnIcon } from "../board/drawing.js";
import { html, part } from "../elements.js";
import { SEATS } from "../engine/rules.js";
import { HOME, inOrder } from "../engine/state.js";
import { coloursIn, pawnFields, placeIn, SEAT_COLOURS, sizesOf } from "../settle/link.js";
import { say, words } from "../wording.js";
import { keptTable, noteLostTouch } from "./kept-tables.js";

/** @typedef {import("./kept-tables.js").KeptTable} KeptTable */

const PATIENCE = 5000;
const LOOK_EVERY = 3000;
const offer = part("#signal-back");
const [toFix, toTable] = offer.querySelectorAll("a");
const token = tokenInTheAddress();

/** The offer's links show where in an address a table's token stands. */
function tokenInTheAddress() {
  const [before] = toTable.pathname.split("TOKEN");
  const after = location.pathname.split("/").slice(before.split("/").length - 1);
  return after[0] ?? "";
}

/** @param {KeptTable} table */
function show(table) {
  const query = new URLSearchParams(table.query);
  const colours = coloursIn(query.get("seat_colours") ?? "") ?? SEAT_COLOURS;
  const sizes = sizesOf(
    Number(query.get("side")),
    Number(query.get("branch")),
    Number(query.get("straight")),
  );
  const pawns = SEATS.map((seat) => {
    if (!table.seats.includes(seat)) return null;
    return inOrder(pawnFields(seat).map((name) => placeIn(query.get(name)) ?? HOME));
  });
  part("#last-board").append(draw(sizes, pawns, colours));
  part("#last-news").textContent = table.news;
  showTurn(table, colours, query.get("card"));
  if (table.question) showQuestion(table.question);
  showTime(table.seen);

  const settle = /** @type {HTMLAnchorElement} */ (part("#settle-here"));
  settle.search = table.query;
  settle.hidden = !table.actor;
  part("#never-seen").hidden = true;
  part("#last-seen").hidden = false;
}

/**
 * @param {KeptTable} table
 * @param {string[]} colours
 * @param {string | null} card
 */
function showTurn({ actor, phase }, colours, card) {
  const heading = part("#last-turn");
  const task = heading.getAttribute(`data-${phase}`) ?? "";
  if (actor) heading.append(pawnIcon(actor.seat, colours[actor.seat]), html("b", {}, actor.name), " ");
  heading.append(html("span", {}, card ? `${words.ranks[card]} · ${task}` : task));
}

/** @param {import("./kept-tables.js").KeptQuestion} question */
function showQuestion({ text, language, answers, address }) {
  const box = part("#last-question");
  part(".question", box).replaceChildren(html("span", { lang: language }, text));
  part("ul", box).append(...answers.map((answer) => html("li", { lang: language }, answer)));
  part("a", box).setAttribute("href", address);
  box.hidden = false;
}

/** @param {number} seen */
function showTime(seen) {
  const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  const time = new Intl.DateTimeFormat(`${document.documentElement.lang}-CH`, style).format(seen);
  part("#last-time").textContent = say(part("#last-time").dataset.text ?? "", { time });
}

async function isWithinReach() {
  try {
    const reply = await fetch(toTable.href, {
      method: "HEAD",
      cache: "no-store",
      signal: deadline(PATIENCE),
    });
    return reply.status < 500;
  } catch {
    return false;
  }
}

async function lookForTheServer() {
  if (!document.hidden) {
    offer.hidden = !(await isWithinReach());
    for (const notice of document.querySelectorAll(".no-signal"))
      notice.toggleAttribute("hidden", !offer.hidden);
  }
  setTimeout(lookForTheServer, LOOK_EVERY);
}

const table = keptTable(token);
if (table) show(table);
noteLostTouch(token, true);
for (const link of [toFix, toTable]) {
  link.pathname = link.pathname.replace("TOKEN", token);
  link.addEventListener("click", () => noteLostTouch(token, false));
}
if (token) lookForTheServer();
