// On every player's page: keeps the phone's offline copy up to date, and says when it is complete.

import { here, ROOT } from "./addresses.js";
import "./double-taps.js";
import "./keeping.js";
import { chosenLanguage } from "./language.js";
import "./report.js";
import { secondLanguage } from "./second-language.js";
import { leadBackToUsualPack, shownPack, unlistedPack } from "./usual-pack.js";

const RETRIES = [1500, 5000, 30_000]; // a new release takes a second to reach each of the server's workers
const WORKER = `${ROOT}service-worker.js`;
let retry;

/** Not `serviceWorker.ready`, which may be the worker of the site around an exported folder. */
async function ownWorker() {
  const known = await navigator.serviceWorker.getRegistration(ROOT);
  const isOurs = known?.active?.scriptURL === new URL(WORKER, location).href;
  const registration = isOurs ? known : await navigator.serviceWorker.register(WORKER);
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker.state !== "activated" && worker.state !== "redundant") {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return worker;
}

export async function updateCopy({ maySwitch = false, attempt = 0 } = {}) {
  const active = await ownWorker().catch(() => null);
  if (!active) return;
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => {
    clearTimeout(retry);
    if (!data.failed) show(data);
    else if (data.hasJustMoved && !here().page) location.reload(); // any other page follows at its next link
    else if (attempt in RETRIES) retry = setTimeout(updateCopy, RETRIES[attempt], { attempt: attempt + 1 });
  };
  const languages = [document.body.dataset.lang, secondLanguage()].filter(Boolean);
  const packs = { shownPack: shownPack()?.dataset.pack, unlistedPack: unlistedPack() };
  active.postMessage({ languages, ...packs, chosen: chosenLanguage(), maySwitch }, [port2]);
}

function show(copy) {
  dispatchEvent(new CustomEvent("offlinecopy", { detail: copy }));
  const ready = document.getElementById("offline-ready");
  if (!copy.isReady) ready.parentElement.setAttribute("aria-live", "polite"); // it is news only then
  ready.hidden = !copy.isReady;
  document.getElementById("offline-newer").hidden = !copy.isNewerWaiting;
  showMissing(copy.isReady ? null : copy.missing);
}

function showMissing(missing) {
  const line = document.getElementById("offline-missing");
  line.hidden = !missing?.languages.length && !missing?.pictures;
  if (line.hidden) return;
  line.firstElementChild.textContent = missing.languages.join(", ").toUpperCase();
  line.lastElementChild.hidden = missing.languages.length > 0;
}

document.querySelector(".search")?.removeAttribute("hidden");
leadBackToUsualPack();

// Browsers offer service workers on HTTPS and localhost only.
if (navigator.serviceWorker) {
  addEventListener("load", () => updateCopy());
  navigator.serviceWorker.addEventListener("controllerchange", () => updateCopy());
  addEventListener("online", () => updateCopy());
  document.addEventListener("visibilitychange", () => document.hidden || updateCopy());
  document.addEventListener("change", ({ target }) => target.id === "second-language" && updateCopy());
}
