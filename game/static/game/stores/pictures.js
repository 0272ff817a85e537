// A game keeps its questions' pictures, as it may outlast the network, and the release that they belong to.

import { ROOT } from "../../quiz/addresses.js";
import { deadline } from "../../quiz/deadline.js";

/**
 * As data addresses, by path. One that is out of reach is left out, and is asked of the site when it is shown.
 * @param {Record<string, {picture?: {url: string}}>} cards
 * @param {number} timeout
 */
export async function fetchPictures(cards, timeout) {
  const paths = [...new Set(Object.values(cards).flatMap(({ picture }) => picture?.url ?? []))];
  const fetched = await Promise.all(paths.map((path) => fetchPicture(path, timeout).catch(() => null)));
  /** @type {Record<string, string>} */
  const pictures = {};
  for (const [index, address] of fetched.entries()) {
    if (address) pictures[paths[index]] = address;
  }
  return pictures;
}

/**
 * @param {string} path
 * @param {number} timeout
 * @returns {Promise<string | null>}
 */
async function fetchPicture(path, timeout) {
  const reply = await fetch(ROOT + path, { signal: deadline(timeout) });
  const isPage = reply.headers.get("Content-Type")?.startsWith("text/html"); // as from a hotel's network
  if (!reply.ok || isPage) return null;
  const content = new Blob([await reply.blob()], { type: "image/webp" });
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(typeof reader.result === "string" ? reader.result : null);
    reader.readAsDataURL(content);
  });
}
