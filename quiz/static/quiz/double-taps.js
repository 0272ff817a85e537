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

addEventListener("click", guard, { capture: true });
addEventListener("animationend", ({ animationName, target }) => {
  if (animationName !== "settle") return;
  const isSmall = target instanceof Element && target.matches(".shield.small");
  fallen = { at: performance.now(), area: isSmall ? target.getBoundingClientRect() : undefined };
});
