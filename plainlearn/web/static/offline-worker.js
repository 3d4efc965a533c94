// The service worker. It leaves every page to the server while that answers, and leads to offline review when not.
const [PATIENCE, PROBE, SENDING] = [700, 1500, 5000];
const after = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const never = () => new Promise(() => {});
const isReview = (address) => Boolean(address) && new URL(address).pathname === held.REVIEW;

self.addEventListener("install", (event) => {
  // An answer in a sitting at the server need not wait for this worker to wake.
  event.addRoutes?.([
    { condition: { urlPattern: "/sound" }, source: "fetch-event" },
    { condition: { requestMethod: "POST" }, source: "network" },
  ]).catch(() => {});
  event.waitUntil(caches.open(SHELL).then((cache) => cache.addAll([held.REVIEW, ...STATIC_FILES])).then(() => skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const old = caches.keys().then((names) => names.filter((name) => name.startsWith("shell-") && name !== SHELL));
  const removed = old.then((names) => Promise.all(names.map((name) => caches.delete(name))));
  // A preloaded request keeps the headers by which the server knows a link from another site.
  event.waitUntil(Promise.all([removed, registration.navigationPreload?.enable(), clients.claim()]));
});

self.addEventListener("message", (event) => {
  isPaused = event.data === "pause" || (isPaused && event.data !== "refresh");
  if (event.data === "send") event.waitUntil(send());
  if (event.data === "refresh") event.waitUntil(leaveOffline().then(send).then((sent) => sent === null || refresh()));
});

async function leaveOffline() {
  const isInView = (await clients.matchAll()).some((client) => isReview(client.url) && client.visibilityState === "visible");
  await held.endSitting(isInView);
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode === "navigate") {
    if (request.method === "GET") event.respondWith(pathname === held.REVIEW ? reviewPage(event) : page(event));
  } else if (pathname.startsWith("/static/")) {
    event.respondWith(staticFile(event));
  } else if (isReview(request.referrer) && /^\/(media\/|sound$)/.test(pathname)) {
    event.respondWith(request.method === "POST" ? speech(request) : media(request));
  }
});

const fromServer = async (event) => (await event.preloadResponse) ?? fetch(event.request);

async function reviewPage(event) {
  event.preloadResponse?.catch(() => {});
  return (await caches.match(held.REVIEW, { cacheName: SHELL })) ?? fromServer(event);
}

// A page may be slow for good reasons, so what tells that the connection hangs is a request that never is.
async function hanging(isAnswered) {
  await after(PATIENCE);
  while (!isAnswered()) {
    const probe = fetch("/static/icon.svg", { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PROBE) });
    if (await probe.then(held.isDown, () => true)) return null;
    await after(PROBE);
  }
  return never();
}

async function page(event) {
  let isAnswered = false;
  const response = await Promise.race([fromServer(event).catch(() => null), hanging(() => isAnswered)]);
  isAnswered = true;
  if (!response || held.isDown(response)) {
    const { pathname, search } = new URL(event.request.url);
    event.waitUntil(held.put("status", { kind: "offline" }).catch(() => {}));
    return Response.redirect(`${held.REVIEW}?${new URLSearchParams({ from: pathname + search })}`);
  }
  const state = await held.read().catch(() => null);
  if (!state) return response;
  // What was sent while the connection hung will get no answer, and holds up the next try.
  if (state.status?.kind === "offline") for (const request of unanswered) request.abort();
  if (await noteRefusal(response)) return withCount(response, state);
  if (!held.waiting(state.acts).unsent.some((act) => act.version && !act.refusal && act.workspace === state.server.workspace)) return response;
  // The page was made without the ratings that are waiting, and would offer their cards again.
  const sending = send();
  event.waitUntil(sending);
  return (await Promise.race([sending, after(SENDING)])) ? Response.redirect(event.request.url) : response;
}

// The page that refuses a device runs no script.
async function withCount(response, { acts, texts }) {
  const count = texts ? `<b>${held.count(texts, acts).replace(/[<&]/g, "")}</b><br>` : "";
  return new Response((await response.text()).replace(/<p id="waiting"[^>]*>/, (tag) => tag + count), response);
}

// The kept page goes with the kept files, and the server's pages with the server's.
async function staticFile({ request, clientId }) {
  const kept = () => caches.match(request.url, { cacheName: SHELL });
  const isForReview = isReview(request.referrer) || isReview((await clients.get(clientId))?.url);
  return (isForReview && (await kept())) || fetch(request);
}

async function media(request) {
  const kept = await caches.match(mediaKey(request.url), { cacheName: "media" });
  const range = request.headers.get("Range")?.match(/^bytes=(\d*)-(\d*)$/);
  if (!kept || !range) return kept ?? fetch(request);
  const whole = await kept.blob();
  const first = range[1] ? Number(range[1]) : Math.max(whole.size - range[2], 0);
  const last = Math.min(range[1] && range[2] ? Number(range[2]) : Infinity, whole.size - 1);
  if (first > last) return new Response(null, { status: 416, headers: { "Content-Range": `bytes */${whole.size}` } });
  const headers = { "Content-Type": whole.type, "Content-Length": last + 1 - first, "Content-Range": `bytes ${first}-${last}/${whole.size}` };
  return new Response(whole.slice(first, last + 1), { status: 206, headers });
}

// As the server's answer: a word's kept sound, or else the device's own voice.
async function speech(request) {
  const form = await request.formData();
  const address = `/sound?${new URLSearchParams({ text: form.get("text") })}`;
  const isKept = await caches.match(mediaKey(address), { cacheName: "media" });
  if (form.get("has_voice") && (form.get("slowly") || !isKept)) return Response.json({ pieces: [{ text: form.get("text") }] });
  return Response.json(isKept ? { pieces: [{ address }] } : { pieces: [], lack: (await held.read()).texts.voiceless });
}
