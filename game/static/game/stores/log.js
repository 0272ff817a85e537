// A game on the phone is its log. This works out the entry that an action adds, as game/tables/playing.py
// does, and the table that a log stands for. An entry holds the whole position, so nothing is ever replayed.

import { CODES, RANKS } from "../engine/cards.js";
import { between } from "../engine/corrections.js";
import { orderOf } from "../engine/deck.js";
import { Refusal } from "../engine/errors.js";
import { hindrance, options } from "../engine/moves.js";
import { arranged, newGame, placedSeats } from "../engine/positions.js";
import { SEATS } from "../engine/rules.js";
import { changed } from "../engine/settings.js";
import { actor, finishedSeats, takenSeats } from "../engine/state.js";
import { apply, asAction } from "../engine/turns.js";
import { lookUp, withoutKey } from "./packs.js";

/**
 * @typedef {import("./open.js").Action} Action
 * @typedef {import("./open.js").GameEvent} GameEvent
 * @typedef {import("./open.js").GameState} GameState
 * @typedef {import("./open.js").Rules} Rules
 * @typedef {import("./open.js").Table} Table
 * @typedef {Pick<import("./open.js").Player, "seat" | "name" | "colour" | "language" | "series" | "computer">} Seated
 */

/**
 * @typedef {object} Start Where a log begins, as `POST tables/` takes it. Without a state, it is a new game.
 * @property {GameState} [state]
 * @property {{seat: number, right: number, asked: number}[]} [scores]
 * @property {Table["shown"]} [shown]
 * @property {string[]} [dealt]
 * @property {string} [question] The open question's pack.
 * @property {{seat: number, card: string}[]} [drew_for_first]
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {Seated[]} players
 * @property {Rules} rules Those that it began with.
 * @property {"real" | "dealt"} deck
 * @property {string} seed
 * @property {number} first
 * @property {Start} start
 * @property {string[]} packs Their keys.
 * @property {number} number One more with each rematch.
 * @property {number} seen
 * @property {string | null} continues The token of the table from which it went on alone.
 * @property {string | null} sharedAs A token.
 * @property {string | null} rematch An id.
 */

/**
 * @typedef {object} Entry
 * @property {string} game
 * @property {number} version
 * @property {{action: Action, auto: boolean} | null} request What led to it, with a dealt card named.
 * @property {GameEvent[]} events
 * @property {number} standing The version whose action led to this position.
 * @property {number | null} parent The version that an undo returns to.
 * @property {Rules} rules
 * @property {GameState} state
 * @property {string | null} question The pack of the one that awaits an answer.
 * @property {number} cardsDealt
 * @property {number[][]} scores For each seat, the questions answered correctly and those asked.
 */

/** @typedef {{game: Game, log: Entry[], packs: import("./packs.js").Pack[]}} Played An entry's index is its version. */

const EVENTS_A_PAGE = 50;

/**
 * @param {Game} game
 * @returns {Entry}
 */
export function firstEntry({ id, players, rules, first, start }) {
  const seats = players.map(({ seat }) => seat);
  /** @type {GameEvent[]} */
  const events = (start.drew_for_first ?? []).map((drawn) => ({ type: "drew_for_first", ...drawn }));
  events.push(start.state ? { type: "resumed" } : { type: "started", seat: first });
  const scores = SEATS.map(() => [0, 0]);
  for (const { seat, right, asked } of start.scores ?? []) scores[seat] = [right, asked];
  return {
    game: id,
    version: 0,
    request: null,
    events,
    standing: 0,
    parent: null,
    rules,
    state: start.state ?? newGame(seats, first),
    question: start.question ?? null,
    cardsDealt: start.dealt?.length ?? 0,
    scores,
  };
}

/**
 * The entry that an action leads to, not yet stored. Throws a Refusal.
 * @param {Played} played
 * @param {Action} action
 * @param {boolean} auto Also plays what follows while there is exactly one option.
 * @returns {Entry}
 */
export function nextEntry(played, action, auto) {
  const last = played.log[played.log.length - 1];
  // An option is an action too, and has more fields than a log needs.
  const bare = action.type === "move" ? { type: action.type, from: action.from, to: action.to } : action;
  const own = { version: last.version + 1, request: { action: copyOf(bare), auto } };
  if (action.type === "undo") {
    if (last.parent === null) throw new Refusal("nothing_to_undo");
    return { ...played.log[last.parent], ...own, events: [undoing(played.log[last.standing])] };
  }
  if (action.type === "rematch") {
    if (last.state.phase !== "over") throw new Refusal("rematch_after_the_end");
    return { ...last, ...own, events: [{ type: "rematch" }] };
  }
  /** @type {Entry} */
  const entry = { ...last, ...own, events: [], standing: own.version, parent: last.version };
  if (action.type === "set_rules") setRules(entry, action.rules);
  else if (action.type === "set_board") setBoard(played.game, entry, action);
  else if (action.type === "draw")
    own.request.action = { type: "draw", card: draw(played, entry, action.card) };
  else if (action.type === "answer") answer(played, entry, action.letter);
  else act(entry, action);
  if (auto) playWhatIsForced(entry);
  if (entry.state.phase !== "answer") entry.question = null;
  return entry;
}

/** @param {Entry} undone */
function undoing(undone) {
  const [event, ...rest] = undone.events.filter(({ type }) => type !== "reshuffled");
  const followed = rest.filter(({ type }) => type === "moved" || type === "sent_home");
  return { type: "undone", undone: undone.version, event, followed };
}

/**
 * Lets the engine act on the entry. `details` go into the action's own event.
 * @param {Entry} entry
 * @param {import("../engine/turns.js").Action} action
 */
function act(entry, action, details = {}) {
  const { state, events } = apply(entry.rules, entry.state, action);
  entry.state = state;
  entry.events.push({ ...events[0], ...details }, ...events.slice(1));
}

/** @param {Entry} entry */
function playWhatIsForced(entry) {
  for (;;) {
    const open = options(entry.rules, entry.state);
    if (open.length !== 1) return;
    const rule = hindrance(entry.rules, entry.state);
    act(entry, asAction(open[0]), rule ? { hindrance: rule } : {});
  }
}

/**
 * Returns the card.
 * @param {Played} played
 * @param {Entry} entry
 * @param {string} named
 */
function draw(played, entry, named = "") {
  const { game } = played;
  let card = named;
  if (game.deck === "dealt") {
    if (named) throw new Refusal("dealt_card_is_unnamed");
    const [shuffle, index] = [Math.floor(entry.cardsDealt / CODES.length), entry.cardsDealt % CODES.length];
    if (shuffle > 0 && index === 0) entry.events.push({ type: "reshuffled" });
    card = orderOf(game.seed, shuffle, game.start.dealt ?? [])[index];
    entry.cardsDealt += 1;
  } else if (!CODES.includes(card)) {
    if (!RANKS.includes(card)) throw new Refusal("real_card_is_named");
    if (entry.state.phase === "duel-draw") throw new Refusal("duel_needs_full_card");
  }
  act(entry, { type: "draw", card });
  if (entry.state.duel) entry.question = packToAsk(played, entry.state.duel.defender, card);
  return card;
}

/**
 * The defender's first pack whose question for this card has not been shown. After the last, they come again.
 * @param {Played} played
 * @param {number} defender
 * @param {string} card
 */
function packToAsk(played, defender, card) {
  const { series } = played.game.players.filter(({ seat }) => seat === defender)[0];
  const shown = questionsShown(played).filter((each) => each.card === card);
  const times = series.map(({ pack }) => shown.find((each) => each.pack === pack)?.times ?? 0);
  return series[times.indexOf(Math.min(...times))].pack;
}

/**
 * How often each question came up, as in game/tables/shown.py: only an answer uses one up.
 * @param {Played} played
 */
function questionsShown({ game, log }) {
  const shown = (game.start.shown ?? []).map((each) => ({ ...each }));
  const unanswered = new Set();
  for (const { version, request, question: pack, state } of log) {
    if (!pack || !state.card) continue;
    if (request?.action.type === "draw") unanswered.add(`${pack}/${state.card}`);
    const isUsed = version === log.length - 1 || log[version + 1].request?.action.type === "answer";
    if (!isUsed || !unanswered.delete(`${pack}/${state.card}`)) continue;
    const known = shown.find((each) => each.pack === pack && each.card === state.card);
    if (known) known.times += 1;
    else shown.push({ pack, card: state.card, times: 1 });
  }
  return shown;
}

/**
 * @param {Played} played
 * @param {Entry} entry
 */
function openQuestion({ packs }, { rules, state, question }) {
  return question && state.card ? lookUp(packs, rules, question, state.card) : null;
}

/**
 * @param {Played} played
 * @param {Entry} entry
 * @param {string | null} letter
 */
function answer(played, entry, letter) {
  const [question, seat] = [openQuestion(played, entry), actor(entry.state)];
  if (seat === null) throw new Refusal("game_over");
  if (!question) throw new Refusal("order_of_play");
  const correct = letter === question.correct;
  const details = { pack: question.pack, card: question.card.code, letter, right: question.correct };
  act(entry, { type: "answer", correct }, details);
  const [right, asked] = entry.scores[seat];
  entry.scores = [...entry.scores];
  entry.scores[seat] = [correct ? right + 1 : right, asked + 1];
}

/**
 * @param {Entry} entry
 * @param {Partial<Rules>} settings
 */
function setRules(entry, settings) {
  const { track: _track, lap: _lap, straight: _straight, ...houseRules } = settings; // sizes need `set_board`
  const rules = changed(entry.rules, houseRules);
  entry.events.push({ type: "board_set", changes: between(entry.rules, entry.state, rules, entry.state) });
  entry.rules = rules;
}

/**
 * @param {Game} game
 * @param {Entry} entry
 * @param {import("./open.js").SetBoard} action
 */
function setBoard(game, entry, action) {
  const before = entry.state;
  const rules = changed(entry.rules, action.rules ?? {});
  const state = arranged(rules, action.pawns, action.turn, placedSeats(before), action.ranking);
  for (const seat of takenSeats(state.pawns)) {
    if (!game.players.some((player) => player.seat === seat)) throw new Refusal("seat_has_no_player");
  }
  entry.events.push({ type: "board_set", changes: between(entry.rules, before, rules, state) });
  for (const seat of takenSeats(before.pawns)) {
    if (!state.pawns[seat]) entry.events.push({ type: "left", seat });
  }
  for (const [index, seat] of state.ranking.entries()) {
    const type = finishedSeats(state.pawns).includes(seat) ? "finished" : "game_over";
    if (!before.ranking.includes(seat)) entry.events.push({ type, seat, place: index + 1 });
  }
  entry.rules = rules;
  entry.state = state;
}

/**
 * An entry's events as the API tells them: with their version, and an answer with its explanation.
 * @param {Played} played
 * @param {Entry} entry
 * @returns {GameEvent[]}
 */
export function eventsOf({ packs }, { version, events, rules }) {
  return events.map((event) => {
    if (event.type !== "answered") return { ...event, version };
    return { ...event, version, explanation: lookUp(packs, rules, event.pack, event.card)?.explanation };
  });
}

/**
 * @param {Played} played
 * @returns {Table}
 */
export function tableOf(played) {
  const { game, log } = played;
  const last = log[log.length - 1];
  const { version, rules, state, scores, cardsDealt } = last;
  /** @type {GameEvent[]} */
  const events = [];
  for (let each = version; each >= 0 && events.length + log[each].events.length <= EVENTS_A_PAGE; each--) {
    events.unshift(...eventsOf(played, log[each]));
  }
  const shuffle = Math.max(0, Math.ceil(cardsDealt / CODES.length) - 1);
  const question = openQuestion(played, last);
  return copyOf({
    version,
    can_undo: last.parent !== null,
    deck: game.deck,
    players: game.players.map((player) => {
      const [right, asked] = scores[player.seat];
      return { language: null, ...player, ...player.series[0], right, asked };
    }),
    rules,
    state,
    actor: actor(state),
    options: options(rules, state).map(asAction),
    question: question && withoutKey(question),
    events,
    rematch: game.rematch,
    game_number: game.number,
    shown: questionsShown(played),
    dealt: orderOf(game.seed, shuffle, game.start.dealt ?? []).slice(0, cardsDealt - shuffle * CODES.length),
    continued_at: game.sharedAs,
  });
}

/**
 * So that a page which changes what it gave or got cannot change the log. iOS 15 has no `structuredClone`.
 * @template Value
 * @param {Value} value
 * @returns {Value}
 */
function copyOf(value) {
  return JSON.parse(JSON.stringify(value));
}

/**
 * A start from which a game goes on as this table stands.
 * @param {Table} table
 * @returns {Start}
 */
export function startAt({ state, players, shown, dealt, question }) {
  const scores = players.map(({ seat, right, asked }) => ({ seat, right, asked }));
  return { state, scores, shown, dealt, question: question?.pack };
}
