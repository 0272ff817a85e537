// The store of a game that lives on this phone. An action that cannot be stored does not happen.

import { newId } from "../../quiz/new-id.js";
import { drawForFirst, drawLots } from "../engine/deck.js";
import { Refusal } from "../engine/errors.js";
import { changed } from "../engine/settings.js";
import { inTransaction, logOf, result, tellOtherTabs, watchOtherTabs } from "./database.js";
import { Followers } from "./followers.js";
import { eventsOf, firstEntry, nextEntry, startAt, tableOf } from "./log.js";
import { LANGUAGE, nullIfRefused, refusalIn, request, TABLES } from "./network.js";
import { fetchSeries, keepPacks, keptPacks, lookUp } from "./packs.js";

/**
 * @typedef {import("./database.js").Shelves} Shelves
 * @typedef {import("./log.js").Game} Game
 * @typedef {import("./log.js").Played} Played
 * @typedef {import("./packs.js").Pack} Pack
 * @typedef {Pick<Game, "players" | "rules" | "deck" | "first" | "start"> & Partial<Game>} NewGame
 */

const SHARING_TIMEOUT = 30_000;
const REMATCH_TIMEOUT = 2000; // after that, the questions on the phone will do

/**
 * Stores a new game with its questions, and gives its id.
 * @param {import("./open.js").Setup} setup
 */
export async function startGame(setup) {
  const rules = changed(setup.rules, {});
  const sorted = [...setup.players].sort((a, b) => a.seat - b.seat);
  const { players, packs } = await withQuestions(sorted, (name) => fetchSeries(name));
  const seats = players.map(({ seat }) => seat);
  const seed = newId();
  const game = {
    players,
    rules,
    deck: setup.deck,
    seed,
    first: setup.first ?? drawLots(seats, seed),
    start: {},
  };
  if (setup.first === null && setup.deck === "dealt") {
    const { drawn, first } = drawForFirst(rules, seed, seats);
    Object.assign(game, { first, start: { drew_for_first: drawn } });
  }
  return inTransaction("readwrite", (shelves) => addGame(shelves, game, packs));
}

/**
 * Gives each player the series of their pack.
 * @param {import("./open.js").Setup["players"]} wishes
 * @param {(name: string) => Promise<Pack[]>} seriesOf
 */
async function withQuestions(wishes, seriesOf) {
  const names = [...new Set(wishes.map(({ pack }) => pack ?? ""))];
  const allSeries = await Promise.all(names.map(seriesOf));
  const packs = allSeries.flat();
  const players = wishes.map(({ seat, name, colour, pack, language = null, computer = null }) => {
    // Two series can hold one pack. Should it have been published in between, the first release counts.
    const own = allSeries[names.indexOf(pack ?? "")].map(
      (each) => packs.find(({ name }) => name === each.name) ?? each,
    );
    return {
      seat,
      name,
      colour,
      language,
      computer,
      series: own.map(({ name, release }) => ({ pack: name, release })),
    };
  });
  return { players, packs };
}

/**
 * @param {Shelves} shelves
 * @param {NewGame} settled
 * @param {Pack[]} packs
 */
export async function addGame(shelves, settled, packs) {
  const usual = { seed: newId(), number: 1, continues: null, sharedAs: null, rematch: null };
  const game = {
    ...usual,
    ...settled,
    id: newId(),
    seen: Date.now(),
    packs: await keepPacks(shelves, packs),
  };
  shelves.games.add(game);
  shelves.entries.add(firstEntry(game));
  return game.id;
}

/** @param {string} id */
export async function openGame(id) {
  const played = await inTransaction("readonly", async (shelves) => {
    const { game, log } = await read(shelves, id, []);
    return { game, log, packs: await keptPacks(shelves, game.packs) };
  });
  return new PhoneStore(played);
}

/**
 * The game as it is stored. A log only grows, so what is known of it is not read again.
 * @param {Shelves} shelves
 * @param {string} id
 * @param {Played["log"]} known
 * @returns {Promise<Pick<Played, "game" | "log">>}
 */
async function read({ games, entries }, id, known) {
  const [game, later] = await Promise.all([
    result(games.get(id)),
    result(entries.getAll(logOf(id, known.length))),
  ]);
  if (!game) throw new Refusal("unknown_game");
  return { game, log: [...known, ...later] };
}

class PhoneStore {
  /** @param {Played} played */
  constructor(played) {
    this.played = played;
    /** @type {Played | null} What is shown, while that is an action ahead of what is stored. */
    this.foreseen = null;
    this.address = { game: played.game.id };
    this.table = tableOf(played);
    this.hasSignal = true;
    this.isKept = true;
    // If this cannot read, the next action cannot either, and says so.
    this.followers = new Followers((signal) =>
      watchOtherTabs(() => this.catchUp().catch(nullIfRefused), signal),
    );
  }

  get movedTo() {
    return this.table.continued_at ? { token: this.table.continued_at } : null;
  }

  get rematch() {
    return this.table.rematch ? { game: this.table.rematch } : null;
  }

  /** @param {() => void} listener */
  follow(listener) {
    return this.followers.add(listener);
  }

  async history() {
    const played = this.foreseen ?? this.played;
    return played.log.flatMap((entry) => eventsOf(played, entry));
  }

  /**
   * @param {string} pack
   * @param {string} card
   */
  lookUp(pack, card, language = LANGUAGE) {
    return lookUp(this.played.packs, this.table.rules, pack, card, language);
  }

  /** @param {import("./open.js").Action} action */
  async act(action, { auto = false, version = this.table.version, atOnce = false } = {}) {
    const isRematch = action.type === "rematch" && this.table.state.phase === "over";
    const next = isRematch ? await this.nextGame() : null;
    if (atOnce && !isRematch && version === this.played.log.length - 1) this.foresee(action, auto);
    await this.change(version, async (shelves, played) => {
      const entry = nextEntry(played, action, auto);
      shelves.entries.add(entry);
      played.log.push(entry);
      const { game } = played;
      const hasRematch = next && game.rematch && (await result(shelves.games.count(game.rematch)));
      if (next && !hasRematch) game.rematch = await addGame(shelves, next.game, next.packs);
    });
  }

  /**
   * Shows what an action leads to while it is being stored, which takes longer than drawing it.
   * @param {import("./open.js").Action} action
   * @param {boolean} auto
   */
  foresee(action, auto) {
    const { played } = this;
    this.foreseen = { ...played, log: [...played.log, nextEntry(played, action, auto)] };
    this.table = tableOf(this.foreseen);
    this.followers.tell();
  }

  /**
   * @param {number} seat
   * @param {import("./open.js").Level | null} level
   * @param {string} [name]
   */
  async setComputer(seat, level, name) {
    await this.change(null, async (_shelves, { game }) => {
      for (const player of game.players) {
        if (player.seat === seat) Object.assign(player, { computer: level, name: name ?? player.name });
      }
    });
  }

  async share() {
    await this.catchUp();
    const { played, table } = this;
    if (table.continued_at) return table.continued_at;
    if (table.players.some(({ computer }) => computer)) throw new Refusal("computer_seat");
    const token = await sendToTheServer(played, table);
    try {
      await this.change(table.version, async (_shelves, { game }) => {
        game.sharedAs = token;
      });
    } catch (error) {
      if (!this.table.continued_at) throw error; // or else a second tap was quicker
    }
    return this.table.continued_at ?? token;
  }

  /**
   * The same players and rules, with their packs' latest releases where those are within reach.
   * Whoever came last starts, and the questions go on where this game left them.
   */
  async nextGame() {
    const { state, rules, deck, shown, players } = this.table;
    const stayed = state.ranking.filter((seat) => state.pawns[seat]);
    const seats = stayed.length > 1 ? stayed : state.ranking;
    const kept = this.played.packs;
    const seated = await withQuestions(
      players.filter(({ seat }) => seats.includes(seat)),
      async (name) => {
        const { series } = players.filter(({ pack }) => pack === name)[0];
        const latest = await fetchSeries(name, REMATCH_TIMEOUT).catch(nullIfRefused);
        return latest ?? series.map(({ pack }) => kept.filter((each) => each.name === pack)[0]);
      },
    );
    const [first, number] = [seats[seats.length - 1], this.played.game.number + 1];
    return {
      game: { players: seated.players, rules, deck, first, number, start: { shown } },
      packs: seated.packs,
    };
  }

  /**
   * Changes the game as it is stored, which another tab may have taken further.
   * @param {number | null} version That which it must still have.
   * @param {(shelves: Shelves, played: Played) => Promise<void>} work
   */
  async change(version, work) {
    let stored;
    try {
      stored = await inTransaction("readwrite", async (shelves) => {
        const played = { ...this.played, ...(await read(shelves, this.address.game, this.played.log)) };
        if (played.game.sharedAs) throw new Refusal("moved_on");
        if (version !== null && version !== played.log.length - 1) throw new Refusal("stale");
        await work(shelves, played);
        shelves.games.put(Object.assign(played.game, { seen: Date.now() }));
        return played;
      });
    } catch (error) {
      if (this.foreseen) this.show(this.played);
      if (error instanceof Refusal && ["stale", "moved_on"].includes(error.rule)) await this.catchUp();
      throw error;
    }
    this.show(stored);
    tellOtherTabs();
  }

  async catchUp() {
    const stored = await inTransaction("readonly", (shelves) =>
      read(shelves, this.address.game, this.played.log),
    );
    if (this.foreseen) return; // storing that action reads the game anew
    const isSame = JSON.stringify(stored.game) === JSON.stringify(this.played.game);
    if (!isSame || stored.log.length > this.played.log.length) this.show({ ...this.played, ...stored });
  }

  /** @param {Played} played */
  show(played) {
    if (played.log.length < this.played.log.length) return; // a later transaction has been shown
    this.played = played;
    this.foreseen = null;
    this.table = tableOf(played);
    this.followers.tell();
  }
}

/**
 * Makes a table of the game, and gives its token. The same game sent twice makes one table.
 * @param {Played} played
 * @param {import("./open.js").Table} table
 * @returns {Promise<string>}
 */
async function sendToTheServer({ game, log }, table) {
  const { id, deck, rules, first, start } = game;
  const players = game.players.map(({ computer: _computer, ...player }) => player);
  const settled = { id, deck, players, continues: game.continues ?? undefined };
  const requests = log.map((entry) => entry.request).filter((each) => each && each.action.type !== "rematch");
  const post = (/** @type {object} */ body) => {
    return request(`${TABLES}?lang=${LANGUAGE}`, { body: { ...settled, ...body }, timeout: SHARING_TIMEOUT });
  };
  let reply = await post({ rules, first: start.state ? undefined : first, start, log: requests });
  // The log may be too long, or from an earlier version of the rules. The position can still go along.
  if ([400, 413, 422].includes(reply.status))
    reply = await post({ rules: table.rules, start: startAt(table) });
  if (reply.status !== 201) throw refusalIn(reply);
  return reply.body.token;
}
