// A playing card, face up.

import { html } from "../../quiz/elements.js";
import { rankOf } from "../engine/cards.js";
import { words } from "../wording.js";

/** @type {Record<string, string>} With the selector that keeps a phone from drawing an emoji. */
const SIGNS = { hearts: "♥\uFE0E", diamonds: "♦\uFE0E", clubs: "♣\uFE0E", spades: "♠\uFE0E" };

/**
 * @param {string} card A code, or the bare rank of a real card, whose suit nobody has named.
 * @param {string | null} picture Its motif.
 */
export function cardFace(card, picture = null) {
  const [suit] = card.split("-");
  const index = words.indexes[rankOf(card)];
  const sign = SIGNS[suit] ?? "";
  const middle = picture ? html("img", { src: picture, alt: "" }) : html("i", {}, sign || index);
  return html(
    "span",
    { class: "playing-card", "data-card": card, "data-suit": suit, "aria-hidden": "true" },
    middle,
    html("b", {}, index),
    html("b", {}, index),
  );
}
