// The worker's dealings with the server: sending acts, and fetching the week with its cards and media.
const SHELL = `shell-${RELEASE}`;
// A form may be only so long, and an act may hold an essay.
const [MOST_ACTS, MOST_TEXT, CARDS_AT_ONCE] = [200, 100_000, 50];
// A page that is asking a card at the server sets this, so that fetching does not slow it.
let isPaused = false;
const unanswered = new Set();

class Setback extends Error {
  constructor(kind, cause) {
    super(kind);
    this.status = { kind, cause };
  }
}

async function noteRefusal(response) {
  const refusal = response.headers.get("Plainlearn-Access");
  if (refusal === "revoked") await held.forgetCards();
  return refusal;
}

async function get(address, options, seconds = 60) {
  const request = new AbortController();
  setTimeout(() => request.abort(), seconds * 1000);
  unanswered.add(request);
  const response = await fetch(address, { ...options, signal: request.signal }).catch(() => null);
  unanswered.delete(request);
  if (!response || held.isDown(response)) throw new Setback("offline");
  if (response.ok) return response;
  const refusal = await noteRefusal(response);
  if (refusal) throw new Setback(refusal);
  const message = (await response.text()).match(/data-failure[^>]*>(.*?)<\/(?:p|h1|div)>/s)?.[1];
  const text = message?.replace(/<[^>]*>/g, "").replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(code));
  throw new Setback("failed", text ?? `HTTP ${response.status}`);
}

const lost = () => Promise.reject(new Setback("offline"));

async function post(address, fields, seconds) {
  const reply = await (await get(address, { method: "POST", body: new URLSearchParams(fields) }, seconds)).json().catch(lost);
  const { workspace, name, now } = reply;
  const server = { workspace, name, now, ahead: now - Date.now() };
  await held.change(({ facts }) => [facts.put(server, "server"), facts.delete("status")]);
  return reply;
}

// Returns whether the server took anything. Each workspace's acts go in order, and only to that workspace.
async function sendActs() {
  const tried = new Set();
  let wasTaken = false;
  for (;;) {
    const unsent = held.waiting((await held.read()).acts).unsent.filter((act) => !tried.has(act.id));
    if (!unsent.length) return wasTaken;
    const { workspace } = unsent[0];
    const batch = [];
    let room = MOST_TEXT;
    for (const act of unsent.filter((each) => each.workspace === workspace).slice(0, MOST_ACTS)) {
      if (room > 0) batch.push(act);
      room -= JSON.stringify(act).length;
    }
    const { taken, refused, notes } = await post("/offline/acts", { workspace, clock: Date.now(), acts: JSON.stringify(batch) }, 20);
    await held.change(async (stores) => {
      const before = await held.everything(stores);
      for (const act of before.acts) {
        if (taken.includes(act.id)) stores.acts.put({ ...act, state: "sent" });
        else if (act.id in refused) stores.acts.put({ ...act, refusal: refused[act.id] });
      }
      if (notes.length) stores.facts.put([...new Set([...(before.notes ?? []), ...notes])], "notes");
    });
    for (const act of batch) tried.add(act.id);
    wasTaken ||= taken.length > 0;
  }
}

// The new week knows of the acts that the server had when it was asked for, so those can go.
async function fetchWeek() {
  const before = await held.read();
  if (held.sitting(before.acts).length) return;
  const { week, workspace, name, release } = await post("/offline/week", { known: before.week?.state ?? "" }, 120);
  if (release !== RELEASE) return void (await registration.update());
  if (!week) return;
  await (await caches.open(SHELL)).put(held.REVIEW, await get(held.REVIEW));
  await held.change(async (stores) => {
    if (held.sitting((await held.everything(stores)).acts).length) return;
    for (const act of before.acts) if (act.state !== "waiting") stores.acts.delete(act.number);
    if (before.week?.workspace !== workspace) [stores.cards.clear(), stores.facts.delete("kept")];
    stores.facts.put({ ...week, workspace, name }, "week");
  });
}

// The server and the browser escape a query in different ways.
function mediaKey(address) {
  const url = new URL(address, location);
  url.search = url.searchParams.toString();
  return url.href;
}

// Returns whether the card has all that it needs. `sizes` has the files that are kept so far.
async function keepMedia(card, sizes) {
  const cache = await caches.open("media");
  const files = card.media.filter((file) => !sizes.has(mediaKey(file.address)));
  const total = [...sizes.values(), ...files.map((file) => file.size)].reduce((sum, size) => sum + size, 0);
  if (total > MEDIA_BYTES || files.some((file) => file.size > FILE_BYTES)) return false;
  for (const { address, size, stamp, isOptional } of files) {
    if ((await cache.match(mediaKey(address)))?.headers.get("Stamp") !== stamp) {
      const response = await get(address, {}, 300).catch((error) => (error.status.kind === "failed" ? null : Promise.reject(error)));
      if (!response && isOptional) continue;
      if (!response) return false;
      const headers = new Headers([...response.headers, ["Stamp", stamp]]);
      await cache.put(mediaKey(address), new Response(await response.blob().catch(lost), { headers }));
    }
    sizes.set(mediaKey(address), size);
  }
  return true;
}

// In the order in which they are needed. A card is kept only with its media. Its key does not tell of a changed
// picture or macro, so it is fetched anew on its day.
async function fetchCards() {
  const { week, kept } = await held.read();
  if (!week || (kept?.isWhole && kept.state === week.state)) return;
  const [sizes, versions] = [new Map(), new Set(kept?.versions)];
  const report = (isWhole) => {
    const own = week.cards.map((card) => card.version).filter((version) => versions.has(version));
    return { state: week.state, isWhole, versions: own, bytes: [...sizes.values()].reduce((sum, size) => sum + size, 0) };
  };
  for (let start = 0; start < week.cards.length; start += CARDS_AT_ONCE) {
    const planned = week.cards.slice(start, start + CARDS_AT_ONCE);
    const cards = await Promise.all(planned.map((card) => held.card(card.version)));
    const isRecent = (card, place) => card.made === week.first || planned[place].day > week.first;
    const isCurrent = (card, place) => card?.key === planned[place].key && card.release === RELEASE && isRecent(card, place);
    const wanted = planned.filter((_, place) => !isCurrent(cards[place], place)).map((card) => [card.version, card.day]);
    if (isPaused) return;
    const reply = wanted.length ? await post("/offline/cards", { cards: JSON.stringify(wanted) }) : { cards: [] };
    if (wanted.length && (reply.workspace !== week.workspace || reply.release !== RELEASE)) return;
    const arrived = [...cards.filter(isCurrent), ...reply.cards];
    while (arrived.length) {
      // Media may be slow, so what is whole is stored every second.
      const [whole, until] = [[], performance.now() + 1000];
      while (arrived.length && performance.now() < until) {
        if (isPaused) return;
        const card = arrived.shift();
        versions.delete(card.version);
        if (await keepMedia(card, sizes)) whole.push(card);
      }
      for (const card of whole) versions.add(card.version);
      await held.change((stores) => {
        for (const card of whole) if (!card.release) stores.cards.put({ ...card, release: RELEASE });
        stores.facts.put(report(false), "kept");
      });
    }
  }
  const cache = await caches.open("media");
  for (const request of await cache.keys()) if (!sizes.has(request.url)) await cache.delete(request);
  await held.change(async ({ cards, facts }) => {
    const wanted = new Set(report(true).versions);
    for (const version of await held.answer(cards.getAllKeys())) if (!wanted.has(version)) cards.delete(version);
    facts.put(report(true), "kept");
  });
}

// One of each kind runs at a time, and one more waits, which stands for all that were asked for meanwhile.
function inTurn(work) {
  let [last, next] = [Promise.resolve(), null];
  return () => (last = next ??= last.then(async () => {
    next = null;
    try {
      return await work();
    } catch (error) {
      const status = error.status ?? (error.name === "QuotaExceededError" ? { kind: "full" } : { kind: "failed", cause: String(error) });
      await held.put("status", status).catch(() => {});
      return null;
    }
  }));
}

const send = inTurn(sendActs);
const refresh = inTurn(async () => {
  await fetchWeek();
  await fetchCards();
});
