// The table's board. The cloth is drawn once, and a move redraws only what stands on it.

import { part, svg } from "../../quiz/elements.js";
import { cloth, pieces, seatColours } from "../board/drawing.js";
import { EDGE, Geometry } from "../board/geometry.js";
import { boardDescription } from "../wording.js";
import { showMotion } from "./pawn-motion.js";
import { latestEvents, shortName, takenBack } from "./telling.js";

/**
 * @typedef {import("../stores/open.js").Table} Table
 * @typedef {import("../board/geometry.js").Point} Point
 * @typedef {import("../board/arrows.js").Arrow} Arrow
 */

const LONGEST_NAME = 11; // that fits a yard
const MARGIN = 50; // around what is zoomed in on
const MOST_ZOOM = 2.2;

export class Board {
  /** @param {Table} table */
  constructor(table) {
    this.cloth = svg("g");
    this.pieces = svg("g");
    this.targets = svg("g");
    const view = { class: "board", viewBox: `${-EDGE} ${-EDGE} ${2 * EDGE} ${2 * EDGE}`, role: "img" };
    this.element = svg("svg", view, this.cloth, this.pieces, this.targets);
    this.geometry = new Geometry(table.rules);
    this.drawnFor = "";
    part(".cloth").append(this.element);
  }

  /**
   * Shows the table as it stands, with arrows for the latest move unless others are given.
   * @param {Table} table
   * @param {Arrow[]} arrows
   */
  show(table, arrows = arrowsOfTheLatest(table)) {
    const { rules, state } = table;
    const colours = seatColours(table.players);
    const seated = table.players.filter(({ seat }) => state.pawns[seat]);
    const look = JSON.stringify([rules.track, rules.lap, rules.straight, seated.map(shortName)]);
    if (look !== this.drawnFor) {
      this.drawnFor = look;
      this.geometry = new Geometry(rules);
      const names = seated.map((player) => this.nameInTheYard(player));
      this.cloth.replaceChildren(...cloth(this.geometry, state.pawns, colours), ...names);
    }
    this.element.setAttribute("aria-label", boardDescription(state.pawns, colours));
    this.place(pieces(this.geometry, state.pawns, colours, arrows));
  }

  /**
   * Leaves those pieces alone that are already there, so that the browser need not draw them again.
   * @param {SVGElement[]} wanted
   */
  place(wanted) {
    const standing = [...this.pieces.children];
    for (const [index, piece] of wanted.entries()) {
      if (!standing[index]) this.pieces.append(piece);
      else if (!standing[index].isEqualNode(piece)) standing[index].replaceWith(piece);
    }
    for (const piece of standing.slice(wanted.length)) piece.remove();
  }

  /** @param {import("../stores/open.js").Player} player */
  nameInTheYard(player) {
    const home = this.geometry.centre(player.seat, "home");
    const at = { x: home.x, y: Math.sign(home.y) * (EDGE - 34) + 12 };
    const letters = [...shortName(player)];
    const name = letters.length > LONGEST_NAME ? [...letters.slice(0, LONGEST_NAME - 1), "…"] : letters;
    return svg("text", { class: `name ${player.colour}`, ...at }, name.join(""));
  }

  pawns() {
    return [.../** @type {NodeListOf<SVGElement>} */ (this.pieces.querySelectorAll(".pawn"))];
  }

  /**
   * Lets the pawns go from where these stood to where they are now.
   * @param {SVGElement[]} before
   * @param {Table} table
   * @returns {number} How long that takes, in milliseconds.
   */
  moveFrom(before, table) {
    return showMotion(this.geometry, before, this.pawns(), movesOfTheLatest(table));
  }

  /**
   * Where a tap fell, and how long a pixel is, in the drawing's units.
   * @param {MouseEvent} tap
   */
  locate({ clientX, clientY }) {
    const { x, y, width, height } = this.element.getBoundingClientRect();
    const pixel = (2 * EDGE) / Math.min(width, height);
    return { x: (clientX - x - width / 2) * pixel, y: (clientY - y - height / 2) * pixel, pixel };
  }

  /**
   * Enlarges the part that holds these points, as a square is too small for a finger. None shows it all.
   * @param {Point[]} points
   */
  zoom(points) {
    part("#table").toggleAttribute("data-zoomed", points.length > 0);
    if (points.length === 0) {
      this.element.style.transform = "";
      return;
    }
    const size = 2 * EDGE;
    const spans = [points.map(({ x }) => x), points.map(({ y }) => y)].map((values) => ({
      middle: (Math.min(...values) + Math.max(...values)) / 2,
      length: Math.max(...values) - Math.min(...values) + 2 * MARGIN,
    }));
    const scale = Math.max(1, Math.min(MOST_ZOOM, ...spans.map(({ length }) => size / length)));
    const furthest = (scale - 1) / 2;
    const [x, y] = spans.map(({ middle }) =>
      Math.max(-furthest, Math.min(furthest, (-middle * scale) / size)),
    );
    this.element.style.transform = `translate(${100 * x}%, ${100 * y}%) scale(${scale})`;
  }
}

/**
 * The moves that the latest action made, or took back.
 * @param {Table} table
 * @returns {import("./pawn-motion.js").Motion[]}
 */
function movesOfTheLatest(table) {
  const motions = [];
  for (const event of latestEvents(table)) {
    if (event.type === "moved") motions.push({ move: event, isUndone: false });
    for (const move of takenBack(event)) {
      if (move.type === "moved") motions.push({ move, isUndone: true });
    }
  }
  return motions;
}

/** @param {Table} table */
function arrowsOfTheLatest(table) {
  return movesOfTheLatest(table).map(({ move, isUndone }) => ({
    seat: move.seat,
    origin: isUndone ? move.to : move.from,
    target: isUndone ? move.from : move.to,
    label: "",
    bounces: move.bounce > 0 && !isUndone,
    forbidden: false,
  }));
}
