// What lies under the game: its links, sharing, who plays, the house rules and the history.

import { ROOT } from "../../quiz/addresses.js";
import { html, part, update } from "../../quiz/elements.js";
import { pawnIcon } from "../board/drawing.js";
import { READINGS, settleLink } from "../settle/link.js";
import { siteRules } from "../setup/site-rules.js";
import { pageOf } from "../stores/open.js";
import { words } from "../wording.js";
import { eventDetails, eventSentence, namesOf, refusalText } from "./telling.js";

/** @typedef {import("../stores/open.js").Store} Store */

const JOIN = "?join"; // opens the invitation of a table that was just made

/** @param {Store} store */
export function setUpMore(store) {
  part("#more").hidden = false;
  part("#fix").setAttribute("href", pageOf(store.address, "fix/"));
  part("#to-more").addEventListener("click", () => {
    part("#more").focus({ preventScroll: true });
    part("#more").scrollIntoView();
  });
  part("#history").addEventListener("toggle", () => showHistory(store));
  if (location.pathname.endsWith("/history/")) reveal(part("#history"));
  offerSeats(store);
  const invitation = document.getElementById("invitation"); // an exported site has none
  if (invitation && store.address.token) showInvitation(invitation, store.address.token);
  else if (invitation) offerSharing(store);
}

/** @param {Store} store */
export function showMore(store) {
  const { table } = store;
  part("#settle-here").hidden = table.actor === null;
  if (table.actor !== null) part("#settle-here").setAttribute("href", settleLink(table));
  const sentences = [];
  for (const name of READINGS) {
    const isOn = table.rules[name];
    if (isOn !== siteRules[name]) sentences.push(isOn ? words.readingsOn[name] : words.readingsOff[name]);
  }
  part("#house-rules").hidden = sentences.length === 0;
  update(part("#house-rules ul"), ...sentences.map((sentence) => html("li", {}, sentence)));
  for (const select of part("#seats").querySelectorAll("select")) {
    select.value = table.players.find(({ seat }) => `${seat}` === select.name)?.computer ?? "";
  }
  showHistory(store);
}

/** @param {HTMLElement} fold */
function reveal(fold) {
  fold.setAttribute("open", "");
  requestAnimationFrame(() => fold.scrollIntoView());
}

/** @param {Store} store */
async function showHistory(store) {
  if (!part("#history").hasAttribute("open")) return;
  const names = namesOf(store.table.players);
  /** @type {Map<number | undefined, string[]>} */
  const steps = new Map();
  try {
    for (const event of await store.history()) {
      const told = steps.get(event.version) ?? [];
      steps.set(event.version, [...told, eventSentence(event, names), ...eventDetails(event, names)]);
    }
  } catch (error) {
    steps.set(undefined, [refusalText(error)]);
  }
  const latestFirst = [...steps.values()].reverse();
  update(part("#history ul"), ...latestFirst.map((sentences) => html("li", {}, sentences.join(" "))));
}

/** @param {Store} store */
function offerSeats(store) {
  part("#seats").hidden = !store.setComputer;
  for (const { seat, name, colour } of store.table.players) {
    const kinds = { "": words.players.person, easy: words.players.easy, strong: words.players.strong };
    const options = Object.entries(kinds).map(([value, label]) => html("option", { value }, label));
    const select = /** @type {HTMLSelectElement} */ (html("select", { name: seat }, ...options));
    const problem = html("p", { class: "notice alarm", role: "alert", hidden: "" });
    select.addEventListener("change", async () => {
      const level = select.value === "easy" || select.value === "strong" ? select.value : null;
      await explaining(problem, async () => store.setComputer?.(seat, level));
      showMore(store);
    });
    const who = html("span", {}, pawnIcon(seat, colour), " ", name || words.colours[colour]);
    part("#seats div").append(html("label", {}, who, select), problem);
  }
}

/** @param {Store} store */
function offerSharing(store) {
  const button = part("#share");
  button.addEventListener("click", async () => {
    button.setAttribute("disabled", "");
    if (store.table.players.some(({ computer }) => computer)) part("#seats").setAttribute("open", "");
    await explaining(part("#share-refusal"), async () => {
      const token = await store.share?.();
      if (token) location.replace(pageOf({ token }) + JOIN);
    });
    button.removeAttribute("disabled");
  });
}

/**
 * @param {HTMLElement} invitation
 * @param {string} token
 */
function showInvitation(invitation, token) {
  // The stored page that stands in for a table's does not know the address that other phones need.
  const address = invitation.dataset.address || `${location.origin}${ROOT}tables/${token}/`;
  part("#unshared").hidden = true;
  part("#shared").hidden = false;
  part("#shared img").setAttribute("src", `${ROOT}tables/${token}/qr.svg`);
  Object.assign(part("#shared a"), { href: address, textContent: address });
  if (location.search !== JOIN) return;
  history.replaceState(null, "", location.pathname);
  reveal(invitation);
}

/**
 * Does some work, and says in the notice why if it is refused.
 * @param {HTMLElement} notice
 * @param {() => Promise<void>} work
 */
export async function explaining(notice, work) {
  notice.hidden = true;
  try {
    await work();
  } catch (error) {
    notice.textContent = refusalText(error);
    notice.hidden = false;
  }
}
