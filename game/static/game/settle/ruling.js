// Shows which moves a card allows, and why not the others.

import { html, part } from "../../quiz/elements.js";
import { draw } from "../board/drawing.js";
import { considered, options, PASS } from "../engine/moves.js";
import { GIFT_RANK } from "../engine/rules.js";
import { actor, GOAL, rank } from "../engine/state.js";
import { moveText, optionText, say, words } from "../wording.js";

/**
 * @typedef {import("../engine/moves.js").Option} Option
 * @typedef {import("../engine/state.js").State} State
 * @typedef {{rules: import("../engine/rules.js").Rules, names: string[], colours: string[]}} Setting
 */

const MOST_ARROWS = 6; // with more moves, each pawn gets a drawing of its own
/** @type {Record<string, string>} Of the rules page, by the kind of move or the rule that forbids it. */
const SECTIONS = {
  enter: "entering",
  bounce: "bounce",
  skip: "skip",
  step_back: "step-back",
  clear_the_square: "duel",
  make_room: "make-room",
  straight_blocked: "blocked-straight",
};

/**
 * @param {Setting} setting
 * @param {State} state
 */
export function ruling(setting, state) {
  const seat = actor(state) ?? 0;
  const moves = considered(setting.rules, state);
  const legal = moves.filter((move) => !move.forbidden_by);
  const forbidden = moves.filter((move) => move.forbidden_by);
  const whose = html("span", { class: "eyebrow" }, `${setting.names[seat]} · ${words.ranks[rank(state)]}`);
  const parts = [
    html("h2", {}, whose, ` ${howMany(legal.length)}`),
    html("p", {}, duty(setting, state, legal)),
    ...drawings(setting, state, legal, 1),
  ];
  if (forbidden.length > 0) {
    parts.push(html("h2", {}, words.ruling.forbidden));
    parts.push(...drawings(setting, state, forbidden, legal.length + 1));
  }
  return parts;
}

/** @param {number} count */
function howMany(count) {
  if (count === 0) return words.ruling.none;
  return say(count === 1 ? words.ruling.one : words.ruling.several, { count });
}

/**
 * Whether the player must move.
 * @param {Setting} setting
 * @param {State} state
 * @param {Option[]} legal
 */
function duty({ rules, names }, state, legal) {
  if (state.duel) {
    const who = names[state.duel.defender];
    const outcome = rank(state) === GIFT_RANK ? words.ruling.gift : words.ruling.right;
    const sentences = [outcome, words.rules.reward_is_compulsory, words.ruling.if_wrong];
    return say(sentences.join(" "), { who, other: names[state.duel.attacker] });
  }
  if (legal.length === 0) return say(words.ruling.passes, { who: names[state.turn] });
  return options(rules, state).includes(PASS) ? words.ruling.may_pass : words.rules.must_move;
}

/**
 * The drawings of these moves, each with its verdicts. With many moves, each pawn has a drawing of its own.
 * @param {Setting} setting
 * @param {State} state
 * @param {Option[]} moves
 * @param {number} number Of the first move.
 */
function drawings({ rules, colours, names }, state, moves, number) {
  const seat = actor(state) ?? 0;
  const drawn = [];
  for (const group of grouped(moves, (move) => (moves.length > MOST_ARROWS ? move.pawn : ""))) {
    const arrows = [];
    const verdicts = html("div");
    for (const alike of grouped(byObjection(group), (move) => move.forbidden_by)) {
      verdicts.append(...verdictsOn(alike, seat, names, number));
      for (const move of alike) {
        arrows.push(arrowOf(move, seat, number));
        number += 1;
      }
    }
    drawn.push(html("div", { class: "drawn-moves" }, draw(rules, state.pawns, colours, arrows), verdicts));
  }
  return drawn;
}

/**
 * A numbered list of moves that are all legal, or that one rule forbids, which then stands above them.
 * @param {Option[]} moves
 * @param {number} seat
 * @param {string[]} names
 * @param {number} start
 */
function verdictsOn(moves, seat, names, start) {
  const rule = moves[0].forbidden_by;
  const list = html("ol", { start });
  for (const move of moves) {
    const told = rule ? [moveText(move, seat, names)] : [optionText(move, seat, names), " ", ruleLink(move)];
    list.append(html("li", {}, html("p", {}, ...told)));
  }
  if (!rule) return [list];
  const objection = html("strong", {}, words.rules[rule]);
  return [html("p", { class: "objection" }, objection, " ", ruleLink(moves[0])), list];
}

/** @param {Option} move */
function ruleLink(move) {
  return html("a", { href: `${part("#ruling").dataset.rulesPage}#${sectionOf(move)}` }, words.ruling.see);
}

/**
 * The section of the rules page that explains a verdict.
 * @param {Option} move
 */
function sectionOf(move) {
  const special = SECTIONS[move.forbidden_by ?? ""] ?? SECTIONS[move.kind];
  if (special) return special;
  if (move.hits !== null) return move.duel ? "duel" : "landing";
  return move.target === GOAL ? "straight" : "cards";
}

/**
 * @param {Option} move
 * @param {number} seat
 * @param {number} number
 */
function arrowOf({ origin, target, bounce, forbidden_by }, seat, number) {
  return { seat, origin, target, label: String(number), bounces: bounce > 0, forbidden: !!forbidden_by };
}

/** @param {Option[]} moves */
function byObjection(moves) {
  return [...moves].sort((a, b) => (a.forbidden_by ?? "").localeCompare(b.forbidden_by ?? "", "en"));
}

/**
 * @param {Option[]} moves
 * @param {(move: Option) => string | null} keyOf
 * @returns {Option[][]}
 */
function grouped(moves, keyOf) {
  const groups = new Map();
  for (const move of moves) groups.set(keyOf(move), [...(groups.get(keyOf(move)) ?? []), move]);
  return [...groups.values()];
}
