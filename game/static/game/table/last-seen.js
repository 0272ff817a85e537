// An earlier release kept too little of a table to play on from. With no network, this shows what it did keep.

import { addressOf } from "../../quiz/addresses.js";
import { html, part } from "../../quiz/elements.js";
import { recall } from "../../quiz/storage.js";

/**
 * @typedef {object} LastSeen
 * @property {string} token
 * @property {string} query Of the link that opens Settle on its position.
 * @property {string} news
 * @property {{text: string, language: string, answers: string[], address: string} | null} question
 */

/** @param {string} token */
export function showLastSeen(token) {
  const kept = recall("referee.positions");
  /** @type {LastSeen | undefined} */
  const table = Array.isArray(kept) ? kept.find((each) => each?.token === token) : undefined;
  if (!table) return;
  part("#last-seen").hidden = false;
  part("#last-news").textContent = table.news;
  part("#last-board").setAttribute("href", addressOf("", "referee/settle/") + table.query);
  if (!table.question) return;
  const { text, language, answers, address } = table.question;
  part("#last-question").hidden = false;
  part("#last-question div").lang = language;
  part("#last-question div").append(html("h2", {}, text), ...answers.map((each) => html("p", {}, each)));
  part("#last-question a").setAttribute("href", address);
}
