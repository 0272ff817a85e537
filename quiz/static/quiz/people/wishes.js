// A person's language and level, as far as this site has them. _people_words.html words what it lacks.

import { copyOf, filled, html } from "../elements.js";

/** @typedef {import("./stored.js").Person} Person */

/** @param {string} code */
function languageName(code) {
  for (const option of copyOf("person-language").querySelectorAll("option")) {
    if (code && option.value === code) return option.textContent ?? "";
  }
  return "";
}

/**
 * Their language if the site has it, and else the page's.
 * @param {{language?: string | null}} person
 */
export function languageFor({ language }) {
  return language && languageName(language) ? language : (document.body.dataset.lang ?? "");
}

/**
 * Such as "Italiano · Family", with a notice for what they do not get.
 * @param {Person} person
 * @param {{title: string, series: string[]} | undefined} pack the one that they get
 */
export function wishesOf(person, pack) {
  const summary = [languageName(person.language), pack?.title].filter(Boolean).join(" · ");
  return [html("small", {}, summary), ...fallbackNotices(person, languageFor(person), pack)];
}

/**
 * @param {Person} person
 * @param {string} language the one that they get
 * @param {{title: string, series: string[]} | undefined} pack likewise
 */
export function fallbackNotices(person, language, pack) {
  const reasons = [];
  if (person.language && person.language !== language) reasons.push("language");
  if (person.pack && pack && !pack.series.includes(person.pack)) reasons.push("pack");
  return reasons.map((reason) => {
    const notice = copyOf("person-fallback");
    notice.textContent = filled(notice.dataset[reason], { name: person.name, pack: pack?.title ?? "" });
    return notice;
  });
}
