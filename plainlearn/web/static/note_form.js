// Adding and editing: the preview, saving without leaving the page, and keeping what is not saved yet.
import { noteDraft } from "./drafts.js";
import { drawBoxes, enableBoxes } from "./note_boxes.js";
import { addRow, entriesOf, fill } from "./note_rows.js";
import { enableTools } from "./note_tools.js";
import { failureIn, notice } from "./notices.js";
import "./offline-store.js";

const editor = document.querySelector(".editor");
const forms = [...editor.querySelectorAll("form")];
const asLines = editor.querySelector(".as-lines");
const preview = editor.querySelector(".preview");
const isAdding = Boolean(forms[0].elements.deck);
const hasKeyboard = matchMedia("(hover: hover)").matches;
// These stay from one new card to the next.
const CHOICES = ["deck", "new_deck", "kind", "tags", "reverse", "hide"];
const PATIENCE = 30_000;
const served = new Map(forms.map((form) => [form, entriesOf(form)]));
const work = new Set();
// What stood in the fields of the decks that were chosen before, for when one is chosen again.
const typed = new Map();
let isLeaving = false;

const activeForm = () => (asLines?.open ? forms[1] : forms[0]);
const keyOf = (form) => (form.matches(".lines") ? "lines" : "fields");
const htmlOf = (text) => new DOMParser().parseFromString(text, "text/html");
const isWritten = (entries) => entries.some(([name, value]) => value && !CHOICES.includes(name));
const post = (url, form, headers) => fetch(url, { method: "POST", body: new URLSearchParams(new FormData(form)), headers, signal: AbortSignal.timeout(PATIENCE) });

function say(form, text, tone = "warning") {
  form.querySelector(".committing .notices").replaceChildren(...(text ? [notice(text, tone)] : []));
}

async function refusalIn(response) {
  if (held.isDown(response)) throw new Error(response.statusText);
  const page = htmlOf(await response.text());
  return { page, text: failureIn(page) };
}

function keep(form) {
  if (isLeaving) return;
  const entries = entriesOf(form);
  if (!isAdding && JSON.stringify(entries) === JSON.stringify(served.get(form))) noteDraft.forget(keyOf(form));
  else noteDraft.keep(keyOf(form), entries);
}

function leave(address) {
  isLeaving = true;
  for (const form of forms) noteDraft.forget(keyOf(form));
  // The editor leaves no step behind for Back to return to.
  location.replace(address);
}

// One request at a time, and one more if the form changed meanwhile.
let isPreviewing = false, isStale = false, shown, timer;
async function refresh() {
  isStale = true;
  if (isPreviewing || !editor.dataset.preview) return;
  isPreviewing = true;
  while (isStale) {
    isStale = false;
    try {
      const response = await post(editor.dataset.preview, activeForm());
      if (!response.ok) showInstead((await refusalIn(response)).text);
      else show(await response.text());
    } catch {
      showInstead(editor.dataset.noPreview);
    }
  }
  isPreviewing = false;
}

function show(html) {
  if (html === shown) return;
  preview.innerHTML = shown = html;
  // On a phone the preview is out of sight, so a duplicate is named beside the button.
  for (const old of editor.querySelectorAll(".committing .twin")) old.remove();
  const twin = preview.querySelector(".twin");
  if (twin) activeForm().querySelector(".committing .buttons").before(twin.cloneNode(true));
}

function showInstead(text) {
  show(Object.assign(document.createElement("p"), { className: "empty", textContent: text }).outerHTML);
}

function changed(form) {
  clearTimeout(timer);
  timer = setTimeout(refresh, 150);
  keep(form);
}

// The fields, kinds and tags that a deck has come from its own page.
async function followDeck(form, keptKind) {
  const deck = form.elements.deck.value;
  const response = await fetch(`/add?${new URLSearchParams({ deck })}`, { signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
  if (!response?.ok) return;
  const page = htmlOf(await response.text());
  if (deck !== form.elements.deck.value) return;
  const present = new Map(entriesOf(form));
  for (const [name, value] of present) typed.set(name, value);
  const wasReversed = form.querySelector("[data-reversed]").dataset.reversed;
  for (const part of form.querySelectorAll("[data-of-deck]")) part.replaceWith(page.querySelector(`[data-of-deck=${part.dataset.ofDeck}]`));
  for (const field of form.querySelectorAll("[name^='field.']")) field.value = typed.get(field.name) ?? "";
  const kind = form.querySelector(`[name=kind][value=${keptKind ?? present.get("kind")}]`);
  const prefersFields = !keptKind && form.elements.kind.value === "fields" && !present.get("front") && !present.get("image");
  if (kind && !prefersFields) kind.checked = true;
  const isReversed = form.querySelector("[data-reversed]").dataset.reversed;
  if (!keptKind && isReversed !== wasReversed) form.elements.reverse.checked = Boolean(isReversed);
  reveal();
  changed(form);
}

function reveal() {
  for (const part of editor.querySelectorAll("[data-scripted]")) part.hidden = false;
}

function focusFirst(form) {
  [...form.querySelectorAll("textarea")].find((field) => field.offsetParent)?.focus();
}

function chooseDeck(form, name) {
  const list = form.elements.deck;
  if (name && ![...list.options].some((option) => option.value === name)) list.add(new Option(name, name), list.length - 1);
  list.value = name;
}

function startAnother(form, { deck, row }) {
  fill(form, entriesOf(form).filter(([name]) => CHOICES.includes(name) && name !== "new_deck"));
  typed.clear();
  chooseDeck(form, deck);
  drawBoxes(form);
  const added = htmlOf(row).querySelector("li");
  editor.querySelector(".added .rows").prepend(added);
  form.querySelector("[role=status]").textContent = added.dataset.said;
  form.querySelector(".kept").hidden = true;
  changed(form);
  if (form.elements.kind.value !== "picture") focusFirst(form);
}

async function save(form) {
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  say(form, "");
  // What was typed between sending and the answer would be cleared with the rest.
  const fields = [...form.querySelectorAll("textarea, input")];
  try {
    if ((await Promise.all(work)).includes(false)) return;
    for (const field of fields) field.readOnly = true;
    const response = await post(form.getAttribute("action") ?? location.href, form, { Accept: "application/json" });
    if (response.ok) {
      const answer = await response.json();
      return isAdding ? startAnother(form, answer) : leave(answer.go);
    }
    const { page, text } = await refusalIn(response);
    say(form, text);
    if (page.querySelector(".conflict .present")) {
      form.elements.mark.value = page.querySelector("[name=mark]").value;
      editor.querySelector(".conflict").replaceChildren(...page.querySelector(".conflict").childNodes);
      editor.querySelector(".conflict").scrollIntoView({ block: "nearest" });
    }
  } catch {
    say(form, editor.dataset.unsent);
  } finally {
    for (const field of fields) field.readOnly = false;
    form.removeAttribute("aria-busy");
  }
}

// Resolves to what the server says of the stored file, or to nothing after a message.
async function store(form, file) {
  say(form, editor.dataset.uploading, "plain");
  try {
    const response = await fetch("/add/media?name=upload", { method: "POST", body: file });
    say(form, response.ok ? "" : `${file.name ?? ""}: ${(await refusalIn(response)).text}`);
    return response.ok ? await response.json() : null;
  } catch {
    say(form, editor.dataset.unsentFile);
  }
}

async function restore(form) {
  const entries = noteDraft.read(keyOf(form));
  if (!entries) return;
  if (isAdding) {
    const asked = new URLSearchParams(location.search).get("deck");
    if (asked && !isWritten(entries)) return;
    const deck = asked ?? new Map(entries).get("deck");
    const isOther = deck !== form.elements.deck.value;
    // Until the deck's page has come, which it may not, its fields are made from what was kept.
    for (const [name] of entries.filter(([name]) => name.startsWith("field.") && !form.elements[name])) {
      const label = form.elements.extra.closest("label").cloneNode(true);
      label.removeAttribute("data-for");
      label.firstElementChild.textContent = name.slice("field.".length);
      label.lastElementChild.name = name;
      form.querySelector("[data-of-deck=fields]").append(label);
    }
    fill(form, entries);
    chooseDeck(form, deck);
    form.querySelector(".kept").hidden = !isWritten(entries);
    if (isOther) await followDeck(form, new Map(entries).get("kind"));
    return;
  }
  const bare = (all) => JSON.stringify(all.filter(([name]) => name !== "mark"));
  // It was saved after all, and only the answer was lost.
  if (bare(entries) === bare(served.get(form))) return noteDraft.forget(keyOf(form));
  fill(form, entries);
  form.querySelector(".kept").hidden = false;
  if (asLines?.contains(form)) asLines.open = true;
}

function discard(form) {
  const choices = entriesOf(form).filter(([name]) => CHOICES.includes(name));
  fill(form, isAdding ? choices : served.get(form));
  form.querySelector(".kept").hidden = true;
  drawBoxes(form);
  changed(form);
}

for (const form of forms) {
  form.addEventListener("input", () => {
    form.querySelector("[role=status]")?.replaceChildren();
    changed(form);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    save(form);
  });
  // Enter in a line would send a card that is half written.
  form.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("input") && !event.isComposing && event.preventDefault());
  form.querySelector("[data-cancel]")?.addEventListener("click", (event) => {
    event.preventDefault();
    leave(event.currentTarget.href);
  });
  form.querySelector("[data-tool=discard]").addEventListener("click", () => discard(form));
  form.querySelector("[data-tool=meaning]")?.addEventListener("click", () => addRow(form, "meaning").querySelector("textarea").focus());
  form.elements.deck?.addEventListener("change", () => {
    if (!form.elements.deck.value) form.elements.new_deck.focus();
    followDeck(form);
  });
  enableTools(form, {
    store: (file) => store(form, file),
    refuse: () => say(form, editor.dataset.noPicture),
    // A save waits for the files that are on their way.
    wait: (task) => (work.add(task), task.finally(() => work.delete(task))),
  });
  enableBoxes(form);
}

asLines?.addEventListener("toggle", () => {
  forms[0].querySelector("[data-keys]").hidden = asLines.open;
  refresh();
});

document.querySelector(".deleting")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    const response = await post(event.target.getAttribute("action"), event.target, { Accept: "application/json" });
    if (response.ok) leave((await response.json()).go);
    else say(activeForm(), (await refusalIn(response)).text);
  } catch {
    say(activeForm(), document.body.dataset.unreachable);
  }
});

reveal();
await Promise.all(forms.map(restore));
forms.forEach(drawBoxes);
if (hasKeyboard && activeForm().elements.kind?.value !== "picture") focusFirst(activeForm());
refresh();
