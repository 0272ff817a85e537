// A browser may clear a site that is seldom opened, and games with it. So this asks for lasting storage, and
// invites once to add the site to the home screen. Both wait for a page that has room for the invitation.

import { addressOf, here } from "./addresses.js";
import { shieldAll } from "./double-taps.js";
import { recall, remember } from "./storage.js";
import { unlistedPack } from "./usual-pack.js";

const INVITED = "quiz.invited";
const HAS_ANSWERED = "quiz.has-answered";
const isApp =
  matchMedia("(display-mode: standalone)").matches || Reflect.get(navigator, "standalone") === true;
const invitation = document.getElementById("invitation-home");

/** The picker is at rest once a question has been answered. Before that, somebody is looking for a card. */
function isAtRest() {
  const isThePicker = !here().page;
  return Boolean(invitation) && (!isThePicker || recall(HAS_ANSWERED, "sessionStorage") === true);
}

/** Once in the browser, as Firefox asks the player, and once as an app, to which others grant it. */
function askForLastingStorage() {
  const asked = isApp ? "quiz.app-asked-to-last" : "quiz.asked-to-last";
  if (recall(asked) || !navigator.storage?.persist) return;
  remember(asked, true);
  navigator.storage.persist().catch(() => {});
}

function mayInvite() {
  const worksOffline = "serviceWorker" in navigator;
  const isPhoneOrTablet = matchMedia("(pointer: coarse)").matches;
  return worksOffline && isPhoneOrTablet && !isApp && !recall(INVITED);
}

/**
 * @param {"iphone" | "android"} phone
 * @param {() => void} [install]
 */
function invite(phone, install) {
  if (!invitation?.isConnected || !mayInvite()) return;
  remember(INVITED, true);
  if (!recall(INVITED)) return; // a phone that stores nothing would be invited every time
  for (const part of invitation.querySelectorAll(`[data-on=${phone}]`)) part.removeAttribute("hidden");
  invitation.hidden = false;
  shieldAll();
  for (const button of invitation.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      if (button.name === "install") install?.();
      invitation.remove();
      document.querySelector("h1")?.focus();
    });
  }
}

/** Pages that belong to no pack are the same for everybody, so they cannot name an unlisted one themselves. */
function makeTheAppOpenTheUnlistedPack() {
  if (!unlistedPack() || document.querySelector(".packs")) return;
  const manifest = addressOf(unlistedPack(), "unlisted.webmanifest");
  document.querySelector("link[rel=manifest]")?.setAttribute("href", manifest);
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest(".answer")) remember(HAS_ANSWERED, true, "sessionStorage");
});
makeTheAppOpenTheUnlistedPack();
if (isApp || isAtRest()) askForLastingStorage();
if (isAtRest()) {
  // Only Apple's browsers have `standalone`. Others offer this event, if the site can be added and is not yet.
  if ("standalone" in navigator) invite("iphone");
  addEventListener("beforeinstallprompt", (offer) => {
    if (mayInvite()) offer.preventDefault(); // the browser's own banner
    invite("android", () => Reflect.get(offer, "prompt").call(offer));
  });
}
