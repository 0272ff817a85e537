// An upload empties the service worker's file for a moment. A browser that fetches it just then keeps an
// empty worker waiting, which would end offline use once the site is closed. A whole one never waits.

import { ROOT } from "./addresses.js";

const PAUSE = 3000;

async function replaceEmptyWorker() {
  const registration = await navigator.serviceWorker.getRegistration(ROOT);
  const isOurs = registration?.scope === location.origin + ROOT;
  if (isOurs && registration.waiting) await registration.update();
}

if (navigator.serviceWorker) setInterval(() => replaceEmptyWorker().catch(() => {}), PAUSE);
