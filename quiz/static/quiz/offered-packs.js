// The packs that a page offers, as its row of buttons names them.

import { addressOf } from "./addresses.js";
import { part } from "./elements.js";
import { fetchPage } from "./other-pages.js";
import { packLinks, shownPack, unlistedPack, usualPack } from "./usual-pack.js";

/** @typedef {{slug: string, title: string, series: string[]}} Pack */

/** Only its own picker names an unlisted pack, so that picker's row of packs replaces this page's. */
export async function addUnlistedPack() {
  const picker = unlistedPack() ? await fetchPage(addressOf(unlistedPack())) : null;
  const row = picker?.querySelector(".packs [data-unlisted]")?.parentElement;
  if (row) part(".packs").replaceWith(row);
}

/** @returns {Pack[]} */
export function offeredPacks() {
  return packLinks().map((link) => ({
    slug: link.getAttribute("data-pack") ?? "",
    title: link.textContent ?? "",
    series: link.getAttribute("data-series")?.split(" ") ?? [],
  }));
}

/**
 * The series that holds this pack, or else the phone's usual one.
 * @param {string} [slug]
 * @returns {Pack | undefined}
 */
export function packOrUsual(slug = "") {
  const usual = (usualPack() ?? shownPack())?.getAttribute("data-pack");
  const packs = offeredPacks();
  return packs.find((pack) => pack.series.includes(slug)) ?? packs.find((pack) => pack.slug === usual);
}
