// Plays the computer's seats, at a pace that the table can follow.

import { answersRightly, choose } from "../computer/choose.js";
import { asAction } from "../engine/turns.js";
import { playerAt } from "./telling.js";

/** @typedef {import("../stores/open.js").Store} Store */

const A_BREATH = 900; // milliseconds
const A_LETTER = 55; // of what there is to read
const IN_A_HURRY = 120;

/**
 * The computer's level, if the next action is its own. A real card is drawn for it by a person.
 * @param {import("../stores/open.js").Table} table
 */
export function computerToAct(table) {
  const isDrawing = table.state.phase === "draw" || table.state.phase === "duel-draw";
  if (table.actor === null || (isDrawing && table.deck === "real")) return null;
  return playerAt(table, table.actor).computer ?? null;
}

/**
 * @param {Store} store
 * @param {import("../stores/open.js").Level} level
 * @returns {import("../stores/open.js").Action}
 */
function actionOf(store, level) {
  const { rules, state, question, options } = store.table;
  if (options.length > 0) return asAction(choose(rules, state, level, Math.random));
  if (!question) return { type: "draw" };
  const right = store.lookUp(question.pack, question.card.code)?.correct;
  const knows = answersRightly(level, Math.random);
  const fitting = question.answers.filter(({ letter }) => (letter === right) === knows);
  return { type: "answer", letter: fitting[Math.floor(Math.random() * fitting.length)].letter };
}

export class Computer {
  /**
   * @param {Store} store
   * @param {(action: import("../stores/open.js").Action) => void} play
   */
  constructor(store, play) {
    this.store = store;
    this.play = play;
    this.timer = 0;
    this.isHurried = false;
  }

  /**
   * Acts once the pawns have arrived and the table has read what is shown, if it is to act at all.
   * @param {number} motion In milliseconds.
   * @param {() => string} textToRead
   */
  plan(motion, textToRead) {
    this.stop();
    if (!computerToAct(this.store.table)) {
      this.isHurried = false;
      return;
    }
    const letters = textToRead().length;
    // A hurry skips the moves, but a question and its explanation wait for a tap of their own.
    if (letters > 0) this.isHurried = false;
    const pause = this.isHurried ? IN_A_HURRY : motion + A_BREATH + letters * A_LETTER;
    this.timer = window.setTimeout(() => this.act(), pause);
  }

  /** Acts now, and quickly until it is a person's turn. */
  hurry() {
    this.isHurried = true;
    this.act();
  }

  stop() {
    clearTimeout(this.timer);
  }

  act() {
    this.stop();
    const level = computerToAct(this.store.table);
    if (level && !document.hidden) this.play(actionOf(this.store, level));
  }
}
