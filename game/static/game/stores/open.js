// What the pages know of games. A game on this phone and a shared table have one interface, `Store`.
//
// Whatever fails here throws a Refusal. Its `rule` is the engine's or a table's (docs/api.md), or one of these:
//
//   stale            the game has changed since `version`; `store.table` is now the latest
//   invalid_rules, invalid_state   settings or a position whose parts do not fit
//   storage          the phone's storage is full or switched off, so the action did not happen
//   unknown_game     this phone has no such game
//   unknown_table    the server has no such table
//   unknown_pack     no such pack is published
//   no_signal        it needs something that is neither on the phone nor within reach
//   computer_seat    a game cannot be shared while the computer has a seat
//   moved_on         the game goes on at `store.movedTo`, so the action was dropped
//   any other code of the API's errors, such as rate_limited

import { here, ROOT } from "../../quiz/addresses.js";
import { openGame } from "./phone.js";
import { openTable } from "./shared.js";

export { Refusal } from "../engine/errors.js";
export { canStore } from "./database.js";
export { packsOnOffer } from "./packs.js";
export { startGame } from "./phone.js";
export { forgetGame, recentGames } from "./recent.js";

/**
 * @typedef {import("../engine/rules.js").Rules} Rules
 * @typedef {import("../engine/state.js").GameState} GameState
 * @typedef {import("../engine/turns.js").GameEvent} GameEvent In a table, each has its `version`.
 * @typedef {{game: string, token?: undefined} | {token: string, game?: undefined}} Address
 * @typedef {"easy" | "strong"} Level
 */

/**
 * @typedef {object} Setup
 * @property {{seat: number, name: string, colour: string, pack?: string, language?: string | null,
 *   computer?: Level | null}[]} players Without a pack, a player has the site's default one.
 * @property {Rules} rules All of them: the site's, with the house rules on top.
 * @property {"real" | "dealt"} deck
 * @property {number | null} first With null, a dealt game draws for it, and otherwise the lot decides.
 */

/**
 * @typedef {object} Player
 * @property {number} seat
 * @property {string} name
 * @property {string} colour
 * @property {string | null} [language] Of their duels. Without one, it is the page's.
 * @property {string} pack
 * @property {number} release
 * @property {{pack: string, release: number}[]} series Their own pack, then those that continue it.
 * @property {number} right
 * @property {number} asked
 * @property {Level | null} [computer]
 */

/**
 * @typedef {object} Card
 * @property {string} code
 * @property {number} number
 * @property {string | null} suit
 * @property {string} rank
 * @property {string} name
 * @property {number[]} values
 * @property {string | null} motif
 * @property {string | null} picture
 */

/**
 * @typedef {object} Picture A question's own.
 * @property {string} url
 * @property {string} description
 * @property {string} [language] Of the description. The API does not tell it.
 */

/**
 * @typedef {object} Question
 * @property {Card} card
 * @property {string} pack
 * @property {number} release
 * @property {string} language
 * @property {boolean} fallback
 * @property {string} category
 * @property {string} question
 * @property {Picture | null} picture
 * @property {{letter: string, text: string}[]} answers
 * @property {string} origin
 */

/** @typedef {Question & {correct: string, explanation: string, hash: string}} Lookup */

/**
 * @typedef {object} Table The API's, but for its sentences (`text`, `consequence`), which pages make.
 * @property {number} version
 * @property {boolean} can_undo
 * @property {"real" | "dealt"} deck
 * @property {Player[]} players
 * @property {Rules} rules
 * @property {GameState} state
 * @property {number | null} actor
 * @property {(import("../engine/turns.js").Offer | import("../engine/turns.js").Pass)[]} options
 * @property {Question | null} question
 * @property {GameEvent[]} events The latest 50 at most, oldest first.
 * @property {string | null} rematch The next game's id, or the next table's token.
 * @property {{pack: string, card: string, times: number}[]} shown The questions that were answered, and the open one.
 * @property {string[]} dealt The cards dealt from this shuffle.
 * @property {number} game_number One more with each rematch.
 * @property {string | null} continued_at The token of the table at which the game went on.
 */

/**
 * @typedef {{type: "set_board", pawns: import("../engine/state.js").Pawns, turn: number,
 *   rules?: Partial<Rules>, ranking?: number[]}} SetBoard
 * @typedef {{type: "draw", card?: string} | import("../engine/turns.js").Move | {type: "pass"}
 *   | {type: "answer", letter: string | null} | {type: "undo"} | SetBoard
 *   | {type: "set_rules", rules: Partial<Rules>} | {type: "rematch"}} Action
 */

/**
 * @typedef {object} Store
 * @property {Address} address
 * @property {Table} table In the page's language.
 * @property {boolean} hasSignal Always, for a game on this phone.
 * @property {boolean} isKept False if this phone could not store a shared table. It then cannot go on alone.
 * @property {Address | null} movedTo Where the game went on. A shared table still takes actions then.
 * @property {Address | null} rematch
 * @property {(action: Action, how?: {auto?: boolean, version?: number, atOnce?: boolean}) => Promise<void>} act
 *   Resolves once it is stored. A shared table sends it until it is answered, or the game goes on alone.
 *   With `atOnce`, a game on this phone shows it first, and takes it back if it cannot be stored.
 * @property {(listener: () => void) => () => void} follow
 *   Calls back after any change of the above, by `act` too. Returns what ends that.
 * @property {() => Promise<GameEvent[]>} history All events, oldest first.
 * @property {(pack: string, card: string, language?: string) => Lookup | null} lookUp
 *   One of the game's questions, with its key. Null if a shared table's is not on this phone.
 * @property {(seat: number, level: Level | null, name?: string) => Promise<void>} [setComputer]
 *   On this phone. Null gives the seat to a person.
 * @property {() => Promise<string>} [share] On this phone. Gives the table's token.
 * @property {() => Promise<string>} [goOnAlone] Shared. Gives the game's id, and needs no network.
 */

/**
 * @typedef {object} Recent A game or a table that this phone has had open. `recentGames` has the latest first.
 * @property {Address} address
 * @property {number} seen
 * @property {Pick<Player, "seat" | "name" | "colour" | "computer">[]} players Empty if it has a `title`.
 * @property {string} [title] Only of a table that an earlier version listed, and so is `winnerText`.
 * @property {string} [winnerText]
 * @property {number} number One more with each rematch.
 * @property {boolean} isOver
 * @property {number | null} winner A seat.
 */

/**
 * @param {Address} address
 * @returns {Promise<Store>}
 */
export function openStore(address) {
  return address.token === undefined ? openGame(address.game) : openTable(address.token);
}

/**
 * The address of a game's page, or of a page below that, such as `fix/`.
 * @param {Address} address
 */
export function pageOf({ game, token }, below = "") {
  const referee = `${ROOT}${document.body.dataset.lang}/referee/`;
  return token === undefined ? `${referee}game/${below}#${game}` : `${referee}tables/${token}/${below}`;
}

/**
 * The game that the browser's address names.
 * @returns {Address}
 */
export function addressHere() {
  const token = here().page.match(/^referee\/tables\/([^/]+)\//)?.[1];
  return token ? { token } : { game: location.hash.slice(1) };
}
