// The table page: draws a store's game, on this phone or shared, and passes the taps back to it.

import { here } from "../../quiz/addresses.js";
import { shieldAll, shieldTheFinger } from "../../quiz/double-taps.js";
import { html, part } from "../../quiz/elements.js";
import { offerReadingAloud, readOnIn } from "../../quiz/read-aloud.js";
import { siteRules } from "../setup/site-rules.js";
import { addressHere, openStore, pageOf, Refusal, startGame } from "../stores/open.js";
import { Board } from "./board.js";
import { Chooser } from "./choosing.js";
import { Computer, computerToAct } from "./computer.js";
import { showDuel } from "./duel.js";
import { showLastSeen } from "./last-seen.js";
import { showLessons } from "./lessons.js";
import { explaining, setUpMore, showMore } from "./more.js";
import { showEnd, showNews, showTurn } from "./news.js";
import { refusalText } from "./telling.js";
import "./wake-lock.js";

/**
 * @typedef {import("../stores/open.js").Store} Store
 * @typedef {import("../stores/open.js").Action} Action
 */

const root = part("#table");

class TablePage {
  /** @param {Store} store */
  constructor(store) {
    this.store = store;
    this.board = new Board(store.table);
    this.computer = new Computer(store, (action) => this.play(action, { byComputer: true }));
    /** @type {Chooser | null} */
    this.chooser = null;
    /** @type {import("../stores/open.js").Table | null} The one on the screen, which a tap refers to. */
    this.shown = null;
    /** @type {"person" | "computer" | null} Whose action, from this page, is under way. */
    this.acting = null;
    /** @type {{version?: number, settled?: Promise<void>}} This page's last action, and what it was chosen on. */
    this.latest = {};
    this.isUndoing = false;
    this.hasItsQuestions = true;
    this.hadRematch = store.rematch !== null; // then Back has led here, and must not lead away again
    this.listen();
    setUpMore(store);
    store.follow(() => this.show());
    this.show();
    root.hidden = false;
  }

  listen() {
    onPress("#ranks", (rank) => {
      if (this.store.table.state.phase === "draw") this.play({ type: "draw", card: rank });
      else this.askForTheSuit(rank);
    });
    onPress("#suits", (card) => (card ? this.play({ type: "draw", card }) : this.askForTheSuit(null)));
    onPress("#deal", () => this.play({ type: "draw" }));
    onPress(".answers", (letter) => this.play({ type: "answer", letter }));
    onPress("#decline", () => this.play({ type: "answer", letter: null }));
    onPress("#rematch", () => this.play({ type: "rematch" }));
    onPress("#undo", () => this.undo());
    onPress("#hurry", () => this.computer.hurry());
    onPress("#hint", () => this.hint());
    onPress("#go-alone", () => this.goOnAlone());
    part(".cloth").addEventListener("click", (tap) => this.chooser?.tap(tap));
    part("#second-language").addEventListener("change", () => this.showDuel());
    document.addEventListener("visibilitychange", () => this.letTheComputerPlay(0));
  }

  /** @param {Action} action */
  async play(action, { byComputer = false } = {}) {
    const version = this.shown?.version;
    // The next choice can be on the screen while the action before it is still being stored.
    if (this.acting && version !== this.latest.version) await this.latest.settled;
    if (this.acting || version !== this.shown?.version) return;
    this.acting = byComputer ? "computer" : "person";
    root.setAttribute("aria-busy", "true");
    const how = { auto: action.type !== "undo", version, atOnce: true };
    const settled = explaining(part("#refusal"), () => this.store.act(action, how)).finally(() => {
      root.removeAttribute("aria-busy");
      this.acting = null;
    });
    this.latest = { version, settled };
    await settled;
  }

  /** Goes back to a person's last choice, or the computer would only play the same again. */
  async undo() {
    if (this.isUndoing) return;
    this.isUndoing = true;
    const { store } = this;
    let before;
    do {
      before = store.table.version;
      await this.play({ type: "undo" });
    } while (store.table.version > before && store.table.can_undo && computerToAct(store.table));
    this.isUndoing = false;
    this.letTheComputerPlay(0);
  }

  hint() {
    const text = this.chooser?.hint() ?? "";
    root.querySelector(".advice")?.remove();
    part("#news").append(html("p", { class: "detail advice", lang: part("#moves").lang }, text));
    part("#announcer").textContent = text;
  }

  goOnAlone() {
    explaining(part("#refusal"), async () => {
      const game = await this.store.goOnAlone?.();
      if (game) location.replace(pageOf({ game }));
    });
  }

  /**
   * A duel's question depends on the whole card, and all 55 do not fit beside the board.
   * @param {string | null} rank
   */
  askForTheSuit(rank) {
    for (const button of part("#suits").querySelectorAll("button")) {
      button.hidden = Boolean(button.value) && button.dataset.rank !== rank;
    }
    part("#suits").hidden = rank === null;
    part("#ranks").hidden = rank !== null;
    this.choiceChanged();
  }

  choiceChanged() {
    part("#turn").focus({ preventScroll: true });
  }

  show() {
    const { store } = this;
    if (store.rematch && !this.hadRematch) {
      this.hadRematch = true;
      location.assign(pageOf(store.rematch));
    }
    part("#behind").hidden = store.hasSignal;
    part("#go-alone").hidden = !store.isKept;
    part("#not-kept").hidden = store.isKept;
    part("#moved").hidden = !store.movedTo;
    if (store.movedTo) part("#moved a").setAttribute("href", pageOf(store.movedTo));
    const isNew = store.table.version !== this.shown?.version || seatsOf(store.table) !== seatsOf(this.shown);
    if (isNew) {
      this.showTable();
    } else if (!this.hasItsQuestions) {
      this.showDuel();
      offerReadingAloud(); // the question may have changed its language
    }
  }

  /** A shared table's keys and other languages may arrive after its game. */
  showDuel() {
    const { store } = this;
    this.hasItsQuestions = showDuel(store, !computerToAct(store.table));
  }

  showTable() {
    const { store, board, shown: previous } = this;
    const { table } = store;
    const isComputers = computerToAct(table) !== null;
    const hadFocus = part(".choice").contains(document.activeElement);
    const pawnsBefore = board.pawns();
    this.shown = table;
    Object.assign(root.dataset, { version: table.version, phase: table.state.phase });
    part("#refusal").hidden = true;

    this.showChoice(isComputers);
    showNews(table);
    showTurn(table);
    showEnd(table);
    this.showDuel();
    readOnIn(root);
    showLessons(table);
    this.letTheComputerPlay(previous ? board.moveFrom(pawnsBefore, table) : 0);
    if (!previous) {
      showMore(store);
      return;
    }

    if (this.acting === "person" || isComputers) shieldTheFinger();
    else shieldAll();
    oncePainted(() => {
      announce(hadFocus); // moving the focus makes the browser lay out the page at once
      showMore(store); // which lies below the screen
    });
  }

  /** @param {boolean} isComputers */
  showChoice(isComputers) {
    const { store, board } = this;
    const { table } = store;
    const { phase } = table.state;
    const isDrawing = !isComputers && (phase === "draw" || phase === "duel-draw");
    const isChoosing = !isComputers && table.options.length > 0;
    part("#ranks").hidden = !(isDrawing && table.deck === "real");
    part("#suits").hidden = true;
    part("#deal").hidden = !(isDrawing && table.deck === "dealt");
    part("#moves").hidden = !isChoosing;
    part("#hint").hidden = !isChoosing;
    part("#hurry").hidden = !isComputers;
    part("#undo").toggleAttribute("disabled", !table.can_undo);
    part("#rematch").hidden = phase !== "over" || store.rematch !== null;
    part("#to-rematch").hidden = phase !== "over" || store.rematch === null;
    if (store.rematch) part("#to-rematch").setAttribute("href", pageOf(store.rematch));
    if (isChoosing) {
      const page = { play: this.play.bind(this), changed: this.choiceChanged.bind(this) };
      this.chooser = new Chooser(table, board, page);
    } else {
      this.chooser = null;
      part("#moves").replaceChildren();
      board.targets.replaceChildren();
      board.zoom([]);
      board.show(table);
    }
  }

  /** @param {number} motion How long the pawns are still on their way. */
  letTheComputerPlay(motion) {
    if (this.isUndoing) this.computer.stop();
    else this.computer.plan(motion, () => textOf("#verdict, .asking, .answers, #lesson p"));
  }
}

/** @param {import("../stores/open.js").Table} table */
function seatsOf({ players }) {
  return players.map(({ computer }) => computer).join();
}

/**
 * @param {string} selector A button, or what holds several.
 * @param {(value: string) => void} action
 */
function onPress(selector, action) {
  part(selector).addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("button");
    if (button && !button.disabled) action(button.value);
  });
}

/** @param {() => void} work */
function oncePainted(work) {
  requestAnimationFrame(() => setTimeout(work));
}

/** @param {string} selector */
function textOf(selector) {
  const shown = [...root.querySelectorAll(selector)].filter((each) => !each.closest("[hidden]:not(#table)"));
  const texts = shown.map((each) => each.textContent);
  return texts.join(" ").replace(/\s+/g, " ").trim();
}

/** @param {boolean} hadFocus Whether it was on a choice, which may have gone. */
function announce(hadFocus) {
  part("#announcer").textContent = textOf(
    ".winner p, .ranking li, .outcome, .wrong .solution, .explanation, #news p, #lesson p, #turn, .question",
  );
  const focused = document.activeElement;
  const hasLostIt = !root.contains(focused) || focused?.closest("[hidden]");
  if (hadFocus && hasLostIt) part("#turn").focus({ preventScroll: true });
}

/** The game that the address names. `#computer` names one against the computer, which begins now. */
async function addressOfTheGame() {
  const address = addressHere();
  if (address.game !== "computer") return address;
  const pack = here().packInQuery || undefined;
  const game = await startGame({
    players: [
      { seat: 0, name: "", colour: "red", pack },
      { seat: 2, name: "", colour: "blue", pack, computer: "easy" },
    ],
    rules: siteRules,
    deck: "dealt",
    first: 0,
  });
  history.replaceState(null, "", pageOf({ game }));
  return { game };
}

async function open() {
  try {
    new TablePage(await openStore(await addressOfTheGame()));
  } catch (error) {
    part("#no-game").hidden = false;
    part("#no-game p").textContent = refusalText(error);
    const { token } = addressHere();
    if (token && error instanceof Refusal && error.rule === "no_signal") showLastSeen(token);
  }
}

// All games on this phone have one page, so going to another, such as a rematch, loads nothing by itself.
addEventListener("hashchange", () => location.reload());
open();
