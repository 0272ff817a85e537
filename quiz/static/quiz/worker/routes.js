// Answers from the phone's copy first, so that a weak signal is no slower than none.
// Nothing that passes through here is stored, so the admin and tables never are.

const CARD = /^cards\/([^/]+)\/$/;
const SECURITY_HEADERS = ["Content-Security-Policy", "Cross-Origin-Opener-Policy", "Referrer-Policy", "X-Frame-Options"];
const TYPES = { css: "text/css", js: "text/javascript", json: "application/json", svg: "image/svg+xml", webmanifest: "application/manifest+json" };
const PAGE_TIMEOUT = 30_000; // a slow network is still a network
const STAND_IN_TIMEOUT = 8000;
const AFTER_A_FAILURE = 8000;
const FILE_TIMEOUT = 2000;

const listeners = new Set();
let lastFailure = 0; // of the network

addEventListener("install", (event) => event.waitUntil(matchFirstCopy().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(Promise.all([clients.claim(), removeFirstCopy()])));
addEventListener("message", (event) => event.waitUntil(Promise.all([keepUp(event), sendWaitingReports()])));

addEventListener("fetch", (event) => {
  const answer = answerTo(event, new URL(event.request.url));
  // Whatever fails in here, the network still answers.
  if (answer) event.respondWith(answer.catch(() => null).then((reply) => reply ?? fetch(event.request)));
});

function answerTo(event, url) {
  const { method, mode } = event.request;
  const place = placeOf(url);
  if (method === "POST" && place?.page.endsWith("/report/") && !SITE.isExport) return report(event, place);
  if (method !== "GET") return null;
  if (!place) return isOurFile(url) ? file(event, url) : null;
  if (mode !== "navigate") return isStored(place.page) ? fromCopy(url) : null;
  const isOurs = !SITE.isExport || isStored(place.page) || isStored(`${place.page}/`);
  return isOurs ? navigate(event, url, place) : null;
}

async function keepUp({ data: { languages, shownPack, chosen, unlistedPack, maySwitch }, ports: [page] }) {
  const tell = async () => page.postMessage(await stateOfCopy(languages[0], shownPack));
  const tellAll = () => Promise.all([...listeners].map((listener) => listener()));
  if (chosen) await remember("chosen", chosen);
  if (maySwitch) await switchToNextSet();
  await tell();
  listeners.add(tell);
  const failed = await updateCopy(languages, unlistedPack, tellAll).then(() => false, () => true);
  listeners.delete(tell);
  const hasJustMoved = await noteWhetherMoved(failed);
  await tell();
  if (failed) page.postMessage({ failed, hasJustMoved });
}

async function stateOfCopy(language, shownPack) {
  const [live, next] = await Promise.all([recall("live"), recall("next")]);
  const isNewerWaiting = live?.digest !== next?.digest;
  // The picker reads a bundle itself, unless the next page is to bring the newer set.
  const readable = live?.stored.includes(language) && !isNewerWaiting ? live.packs : [];
  // The page may have come from the network, in a language or a pack that is newer than the copy.
  const hasThisPage = next?.stored.includes(language) && next.packs.includes(shownPack || next.defaultPack);
  const wanted = [...new Set([language, ...(next?.languages ?? [])])];
  return {
    isReady: Boolean(hasThisPage && isComplete(next) && (await isIntact(next)) && !(await hasMoved())),
    isNewerWaiting,
    missing: next && { languages: wanted.filter((each) => !next.stored.includes(each)), pictures: !next.hasFiles },
    packs: Object.fromEntries(readable.map((pack) => [pack, addressOf(bundlePath(live, `${language}/${pack}`))])),
    defaultPack: live?.defaultPack,
    rootMark: SITE.rootMark,
  };
}

function respond(stored, path) {
  const text = textIn(stored, path);
  if (text === undefined) return null;
  const { headers } = stored;
  const kept = SECURITY_HEADERS.filter((name) => headers.has(name)).map((name) => [name, headers.get(name)]);
  const type = TYPES[path.split(".").pop()] ?? "text/html";
  return new Response(text, { headers: [...kept, ["Content-Type", `${type}; charset=utf-8`]] });
}

async function navigate(event, url, place) {
  const onward = await wayToNewPlace(event.request);
  if (onward) return onward;
  const lacksItsSlash = !/(\/|\.\w+)$/.test(url.pathname) && (!place.page || isStored(`${place.page}/`));
  if (lacksItsSlash) return Response.redirect(`${url.origin}${url.pathname}/${url.search}`);
  if (!mayBeInMidQuestion(event.request, url)) await switchToNextSet();
  if (url.searchParams.has("remember") && place.language) return chooseLanguage(event, url, place);
  const set = await recall("live");
  if (!set) return null;
  const stored = await fromCopy(url);
  if (stored) return stored;
  const reply = await within(standInFor(place) ? STAND_IN_TIMEOUT : PAGE_TIMEOUT, fetch(event.request)).catch(() => null);
  if (!reply) return withoutNetwork(set, place);
  // A pack that the copy lacks may be new. Only the host can tell that it is retired.
  const isRetired = SITE.isExport && reply.status === 404 && isOfAnotherPack(set, place);
  return isRetired ? toDefaultPack(set, place) : reply;
}

const standInFor = ({ page }) => Object.entries(SITE.standIns).find(([beginning]) => page.match(`^${beginning}`))?.[1];

/** A step within the site to a card or its rule, and no reload. The picker asks for a newer set itself. */
function mayBeInMidQuestion({ referrer, cache }, url) {
  const isReload = cache === "no-cache" || cache === "reload";
  return referrer.startsWith(location.origin) && !isReload && /\/(cards|rules)\//.test(`/${pathIn(url)}`);
}

async function chooseLanguage(event, url, { language }) {
  await remember("chosen", language);
  event.waitUntil(fetch(url.href, { redirect: "manual" }).catch(() => {})); // sets the server's cookie
  url.searchParams.delete("remember");
  return Response.redirect(url);
}

async function homeLanguage(set) {
  const wishes = [await recall("chosen"), ...navigator.languages.map((tag) => tag.split("-")[0].replace("gsw", "de"))];
  return wishes.find((language) => set.languages.includes(language)) ?? set.defaultLanguage;
}

async function fromCopy(url) {
  const [set, place] = [await recall("live"), placeOf(url)];
  if (!set || !place) return null;
  const language = place.language || (await homeLanguage(set));
  if (!set.stored.includes(language)) return null;
  const path = `/${language}/${place.page}`;
  if (!PAGE_OF_A_PACK.test(place.page)) return respond(await bundle(set, language), path);
  const pack = await bundle(set, `${language}/${place.pack || set.defaultPack}`);
  return pack ? (respond(pack, path) ?? byAnotherName(set, pack, url, place)) : null;
}

async function byAnotherName(set, pack, url, { language, page }) {
  const table = JSON.parse(textIn(await bundle(set, "site"), "/card-names.json"));
  const found = findCards(table, decodeURIComponent(page.match(CARD)[1]), { digitsAreNumbers: true });
  if (found.length !== 1) return respond(pack, `/${language}/search/`);
  return Response.redirect(new URL(`../${table.codes[found[0] - 1]}/${url.search}`, url));
}

const isOfAnotherPack = (set, { pack, page }) => pack && PAGE_OF_A_PACK.test(page) && !set.packs.includes(pack);

function toDefaultPack(set, { language, page }) {
  return Response.redirect(addressOf(`/${language || set.stored[0]}/packs/${set.defaultPack}/${page}`));
}

async function withoutNetwork(set, place) {
  lastFailure = Date.now();
  if (set.defaultPack && isOfAnotherPack(set, place)) return toDefaultPack(set, place);
  if (!place.language) return Response.redirect(addressOf(`/${set.stored[0]}/`));
  return notice(set, place, standInFor(place) ?? "no-network/");
}

async function notice(set, place, page) {
  const language = set.stored.includes(place.language) ? place.language : set.stored[0];
  return respond(await bundle(set, language), `/${language}/${page}`);
}

async function report(event, place) {
  const set = await recall("live");
  if (!set) return null;
  const reply = await sendReport(event.request.clone());
  if (!reply) lastFailure = Date.now();
  return reply ?? notice(set, place, "report-waiting/");
}

/** A stored page gets the files of its own version, and a page from the server the server's. */
async function file(event, url) {
  const picture = await caches.match(url.href, { cacheName: CACHE, ignoreVary: true });
  if (picture) return picture;
  const [set, client] = await Promise.all([recall("live"), clients.get(event.clientId)]);
  if (!set) return null;
  const path = `/${pathIn(url)}`;
  const name = path.endsWith("/questions.json") ? bundleNames(set, "packs")[0] : "site";
  const copy = respond(await bundle(set, name), path);
  if (!copy || path.startsWith("/static/v-")) return copy;
  const hasJustFailed = Date.now() - lastFailure < AFTER_A_FAILURE;
  if (hasJustFailed || (client && (await isStoredPage(set, new URL(client.url))))) return copy;
  return within(FILE_TIMEOUT, fetch(event.request)).catch(() => {
    lastFailure = Date.now();
    return copy;
  });
}

async function isStoredPage(set, url) {
  const place = placeOf(url);
  if (!place || !isStored(place.page) || isOfAnotherPack(set, place)) return false;
  return set.stored.includes(place.language || (await homeLanguage(set)));
}
