// Draws a board of any size, as SVG. A port of game/board: tests/browser/test_port.py holds the two equal.

import { svg } from "../../quiz/elements.js";
import { goal, SEATS } from "../engine/rules.js";
import { GOAL, HOME, START } from "../engine/state.js";
import { boardDescription, words } from "../wording.js";
import { curve } from "./arrows.js";
import { EDGE, Geometry, GOAL_REACH, LARGEST_SQUARE, REACH, round, SLOT, turned } from "./geometry.js";

/**
 * @typedef {import("./arrows.js").Arrow} Arrow
 * @typedef {import("./arrows.js").Curve} Curve
 * @typedef {import("./geometry.js").Point} Point
 * @typedef {import("../engine/state.js").Pawns} Pawns
 * @typedef {{seat: number, place: import("../engine/state.js").Place, at: Point, size: number}} Figure
 */

const SMALLEST_PAWN = 48; // on a long track, a pawn outgrows its square to stay legible
const PAWN_AT_HOME = 72;
const GAP = 5;
const CROP_MARGIN = 75;
const SMALLEST_CROP = { width: 600, height: 300 };
const SHAPES = [
  "M-27 0a27 27 0 1 0 54 0a27 27 0 1 0-54 0",
  "M0-30 31 24H-31Z",
  "M-23-23H23V23H-23Z",
  "M0-32 30 0 0 32-30 0Z",
];

/**
 * The board with these pawns. With arrows, it is cropped to them and to the pawns on their way.
 * @param {import("../engine/rules.js").Sizes} rules
 * @param {Pawns} pawns
 * @param {string[]} colours By seat.
 * @param {Arrow[]} arrows
 */
export function draw(rules, pawns, colours, arrows = []) {
  const geometry = new Geometry(rules);
  const figures = figuresOf(geometry, pawns);
  const curves = curvesOf(geometry, arrows, figures);
  const view = arrows.length ? cropped(figures, curves) : [-EDGE, -EDGE, 2 * EDGE, 2 * EDGE];
  return svg(
    "svg",
    { class: "board", viewBox: view.join(" "), role: "img", "aria-label": boardDescription(pawns, colours) },
    ...cloth(geometry, pawns, colours),
    ...pieces(geometry, pawns, colours, arrows),
  );
}

/**
 * The pawns and arrows: all that a move changes.
 * @param {Geometry} geometry
 * @param {Pawns} pawns
 * @param {string[]} colours
 * @param {Arrow[]} arrows
 */
export function pieces(geometry, pawns, colours, arrows) {
  const figures = figuresOf(geometry, pawns);
  const curves = curvesOf(geometry, arrows, figures);
  return [
    ...figures.map((figure) => pawn(figure, colours[figure.seat])),
    ...arrows.map((arrow, index) => line(arrow, curves[index], colours[arrow.seat])),
    ...arrows.flatMap((arrow, index) => (arrow.label ? [label(arrow, curves[index])] : [])),
  ];
}

/**
 * By seat. An empty one has its usual colour, or else one that is left.
 * @param {{seat: number, colour: string}[]} players
 */
export function seatColours(players) {
  const all = Object.keys(words.colours); // the seats' usual ones come first
  const colours = SEATS.map((seat) => players.find((player) => player.seat === seat)?.colour ?? "");
  for (const seat of SEATS) {
    colours[seat] ||= [all[seat], ...all].filter((colour) => !colours.includes(colour))[0];
  }
  return colours;
}

/**
 * A seat's pawn, to stand beside a name.
 * @param {number} seat
 * @param {string} colour
 */
export function pawnIcon(seat, colour) {
  const shape = svg("path", { class: `pawn ${colour}`, d: SHAPES[seat] });
  return svg("svg", { class: "pawn-icon", viewBox: "-36 -36 72 72", "aria-hidden": "true" }, shape);
}

/**
 * All that lies under the pawns.
 * @param {Geometry} geometry
 * @param {Pawns} pawns
 * @param {string[]} colours
 */
export function cloth(geometry, pawns, colours) {
  const owners = SEATS.map((seat) => (pawns[seat] === null ? `${colours[seat]} vacant` : colours[seat]));
  const size = geometry.squareSize - GAP;
  const squares = geometry.track.map((at, number) => box(at, size, size, { "data-square": number }));
  return [
    box({ x: 0, y: 0 }, 2 * EDGE, 2 * EDGE, { class: "base", rx: 36 }),
    ...SEATS.map((seat) => ground(geometry, seat, owners[seat])),
    svg("polygon", {
      class: "road",
      points: geometry.track.map(({ x, y }) => `${x},${y}`).join(" "),
      "stroke-width": geometry.squareSize + GAP,
    }),
    svg("g", { class: "track" }, ...squares),
    ...SEATS.map((seat) => side(geometry, seat, owners[seat])),
    box({ x: 0, y: 0 }, 112, 112, { class: "flag" }),
    svg("path", { class: "flag-cross", d: "M-10-35h20v25h25v20h-25v25h-20v-25h-25v-20h25z" }),
  ];
}

/**
 * A seat's colour under the squares: its yard, and its arm with the direction of play.
 * @param {Geometry} geometry
 * @param {number} seat
 * @param {string} owner
 */
function ground({ arm, yardBegins }, seat, owner) {
  const width = EDGE - 12 - yardBegins;
  return svg(
    "g",
    { class: `ground ${owner}`, transform: `rotate(${-90 * seat})` },
    svg("path", { class: "field", d: `M0 0 ${arm} ${arm}V${REACH}H${-arm}V${arm}Z` }),
    svg("rect", { class: "yard", x: yardBegins, y: yardBegins, width, height: width, rx: 26 }),
    svg("path", { class: "signpost", d: `M${Math.floor(arm / 2)} 390v-70m-16 18 16-18 16 18` }),
  );
}

/**
 * What belongs to one seat: its home, start square, straight and places in the goal.
 * @param {Geometry} geometry
 * @param {number} seat
 * @param {string} owner
 */
function side(geometry, seat, owner) {
  const size = geometry.squareSize - GAP;
  const home = geometry.centre(seat, HOME);
  const start = geometry.centre(seat, START);
  const from = turned({ x: 0, y: REACH - Math.floor(size / 2) }, seat);
  const to = turned({ x: 0, y: GOAL_REACH }, seat);
  const inTheGoal = { class: "goal", "data-seat": seat, "data-place": GOAL, rx: 28 };
  return svg(
    "g",
    { class: `side ${owner}` },
    svg("path", { class: "lane", d: `M${from.x} ${from.y} ${to.x} ${to.y}` }),
    svg("circle", { "data-seat": seat, "data-place": HOME, cx: home.x, cy: home.y, r: 106 }),
    box(start, size, size, { class: "start" }),
    ...straight(geometry, seat),
    ...geometry.slots(seat, GOAL).map((slot) => box(slot, SLOT - GAP, SLOT - GAP, inTheGoal)),
    ...geometry.slots(seat, HOME).map((slot) => shape(seat, slot, SLOT, { class: "mark" })),
    shape(seat, start, size * 0.55, { class: "mark" }),
  );
}

/**
 * @param {Geometry} geometry
 * @param {number} seat
 */
function straight(geometry, seat) {
  const across = SLOT - GAP;
  const along = Math.min(round(geometry.straightPitch), LARGEST_SQUARE) - GAP;
  const [width, height] = seat % 2 ? [along, across] : [across, along];
  const squares = [];
  for (let step = geometry.rules.lap + 1; step < goal(geometry.rules); step += 1) {
    squares.push(box(geometry.centre(seat, step), width, height, { "data-seat": seat, "data-place": step }));
  }
  return squares;
}

/**
 * @param {Point} centre
 * @param {number} width
 * @param {number} height
 * @param {import("../../quiz/elements.js").Attributes} attributes
 */
function box(centre, width, height, attributes) {
  const corner = { x: centre.x - Math.floor(width / 2), y: centre.y - Math.floor(height / 2) };
  return svg("rect", { ...corner, width, height, rx: 8, ...attributes });
}

/**
 * @param {number} seat
 * @param {Point} at
 * @param {number} size
 * @param {import("../../quiz/elements.js").Attributes} attributes
 */
function shape(seat, at, size, attributes) {
  const transform = `translate(${at.x} ${at.y})scale(${(size / SLOT).toFixed(2)})`;
  return svg("path", { ...attributes, transform, d: SHAPES[seat] });
}

/**
 * @param {Figure} figure
 * @param {string} colour
 */
function pawn({ seat, place, at, size }, colour) {
  const transform = `translate(${at.x} ${at.y})scale(${(size / SLOT).toFixed(2)})`;
  return svg(
    "g",
    { class: `pawn ${colour}`, "data-seat": seat, "data-place": place, transform },
    ...["shadow", "rim", "body"].map((layer) => svg("path", { class: layer, d: SHAPES[seat] })),
    svg("circle", { class: "shine", cx: -3, cy: -3, r: 8 }),
  );
}

/**
 * @param {Arrow} arrow
 * @param {Curve} drawn
 * @param {string} colour
 */
function line(arrow, drawn, colour) {
  return svg(
    "g",
    { class: arrow.forbidden ? `arrow ${colour} forbidden` : `arrow ${colour}`, ...ends(arrow) },
    svg("path", { class: "halo", d: drawn.line }),
    svg("path", { class: "head", d: drawn.head }),
    svg("path", { class: "line", d: drawn.line }),
  );
}

/**
 * @param {Arrow} arrow
 * @param {Curve} drawn
 */
function label(arrow, { labelAt }) {
  const attributes = { class: "label", ...ends(arrow), transform: `translate(${labelAt.x} ${labelAt.y})` };
  return svg("g", attributes, svg("circle", { r: 26 }), svg("text", { y: 13 }, arrow.label));
}

/** @param {Arrow} arrow */
function ends(arrow) {
  return { "data-seat": arrow.seat, "data-from": arrow.origin, "data-to": arrow.target };
}

/**
 * @param {Geometry} geometry
 * @param {Pawns} pawns
 */
function figuresOf(geometry, pawns) {
  /** @type {Figure[]} */
  const standing = [];
  for (const seat of SEATS) {
    const places = pawns[seat] ?? [];
    for (const place of new Set(places)) {
      const count = places.filter((each) => each === place).length;
      const size = { home: PAWN_AT_HOME, goal: SLOT - GAP }[String(place)] ?? pawnSize(geometry);
      for (const at of geometry.slots(seat, place).slice(0, count)) standing.push({ seat, place, at, size });
    }
  }
  return standing.map((figure) => {
    const together = standing.filter(({ at }) => at.x === figure.at.x && at.y === figure.at.y);
    if (together.length === 1) return figure;
    // A duel: the two stand corner to corner.
    const shift = Math.floor((together[0] === figure ? -figure.size : figure.size) / 4);
    const at = { x: figure.at.x + shift, y: figure.at.y + shift };
    return { ...figure, at, size: Math.floor((figure.size * 7) / 8) };
  });
}

/**
 * @param {Geometry} geometry
 * @param {Arrow[]} arrows
 * @param {Figure[]} figures
 */
function curvesOf(geometry, arrows, figures) {
  const clearance = Math.floor((pawnSize(geometry) * 2) / 5);
  const taken = figures.map(({ seat, place }) => geometry.centre(seat, place));
  const curves = [];
  for (const arrow of arrows) {
    const drawn = curve(geometry, arrow, clearance, taken);
    taken.push(drawn.labelAt);
    curves.push(drawn);
  }
  return curves;
}

/** @param {Geometry} geometry */
function pawnSize(geometry) {
  return Math.max(geometry.squareSize + 10, SMALLEST_PAWN);
}

/**
 * @param {Figure[]} figures
 * @param {Curve[]} curves
 */
function cropped(figures, curves) {
  const onTheirWay = figures.filter(({ place }) => typeof place === "number").map(({ at }) => at);
  const points = [...onTheirWay, ...curves.flatMap(({ extent }) => extent)];
  const xs = points.map((point) => point.x);
  const ys = points.map((point) => point.y);
  const [x, width] = span(xs, SMALLEST_CROP.width);
  const [y, height] = span(ys, SMALLEST_CROP.height);
  return [x, y, width, height];
}

/**
 * The start and length of a stretch that holds these values and stays on the board.
 * @param {number[]} values
 * @param {number} least
 */
function span(values, least) {
  const lowest = Math.min(...values);
  const highest = Math.max(...values);
  const length = Math.min(Math.max(highest - lowest + 2 * CROP_MARGIN, least), 2 * EDGE);
  const start = Math.floor((lowest + highest - length) / 2);
  return [Math.max(-EDGE, Math.min(start, EDGE - length)), length];
}
