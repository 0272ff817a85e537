// Lists this phone's recent games and tables on the referee's start page.

import { html, part } from "../../quiz/elements.js";
import { pawnIcon } from "../board/drawing.js";
import { nullIfRefused } from "../stores/network.js";
import { forgetGame, pageOf, recentGames } from "../stores/open.js";
import { refusalText, shortName } from "../table/telling.js";
import { say, words } from "../wording.js";

const dates = new Intl.DateTimeFormat(`${document.documentElement.lang}-CH`, {
  dateStyle: "medium",
  timeStyle: "short",
});

/** @param {import("../stores/open.js").Recent} game */
function namesIn({ title, players }) {
  return title ?? players.map(shortName).join(", ");
}

/** @param {import("../stores/open.js").Recent} game */
function row(game) {
  const { address, seen, players, winnerText, number, isOver, winner } = game;
  const facts = [];
  if (number > 1) facts.push(say(words.recent.rematch, { number: number - 1 }));
  const first = players.find(({ seat }) => seat === winner);
  const who = first ? shortName(first) : winnerText;
  if (!isOver) facts.push(words.recent.running);
  else facts.push(who ? say(words.recent.won, { who }) : words.recent.over);
  if (address.token) facts.push(words.recent.shared);
  facts.push(dates.format(seen));
  const icons = players.map(({ seat, colour }) => pawnIcon(seat, colour));
  const names = namesIn(game);
  const heading = html("strong", {}, ...icons, " ", names);
  const link = html("a", { href: pageOf(address) }, heading, " ", html("span", {}, facts.join(" · ")));
  const button = html("button", { "aria-label": say(words.recent.remove, { names }) }, "×");
  button.addEventListener("click", () => remove(address, names));
  return html("li", {}, link, button);
}

/**
 * @param {import("../stores/open.js").Address} address
 * @param {string} names
 */
async function remove(address, names) {
  if (!confirm(say(words.recent.sure, { names }))) return;
  await forgetGame(address).catch((error) => alert(refusalText(error)));
  list();
}

async function list() {
  const games = await recentGames().catch(nullIfRefused);
  part("#recent ul").replaceChildren(...(games ?? []).map(row));
  part("#recent").hidden = !games?.length;
  offerToGoOn(games?.find(({ isOver }) => !isOver));
}

/**
 * The list lies below the screen, and whoever comes back to a game must not think it lost.
 * @param {import("../stores/open.js").Recent | undefined} latest Of those under way.
 */
function offerToGoOn(latest) {
  const isUnderWay = latest !== undefined;
  part(".welcome p").hidden = isUnderWay;
  part("#go-on").hidden = !isUnderWay;
  if (!isUnderWay) return;
  part("#go-on").setAttribute("href", pageOf(latest.address));
  part("#go-on small").textContent = namesIn(latest);
}

addEventListener("pageshow", ({ persisted }) => persisted && list());
list();
