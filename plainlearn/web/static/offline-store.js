// What the device keeps, for pages and for the worker, which cannot import modules in every browser.
//
//   acts   What was done, in order. `state` is "waiting" until the server has it, and then "sent". One that is "online"
//          was done at the server, and is only noted so that its card does not come again.
//   cards  Each card's pages and buttons, by version.
//   facts  `week`; `server`, as last met; `status`, of the last attempt to reach it; `notes`, from it; `texts`.
//
// Acts outlive upgrades, so their fields may be added to and never changed.
self.held = (() => {
  const IDLE = 3600_000;
  const channel = new BroadcastChannel("plainlearn");
  const answer = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  let opening;

  function open() {
    const request = indexedDB.open("plainlearn", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("acts", { keyPath: "number", autoIncrement: true });
      request.result.createObjectStore("cards", { keyPath: "version" });
      request.result.createObjectStore("facts");
    };
    return answer(request);
  }

  async function transact(mode, work) {
    let transaction;
    try {
      transaction = (await (opening ??= open())).transaction(["acts", "cards", "facts"], mode, { durability: "strict" });
    } catch (error) {
      // A browser may close the database behind a page's back, and the next try opens it again.
      opening = undefined;
      throw error;
    }
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [acts, cards, facts] = ["acts", "cards", "facts"].map((name) => transaction.objectStore(name));
    return (await Promise.all([work({ acts, cards, facts }), ended]))[0];
  }

  // It is on disk when this resolves, and the other tabs and the worker are told.
  async function change(work) {
    const result = await transact("readwrite", work);
    channel.postMessage("changed");
    return result;
  }

  async function everything({ acts, facts }) {
    const [all, names, values] = await Promise.all([acts.getAll(), facts.getAllKeys(), facts.getAll()].map(answer));
    return { ...Object.fromEntries(names.map((name, place) => [name, values[place]])), acts: all };
  }

  const newId = () => [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

  // The server works out an act's time from `clock`, `ahead` and `met`.
  function stamped({ week, server }, fields) {
    const { workspace, name } = week ?? server;
    return { id: newId(), state: "waiting", workspace, name, clock: Date.now(), ahead: server.ahead, met: server.now, ...fields };
  }

  function inForce(acts) {
    const undone = new Set(acts.map((act) => act.target));
    return acts.filter((act) => act.version && act.kind !== "undo" && !undone.has(act.id));
  }

  // The acts of the sitting that has not ended.
  const sitting = (acts) => acts.slice(acts.findLastIndex((act) => act.kind === "end") + 1).filter((act) => act.inSitting);

  const endSitting = (ifIdle) =>
    change(async (stores) => {
      const acts = sitting((await everything(stores)).acts);
      if (!acts.length || (ifIdle && Date.now() - acts.at(-1).clock < IDLE)) return;
      const { workspace, name, clock, ahead, met } = acts.at(-1);
      const ratings = Object.fromEntries(acts.filter((act) => act.rating).map((act) => [act.id, act.version]));
      stores.acts.add({ id: newId(), kind: "end", state: "waiting", workspace, name, clock, ahead, met, ratings });
    });

  function waiting(acts) {
    const unsent = acts.filter((act) => act.state === "waiting");
    const ids = new Set(unsent.map((act) => act.id));
    const counted = [...inForce(unsent), ...unsent.filter((act) => act.target && !ids.has(act.target))];
    return { unsent, ratings: counted.filter((act) => act.rating).length, others: counted.filter((act) => !act.rating).length };
  }

  // A text is one template, or a pair for one and for many.
  const fill = (text, values) => (Array.isArray(text) ? text[Number(values.n !== 1)] : text).replace(/\{(\w+)\}/g, (_, name) => values[name]);

  function count(texts, acts) {
    const { ratings, others } = waiting(acts);
    return [ratings ? fill(texts.ratings, { n: ratings }) : texts.none, ...(others ? [fill(texts.others, { n: others })] : [])].join(" · ");
  }

  async function forgetCards() {
    await change(({ cards, facts }) => [cards.clear(), facts.delete("week"), facts.delete("kept")]);
    await caches.delete("media");
  }

  // A proxy answers so for a server that is down.
  const isDown = ({ status }) => [502, 503, 504].includes(status);

  return {
    answer, change, channel, count, endSitting, everything, fill, forgetCards, inForce, isDown, sitting, stamped, waiting,
    read: () => transact("readonly", everything),
    card: (version) => transact("readonly", ({ cards }) => answer(cards.get(version))),
    put: (name, value) => change(({ facts }) => facts.put(value, name)),
    REVIEW: "/offline/review",
  };
})();
