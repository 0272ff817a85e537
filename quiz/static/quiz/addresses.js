// The site's addresses, wherever its folder lies on its host.

export const ROOT = new URL("../../../", import.meta.url).pathname; // from static/VERSION/quiz/
export const isExport = "export" in document.body.dataset;

const PLACE = /^([a-z]{2,3})\/(?:packs\/([\w-]+)\/)?(.*)$/;

/** What the browser's address names. A stored page is shown at several, so it cannot tell itself. */
export function here() {
  const path = location.pathname.slice(ROOT.length).replace(/index\.html$/, "");
  const [, language = "", packInPath = "", page = ""] = path.match(PLACE) ?? [];
  const packInQuery = new URLSearchParams(location.search).get("pack") ?? "";
  return { language, packInPath, packInQuery, page };
}

/**
 * @param {string} pack a slug, or nothing for the phone's usual pack
 * @param {string} page such as `cards/hearts-8/`, or nothing for the picker
 */
export function addressOf(pack, page = "", language = document.body.dataset.lang) {
  return `${ROOT}${language}/${pack ? `packs/${pack}/` : ""}${page}`;
}

/**
 * This very page, in another language.
 * @param {string} language
 */
export function hereIn(language) {
  const { packInPath, page } = here();
  return new URL(addressOf(packInPath, page, language) + location.search + location.hash, location.href);
}
