// Every page works as plain links and forms. This adds keys, answers without a page load, sound and clocks.
//
// Other scripts hook in through events, which bubble to `document` from <main> or from the look-up's dialog:
//   page:shown        New content is in `event.target`: once when the page has loaded, and after each swap.
//   page:sending      A form with `data-swap` is about to be sent. `detail` is { form, submitter, url, body }.
//                     preventDefault() keeps it from being sent.
//   page:answered     The server has answered a request, and its page is about to be shown. `detail` is { url, method, body }.
//   page:slow         A request has had no answer for five seconds. `detail` is the same.
//   page:unreachable  A request got no answer. `detail` is the same. preventDefault() leaves out the message.
// They may also import `load`, `show` and `complain`.
//
// A box with `data-draft="KEY"` keeps its text until its form has been swapped. `data-working` on a form or its button
// says what is being waited for.
import { restoreDrafts, sendingDrafts } from "./drafts.js";
import { failureIn, notice } from "./notices.js";
import "./offline-store.js";
import { sendFiles } from "./reader.js";
import { enableSound, play, speakAtOnce, stopSound } from "./sound.js";

const main = document.querySelector("main");
const dialog = document.querySelector("#lookup");
const hasKeyboard = matchMedia("(hover: hover)").matches;
let countdown;
let wasCommand = false;
let spaceActedAt = -Infinity;
// How far down a lesson the learner was when they went off to make a card, and what they have selected in it.
let bookmark;
let passage = "";
let passageFades;
// The request of an activity that has taken so long that it may be sent again.
let overdue;

const region = () => (dialog.open ? dialog.querySelector(".lookup") : main);
const isBusy = () => region().hasAttribute("aria-busy");
const tell = (root, name, detail) => root.dispatchEvent(new CustomEvent(`page:${name}`, { bubbles: true, cancelable: true, detail }));

function enhance(root) {
  enableSound(root);
  const left = restoreDrafts(root);
  if (left) (root.querySelector(".notices") ?? root).append(notice(`${document.body.dataset.typed ?? ""} ${left}`, ""));
  if (root === main) {
    runClock(root.querySelector(".clock"));
    countWords(root.querySelector("[data-long]"));
    play(root.querySelector(".prompt"));
    speakAtOnce(root);
    if (root.querySelector("[data-awaited]")) setTimeout(() => load(main, location.href), 1000);
  }
}

// On a phone the keyboard covers half of the page, so it comes only for a line that must be typed and is in view.
function placeFocus(root) {
  const field = root.querySelector("[data-guess], [data-first]");
  const isNeeded = () =>
    root === main
      ? field.matches("input[data-guess]:not([data-optional])") && field.getBoundingClientRect().bottom <= innerHeight
      : !field.value;
  if (field && (hasKeyboard || isNeeded())) {
    field.focus({ preventScroll: true });
    if (field.matches("[data-first]")) field.select();
    else field.setSelectionRange(field.value.length, field.value.length);
  } else if (!root.querySelector("[autofocus]:focus")) {
    root.focus({ preventScroll: true });
  }
}

function spoken(element) {
  const copy = element.cloneNode(true);
  for (const part of copy.querySelectorAll("[aria-hidden=true], [hidden], annotation")) part.remove();
  for (const picture of copy.querySelectorAll("img")) picture.replaceWith(picture.alt);
  for (const block of copy.querySelectorAll("p, li, td, th, dt, dd, h1, h2, h3")) block.append(" ");
  return copy.textContent.replace(/\s+/g, " ").trim().slice(0, 600);
}

// A screen reader is told what became of the last answer, and what is asked now.
function announce(root, isSamePage) {
  const asked = isSamePage ? "" : ", .prompt:not(.of-card) .card:not(.leaf), .browsing .count, .hero :is(.figures, .text)";
  const parts = [...root.querySelectorAll(`.notice, [data-announce]${asked}`)];
  const outer = parts.filter((part) => !parts.some((other) => other !== part && other.contains(part)));
  const told = (outer.length ? outer : [...root.querySelectorAll("h1")]).map(spoken);
  const announcer = document.querySelector("#announcer");
  // All that is outside an open dialog is inert.
  const home = dialog.open ? dialog : document.body;
  if (announcer.parentElement !== home) home.append(announcer);
  // A new node is read out even if it says the same as the last.
  announcer.replaceChildren(Object.assign(document.createElement("p"), { textContent: told.join(" ") }));
}

function countWords(field) {
  if (!field) return;
  const count = field.form.querySelector("output");
  field.oninput = () => {
    count.value = field.value.match(/\S+/g)?.length ?? 0;
    count.classList.toggle("right", Number(count.value) >= count.dataset.least);
    // Stopping would leave the text unmarked.
    field.form.querySelector("[value=stop]").hidden = Boolean(field.value.trim());
  };
  field.oninput();
}

function runClock(clock) {
  clearInterval(countdown);
  if (!clock) return;
  const ends = Date.now() + clock.dataset.seconds * 1000;
  const tick = () => {
    const left = Math.round((ends - Date.now()) / 1000);
    clock.textContent = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : clock.dataset.ended;
  };
  tick();
  countdown = setInterval(tick, 250);
}

// What was typed stays where it is, so that it can be sent again.
export function complain(root, text) {
  const alert = Object.assign(notice(text), { role: "alert" });
  (root.querySelector(".notices") ?? root).replaceChildren(alert);
  alert.scrollIntoView({ block: "nearest" });
}

// Only a long wait is shown, so that a quick answer costs no drawing in between. Returns what ends it.
function showWaiting(root, text = document.body.dataset.working) {
  const line = Object.assign(document.createElement("p"), { id: "working", role: "status" });
  const timers = [
    setTimeout(() => {
      root.classList.add("waiting");
      (dialog.open ? dialog : document.body).append(line);
    }, 400),
    setTimeout(() => (line.textContent = text), 1500),
  ];
  return () => {
    timers.forEach(clearTimeout);
    root.classList.remove("waiting");
    line.remove();
  };
}

// `mayRepeat` is for a request that counts once however often it is sent.
export async function load(root, url, { working, mayRepeat, onAnswer, ...options } = {}) {
  const detail = { url, method: "GET", ...options };
  const request = new AbortController();
  const endWaiting = showWaiting(root, working);
  const slow = setTimeout(() => {
    if (mayRepeat) overdue = request;
    tell(root, "slow", detail);
  }, 5000);
  root.setAttribute("aria-busy", "true");
  const response = await fetch(url, { ...options, signal: request.signal }).catch(() => null);
  const text = await response?.text().catch(() => null);
  clearTimeout(slow);
  endWaiting();
  if (request.signal.aborted) return;
  overdue = undefined;
  root.removeAttribute("aria-busy");
  if (typeof text !== "string" || held.isDown(response)) {
    if (tell(root, "unreachable", detail)) complain(root, document.body.dataset.unreachable);
    return;
  }
  const page = new DOMParser().parseFromString(text, "text/html");
  if (!response.ok) return complain(root, failureIn(page));
  onAnswer?.();
  tell(root, "answered", detail);
  if (/^\/$|\/edit$/.test(new URL(response.url).pathname)) {
    root.setAttribute("aria-busy", "true");
    location.assign(response.url);
  } else {
    show(root, page, response.url);
  }
}

export function show(root, page, url) {
  const fresh = page.querySelector("main");
  const pageOf = (element) => element.querySelector(".prompt")?.dataset.page;
  const isSamePage = pageOf(root) && pageOf(root) === pageOf(fresh);
  // A look-up in which a sense was picked stays where it is scrolled to.
  const staysAt = (element) => element.querySelector("[data-stays]")?.getAttribute("action");
  const stays = staysAt(root) && staysAt(root) === staysAt(fresh);
  if (root === main) {
    stopSound();
    main.className = fresh.className;
    document.title = page.title;
    history.replaceState(null, "", url);
  }
  root.replaceChildren(...fresh.childNodes);
  enhance(root);
  if (root === main && !isSamePage && !stays) scrollTo(0, 0);
  // As much of the answer as fits, and at least its start.
  for (const part of isSamePage ? [".card:not(.leaf) > :last-child", ".back, .cloze", ".in-full > :first-child"] : [".card .cloze"]) {
    root.querySelector(part)?.scrollIntoView({ block: "nearest" });
  }
  root.querySelector(".leaf .picked")?.scrollIntoView({ block: "nearest" });
  if (bookmark !== undefined && root.querySelector("button[value=mark]")) {
    scrollTo(0, bookmark);
    bookmark = undefined;
  }
  placeFocus(root);
  announce(root, isSamePage);
  tell(root, "shown");
}

async function lookUp() {
  const selected = getSelection().toString().trim();
  dialog.showModal();
  if (isBusy()) return;
  await load(region(), `/lookup?${new URLSearchParams({ text: selected.slice(0, 1000) })}`);
  if (selected && dialog.open) region().querySelector("form")?.requestSubmit();
}

// Chinese input methods send full-width digits and signs.
function nameOf(event) {
  const key = event.key === " " ? "Space" : event.key.normalize("NFKC");
  const name = key.length === 1 ? key.toLowerCase() : key;
  return event.ctrlKey || event.metaKey ? `Ctrl-${name}` : name;
}

// As in the terminal, a guess takes every key but these, and Space or Ctrl-Z only while it is empty.
function meaningInField(name, field, event) {
  if (!field.matches("[data-guess]") || field.matches("[data-long]")) return name === "Ctrl-Enter" ? name : null;
  if (name.endsWith("Enter")) return event.shiftKey || (!hasKeyboard && field.matches("textarea")) ? null : "Enter";
  if (name === "Ctrl-o") return "o";
  if (name === "Ctrl-p" || name === "Ctrl-s") return name;
  return field.value ? null : { Space: "Space", "Ctrl-z": "u" }[name];
}

document.addEventListener("keydown", (event) => {
  // Safari ends a composition before it sends the Enter that ended it.
  if (!event.key || event.isComposing || event.keyCode === 229) return;
  // A key that is held down must neither act again nor type into the next card's box.
  if (event.repeat && wasCommand) return event.preventDefault();
  wasCommand = false;
  const target = event.target;
  let name = nameOf(event);
  if (target.matches("input:not([type=checkbox]), textarea, select")) {
    if (name === "Escape") return dialog.open ? dialog.close() : main.focus({ preventScroll: true });
    if (name === "Enter" && event.altKey && target.matches("textarea")) {
      event.preventDefault();
      return target.setRangeText("\n", target.selectionStart, target.selectionEnd, "end");
    }
    name = meaningInField(name, target, event);
  } else if (["Enter", "Space"].includes(name) && target.closest("a, button, input, summary, audio, video")) {
    return;
  } else {
    name = { "Ctrl-z": "u", "Ctrl-o": "o" }[name] ?? name;
  }
  if (!name || event.altKey) return;
  const control = [...region().querySelectorAll("[data-keys]:not([hidden])")].find((each) => each.dataset.keys.split(" ").includes(name));
  if (!control && name !== "/") return;
  event.preventDefault();
  wasCommand = true;
  if (event.repeat || (isBusy() && !overdue)) return;
  // A doubled Space would rate the answer that it has just shown, or show the next one.
  if (name === "Space" && control.closest(".of-card")) {
    if (event.timeStamp - spaceActedAt < 500) return;
    spaceActedAt = event.timeStamp;
  }
  if (!control) lookUp();
  else if (control.matches("input:not([type=checkbox])")) control.select();
  else control.click();
});

document.addEventListener("click", (event) => {
  // The second half of a double click would land on whatever has just taken the button's place.
  if (event.detail > 1 && event.target.closest("[data-swap] :is(button, a), .hero a")) return event.preventDefault();
  if (event.target.closest("[data-lookup]")) {
    event.preventDefault();
    lookUp();
  }
});

function selectPassage(text) {
  passage = text;
  main.querySelector("button[value=mark]")?.classList.toggle("at-hand", Boolean(text));
}

document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  clearTimeout(passageFades);
  if (!selection.isCollapsed && selection.anchorNode?.parentElement?.closest(".lesson")) selectPassage(selection.toString());
  // A finger that goes to the button takes the selection away before the button is pressed.
  else if (passage) passageFades = setTimeout(selectPassage, hasKeyboard ? 0 : 800, "");
});

document.addEventListener("silence", (event) => complain(region(), event.detail));

// Pressing a button must not take away the selection that it is to look up, nor the cursor from a dictation.
document.addEventListener("mousedown", (event) => event.target.closest("[data-lookup], [data-speak], button[value=mark]") && event.preventDefault());

document.addEventListener("submit", (event) => {
  const form = event.target;
  const working = event.submitter?.dataset.working ?? form.dataset.working;
  if (event.defaultPrevented) return;
  if (!form.matches("[data-swap]")) {
    // Starting a lesson may wait for a model.
    if (form.matches("[action^='/activities/']")) showWaiting(main, working);
    return;
  }
  event.preventDefault();
  if (isBusy() && !overdue) return;
  const fields = new FormData(form, event.submitter);
  const body = form.getAttribute("enctype") === "multipart/form-data" ? fields : new URLSearchParams(fields);
  if (event.submitter?.value === "mark") {
    bookmark = scrollY;
    body.set("passage", passage.slice(0, 2000));
  }
  const url = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
  if (!tell(region(), "sending", { form, submitter: event.submitter, url, body })) return;
  overdue?.abort();
  overdue = undefined;
  const headers = { Prefer: "return=representation" };
  load(region(), url, { method: "POST", body, headers, working, mayRepeat: body.has("step"), onAnswer: sendingDrafts(form) });
});

// With keys, a list changes at every arrow, so there it waits for the button.
let isPointing = false;
document.addEventListener("pointerdown", () => (isPointing = true));
document.addEventListener("keydown", () => (isPointing = false));
document.addEventListener("change", (event) => isPointing && event.target.matches("[data-submits]") && event.target.form.requestSubmit());

// A page that comes back from the browser's memory would show an old card.
addEventListener("pageshow", (event) => event.persisted && location.reload());

sendFiles((url, options) => load(main, url, options));
enhance(main);
placeFocus(main);
// By then every script of the page is listening.
document.addEventListener("DOMContentLoaded", () => tell(main, "shown"));
