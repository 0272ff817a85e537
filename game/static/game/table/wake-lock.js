// Keeps the screen on while a game is followed. WebKit grants that only after a tap.

/** @type {WakeLockSentinel | undefined} */
let lock;
let isAsking = false;

async function stayAwake() {
  if (document.hidden || isAsking || (lock && !lock.released)) return;
  isAsking = true;
  try {
    lock = await navigator.wakeLock?.request("screen");
  } catch {
    // Refused, for want of a tap or of battery. The next tap asks again.
  }
  isAsking = false;
}

addEventListener("pageshow", stayAwake);
addEventListener("click", stayAwake, { capture: true });
document.addEventListener("visibilitychange", stayAwake);
