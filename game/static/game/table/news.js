// What the latest action did, whose turn it is, and how the game ended.

import { html, part } from "../../quiz/elements.js";
import { pawnIcon } from "../board/drawing.js";
import { hindrance } from "../engine/moves.js";
import { placedSeats } from "../engine/positions.js";
import { say, words } from "../wording.js";
import { cardFace } from "./cards.js";
import { computerToAct } from "./computer.js";
import { eventDetails, eventSentence, latestEvents, namesOf, playerAt, shortName } from "./telling.js";
import { turnWords } from "./turn-words.js";

/** @typedef {import("../stores/open.js").Table} Table */

const ASIDES = ["drew", "answered", "drew_for_first", "reshuffled"];

/** @param {Table} table */
export function showNews(table) {
  const events = latestEvents(table);
  const names = namesOf(table.players);
  const asides = [];
  const headlines = [];
  const details = [];
  for (const event of events) {
    if (ASIDES.includes(event.type)) asides.push(eventSentence(event, names));
    else headlines.push(eventSentence(event, names));
    details.push(...eventDetails(event, names));
  }
  // The verdict says as much, and the board needs the room.
  if (events[0]?.type === "answered" && headlines.length > 0) asides.length = 0;
  const obstacle = table.options.length > 0 && hindrance(table.rules, table.state);
  if (obstacle) details.push(words.rules[obstacle]);
  const winner = winnerOf(table);
  if (winner && table.actor !== null)
    details.push(say(words.players.has_won, { winner: names[winner.seat] }));
  part("#news").replaceChildren(
    html("p", { class: headlines.length > 0 ? "aside" : "headline" }, asides.join(" ")),
    html("p", { class: "headline" }, headlines.join(" ")),
    html("p", { class: "detail" }, details.join(" ")),
  );
  const card = table.state.card ?? events.find(({ type }) => type === "drew" || type === "answered")?.card;
  part("#drawn").replaceChildren(card ? cardFace(card) : html("span", { class: "card-back" }));
}

/** @param {Table} table */
export function showTurn(table) {
  const { phase } = table.state;
  const turn = part("#turn");
  const { lang, words: own } = turnWords(table);
  if (part("#deal").lang !== lang) {
    for (const choice of ["#deal", "#other-rank", "#moves"]) part(choice).lang = lang;
    part("#deal-label").textContent = own.buttons.deal;
    part("#other-rank").textContent = own.buttons.other_card;
  }
  if (table.actor === null) {
    turn.className = "";
    turn.replaceChildren(html("b", {}, own.prompts.over));
    return;
  }
  const player = playerAt(table, table.actor);
  const task = phase === "draw" ? table.deck : phase;
  const prompt = own.prompts[computerToAct(table) ?? task];
  turn.className = player.colour;
  const text = html("span", {}, html("b", {}, shortName(player)), " ", html("small", { lang }, prompt));
  turn.replaceChildren(pawnIcon(player.seat, player.colour), text);
}

/** @param {Table} table */
export function showEnd(table) {
  const winner = winnerOf(table);
  const hasJustWon = latestEvents(table).some(({ type, place }) => type === "finished" && place === 1);
  const isOver = table.actor === null;
  part("#end").hidden = !isOver && !hasJustWon;
  if (!isOver && !hasJustWon) return;
  part(".winner").hidden = !winner;
  if (winner) {
    const cheer = say(words.players.wins, { who: shortName(winner) });
    part(".winner p").replaceChildren(pawnIcon(winner.seat, winner.colour), " ", cheer);
  }
  const rows = (isOver ? table.state.ranking : []).map((seat, index) => {
    const player = playerAt(table, seat);
    const score = player.asked ? say(words.players.score, { right: player.right, asked: player.asked }) : "";
    const name = html("b", {}, shortName(player));
    return html(
      "li",
      {},
      `${index + 1}. `,
      pawnIcon(seat, player.colour),
      name,
      " ",
      html("small", {}, score),
    );
  });
  part(".ranking").replaceChildren(...rows);
  part(".ranking").hidden = !isOver;
}

/**
 * Who was first to bring all three pawns into the goal. They may have left since.
 * @param {Table} table
 */
function winnerOf(table) {
  const [first] = table.state.ranking;
  return placedSeats(table.state).includes(first) ? playerAt(table, first) : null;
}
