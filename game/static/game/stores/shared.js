// The store of a shared table, through the API. The phone keeps what it last saw, to go on alone from there.

import { newId } from "../../quiz/new-id.js";
import { Refusal } from "../engine/errors.js";
import { inTransaction, result } from "./database.js";
import { Followers } from "./followers.js";
import { startAt } from "./log.js";
import { LANGUAGE, nullIfRefused, refusalIn, request, TABLES } from "./network.js";
import { fetchForTable, keepPacks, keptPacks, lookUp, removeUnusedPacks, withoutKey } from "./packs.js";
import { addGame } from "./phone.js";
import { Polling } from "./polling.js";

/**
 * @typedef {import("./open.js").Table} Table
 * @typedef {import("./packs.js").Pack} Pack
 * @typedef {import("./network.js").Reply} Reply
 */

/**
 * @typedef {object} KeptTable
 * @property {string} token
 * @property {Table} table
 * @property {string[]} packs Their keys.
 * @property {number} number One more with each rematch.
 * @property {number} seen
 * @property {{game: string, version: number} | null} alone The game that went on from it, and from where.
 */

const MOST_KEPT = 8;
const PAUSE = 1000; // before an action is sent again
const PATIENCE = 2500; // for the server, before the table opens as it was last seen
const QUESTIONS_PAUSE = 15_000; // before questions that did not arrive are asked for again

/** @param {string} token */
export async function openTable(token) {
  const kept = await inTransaction("readonly", async (shelves) => {
    /** @type {KeptTable | undefined} */
    const record = await result(shelves.tables.get(token));
    return record && { ...record, packs: await keptPacks(shelves, record.packs) };
  }).catch(nullIfRefused); // `isKept` will say so
  const reply = await request(pathOf(token), kept ? { timeout: PATIENCE } : {}).catch(nullIfRefused);
  if (reply?.status === 200) {
    const store = new SharedStore(token, reply.body, kept?.packs ?? [], kept?.alone ?? null);
    store.etag = reply.etag;
    await store.keep();
    store.fetchQuestions();
    return store;
  }
  if (!kept || reply?.status === 404) throw reply ? refusalIn(reply) : new Refusal("no_signal");
  const store = new SharedStore(token, kept.table, kept.packs, kept.alone);
  store.hasSignal = false;
  const { question } = kept.table; // perhaps in another language than this page's
  const lookup = question && store.lookUp(question.pack, question.card.code);
  if (lookup) store.table.question = withoutKey(lookup);
  return store;
}

/** @param {string} token */
function pathOf(token, below = "") {
  return `${TABLES}${encodeURIComponent(token)}/${below}?lang=${LANGUAGE}`;
}

function pause() {
  return new Promise((resolve) => setTimeout(resolve, PAUSE));
}

class SharedStore {
  /**
   * @param {string} token
   * @param {Table} table
   * @param {Pack[]} packs
   * @param {KeptTable["alone"]} alone
   */
  constructor(token, table, packs, alone) {
    this.address = { token };
    this.table = table;
    this.packs = packs;
    this.alone = alone;
    this.hasSignal = true;
    this.isKept = true;
    /** @type {string | null} */
    this.etag = null;
    /** @type {Promise<void> | null} */
    this.fetchingQuestions = null;
    this.askedForQuestions = 0;
    this.timesGoneOn = 0; // an action that is still being sent gives up when this rises
    this.polling = new Polling(
      () => this.poll(),
      () => this.table.state.phase === "over",
    );
    this.followers = new Followers((signal) => this.polling.run(signal));
  }

  get movedTo() {
    if (this.table.continued_at) return { token: this.table.continued_at };
    return this.alone?.version === this.table.version ? { game: this.alone.game } : null;
  }

  get rematch() {
    return this.table.rematch ? { token: this.table.rematch } : null;
  }

  /** @param {() => void} listener */
  follow(listener) {
    return this.followers.add(listener);
  }

  /**
   * @param {string} pack
   * @param {string} card
   */
  lookUp(pack, card, language = LANGUAGE) {
    return lookUp(this.packs, this.table.rules, pack, card, language);
  }

  async history() {
    let events = this.table.events;
    while (events[0].version > 0) {
      const reply = await request(`${pathOf(this.address.token)}&before=${events[0].version}`);
      if (reply.status !== 200) throw refusalIn(reply);
      if (!reply.body.events.length) break;
      events = [...reply.body.events, ...events];
    }
    return events;
  }

  /** @param {import("./open.js").Action} action */
  async act(action, { auto = false, version = this.table.version } = {}) {
    const body = { action, auto, version, id: newId() }; // by the id, it is applied once however often it arrives
    const { timesGoneOn } = this;
    while (timesGoneOn === this.timesGoneOn) {
      const reply = await request(pathOf(this.address.token, "actions/"), { body }).catch(nullIfRefused);
      if (!reply || reply.status === 429) {
        this.noteSignal(false);
        await pause();
        continue;
      }
      const table = reply.status === 200 ? reply.body : reply.body.table;
      // A poll may have brought a later one meanwhile.
      if (table && (table.version >= this.table.version || version === this.table.version)) {
        await this.show(table, reply.etag);
      }
      this.noteSignal(true);
      if (reply.status !== 200) throw refusalIn(reply);
      return;
    }
    throw new Refusal("moved_on");
  }

  async poll() {
    const before = this.table;
    const reply = await request(pathOf(this.address.token), { etag: this.etag }).catch(nullIfRefused);
    if (this.table !== before) return; // an action's reply came meanwhile, and may be the later one
    if (reply?.status === 200) await this.show(reply.body, reply.etag);
    this.noteSignal(reply?.status === 200 || reply?.status === 304);
    if (this.hasSignal && Date.now() - this.askedForQuestions > QUESTIONS_PAUSE) this.fetchQuestions();
  }

  /**
   * @param {Table} table
   * @param {string | null} etag
   */
  async show(table, etag) {
    if (table.version !== this.table.version) this.polling.stir();
    this.table = table;
    this.etag = etag;
    this.hasSignal = true;
    this.followers.tell();
    await this.keep();
  }

  /** @param {boolean} hasSignal */
  noteSignal(hasSignal) {
    if (hasSignal === this.hasSignal) return;
    this.hasSignal = hasSignal;
    this.followers.tell();
  }

  missingPacks() {
    const wanted = new Map(
      this.table.players.flatMap(({ series }) => series).map((each) => [each.pack, each]),
    );
    return [...wanted.values()].filter(({ pack }) => !this.packs.some(({ name }) => name === pack));
  }

  /** Gets the table's questions while there is a signal. What does not arrive is asked for again. */
  async fetchQuestions() {
    if (!this.missingPacks().length) return;
    this.askedForQuestions = Date.now();
    this.fetchingQuestions ??= (async () => {
      const fetching = this.missingPacks().map((each) =>
        fetchForTable(this.address.token, each).catch(nullIfRefused),
      );
      const arrived = (await Promise.all(fetching)).filter((pack) => pack !== null);
      this.packs = [...this.packs, ...arrived];
      if (arrived.length) {
        await this.keep();
        this.followers.tell();
      }
      this.fetchingQuestions = null;
    })();
    await this.fetchingQuestions;
  }

  /** The server has the game, so it goes on even if this fails. `isKept` tells the page. */
  async keep() {
    const kept = await inTransaction("readwrite", (shelves) => this.put(shelves)).catch(nullIfRefused);
    if (Boolean(kept) === this.isKept) return;
    this.isKept = Boolean(kept);
    this.followers.tell();
  }

  /** @param {import("./database.js").Shelves} shelves */
  async put(shelves) {
    const { token } = this.address;
    /** @type {KeptTable | undefined} */
    const earlier = await result(shelves.tables.get(token));
    if (!earlier) await makeRoom(shelves);
    const keys = await keepPacks(shelves, this.packs);
    // Another tab may have had the questions first.
    const packs = earlier && earlier.packs.length > keys.length ? earlier.packs : keys;
    /** @type {KeptTable} */
    const record = {
      token,
      table: this.table,
      packs,
      number: this.table.game_number,
      seen: Date.now(),
      alone: earlier?.alone ?? null,
    };
    shelves.tables.put(record);
    return record;
  }

  /** The server's seed is secret, so the cards that are not yet dealt are shuffled anew. */
  async goOnAlone() {
    await this.fetchQuestions();
    if (this.missingPacks().length) throw new Refusal("no_signal");
    const { table, packs } = this;
    const { rules, deck, version } = table;
    const players = table.players.map(({ seat, name, colour, language, series }) => ({
      seat,
      name,
      colour,
      language,
      series,
      computer: null,
    }));
    const settled = { players, rules, deck, first: table.state.turn, start: startAt(table) };
    const alone = await inTransaction("readwrite", async (shelves) => {
      const record = await this.put(shelves);
      const { token, number, alone: earlier } = record;
      if (earlier?.version === version && (await result(shelves.games.count(earlier.game)))) return earlier;
      const game = await addGame(shelves, { ...settled, number, continues: token }, packs);
      shelves.tables.put({ ...record, alone: { game, version } });
      return { game, version };
    });
    this.alone = alone;
    this.timesGoneOn += 1;
    return alone.game;
  }
}

/**
 * Forgets the tables that were seen longest ago, for one that is new here.
 * @param {import("./database.js").Shelves} shelves
 */
async function makeRoom(shelves) {
  /** @type {KeptTable[]} */
  const others = await result(shelves.tables.getAll());
  others.sort((a, b) => b.seen - a.seen);
  for (const old of others.slice(MOST_KEPT - 1)) shelves.tables.delete(old.token);
  await removeUnusedPacks(shelves);
}
