// The page /offline: what this device keeps, and turning that on and off.
import { ask, isOn } from "./offline.js";

// Days are ordinals.
const FIRST_DAY_OF_1970 = 719_163;
const main = document.querySelector("main");
const isStuck = (act, server) => act.state === "waiting" && (act.refusal || act.workspace !== server.workspace);

async function draw() {
  const { acts = [], week, kept, server } = isOn() ? await held.read().catch(() => ({})) : {};
  const stuck = acts.filter((act) => act.version && isStuck(act, server));
  const isWhole = week && kept?.isWhole && kept.state === week.state;
  const last = week && new Date((week.first + week.days.length - 1 - FIRST_DAY_OF_1970) * 86_400_000);
  const values = { day: last?.toLocaleDateString(document.documentElement.lang, { dateStyle: "full", timeZone: "UTC" }), n: isWhole && week.cards.length - kept.versions.length };
  const holds = {
    plain: !isSecureContext,
    off: isSecureContext && !isOn(),
    on: isOn(),
    ready: isWhole && acts.every((act) => isStuck(act, server)),
    cut: week?.isCut,
    large: values.n,
    stuck: stuck.length,
    foreign: stuck.some((act) => !act.refusal),
  };
  for (const part of main.querySelectorAll("[data-when]")) {
    part.hidden = !holds[part.dataset.when];
    if (part.dataset.text) part.textContent = held.fill(part.dataset.text, values);
  }
  const shown = (name) => main.querySelector(`[data-shows=${name}]`);
  shown("cards").textContent = kept?.versions.length ?? 0;
  shown("megabytes").textContent = ((kept?.bytes ?? 0) / 1e6).toFixed(1);
  shown("ratings").textContent = held.waiting(acts).ratings;
  const rows = stuck.slice(0, 20).map((act) => [act.name, act.front, act.refusal].filter(Boolean).join(": "));
  shown("stuck").replaceChildren(...rows.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
  main.querySelector("[data-does=stop]").hidden = held.waiting(acts).unsent.some((act) => act.version);
}

const withStuck = (work) =>
  held.change(async (stores) => {
    const { acts, server } = await held.everything(stores);
    for (const act of acts) if (isStuck(act, server)) work(stores.acts, act, server);
  });

const commands = {
  start() {
    localStorage.setItem("offline", "on");
    location.reload();
  },
  async stop() {
    localStorage.setItem("offline", "off");
    ask("pause");
    await (await navigator.serviceWorker.getRegistration())?.unregister();
    await held.forgetCards();
    await Promise.all((await caches.keys()).map((name) => caches.delete(name)));
    location.reload();
  },
  adopt: () => withStuck((acts, act, { workspace, name }) => acts.put({ ...act, workspace, name })).then(() => ask("refresh")),
  discard: () => withStuck((acts, act) => acts.delete(act.number)).then(() => location.reload()),
};

main.addEventListener("click", (event) => {
  const { does, confirm: question } = event.target.closest("[data-does]")?.dataset ?? {};
  if (does && (!question || confirm(question))) commands[does]();
});
held.channel.addEventListener("message", draw);
draw();
