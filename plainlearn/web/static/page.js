// Every page works as plain links and forms. This adds keys, answers without a page load, sound and clocks.
//
// Other scripts hook in through events, which bubble to `document` from <main> or from the look-up's dialog:
//   page:shown        New content is in `event.target`: once when the page has loaded, and after each swap.
//   page:sending      A form with `data-swap` is about to be sent. `detail` is { form, submitter, url, body }.
//                     preventDefault() keeps it from being sent.
//   page:unreachable  A request got no answer. `detail` is { url, method, body }. preventDefault() leaves out the message.
// They may also import `load` and `complain`.
import { sendFiles } from "./reader.js";
import { enableSound, play, speakAtOnce, stopSound } from "./sound.js";

const main = document.querySelector("main");
const dialog = document.querySelector("#lookup");
const hasKeyboard = matchMedia("(hover: hover)").matches;
let countdown;
let wasCommand = false;
// Where the learner was in a lesson, and what they had typed, when they went off to make a card.
let bookmark;

const region = () => (dialog.open ? dialog.querySelector(".lookup") : main);
const isBusy = () => region().hasAttribute("aria-busy");
const tell = (root, name, detail) => root.dispatchEvent(new CustomEvent(`page:${name}`, { bubbles: true, cancelable: true, detail }));

function enhance(root) {
  enableSound(root);
  const field = root.querySelector("[data-guess], [data-first]");
  // On a phone, a focused field would cover the card with the keyboard.
  if (field && (hasKeyboard || (root !== main && !field.value))) {
    field.focus({ preventScroll: true });
    if (field.matches("[data-first]")) field.select();
  } else if (!root.querySelector("[autofocus]")) {
    root.focus({ preventScroll: true });
  }
  if (root === main) {
    runClock(root.querySelector(".clock"));
    countWords(root.querySelector("[data-long]"));
    play(root.querySelector(".prompt"));
    speakAtOnce(root);
  }
}

// A long text is also kept in the tab, so that a reload does not lose it.
function countWords(field) {
  if (!field) return;
  const count = field.form.querySelector("output");
  field.value ||= sessionStorage.getItem(field.dataset.long) ?? "";
  field.oninput = () => {
    count.value = field.value.match(/\S+/g)?.length ?? 0;
    count.classList.toggle("right", Number(count.value) >= count.dataset.least);
    // Stopping would throw the text away.
    field.form.querySelector("[value=stop]").hidden = Boolean(field.value.trim());
    sessionStorage.setItem(field.dataset.long, field.value);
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
  const notice = Object.assign(document.createElement("p"), { className: "notice warning", role: "alert" });
  notice.textContent = text;
  (root.querySelector(".notices") ?? root).replaceChildren(notice);
}

export async function load(root, url, options = {}) {
  root.setAttribute("aria-busy", "true");
  // Only a long wait is shown, so that a quick answer costs no drawing in between.
  const slow = setTimeout(() => root.classList.add("waiting"), 400);
  try {
    const response = await fetch(url, options);
    const text = await response.text();
    const page = new DOMParser().parseFromString(text, "text/html");
    if (!response.ok) complain(root, page.querySelector("[data-failure], .notice.warning")?.textContent ?? text);
    else if (/^\/$|\/edit$/.test(new URL(response.url).pathname)) location.assign(response.url);
    else show(root, page, response.url);
  } catch {
    if (tell(root, "unreachable", { url, method: "GET", ...options })) complain(root, document.body.dataset.unreachable);
  } finally {
    clearTimeout(slow);
    root.classList.remove("waiting");
    root.removeAttribute("aria-busy");
  }
}

function show(root, page, url) {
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
  if (bookmark && root.querySelector("button[value=mark]")) {
    root.querySelector("[data-guess]").value = bookmark.typed;
    scrollTo(0, bookmark.top);
    bookmark = undefined;
  }
  const told = [...root.querySelectorAll(".notice, [data-announce]")].map((element) => element.textContent);
  document.querySelector("#announcer").textContent = told.join(" ").slice(0, 2000);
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
  if (event.repeat || isBusy()) return;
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

document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  const isInLesson = !selection.isCollapsed && Boolean(selection.anchorNode?.parentElement?.closest(".lesson"));
  main.querySelector("button[value=mark]")?.classList.toggle("at-hand", isInLesson);
});

document.addEventListener("silence", (event) => complain(region(), event.detail));

// Pressing a button must not take away the selection that it is to look up, nor the cursor from a dictation.
document.addEventListener("mousedown", (event) => event.target.closest("[data-lookup], [data-speak], button[value=mark]") && event.preventDefault());

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-swap]")) return;
  event.preventDefault();
  const fields = new FormData(form, event.submitter);
  const body = form.getAttribute("enctype") === "multipart/form-data" ? fields : new URLSearchParams(fields);
  if (event.submitter?.value === "mark") {
    bookmark = { top: scrollY, typed: body.get("text") };
    body.set("action", "send");
    body.set("text", `mark: ${getSelection().toString().slice(0, 2000)}`);
  }
  const headers = { Prefer: "return=representation" };
  const url = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
  if (!isBusy() && tell(region(), "sending", { form, submitter: event.submitter, url, body })) load(region(), url, { method: "POST", body, headers });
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
// By then every script of the page is listening.
document.addEventListener("DOMContentLoaded", () => tell(main, "shown"));
