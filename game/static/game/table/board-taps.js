// Plays a move on the board: tap the pawn, then where it goes. That presses the move's own button.

const REACH = 28; // pixels from a finger to what it meant
const SETTLE = 400; // a tap this soon after a change was meant for what was there before
const MARGIN = 50; // around a pawn's moves, in the drawing's units
const MOST_ZOOM = 2.2;

/**
 * @param {ParentNode} within
 * @param {string} selector
 */
function shapes(within, selector) {
  return [.../** @type {NodeListOf<SVGElement>} */ (within.querySelectorAll(selector))];
}

/** @param {SVGElement} shape */
function pointOf(shape) {
  const [x, y] = shape.getAttribute("transform")?.match(/[-\d.]+/g) ?? [];
  return { x: Number(x), y: Number(y) };
}

/**
 * The shape that a tap was meant for, if any is within reach.
 * @param {SVGElement[]} candidates
 * @param {MouseEvent} tap
 */
function nearest(candidates, { clientX, clientY }) {
  let best;
  let least = REACH;
  for (const shape of candidates) {
    const { x, y, width, height } = shape.getBoundingClientRect();
    const distance = Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    if (width > 0 && distance < least) [best, least] = [shape, distance];
  }
  return best;
}

/**
 * Enlarges the part of the board that holds these shapes, as a square is too small for a finger.
 * @param {SVGSVGElement} board
 * @param {SVGElement[]} shown
 */
function zoom(board, shown) {
  if (shown.length === 0) {
    board.style.transform = "";
    return;
  }
  const size = board.viewBox.baseVal.width;
  const points = shown.map(pointOf);
  const spans = [points.map(({ x }) => x), points.map(({ y }) => y)].map((values) => ({
    middle: (Math.min(...values) + Math.max(...values)) / 2,
    length: Math.max(...values) - Math.min(...values) + 2 * MARGIN,
  }));
  const scale = Math.max(1, Math.min(MOST_ZOOM, ...spans.map(({ length }) => size / length)));
  const furthest = (scale - 1) / 2;
  const [x, y] = spans.map(({ middle }) => Math.max(-furthest, Math.min(furthest, (-middle * scale) / size)));
  board.style.transform = `translate(${100 * x}%, ${100 * y}%) scale(${scale})`;
}

class Chooser {
  /**
   * @param {HTMLElement} table
   * @param {SVGSVGElement} board
   */
  constructor(table, board) {
    this.table = table;
    this.board = board;
    this.targets = shapes(board, ".target");
    this.origins = new Set(this.targets.map((target) => target.dataset.from));
    const own = shapes(board, `.pawn[data-seat="${this.targets[0].dataset.seat}"]`);
    this.pawns = own.filter((pawn) => this.origins.has(pawn.dataset.place));
    this.changedAt = 0;
    const [first] = this.origins;
    this.choose(this.origins.size === 1 ? first : undefined);
  }

  /** @param {string | undefined} place Where the chosen pawn stands. */
  choose(place) {
    this.chosen = place;
    this.changedAt = performance.now();
    this.table.dataset.choosing = place === undefined ? "pawn" : "target";
    this.table.toggleAttribute("data-one-pawn", this.origins.size === 1);
    for (const pawn of this.pawns) {
      pawn.classList.toggle("movable", place === undefined || pawn.dataset.place === place);
    }
    for (const part of shapes(this.board, "[data-from]")) {
      part.classList.toggle("chosen", part.dataset.from === place);
    }
    const targets = this.targets.filter((target) => target.dataset.from === place);
    const areCrowded = targets.length > 3;
    zoom(this.board, areCrowded ? [...targets, ...shapes(this.board, ".movable")] : []);
  }

  /** @param {MouseEvent} event */
  tap(event) {
    if (performance.now() - this.changedAt < SETTLE) return;
    // A target comes first, so that it wins over a pawn that stands on it.
    const meant = nearest([...shapes(this.board, ".target, .label"), ...this.pawns], event);
    if (meant?.dataset.to) this.play(meant);
    else if (this.origins.size > 1) {
      const place = meant?.dataset.place;
      this.choose(place === this.chosen ? undefined : place);
    }
  }

  /** @param {SVGElement} target */
  play(target) {
    const { from, to } = target.dataset;
    const button = this.table.querySelector(`[name=move][value="${from}:${to}"]`);
    if (!(button instanceof HTMLElement)) return;
    const spot = target.getAttribute("transform");
    const there = shapes(this.board, ".target.chosen").filter(
      (each) => each.getAttribute("transform") === spot,
    );
    if (there.length < 2) {
      button.click();
      return;
    }
    // Two moves end on this square, as a skip and a bounce can. Only their buttons tell them apart.
    button.closest("details")?.setAttribute("open", "");
    button.scrollIntoView({ block: "center" });
  }
}

/**
 * Lets the moves on offer, if there are any, be tapped on this table's board.
 * @param {HTMLElement} table
 */
export function offerOnTheBoard(table) {
  const board = table.querySelector(".board");
  if (!(board instanceof SVGSVGElement) || !board.querySelector(".target")) return;
  const chooser = new Chooser(table, board);
  board.parentElement?.addEventListener("click", (event) => chooser.tap(event));
  table.querySelector(".other-pawn")?.addEventListener("click", () => chooser.choose(undefined));
  table.querySelector(".guide")?.removeAttribute("hidden");
}
