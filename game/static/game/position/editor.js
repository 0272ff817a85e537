// Lets somebody place the pawns, by taps on the board or in words, and say whose turn it is.

import { html, part, update } from "../../quiz/elements.js";
import { draw, pawnIcon, seatColours } from "../board/drawing.js";
import { goal, isStep, SEATS, square } from "../engine/rules.js";
import { GOAL, HOME, inOrder, START, stepsAmong } from "../engine/state.js";
import { showCountedBoard } from "../setup/counts.js";
import { markInvalid, problem } from "../setup/fields.js";
import { placeText, say, words } from "../wording.js";
import { fromLargestBoard, LARGEST_BOARD, toLargestBoard } from "./places.js";
import { ask } from "./question.js";

/**
 * @typedef {import("../engine/rules.js").Rules} Rules
 * @typedef {import("../engine/state.js").Place} Place
 * @typedef {{seat: number, name: string, colour: string}} Player
 * @typedef {{seat: number, place: Place, list: HTMLSelectElement}} Pawn Its place is on the largest board.
 */

/**
 * @typedef {object} Position
 * @property {import("../engine/state.js").Pawns} pawns Those that fit on the board.
 * @property {{seats: number[], square: number} | null} duel Who shares which square.
 * @property {HTMLElement[]} problems
 */

const board = part("#position");
const status = part("#placed");
const back = /** @type {HTMLButtonElement} */ (part("#nudge-back"));
const forward = /** @type {HTMLButtonElement} */ (part("#nudge-forward"));
const lapToGo = /** @type {HTMLInputElement} */ (part("#lap-to-go"));

export class Editor {
  /**
   * @param {Player[]} players
   * @param {Rules} rules
   * @param {(placed: number) => void} onChange Gets the seat whose pawn was placed, and has to call `show`.
   */
  constructor(players, rules, onChange) {
    this.rules = rules;
    this.onChange = onChange;
    this.names = SEATS.map((seat) => players.find((player) => player.seat === seat)?.name ?? "");
    this.colours = seatColours(players);
    /** @type {Pawn[]} */
    this.all = [];
    /** @type {Pawn[]} Without those of players who leave. */
    this.playing = [];
    /** @type {Pawn | undefined} The one that was placed last. */
    this.current = undefined;
    this.rearmost = SEATS.map(() => START); // the lowest step that each seat has been seen on
    this.acceptsAttack = false; // whether a tap on another colour's pawn joins it, and does not take it off
    this.listedSizes = "";

    part("#brushes").replaceChildren(...players.map((player) => choice("brush", player)));
    part("#turns").replaceChildren(...players.map((player) => choice("turn", player)));
    part("#places").replaceChildren(...players.map((player) => this.listsOf(player)));
    tick("brush", players[0].seat);
    board.addEventListener("click", (event) => this.tap(event));
    back.addEventListener("click", () => this.putCurrent(this.neighbour(-1)));
    forward.addEventListener("click", () => this.putCurrent(this.neighbour(1)));
    lapToGo.addEventListener("change", () => this.putCurrent(this.otherLap()));
  }

  get turn() {
    return ticked("turn");
  }

  set turn(seat) {
    tick("turn", seat);
  }

  /** @param {number} seat */
  placesOf(seat) {
    return inOrder(this.all.filter((pawn) => pawn.seat === seat).map((pawn) => pawn.place));
  }

  /**
   * @param {number} seat
   * @param {Place[]} places On the largest board.
   */
  setPlaces(seat, places) {
    for (const [index, pawn] of this.all.filter((each) => each.seat === seat).entries())
      pawn.place = places[index];
    this.rearmost[seat] = Math.min(this.rearmost[seat], ...stepsAmong(places));
    this.current = undefined;
  }

  /**
   * Draws the pawns on this board, and tells where they stand.
   * @param {Rules} rules
   * @param {{leaving?: number[], allowsDuel: boolean}} options
   * @returns {Position}
   */
  show(rules, { leaving = [], allowsDuel }) {
    this.rules = rules;
    this.playing = this.all.filter(({ seat }) => !leaving.includes(seat));
    const pawns = SEATS.map((seat) => {
      const own = this.playing.filter((pawn) => pawn.seat === seat);
      return own.length ? inOrder(own.flatMap((pawn) => this.placeOnBoard(pawn) ?? [])) : null;
    });

    const drawing = draw(rules, pawns, this.colours);
    board.replaceChildren(drawing.cloneNode(true));
    showCountedBoard(rules, drawing);
    this.showLists();
    this.showCurrent();
    return { pawns, ...this.check(allowsDuel) };
  }

  /** @param {boolean} allowsDuel */
  check(allowsDuel) {
    const problems = [];
    const occupied = new Map();
    let duel = null;
    for (const pawn of this.playing) {
      const place = this.placeOnBoard(pawn);
      let reason = place === null ? words.placing.no_fit : "";
      if (typeof place === "number") {
        const at = this.squareOf(pawn);
        const spot = at ?? `straight ${pawn.seat} ${place}`;
        const other = occupied.get(spot);
        if (other === undefined) {
          occupied.set(spot, pawn.seat);
        } else if (allowsDuel && !duel && other !== pawn.seat && at !== null) {
          duel = { seats: [other, pawn.seat], square: at };
        } else {
          reason = say(words.placing.shared, { other: this.names[other] });
        }
      }
      markInvalid(pawn.list, Boolean(reason));
      if (!reason) continue;
      const which = `${this.names[pawn.seat]}, ${placeText(LARGEST_BOARD, pawn.place)}.`;
      problems.push(problem(html("strong", {}, which), ` ${reason}`));
    }
    return { duel, problems };
  }

  /** @param {MouseEvent} event */
  async tap(event) {
    const shape = shapeNearest(event);
    const tapped = shape.dataset.place === undefined ? undefined : placeIn(shape.dataset.place);
    const brush = ticked("brush");
    const seat = tapped === undefined ? brush : Number(shape.dataset.seat);
    if (!this.playing.some((pawn) => pawn.seat === seat)) return;
    if (tapped === HOME) {
      tick("brush", seat);
      if (this.current?.seat === seat) this.put(this.current, HOME);
      return;
    }

    const standing = this.playing.find((pawn) => {
      if (tapped === undefined) return this.squareOf(pawn) === Number(shape.dataset.square);
      const isFreeSlot = tapped === GOAL && !shape.closest(".pawn");
      return pawn.seat === seat && this.placeOnBoard(pawn) === tapped && !isFreeSlot;
    });
    const at = standing ? this.squareOf(standing) : Number(shape.dataset.square);
    const isAttack = this.acceptsAttack && standing && standing.seat !== brush && at !== null;
    if (standing && !isAttack) return this.put(standing, HOME);

    const own = this.playing.filter((pawn) => pawn.seat === (isAttack ? brush : seat));
    const pawn =
      own.find((each) => this.placeOnBoard(each) === null) ?? own.find(({ place }) => place === HOME);
    if (!pawn) {
      status.textContent = words.placing.none_left;
      return;
    }
    const place = isAttack || tapped === undefined ? await this.stepOn(Number(at), pawn.seat) : tapped;
    if (place !== null) this.put(pawn, place);
  }

  /**
   * A square of the track is two steps: one on the way round, and one behind the start, with the lap still to go.
   * Wherever a pawn can have fallen back to, only the players know which. Null if they do not say.
   * @param {number} at
   * @param {number} seat
   */
  async stepOn(at, seat) {
    const [behind, round] = this.stepsOn(at, seat);
    if (round === undefined) return behind;
    if (behind < this.rearmost[seat] - this.rules.track / 4) return round;
    const question = `${this.names[seat]}: ${words.placing.been_round}`;
    const answer = await ask(question, [words.placing.has_been_round, words.placing.has_lap_to_go]);
    return answer === null ? null : [round, behind][answer];
  }

  /**
   * The one or two steps that a square is for this seat, the lower first.
   * @param {number} at
   * @param {number} seat
   */
  stepsOn(at, seat) {
    const steps = [];
    for (let step = 1 - this.rules.track; step <= this.rules.lap; step += 1) {
      if (square(this.rules, seat, step) === at) steps.push(step);
    }
    return steps;
  }

  /**
   * @param {Pawn} pawn
   * @param {Place} place On the board that is shown.
   */
  put(pawn, place) {
    pawn.place = toLargestBoard(place, this.rules.lap);
    this.rearmost[pawn.seat] = Math.min(this.rearmost[pawn.seat], ...stepsAmong([place]));
    this.current = pawn;
    tick("brush", pawn.seat);
    this.onChange(pawn.seat);
  }

  /** @param {Place | undefined} place */
  putCurrent(place) {
    if (this.current && place !== undefined) this.put(this.current, place);
  }

  /**
   * The place next to the current pawn's, in the same lap.
   * @param {1 | -1} by
   * @returns {Place | undefined}
   */
  neighbour(by) {
    if (!this.current) return undefined;
    const place = this.placeOnBoard(this.current);
    if (place === HOME || place === null) return by > 0 ? START : undefined;
    const step = (place === GOAL ? goal(this.rules) : place) + by;
    if (step === goal(this.rules)) return GOAL;
    return isStep(this.rules, step) ? step : undefined;
  }

  /** The other step that the current pawn's square is, if it is two. */
  otherLap() {
    const pawn = this.current;
    const at = pawn ? this.squareOf(pawn) : null;
    return pawn && at !== null ? this.stepsOn(at, pawn.seat).find((step) => step !== pawn.place) : undefined;
  }

  /** @param {Pawn} pawn */
  placeOnBoard(pawn) {
    return fromLargestBoard(pawn.place, this.rules);
  }

  /** @param {Pawn} pawn */
  squareOf(pawn) {
    const place = this.placeOnBoard(pawn);
    return typeof place === "number" ? square(this.rules, pawn.seat, place) : null;
  }

  showCurrent() {
    const pawn = this.current;
    const otherLap = this.otherLap();
    back.disabled = this.neighbour(-1) === undefined;
    forward.disabled = this.neighbour(1) === undefined;
    lapToGo.disabled = otherLap === undefined;
    lapToGo.checked = otherLap !== undefined && otherLap > Number(pawn?.place);
    update(
      status,
      pawn ? `${this.names[pawn.seat]}: ${placeText(LARGEST_BOARD, pawn.place)}` : words.placing.nudge,
    );
    if (!pawn) return;
    const drawn = board.querySelector(
      `.pawn[data-seat="${pawn.seat}"][data-place="${this.placeOnBoard(pawn)}"]`,
    );
    drawn?.classList.add("current");
  }

  /**
   * Makes a player's pawns, each with the list in which its place is chosen in words.
   * @param {Player} player
   */
  listsOf(player) {
    const group = html("fieldset", { class: "field" }, html("legend", {}, nameOf(player)));
    for (const number of [1, 2, 3]) {
      const id = `pawn-${player.seat}-${number}`;
      const list = /** @type {HTMLSelectElement} */ (html("select", { id, "aria-describedby": "problems" }));
      /** @type {Pawn} */
      const pawn = { seat: player.seat, place: HOME, list };
      list.addEventListener("change", () => this.put(pawn, placeIn(list.value)));
      this.all.push(pawn);
      const label = html("label", { for: id }, say(words.placing.pawn, { number }));
      group.append(html("div", { class: "place" }, label, list));
    }
    return group;
  }

  showLists() {
    const { rules } = this;
    const sizes = `${rules.track} ${rules.lap} ${rules.straight}`;
    if (sizes !== this.listedSizes) {
      /** @type {Place[]} */
      const places = [HOME];
      for (let step = START; step < goal(rules); step += 1) places.push(step);
      places.push(GOAL);
      for (let step = START - 1; step > -rules.track; step -= 1) places.push(step);
      for (const { list } of this.all) {
        const options = places.map((place) => html("option", { value: place }, placeText(rules, place)));
        list.replaceChildren(html("option", { value: "", disabled: "" }, words.placing.off), ...options);
      }
      this.listedSizes = sizes;
    }
    for (const pawn of this.all) {
      pawn.list.value = String(this.placeOnBoard(pawn) ?? "");
      pawn.list.disabled = !this.playing.includes(pawn);
    }
  }
}

/**
 * The square or pawn that a tap was meant for.
 * @param {MouseEvent} event
 */
function shapeNearest({ target, clientX, clientY }) {
  const hit = target instanceof Element && target.closest("[data-square], [data-place]");
  if (hit instanceof SVGElement) return hit;
  /** @param {Element} shape */
  const distance = (shape) => {
    const { x, y, width, height } = shape.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
  };
  const shapes = [...board.querySelectorAll("[data-square], [data-place]:not(.pawn)")];
  return /** @type {SVGElement} */ (
    shapes.reduce((best, shape) => (distance(shape) < distance(best) ? shape : best))
  );
}

/**
 * @param {string} text
 * @returns {Place}
 */
function placeIn(text) {
  return text === HOME || text === GOAL ? text : Number(text);
}

/** @param {Player} player */
function nameOf({ seat, name, colour }) {
  return html("span", { class: "player" }, pawnIcon(seat, colour), name);
}

/**
 * @param {string} name
 * @param {Player} player
 */
function choice(name, player) {
  return html(
    "label",
    { class: "tick" },
    html("input", { type: "radio", name, value: player.seat }),
    nameOf(player),
  );
}

/**
 * @param {string} name
 * @param {number} seat
 */
function tick(name, seat) {
  /** @type {HTMLInputElement} */ (part(`[name=${name}][value="${seat}"]`)).checked = true;
}

/** @param {string} name */
function ticked(name) {
  return Number(part(`[name=${name}]:checked`).getAttribute("value"));
}
