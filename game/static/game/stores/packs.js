// The questions of a game: fetched when it begins, in every language, and then kept on the phone.

import { ROOT } from "../../quiz/addresses.js";
import { hashOf } from "../engine/deck.js";
import { Refusal } from "../engine/errors.js";
import { valuesOf } from "../engine/rules.js";
import { result } from "./database.js";
import { LANGUAGE, nullIfRefused, request } from "./network.js";
import { fetchPictures } from "./pictures.js";

/**
 * @typedef {object} Pack One release of a pack. quiz/views/pack_files.py writes a file for each language.
 * @property {string} key Changes with the content, as a restored backup may use a release's number again.
 * @property {string} name
 * @property {number} release
 * @property {string[]} continuations The names of the packs that follow it in its series.
 * @property {Record<string, Record<string, any>>} cards By language and code.
 * @property {Record<string, string>} [pictures] The questions' own, by path.
 */

const LETTERS = ["A", "B", "C"];
const TIMEOUT = 15_000;

/**
 * The site's packs, one for each series, the default one first.
 * @param {string} named A pack whose series comes before all, if it is published. It may be unlisted.
 * @returns {Promise<{slug: string, title: string, series: string[], isUnlisted?: boolean}[]>}
 */
export async function packsOnOffer(named = "") {
  /** @type {{slug: string, title: string, series: string[]}[]} */
  const offered = await fetchFile(`${LANGUAGE}/packs.json`, TIMEOUT);
  if (!named) return offered;
  const listed = offered.find(({ series }) => series.includes(named));
  if (listed) return [listed, ...offered.filter((each) => each !== listed)];
  const file = await fetchFile(`${LANGUAGE}/${fileOf(named)}`, TIMEOUT).catch(nullIfRefused);
  if (!file) return offered;
  const { slug, title, continuations } = file;
  return [{ slug, title, series: [slug, ...continuations], isUnlisted: true }, ...offered];
}

/**
 * The live release of a pack, and of those that continue it.
 * @param {string} name Empty for the site's default pack.
 */
export async function fetchSeries(name, timeout = TIMEOUT) {
  const first = await fetchPack(fileOf(name), timeout);
  const later = await Promise.all(first.continuations.map((each) => fetchPack(fileOf(each), timeout)));
  return [first, ...later];
}

/**
 * A release that a shared table plays with. The phone's offline copy has it, unless it is no longer live.
 * @param {string} token
 * @param {{pack: string, release: number}} wanted
 */
export async function fetchForTable(token, { pack, release }) {
  const live = await fetchPack(fileOf(pack), TIMEOUT).catch(nullIfRefused);
  if (live?.name === pack && live.release === release) return live;
  return fetchPack(`referee/tables/${token}/${fileOf(pack)}`, TIMEOUT);
}

/** @param {string} name */
function fileOf(name) {
  return name ? `packs/${encodeURIComponent(name)}/cards.json` : "cards.json";
}

/**
 * It needs the page's language. A game can begin without another that is out of reach.
 * @param {string} path After the language.
 * @param {number} timeout
 * @returns {Promise<Pack>}
 */
async function fetchPack(path, timeout) {
  const own = await fetchFile(`${LANGUAGE}/${path}`, timeout);
  const { slug: name, release, continuations } = own;
  /** @type {string[]} */
  const languages = own.languages;
  const files = await Promise.all(
    languages.map((each) =>
      each === LANGUAGE ? own : fetchFile(`${each}/${path}`, timeout).catch(nullIfRefused),
    ),
  );
  /** @type {Pack["cards"]} */
  const cards = {};
  for (const [index, file] of files.entries()) {
    if (file && editionOf(file) === editionOf(own)) cards[languages[index]] = file.cards;
  }
  const pictures = await fetchPictures(own.cards, timeout);
  const key = `${name} ${release} ${hashOf(JSON.stringify(cards) + Object.keys(pictures).join())}`;
  return { key, name, release, continuations, cards, pictures };
}

/**
 * What is the same in each language of one release. An exported website's releases have no numbers.
 * @param {{release: number, cards: Record<string, {hash: string, correct: string}>}} file
 */
function editionOf({ release, cards }) {
  return [release, ...Object.values(cards).map(({ hash, correct }) => hash + correct)].join();
}

/**
 * @param {string} path
 * @param {number} timeout
 */
async function fetchFile(path, timeout) {
  const { status, body } = await request(path, { timeout });
  if (status !== 200) throw new Refusal(status === 404 ? "unknown_pack" : "no_signal");
  return body;
}

/**
 * Stores those that are not yet there, and returns the keys of all.
 * @param {import("./database.js").Shelves} shelves
 * @param {Pack[]} packs
 */
export async function keepPacks(shelves, packs) {
  for (const pack of packs) {
    if (!(await result(shelves.packs.count(pack.key)))) shelves.packs.put(pack);
  }
  return [...new Set(packs.map(({ key }) => key))];
}

/**
 * @param {import("./database.js").Shelves} shelves
 * @param {string[]} keys
 * @returns {Promise<Pack[]>}
 */
export function keptPacks(shelves, keys) {
  return Promise.all(keys.map((key) => result(shelves.packs.get(key))));
}

/** @param {import("./database.js").Shelves} shelves */
export async function removeUnusedPacks({ games, tables, packs }) {
  const users = [...(await result(games.getAll())), ...(await result(tables.getAll()))];
  const used = new Set(users.flatMap((user) => user.packs));
  for (const key of await result(packs.getAllKeys())) {
    if (!used.has(key)) packs.delete(key);
  }
}

/**
 * A card's question as the API gives it. Null if its pack is not among these.
 * @param {Pack[]} packs
 * @param {import("../engine/rules.js").Rules} rules
 * @param {string} name
 * @param {string} code
 * @returns {import("./open.js").Lookup | null}
 */
export function lookUp(packs, rules, name, code, language = LANGUAGE) {
  const pack = packs.find((each) => each.name === name);
  if (!pack) return null;
  const {
    card,
    answers,
    picture: own,
    ...texts
  } = (pack.cards[language] ?? Object.values(pack.cards)[0])[code];
  const picture = card.picture && ROOT + card.picture;
  return {
    ...texts,
    card: { ...card, code, picture, values: valuesOf(rules, card.rank) },
    picture: own ? { ...own, url: pack.pictures?.[own.url] ?? ROOT + own.url } : null,
    pack: name,
    release: pack.release,
    fallback: texts.language !== language,
    answers: LETTERS.map((letter, index) => ({ letter, text: answers[index] })),
  };
}

/**
 * @param {import("./open.js").Lookup} lookup
 * @returns {import("./open.js").Question}
 */
export function withoutKey({ correct: _correct, explanation: _explanation, hash: _hash, ...question }) {
  return question;
}
