// A sitting on the device. All that it knows is in the store, so a reload or a second tab goes on where it stands.
import { notice } from "./notices.js";
import "./offline.js";
import { buttonsOf, cardsFor, dayAt, returnAfter, standing, upcoming } from "./offline-week.js";
import { complain, show } from "./page.js";

const main = document.querySelector("main");
const pause = document.querySelector("#pause");
const texts = JSON.parse(pause.dataset.texts);
const LONGEST_ANSWER = 600_000;
const DRIFT = 300_000;
// The store as it was when the page was drawn, and the card on it.
let state;
let asked;
let isStopped = false;
let isWorking = false;
let hasWarned = false;

const now = () => Math.max(Date.now() + state.server.ahead, state.server.now);
const lastDone = (acts) => acts.findLast((act) => act.inSitting)?.id;
const element = (tag, className, textContent) => Object.assign(document.createElement(tag), { className, textContent });

function put(html, told, fill) {
  const page = new DOMParser().parseFromString(html, "text/html");
  page.title = document.title;
  page.querySelector("[data-lookup]")?.remove();
  page.querySelector(".notices").append(...told);
  fill(page);
  show(main, page, location.href);
}

function warnings() {
  if (hasWarned || !state.week) return [];
  const isBehind = Date.now() + state.server.ahead < state.server.now - DRIFT;
  hasWarned = isBehind || now() >= state.week.starts.at(-1);
  return hasWarned ? [notice(isBehind ? texts.clock : texts.over)] : [];
}

async function draw(...told) {
  state = await held.read();
  told.push(...warnings());
  const acts = held.sitting(state.acts);
  const [sitting, kept] = [held.inForce(acts), new Set(state.kept?.versions)];
  const cards = state.week && standing(state.week, state.acts);
  const queue = cards && upcoming(state.week, cards, sitting, now(), (card) => kept.has(card.version));
  const undone = acts.at(-1)?.kind === "undo" && cards?.get(acts.at(-1).version);
  const stands = !isStopped && (undone || queue?.next[0]);
  const card = stands && (await held.card(stands.version));
  if (!card) return drawPause(told, sitting, cards, queue);
  const number = queue.rated.indexOf(card.version) + 1 || queue.rated.length + 1;
  const total = new Set([card.version, ...queue.rated, ...queue.next.map((each) => each.version)]).size;
  const isMet = sitting.some((act) => act.version === card.version);
  asked = { card, stands, number, total, isMet, done: queue.rated.length, since: performance.now() };
  put(card.front, told, fillHeading);
}

function fillHeading(page) {
  const { card, stands, number, total, done, isMet } = asked;
  page.querySelector(".prompt").dataset.page = `${card.version}-${lastDone(state.acts)}`;
  page.querySelector(".count").textContent = `${number}/${total}`;
  Object.assign(page.querySelector("progress"), { max: total, value: done });
  page.querySelector(".leave")?.addEventListener("click", (event) => [event.preventDefault(), act("stop")]);
  if (stands.ratings.length) {
    const badge = element("span", `badge ${stands.isRetry ? "learning" : "review"}`, isMet || stands.isRetry ? texts.onceMore : texts.review);
    page.querySelector(".heading .badge").replaceWith(badge);
  }
}

const buttonsNow = () => buttonsOf(asked.stands.planned, asked.card, asked.stands.ratings, dayAt(state.week, now()), state.week);

function reveal(guess) {
  Object.assign(asked, { guess, ms: Math.min(Math.round(performance.now() - asked.since), LONGEST_ANSWER) });
  put(asked.card.back, [], (page) => {
    fillHeading(page);
    const { buttons, isExact } = buttonsNow();
    page.querySelectorAll(".choice small").forEach((label, place) => (isExact ? (label.textContent = buttons[place].label) : label.remove()));
    if (!guess) return;
    const isSame = asked.card.answers.includes(guess);
    const feedback = element("div", `feedback ${isSame ? "right" : ""}`);
    feedback.append(element("p", `text ${isSame ? "right" : ""}`, (isSame ? "✓ " : "") + held.fill(texts.typed, { guess })));
    page.querySelector(".card").append(feedback);
  });
}

function drawPause(told, sitting, cards, queue) {
  asked = null;
  const { week, kept } = state;
  const ratings = week ? sitting.filter((act) => act.rating) : [];
  const hasCards = kept?.versions.length || (week && !week.cards.length);
  const tomorrow = hasCards && !queue.left && cardsFor(week, cards, dayAt(week, now()) + 1).length;
  const time = queue?.nextStep && new Date(queue.nextStep - state.server.ahead).toLocaleTimeString([], { timeStyle: "short" });
  const lines = hasCards
    ? [
        (ratings.length || queue.left) && held.fill(texts.left, { n: queue.left }),
        time && held.fill(texts.step, { time }),
        queue.lacking && held.fill(texts.lacking, { n: queue.lacking }),
        tomorrow && held.fill(texts.tomorrow, { n: tomorrow }),
      ]
    : [texts.connect];
  put(`<main class="narrow">${pause.content.firstElementChild.innerHTML}</main>`, told, (page) => {
    const title = ratings.length ? held.fill(texts.reviewed, { n: queue.rated.length }) : hasCards ? texts.done : texts.empty;
    page.querySelector("h1").textContent = !ratings.length && queue?.left ? document.title.split(" · ")[0] : title;
    for (const word in texts.ratings) page.querySelector(`.figure.${word} dd`).textContent = ratings.filter((act) => act.rating === word).length;
    page.querySelector(".figures").hidden = !ratings.length;
    page.querySelector(".buttons").before(...lines.filter(Boolean).map((text) => element("p", "text", text)));
    page.querySelector("[value=again]").hidden = !queue?.left;
    page.querySelector("[value=undo]").hidden = !sitting.length || !week;
    const from = new URL(new URLSearchParams(location.search).get("from") ?? "/", location);
    if (from.origin === location.origin) page.querySelector("[data-online]").href = from;
  });
}

// Returns whether it is stored. It is not if another tab has acted since this page was drawn.
const store = (fields) =>
  held.change(async (stores) => {
    const present = await held.everything(stores);
    if (lastDone(present.acts) !== lastDone(state.acts)) return false;
    stores.acts.add(held.stamped({ week: state.week, server: present.server }, { ...fields, inSitting: true }));
    return true;
  });

async function answer(action, rating, guess) {
  if (action === "show") return reveal(guess);
  if (action === "stop" || action === "again") {
    isStopped = action === "stop";
    if (!isStopped) await held.endSitting();
    return draw();
  }
  let fields;
  let told;
  if (action === "undo") {
    const last = held.inForce(held.sitting(state.acts)).at(-1);
    if (!last) return main.querySelector(".notices").replaceChildren(notice(texts.nothingToUndo, ""));
    fields = { kind: "undo", target: last.id, version: last.version, front: last.front };
    told = notice(held.fill(texts.undone, { what: last.front.slice(0, 60) }), "");
  } else {
    const { card, stands, ms } = asked;
    fields = { kind: rating ? "rating" : action, version: card.version, front: card.name, deck: stands.deck, guess: asked.guess ?? guess };
    if (rating) Object.assign(fields, { rating, ms }, returnAfter(buttonsNow(), rating));
    const label = rating && main.querySelector(`.choice[value=${rating}] small`)?.textContent;
    told = rating ? notice([texts.ratings[rating], label].filter(Boolean).join(": "), rating) : notice(texts[action], "");
  }
  isStopped = false;
  await draw((await store(fields)) ? told : notice(texts.elsewhere));
}

async function act(action, rating, guess = "") {
  if (isWorking) return;
  isWorking = true;
  main.setAttribute("aria-busy", "true");
  try {
    await answer(action, rating, guess);
  } catch (error) {
    console.error(error);
    complain(main, texts.unsaved);
  } finally {
    isWorking = false;
    main.removeAttribute("aria-busy");
  }
}

document.addEventListener("page:sending", (event) => {
  event.preventDefault();
  const { body } = event.detail;
  act(body.get("action"), body.get("rating"), body.get("guess")?.trim());
});

// A card that is being asked stays, unless another tab has answered it or the cards were taken away.
async function follow() {
  if (isWorking || !state) return;
  const present = await held.read();
  const hasMoved = held.sitting(present.acts).at(-1)?.id !== held.sitting(state.acts).at(-1)?.id;
  const hasOtherWeek = present.week?.state !== state.week?.state;
  const isGone = asked && hasOtherWeek && !present.week?.cards.some((card) => card.version === asked.card.version && card.day === present.week.first);
  const hasArrived = !asked && (hasOtherWeek || present.kept?.versions.length !== state.kept?.versions.length);
  if (!isWorking && (hasMoved || isGone || hasArrived)) await draw();
}

async function resume() {
  if (document.hidden) return;
  await held.endSitting(true);
  await (asked ? follow() : draw());
}

held.channel.addEventListener("message", follow);
document.addEventListener("visibilitychange", resume);
// It asks the browser not to clear the ratings when space runs short.
navigator.storage?.persist?.();
const wasLedHere = new URLSearchParams(location.search).has("from");
held.endSitting(true).catch(() => {}).then(() => (wasLedHere ? draw(notice(texts.led, "")) : draw()));
