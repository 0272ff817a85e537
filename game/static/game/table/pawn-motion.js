// Shows how the pawns got from one drawing of the board to the next, so that the real ones can follow.

const A_SQUARE = 170; // milliseconds
const A_FLIGHT = 500;
const A_MOMENT = 250; // for the eye to find the pawn

/** @typedef {{ pawn: SVGElement, points: string[], duration: number }} Journey */

/** @param {ParentNode} table */
function pawnsOf(table) {
  return [.../** @type {NodeListOf<SVGElement>} */ (table.querySelectorAll(".board .pawn"))];
}

/** @param {SVGElement} pawn */
function placement(pawn) {
  const [x, y, scale] = pawn.getAttribute("transform")?.match(/[-\d.]+/g) ?? [];
  return { point: `${x},${y}`, scale };
}

/**
 * The pawns of one drawing that have no twin in the other.
 * @param {SVGElement[]} pawns
 * @param {SVGElement[]} others
 */
function without(pawns, others) {
  const left = [...pawns];
  for (const { dataset } of others) {
    const twin = left.findIndex(
      (pawn) => pawn.dataset.seat === dataset.seat && pawn.dataset.place === dataset.place,
    );
    if (twin >= 0) left.splice(twin, 1);
  }
  return left;
}

/**
 * The pawn with an arrow goes square by square. Any other, such as one that was hit, then flies straight.
 * @param {ParentNode} old
 * @param {ParentNode} fresh
 */
function journeys(old, fresh) {
  let before = pawnsOf(old);
  let after = pawnsOf(fresh);
  /** @type {Journey[]} */
  const found = [];
  const arrow = /** @type {SVGElement | null} */ (fresh.querySelector(".board [data-way]"));
  if (arrow) {
    const { seat, from, to, way = "" } = arrow.dataset;
    const origin = before.filter(({ dataset }) => dataset.seat === seat && dataset.place === from).pop();
    const pawn = after.filter(({ dataset }) => dataset.seat === seat && dataset.place === to).pop();
    if (origin && pawn) {
      const points = [placement(origin).point, ...way.split(" ").slice(1, -1), placement(pawn).point];
      found.push({ pawn, points, duration: Math.max(A_FLIGHT, (points.length - 1) * A_SQUARE) });
      before = before.filter((each) => each !== origin);
      after = after.filter((each) => each !== pawn);
    }
  }
  const gone = without(before, after);
  for (const pawn of without(after, before)) {
    const index = gone.findIndex(({ dataset }) => dataset.seat === pawn.dataset.seat);
    if (index < 0) continue;
    const [origin] = gone.splice(index, 1);
    found.push({ pawn, points: [placement(origin).point, placement(pawn).point], duration: A_FLIGHT });
  }
  return found;
}

/**
 * @param {Journey} journey
 * @param {number} delay
 */
function travel({ pawn, points, duration }, delay) {
  const { scale } = placement(pawn);
  const frames = points.map((point) => ({
    transform: `translate(${point.replace(",", "px,")}px) scale(${scale})`,
    easing: "ease-in-out",
  }));
  return pawn.animate(frames, { duration, delay, fill: "backwards" });
}

/**
 * Call it once `fresh` has taken the place of `old`. The pawns wait until the board is on the screen.
 * @param {ParentNode} old
 * @param {ParentNode} fresh
 */
export function showMotion(old, fresh) {
  const cloth = fresh.querySelector(".cloth");
  if (!cloth || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [first, ...others] = journeys(old, fresh);
  if (!first) return;
  const motions = [travel(first, A_MOMENT), ...others.map((each) => travel(each, A_MOMENT + first.duration))];
  for (const motion of motions) motion.pause();
  const watcher = new IntersectionObserver(
    (sightings) => {
      if (!sightings.some((sighting) => sighting.isIntersecting)) return;
      for (const motion of motions) motion.play();
      watcher.disconnect();
    },
    { rootMargin: "0px 0px -60px" },
  );
  watcher.observe(cloth);
}
