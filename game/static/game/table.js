// Keeps a table's page in step with the server. The server draws it; this only swaps it in.

import { readOnIn } from "../quiz/read-aloud.js";
import { showSecondLanguage } from "../quiz/second-language.js";
import { noteAsSeen } from "../quiz/seen.js";
import { offerOnTheBoard } from "./table/board-taps.js";
import { deliver, request } from "./connection.js";
import { showMotion } from "./table/pawn-motion.js";
import { rememberTable } from "./recent-tables.js";
import "./table/wake-lock.js";

const MINUTE = 60_000;
// A tap this soon after a change was meant for the page before it: another phone was quicker, or a finger bounced.
const SETTLE = 400;

const table = () => document.getElementById("table");
const isBusy = () => table().hasAttribute("aria-busy");
let changedAt = Date.now();
let finger = [0, 0];
let pressed;
let timer;

function show({ reply, text }, { own }) {
  const old = table();
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("table");
  if (!fresh) return location.reload();
  if (fresh.dataset.token !== old.dataset.token) return leaveFor(reply.url);
  if (Number(fresh.dataset.version) < Number(old.dataset.version)) return old.removeAttribute("aria-busy");
  const rematch = fresh.querySelector("#rematch");
  const isNewRematch = rematch && !old.querySelector("#rematch") && !history.state?.leftForRematch;
  if (isNewRematch) return leaveFor(rematch.getAttribute("href"));

  const hadFocus = old.contains(document.activeElement);
  old.replaceWith(fresh);
  changedAt = Date.now();
  if (own) scrollTo(0, 0);
  offerOnTheBoard(fresh);
  if (own) pause(document.elementFromPoint(...finger)?.closest("#table button"));
  else fresh.querySelectorAll("fieldset").forEach(pause);
  if (fresh.dataset.version !== old.dataset.version) showMotion(old, fresh);
  if (hadFocus) fresh.querySelector("h1").focus({ preventScroll: true });
  const spoken = [...fresh.querySelectorAll("[data-announce]")].map((part) => part.innerText);
  document.getElementById("announcer").textContent = spoken.join(" ");
  showSecondLanguage();
  readOnIn(fresh);
  noteQuestion();
  rememberTable(fresh.dataset);
}

// The mark stays with this step of the history, so that Back shows the finished game and stays there.
function leaveFor(rematch) {
  history.replaceState({ ...history.state, leftForRematch: true }, "");
  location.assign(rematch);
}

function noteQuestion() {
  const question = table().querySelector("[data-question]");
  if (question) noteAsSeen(question.dataset.question);
}

function pause(buttons) {
  if (!buttons) return;
  buttons.disabled = true;
  setTimeout(() => (buttons.disabled = false), SETTLE);
}

async function poll() {
  clearTimeout(timer);
  if (document.hidden) return;
  if (!isBusy()) {
    const { etag } = table().dataset;
    const result = await request(table().action, { headers: { "If-None-Match": etag } });
    const stillCurrent = table().dataset.etag === etag && !isBusy();
    if (result && result.reply.status !== 304 && stillCurrent) show(result, { own: false });
  }
  clearTimeout(timer);
  timer = setTimeout(poll, interval());
}

const isOver = () => table().dataset.phase === "over";
const idleFor = (minutes) => Date.now() - changedAt > minutes * MINUTE;
const isDeserted = () => idleFor(isOver() ? 10 : 30);

// The first move after a break, and a rematch, must still show within two seconds.
function interval() {
  if (isDeserted()) return 15_000;
  return isOver() || idleFor(2) ? 1700 : 1000;
}

function wake() {
  changedAt = Date.now();
  poll();
}

document.addEventListener("submit", async (event) => {
  if (event.target !== table()) return;
  event.preventDefault();
  const button = event.submitter ?? pressed; // iOS names it only from 15.4
  if (isBusy() || !button) return;
  table().setAttribute("aria-busy", "true");
  const fields = [...new FormData(table()), [button.name, button.value]];
  show(await deliver(table().action, fields), { own: true });
});

document.addEventListener("click", (event) => {
  finger = [event.clientX, event.clientY];
  pressed = event.target.closest("button[name]");
});

document.addEventListener("visibilitychange", wake);
addEventListener("pointerdown", () => isDeserted() && wake());
addEventListener("online", wake);
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && history.state?.leftForRematch) table().removeAttribute("aria-busy");
  wake();
});
rememberTable(table().dataset);
offerOnTheBoard(table());
noteQuestion();
