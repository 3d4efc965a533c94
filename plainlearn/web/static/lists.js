// Ticking cards in a list, sending a file to be imported, and following work that goes on in the server.
import { failureIn } from "./notices.js";
import { complain } from "./page.js";

let lastTicked;

const ticksOf = (form) => [...form.querySelectorAll("[name=card]")];

function countTicks(form) {
  const ticks = ticksOf(form);
  if (!ticks.length) return;
  const count = ticks.filter((tick) => tick.checked).length;
  const all = form.querySelector("[data-ticks-all]");
  all.parentElement.hidden = false;
  all.checked = count === ticks.length;
  all.indeterminate = count > 0 && !all.checked;
  form.querySelector("[data-ticked]").textContent = count;
  form.querySelector("[value=ticked]").disabled = !count;
}

document.addEventListener("click", ({ target, shiftKey }) => {
  if (!target.matches(".found [type=checkbox]")) return;
  let ticks = ticksOf(target.form);
  if (target.name) {
    const ends = [target, shiftKey && lastTicked ? lastTicked : target].map((tick) => ticks.indexOf(tick));
    ticks = ticks.slice(Math.min(...ends), Math.max(...ends) + 1);
    lastTicked = target;
  }
  for (const tick of ticks) tick.checked = target.checked;
  countTicks(target.form);
});

// A count or a preview is of the fields as they were sent.
document.addEventListener("input", ({ target }) => {
  const selector = target.form?.dataset.outdates;
  if (!selector) return;
  document.querySelector(selector)?.remove();
  target.form.querySelector("button").classList.add("primary");
});

// By then the browser has put back the ticks of a page that it returns to.
addEventListener("pageshow", () => document.querySelectorAll(".found").forEach(countTicks));

const MOST_FILES = 1000;

// fetch() tells nothing of an upload's progress.
function upload(form, files) {
  const bar = form.querySelector("progress");
  const fail = (text) => {
    bar.hidden = true;
    form.inert = false;
    for (const input of form.querySelectorAll("[type=file]")) input.value = "";
    complain(form.closest("main"), text);
  };
  if (files.length > MOST_FILES) return fail(form.dataset.tooMany);
  if (files.reduce((size, file) => size + file.size, 0) > Number(form.dataset.uploads)) return fail(form.dataset.tooLarge);
  const body = new FormData();
  body.set("places", files.map((file) => file.webkitRelativePath).filter(Boolean).join("\n"));
  for (const file of files) body.append("file", file, file.name);
  const request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / (total || 1));
  request.onerror = () => fail(document.body.dataset.unreachable);
  request.onload = () => {
    if (request.status === 200) return location.assign(request.responseURL);
    const page = new DOMParser().parseFromString(request.responseText, "text/html");
    fail(failureIn(page));
  };
  bar.hidden = false;
  form.inert = true;
  request.open("POST", form.action);
  request.send(body);
}

const importing = document.querySelector("[data-uploads]");
if (importing) {
  const [file, folder] = importing.querySelectorAll("[type=file]");
  const picker = importing.querySelector("[data-picks-folder]");
  // Choosing a file is enough.
  importing.querySelector(".primary").hidden = true;
  picker.hidden = false;
  picker.onclick = () => folder.click();
  file.onchange = () => file.files.length && upload(importing, [...file.files]);
  folder.onchange = () => upload(importing, [...folder.files].filter((each) => !each.webkitRelativePath.includes("/.")));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer.files.length && !importing.inert) upload(importing, [...event.dataTransfer.files]);
  });
}

// The server holds each of these requests for a moment, or until the work ends.
async function follow(panel) {
  for (;;) {
    try {
      const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
      const fresh = page.querySelector("[data-follows]");
      if (!fresh) return location.reload();
      panel.querySelector("progress").replaceWith(fresh.querySelector("progress"));
      panel.querySelector("p").replaceWith(fresh.querySelector("p"));
    } catch {
      panel.querySelector("p").textContent = document.body.dataset.unreachable;
      await new Promise((resolve) => setTimeout(resolve, 2000));
    }
  }
}

document.querySelectorAll("[data-follows]").forEach(follow);
