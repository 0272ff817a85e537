// The one guard against double taps. For a moment after a change, an unseen shield takes the tap that was
// meant for what lay there before. site.css times it, and gives a new page its own before any script has run.

const CONTROLS = "a, button, summary, label, svg, [type=checkbox], [type=radio]";
const TAPPED_IN_A_ROW = "[data-repeats], textarea, input:not([type=checkbox], [type=radio])";
const LONGEST_DELAY = 2000; // so that a browser which dates its taps wrongly is not locked for good

let shield = document.createElement("div");
let finger = { x: 0, y: 0 };
/** @type {{at: number, area?: DOMRect}} The last shield that fell. One with no area covered the screen. */
let fallen = { at: 0 };

/** For a change that no tap on this phone asked for. */
export function shieldAll() {
  shield.remove();
  shield = Object.assign(document.createElement("div"), { className: "shield" });
  document.body.append(shield);
}

/** Each tap on a control does this by itself. Call it again if what the tap asked for arrives later. */
export function shieldTheFinger() {
  shieldAll();
  shield.classList.add("small");
  Object.assign(shield.style, { left: `${finger.x}px`, top: `${finger.y}px` });
}

/**
 * A busy phone hears of a tap late, when the shield that it hit has fallen.
 * @param {MouseEvent} tap
 */
function hitTheFallenShield({ timeStamp, clientX: x, clientY: y }) {
  const { at, area } = fallen;
  if (timeStamp >= at || performance.now() > at + LONGEST_DELAY) return false;
  return !area || (area.left <= x && x <= area.right && area.top <= y && y <= area.bottom);
}

/** @param {MouseEvent} tap */
function guard(tap) {
  const { target } = tap;
  const isByKeyboard = tap.detail === 0;
  if (isByKeyboard || !(target instanceof Element) || target === shield) return;
  if (hitTheFallenShield(tap)) {
    tap.preventDefault();
    tap.stopImmediatePropagation();
    return;
  }
  finger = { x: tap.clientX, y: tap.clientY };
  if (target.closest(CONTROLS) && !target.closest(TAPPED_IN_A_ROW)) shieldTheFinger();
}

/**
 * Our shield stands until now. If it fell by the clock, a busy phone could pass on a tap before this event.
 * @param {AnimationEvent} end
 */
function noteTheFall({ animationName, target }) {
  if (animationName !== "settle") return;
  const isSmall = target === shield && shield.matches(".small");
  fallen = { at: performance.now(), area: isSmall ? shield.getBoundingClientRect() : undefined };
  if (target === shield) shield.remove();
}

/** A new page's own shield does fall by the clock, so ours takes over for the rest of its time. */
function relieveThePagesShield() {
  const [pages] = document.getAnimations().filter((each) => Reflect.get(each, "animationName") === "settle");
  if (!pages) return;
  shieldAll();
  for (const ours of shield.getAnimations()) ours.currentTime = pages.currentTime;
}

addEventListener("click", guard, { capture: true });
addEventListener("animationend", noteTheFall);
relieveThePagesShield();
