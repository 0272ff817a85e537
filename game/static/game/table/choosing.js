// The choice of a move, by button or on the board: tap the pawn, then where it goes.

import { html, part, svg } from "../../quiz/elements.js";
import { choose } from "../computer/choose.js";
import { GOAL, HOME } from "../engine/state.js";
import { asAction } from "../engine/turns.js";
import { say } from "../wording.js";
import { placement } from "./pawn-motion.js";
import { moveLabel, moveRemark, namesOf } from "./telling.js";
import { turnWords } from "./turn-words.js";

/**
 * @typedef {import("../engine/turns.js").Offer} Offer
 * @typedef {import("../engine/state.js").Place} Place
 * @typedef {import("../board/geometry.js").Point} Point
 * @typedef {import("../stores/open.js").Action} Action
 */

const LETTERS = "ABCD"; // more moves than these are chosen by pawn, and then by distance
const REACH = 28; // pixels from a finger to what it meant

export class Chooser {
  /**
   * @param {import("../stores/open.js").Table} table
   * @param {import("./board.js").Board} board
   * @param {{play: (action: Action) => void, changed: () => void}} page
   */
  constructor(table, board, page) {
    this.table = table;
    this.board = board;
    this.page = page;
    this.seat = table.actor ?? 0;
    this.words = turnWords(table).words;
    this.names = namesOf(table.players, this.words.colours);
    this.moves = table.options.flatMap((option) => (option.type === "move" ? [option] : [])).sort(frontFirst);
    this.mayPass = this.moves.length < table.options.length;
    this.areFew = this.moves.length <= LETTERS.length;
    this.origins = [...new Set(this.moves.map((move) => move.from))];
    /** @type {Place | undefined} Where the chosen pawn stands. */
    this.chosen = this.origins.length === 1 ? this.origins[0] : undefined;
    /** @type {Offer[]} Moves that end on one square, as forward and back can on a short track. Only buttons tell them apart. */
    this.rivals = [];
    /** @type {Offer | undefined} */
    this.hinted = undefined;
    this.show();
  }

  /** @param {Place | undefined} origin */
  choosePawn(origin) {
    this.chosen = this.origins.length === 1 ? this.origins[0] : origin;
    this.rivals = [];
    this.show();
    this.page.changed();
  }

  /** Marks what the strong computer would do, and returns that in words. */
  hint() {
    const best = asAction(choose(this.table.rules, this.table.state, "strong", Math.random));
    const isBest = (/** @type {Offer} */ { from, to }) =>
      best.type === "move" && best.from === from && best.to === to;
    this.hinted = this.moves.find(isBest);
    this.choosePawn(this.hinted?.from);
    return say(this.words.buttons.hint, {
      move: this.hinted ? moveLabel(this.hinted, this.words) : this.words.buttons.pass,
    });
  }

  /** Those of the chosen pawn, or all of a few. */
  get shown() {
    if (this.chosen === undefined) return this.areFew ? this.moves : [];
    return this.moves.filter((move) => move.from === this.chosen);
  }

  show() {
    const { board, seat, shown } = this;
    const arrows = (this.areFew ? shown : []).map((move) => ({
      seat,
      origin: move.from,
      target: move.to,
      label: this.markOf(move),
      bounces: move.bounce > 0,
      forbidden: false,
    }));
    board.show(this.table, arrows);
    for (const pawn of this.ownPawns()) {
      const origin = this.originOf(pawn);
      if (origin === undefined || (this.chosen !== undefined && this.chosen !== origin)) continue;
      pawn.classList.add("movable");
      pawn.prepend(svg("circle", { class: "beacon", r: 46 }));
    }
    board.targets.replaceChildren(...shown.map((move) => this.target(move)));
    const areCrowded = shown.length > LETTERS.length;
    board.zoom(areCrowded ? shown.flatMap((move) => [this.centre(move.from), this.centre(move.to)]) : []);
    part("#moves").replaceChildren(...this.buttons());
  }

  /** @param {Offer} move */
  target(move) {
    const { x, y } = this.centre(move.to);
    const { squareSize, straightPitch, rules } = this.board.geometry;
    const isInTheStraight = typeof move.to === "number" && move.to > rules.lap;
    const scale = Math.min(squareSize, isInTheStraight ? straightPitch + 6 : squareSize) / 56;
    const isRing = this.areFew || this.liesOnOwnPawn(move);
    const attributes = {
      class: `target ${this.classesOf(move)}${isRing ? " ring" : ""}`,
      "data-from": move.from,
      "data-to": move.to,
      transform: `translate(${x} ${y})scale(${scale.toFixed(2)})`,
    };
    if (isRing) return svg("g", attributes, svg("circle", { r: 40 }));
    return svg("g", attributes, svg("circle", { r: 26 }), svg("text", { y: 11 }, this.markOf(move)));
  }

  buttons() {
    const buttons = [];
    if (this.rivals.length > 0) {
      buttons.push(...this.rivals.map((move) => this.moveButton(move)));
      buttons.push(
        this.button({ class: "move" }, () => this.choosePawn(this.chosen), this.words.buttons.all_moves),
      );
    } else if (this.areFew) {
      buttons.push(...this.moves.map((move) => this.moveButton(move)));
    } else if (this.chosen === undefined || this.chosen === HOME) {
      buttons.push(...this.origins.map((origin) => this.pawnButton(origin)));
    } else {
      buttons.push(...this.distanceButtons());
    }
    const pass = () => this.page.play({ type: "pass" });
    if (this.mayPass)
      buttons.push(this.button({ class: "move", value: "pass" }, pass, this.words.buttons.pass));
    return buttons;
  }

  /** @param {Offer} move */
  moveButton(move) {
    const text = html("span", {}, html("b", {}, moveLabel(move, this.words)), " ", this.remark(move));
    const letter = this.areFew ? [html("i", {}, this.markOf(move)), " "] : [];
    const attributes = { class: `move ${this.classesOf(move)}`, value: `${move.from}:${move.to}` };
    return this.button(attributes, () => this.play(move), ...letter, text);
  }

  /** @param {Place} origin */
  pawnButton(origin) {
    const [move] = this.moves.filter(({ from }) => from === origin);
    if (origin === HOME) return this.moveButton(move);
    const name = html("b", {}, this.words.buttons[move.pawn]);
    return this.button({ class: "move", "data-pawn": origin }, () => this.choosePawn(origin), name);
  }

  distanceButtons() {
    const keys = this.shown.map((move) => {
      const attributes = {
        class: `distance ${this.classesOf(move)}`,
        value: `${move.from}:${move.to}`,
        "aria-label": `${moveLabel(move, this.words)}. ${this.remark(move)}`.trim(),
      };
      return this.button(attributes, () => this.play(move), this.markOf(move));
    });
    if (this.origins.length > 1) {
      const other = { class: "distance other-pawn" };
      keys.push(this.button(other, () => this.choosePawn(undefined), this.words.buttons.other_pawn));
    }
    const landings = this.shown.filter((move) => move.hits !== null || move.to === GOAL);
    const notes = landings.flatMap((move) => [
      html("b", {}, `${this.markOf(move)}:`),
      ` ${this.remark(move)} `,
    ]);
    return [html("div", { class: "distances" }, ...keys), html("p", { class: "landings" }, ...notes)];
  }

  /**
   * @param {import("../../quiz/elements.js").Attributes} attributes
   * @param {() => void} onPress
   * @param {import("../../quiz/elements.js").Child[]} children
   */
  button(attributes, onPress, ...children) {
    const button = html("button", attributes, ...children);
    button.addEventListener("click", onPress);
    return button;
  }

  /**
   * A tap on one's own pawn always means that pawn. So a move that sends it home is made only by its
   * button or its letter, and never by a finger that is a little off.
   * @param {MouseEvent} event
   */
  tap(event) {
    const finger = this.board.locate(event);
    /** @type {{at: Point, act: () => void}[]} */
    const spots = [];
    for (const pawn of this.ownPawns()) {
      const origin = this.originOf(pawn);
      const act = () => origin !== undefined && this.choosePawn(origin);
      if (pawn.dataset.place !== GOAL) spots.push({ at: placement(pawn), act });
    }
    const labels = this.board.pieces.querySelectorAll(".label");
    for (const [index, move] of this.shown.entries()) {
      const label = labels[index];
      const isClear = label instanceof SVGElement && !this.isOnOwnPawn(placement(label));
      if (isClear) spots.push({ at: placement(label), act: () => this.play(move) });
      if (!this.liesOnOwnPawn(move)) spots.push({ at: this.centre(move.to), act: () => this.playTo(move) });
    }
    let nearest = { reach: REACH * finger.pixel, act: () => this.choosePawn(undefined) };
    for (const { at, act } of spots) {
      const reach = Math.hypot(at.x - finger.x, at.y - finger.y);
      if (reach < nearest.reach) nearest = { reach, act };
    }
    nearest.act();
  }

  /** @param {Offer} move */
  playTo(move) {
    const there = this.shown.filter(({ to }) => isSame(this.centre(to), this.centre(move.to)));
    if (there.length === 1) {
      this.play(move);
      return;
    }
    this.rivals = there;
    this.show();
    this.page.changed();
  }

  /** @param {Offer} move */
  play({ from, to }) {
    this.page.play({ type: "move", from, to });
  }

  ownPawns() {
    return this.board.pawns().filter(({ dataset }) => dataset.seat === `${this.seat}`);
  }

  /** @param {SVGElement} pawn */
  originOf(pawn) {
    return this.origins.find((origin) => `${origin}` === pawn.dataset.place);
  }

  /** @param {Offer} move */
  liesOnOwnPawn(move) {
    return move.hits === this.seat || move.to === move.from;
  }

  /** @param {Point} point */
  isOnOwnPawn({ x, y }) {
    const near = (/** @type {Point} */ pawn) =>
      Math.hypot(pawn.x - x, pawn.y - y) < this.board.geometry.squareSize;
    return this.ownPawns().map(placement).some(near);
  }

  /** @param {Place} place */
  centre(place) {
    return this.board.geometry.centre(this.seat, place);
  }

  /** @param {Offer} move */
  markOf(move) {
    if (this.areFew) return LETTERS[this.moves.indexOf(move)];
    return move.from === HOME ? "★" : `${move.value}`.replace("-", "−");
  }

  /** @param {Offer} move */
  classesOf(move) {
    const landing = move.hits === this.seat ? "own" : "hits";
    return `${move.hits === null ? "free" : landing}${move === this.hinted ? " hinted" : ""}`;
  }

  /** @param {Offer} move */
  remark(move) {
    return moveRemark(move, this.seat, this.names, this.words);
  }
}

/** @type {(a: Point, b: Point) => boolean} */
const isSame = (a, b) => a.x === b.x && a.y === b.y;

/**
 * Entering, then from the front pawn to the rear one; for each, forward before back.
 * @param {Offer} a
 * @param {Offer} b
 */
function frontFirst(a, b) {
  if (a.from === HOME || b.from === HOME) return a.from === HOME ? -1 : 1;
  const byDirection = Math.sign(b.value) - Math.sign(a.value);
  return Number(b.from) - Number(a.from) || byDirection || Math.abs(a.value) - Math.abs(b.value);
}
