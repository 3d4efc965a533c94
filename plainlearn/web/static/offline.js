// On every page: starting the worker, the line that says how many ratings are waiting, and the way from a sitting at
// the server to one on the device.
import { notice } from "./notices.js";
import "./offline-store.js";

const line = document.querySelector("#held");
const main = document.querySelector("main");
const texts = JSON.parse(line.dataset.texts);
const isReview = location.pathname === held.REVIEW;
const [RETRY, FRESH] = [20_000, 300_000];

// On the computer itself, which needs no HTTPS, it would be of little use, so there it waits to be asked for.
export function isOn() {
  if (!isSecureContext) return false;
  try {
    return (localStorage.getItem("offline") ?? (location.protocol === "https:" ? "on" : "off")) === "on";
  } catch {
    return true;
  }
}

export const ask = (what) => navigator.serviceWorker?.ready.then((worker) => worker.active.postMessage(what));

// The server's notes stay until they are closed, since the page on which they arrive may be on its way out.
function closable(text) {
  const onclick = () => held.change(({ facts }) => facts.delete("notes")).then(showCount);
  const told = notice(text, "");
  told.append(Object.assign(document.createElement("button"), { className: "quiet", textContent: texts.close, onclick }));
  return told;
}

function say(summary, warnings, isSome = false, notes = []) {
  const [link, rest] = line.children;
  link.textContent = summary;
  link.classList.toggle("some", isSome);
  const told = [...warnings.map((text) => notice(text)), ...(notes.length ? [closable(notes.join(" "))] : [])];
  // A screen reader says it again whenever it is replaced.
  if (rest.textContent !== told.map((each) => each.textContent).join("")) rest.replaceChildren(...told);
  line.hidden = false;
}

async function showCount() {
  const state = await held.read().catch(() => null);
  if (!state) return say("", [texts.storage]);
  const { acts, week, kept, server, status = {} } = state;
  const { unsent, ratings, others } = held.waiting(acts);
  const foreign = unsent.find((act) => act.version && act.workspace !== server.workspace);
  const progress = { n: kept?.versions.length ?? 0, total: week?.cards.length };
  const isAsking = main.querySelector(".prompt");
  const more = status.kind === "offline" ? texts.offline : week && !isAsking && held.fill(kept?.isWhole && kept.state === week.state ? texts.kept : texts.fetching, progress);
  const warnings = [
    status.kind && status.kind !== "offline" && held.fill(texts[status.kind], status),
    foreign && held.fill(texts.foreign, foreign),
    unsent.some((act) => act.refusal) && texts.refused,
  ];
  say([held.count(texts, acts), more].filter(Boolean).join(" · "), warnings.filter(Boolean), ratings + others > 0, state.notes);
}

// Making the week takes the server a moment, so it is not asked for after every word that is looked up or page that is read.
// Any other page may follow a change to the cards, and the server says at once if there was none.
async function keepUp() {
  if (document.hidden) return;
  const { acts, week, server, kept, status } = await held.read();
  const isFresh = week && kept?.isWhole && !acts.length && !status && Math.abs(Date.now() + server.ahead - server.now) < FRESH;
  const isAsking = isReview ? held.sitting(acts).length : main.querySelector(".prompt");
  if (!isAsking && (!isFresh || !/^\/(lookup|activities\/.+\/)/.test(location.pathname))) return ask("refresh");
  if (isAsking && !isReview) ask("pause");
  if (held.waiting(acts).unsent.length) ask("send");
}

function actIn(body) {
  const [version, rating, action] = ["card", "rating", "action"].map((name) => body?.get?.(name));
  if (action === "undo") return { kind: "undo" };
  const kind = rating ? "rating" : ["bury", "suspend"].includes(action) && action;
  return version && kind ? { kind, version, rating: rating ?? undefined, flow: body.get("flow") } : null;
}

const note = (act) =>
  held.change(async (stores) => {
    const state = await held.everything(stores);
    const last = state.acts.at(-1);
    if (act.kind !== "undo" && state.server) stores.acts.add(held.stamped(state, act));
    else if (last?.state === "online") stores.acts.delete(last.number);
  });

async function offerToGoOn(event) {
  const act = actIn(event.detail.body);
  if (!main.querySelector(".prompt [name=card]") || !(await held.read()).kept?.versions.length) return;
  const button = Object.assign(document.createElement("button"), { type: "button", className: "go-offline primary", textContent: texts.goOn });
  button.onclick = async () => {
    button.disabled = true;
    const front = main.querySelector(".card .side")?.textContent.trim();
    // The sitting may get the same press, before or after. It would record it under this id, so it counts once.
    const named = act?.rating ? { id: event.detail.body.get("once") } : {};
    const noted = act?.version ? note({ ...act, ...named, front }) : Promise.resolve();
    await noted.then(() => location.replace(held.REVIEW), () => say("", [texts.storage]));
  };
  main.querySelector(".go-offline")?.remove();
  main.querySelector(".answering .notices").append(button);
}

async function start() {
  document.addEventListener("page:answered", (event) => {
    const act = actIn(event.detail.body);
    if (act) note({ ...act, state: "online" });
  });
  document.addEventListener("page:shown", (event) => event.target === main && showCount().then(keepUp));
  document.addEventListener("page:slow", offerToGoOn);
  document.addEventListener("page:unreachable", offerToGoOn);
  held.channel.addEventListener("message", showCount);
  addEventListener("online", keepUp);
  document.addEventListener("visibilitychange", keepUp);
  setInterval(async () => held.waiting((await held.read()).acts).unsent.length && keepUp(), RETRY);
  showCount();
  try {
    navigator.serviceWorker.addEventListener("controllerchange", keepUp);
    if (!navigator.serviceWorker.controller) await navigator.serviceWorker.register("/worker.js");
  } catch {
    held.channel.removeEventListener("message", showCount);
    return say("", [texts.uninstalled]);
  }
  await held.put("texts", texts).then(keepUp, () => say("", [texts.storage]));
}

if (isOn()) start();
else if (!isSecureContext && location.pathname === "/") say(`${texts.plain} ›`, []);
