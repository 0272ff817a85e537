// The phone's copy of the site: bundles of pages that the server rendered. A set of them has one version.
// It becomes `next` only when it is complete, and `live` only between two pages.

const CACHE = `switzergame-2 ${ROOT}`; // raise the number when the form of what is stored changes
const INDEX_TIMEOUT = 20_000;
const BUNDLE_TIMEOUT = 60_000;

const parsed = new Map();
const openCache = () => caches.open(CACHE);

async function recall(name) {
  return (await caches.match(addressOf(`/stored/${name}`), { cacheName: CACHE }))?.json();
}

async function remember(name, value) {
  await (await openCache()).put(addressOf(`/stored/${name}`), new Response(JSON.stringify(value)));
}

async function change(name, changed) {
  await inTurn(name, async () => remember(name, changed((await recall(name)) ?? [])));
}

const bundlePath = (set, name) => `/offline/${set.versions[name]}/${name}.json`;
const bundleNames = (set, first) => Object.keys(set.versions).filter((name) => name.split("/")[0] === first);
const isComplete = (set) => set.stored.length === set.languages.length && set.hasFiles;

/** Whether the bundles that a set counts as stored are there. Any other script on the host can delete them. */
async function isIntact(set) {
  const present = new Set((await (await openCache()).keys()).map((request) => new URL(request.url).pathname));
  const names = ["site", "packs", ...set.stored].flatMap((first) => bundleNames(set, first));
  return names.every((name) => present.has(addressOf(bundlePath(set, name))));
}

/** A bundle's content with the headers that it came with, or undefined. */
async function bundle(set, name) {
  const url = addressOf(bundlePath(set, name));
  if (!parsed.has(url)) {
    const reply = await caches.match(url, { cacheName: CACHE, ignoreVary: true });
    if (reply) parsed.set(url, { ...(await reply.json()), headers: reply.headers });
  }
  return parsed.get(url);
}

function textIn(stored, path) {
  return stored?.pages[path]?.map((line) => stored.lines[line]).join("\n").replaceAll(`/${SITE.rootMark}/`, ROOT);
}

async function fetchOk(url, timeout, integrity = "") {
  // A file server goes by the second in which a file was changed, and may call a new one unchanged.
  const cache = SITE.isExport ? "no-store" : "no-cache";
  const reply = await fetchFor(timeout, url, { cache, credentials: SITE.isExport ? "same-origin" : "omit", integrity });
  if (!reply.ok || reply.redirected) throw new Error(`${url}: ${reply.status}`);
  return reply;
}

/** An exported file has a checksum, so that one which is still being uploaded is not stored. */
async function download(set, path) {
  const [cache, url] = [await openCache(), addressOf(path)];
  if (await cache.match(url, { ignoreVary: true })) return;
  await cache.put(url, await fetchOk(url, BUNDLE_TIMEOUT, set.checksums?.[path]));
}

async function downloadBundles(set, first) {
  for (const name of bundleNames(set, first)) await download(set, bundlePath(set, name));
}

/** Fetches what is missing of the site's present version. An attempt that is cut off is continued by the next. */
async function downloadSet(languagesInUse, unlistedPack, tell) {
  const query = unlistedPack ? `?pack=${encodeURIComponent(unlistedPack)}` : "";
  const index = await (await fetchOk(addressOf(`/offline/index.json${query}`), INDEX_TIMEOUT)).json();
  const next = await recall("next");
  const isBegun = next?.digest === index.digest && (await isIntact(next));
  if (isBegun && isComplete(next)) return;
  const set = isBegun ? next : { ...index, stored: [], hasFiles: false };
  await downloadBundles(set, "site");
  await downloadBundles(set, "packs");
  for (const path of set.questionPictures ?? []) {
    // A question cannot do without its picture, so a set waits for it, unless the host has rewritten it.
    await download(set, path).catch(() => fetchOk(addressOf(path), BUNDLE_TIMEOUT));
  }
  for (const language of new Set([...languagesInUse, ...set.languages])) {
    if (set.stored.includes(language) || !set.languages.includes(language)) continue;
    await downloadBundles(set, language);
    set.stored.push(language);
    if (next && !isBegun) continue; // a newer set is used only once it has every language, a first one at once
    await keep(set);
    await tell();
  }
  set.hasFiles = true;
  // A card can do without its picture.
  for (const path of set.files) await download(set, path).catch(() => (set.hasFiles = false));
  await keep(set);
  await removeUnused();
}

async function keep(set) {
  await inTurn("sets", async () => {
    const live = await recall("live");
    if (!live || live.digest === set.digest) await remember("live", set);
    await remember("next", set);
  });
}

async function switchToNextSet() {
  await inTurn("sets", async () => {
    const [live, next] = await Promise.all([recall("live"), recall("next")]);
    if (!next || live?.digest === next.digest) return;
    await remember("live", next);
    parsed.clear();
    inTurn("download", removeUnused); // not awaited, as a page is waiting
  });
}

async function removeUnused() {
  const sets = await inTurn("sets", () => Promise.all([recall("live"), recall("next")]));
  const paths = sets.flatMap((set) => [...Object.keys(set.versions).map((name) => bundlePath(set, name)), ...set.files]);
  const used = new Set(paths.map(addressOf));
  const cache = await openCache();
  for (const request of await cache.keys()) {
    const { pathname } = new URL(request.url);
    if (!used.has(pathname) && !pathname.startsWith(addressOf("/stored/"))) await cache.delete(request);
  }
}

/** Brings every language up to date, these first. */
async function updateCopy(languagesInUse, unlistedPack, tell) {
  await inTurn("download", () => downloadSet(languagesInUse, unlistedPack, tell));
}
