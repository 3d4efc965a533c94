// The buttons and keys that write into a field, and pictures and sounds that are pasted, dropped or chosen.
import { drawBoxes } from "./note_boxes.js";
import { announce } from "./note_rows.js";

const WRAPS = { bold: ["**", "**"], italic: ["*", "*"], maths: ["$", "$"] };
const KEYS = { KeyB: "bold", KeyI: "italic" };
const LONGEST_SIDE = 2048;

// Through the browser's own editing, so that Ctrl-Z takes it back.
function insert(field, text) {
  field.focus();
  document.execCommand("insertText", false, text);
}

function wrap(field, before, after) {
  // A double click on Windows selects the space after the word too.
  const selected = field.value.slice(field.selectionStart, field.selectionEnd);
  const words = selected.trim();
  const start = field.selectionStart + (words ? selected.indexOf(words) : 0);
  field.setSelectionRange(start, start + words.length);
  insert(field, before + words + after);
  if (!words) field.setSelectionRange(start + before.length, start + before.length);
}

function hide(form, field, withLast) {
  const { kind, front, back, extra } = form.elements;
  const selected = [field.selectionStart, field.selectionEnd];
  if (kind?.value === "question") {
    // A cloze has no back, and what was written there must not vanish.
    const lead = front.value && `${front.value}\n\n`;
    if (field === back) {
      front.value = lead + back.value;
      front.setSelectionRange(...selected.map((offset) => offset + lead.length));
    } else extra.value = [back.value.trim(), extra.value.trim()].filter(Boolean).join("\n\n");
    back.value = "";
    kind.value = "cloze";
  }
  if (kind?.value === "cloze") field = front;
  const last = Math.max(0, ...[...field.value.matchAll(/\{\{c(\d+)::/gi)].map((found) => Number(found[1])));
  if (form.closest(".editor").querySelector("[data-brackets='1']")) wrap(field, "[", "]");
  else wrap(field, `{{c${withLast && last ? last : last + 1}::`, "}}");
}

// A camera's photo is far larger than a card needs. Drawing it anew also drops the place where it was taken.
async function fitted(file) {
  if (file.type !== "image/jpeg") return file;
  const photo = await createImageBitmap(file).catch(() => null);
  const scale = photo ? LONGEST_SIDE / Math.max(photo.width, photo.height) : 1;
  if (scale >= 1) return file;
  const canvas = new OffscreenCanvas(Math.ceil(photo.width * scale), Math.ceil(photo.height * scale));
  Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" }).drawImage(photo, 0, 0, canvas.width, canvas.height);
  return new File([await canvas.convertToBlob({ type: file.type, quality: 0.88 })], file.name);
}

export function enableTools(form, { store, refuse, wait }) {
  let last;
  const field = () => (last?.offsetParent ? last : [...form.querySelectorAll("textarea")].find((each) => each.offsetParent));
  const takesFiles = Boolean(form.querySelector(".toolbar"));
  // Files go into a picture's texts only once it has a picture.
  const wantsPicture = (target) => form.elements.kind?.value === "picture" && !(form.elements.image.value && target?.matches("textarea"));

  async function attach(files, target, isPicture) {
    for (const file of isPicture ? files.slice(0, 1) : files) {
      const stored = await store(await fitted(file));
      if (!stored) return false;
      if (!isPicture) insert(target, `![](${stored.link})`);
      else if (stored.kind !== "image") return refuse(), false;
      else {
        form.elements.image.value = stored.link;
        form.elements.image_address.value = stored.address;
        drawBoxes(form);
        announce(form);
      }
    }
    return true;
  }

  function move(row, button) {
    const neighbour = button.dataset.tool === "up" ? row.previousElementSibling : row.nextElementSibling;
    // The neighbour moves, so that the button keeps the focus.
    if (neighbour) row[button.dataset.tool === "up" ? "after" : "before"](neighbour);
    button.scrollIntoView({ block: "nearest" });
  }

  form.addEventListener("focusin", (event) => event.target.matches("textarea") && (last = event.target));
  // A press must leave the selection where it is, and a phone's keyboard open.
  form.addEventListener("mousedown", (event) => event.target.closest(".toolbar button, .committing button") && event.preventDefault());
  form.addEventListener("click", (event) => {
    const button = event.target.closest("[data-tool]");
    const tool = button?.dataset.tool, row = button?.closest("[data-row]");
    if (tool in WRAPS) wrap(field(), ...WRAPS[tool]);
    else if (tool === "hide") hide(form, field(), event.altKey);
    else if (tool === "tag") {
      const tags = new Set(form.elements.tags.value.split(/\s+/).filter(Boolean));
      form.elements.tags.value = [...(tags.delete(button.value) ? tags : tags.add(button.value))].join(" ");
    } else if (tool === "up" || tool === "down") move(row, button);
    else if (tool === "remove") {
      const next = (row.nextElementSibling ?? row.previousElementSibling)?.querySelector("[data-tool=remove]");
      (next ?? form.querySelector("[data-tool=box], [data-tool=meaning]")).focus();
      row.remove();
      drawBoxes(form);
    } else return form.querySelector(`[data-chooser=${tool}]`)?.click();
    announce(form);
  });
  if (!takesFiles) return;
  form.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || !event.target.matches("textarea")) return;
    if (event.shiftKey && event.code === "KeyC" && form.querySelector("[data-tool=hide]").offsetParent) hide(form, event.target, event.altKey);
    else if (!event.shiftKey && !event.altKey && event.code in KEYS) wrap(event.target, ...WRAPS[KEYS[event.code]]);
    else return;
    event.preventDefault();
  });
  form.addEventListener("change", ({ target }) => {
    if (!target.dataset.chooser || !target.files.length) return;
    wait(attach([...target.files], field(), target.dataset.chooser === "picture" || (wantsPicture() && !form.elements.image.value)));
    target.value = "";
  });
  document.addEventListener("paste", (event) => {
    const { files, types } = event.clipboardData;
    // An office program puts a picture of the copied text beside the text.
    if (!form.checkVisibility() || !files.length || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    wait(attach([...files], field(), wantsPicture(event.target)));
  });
  document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!form.checkVisibility() || !event.dataTransfer.files.length) return;
    event.preventDefault();
    wait(attach([...event.dataTransfer.files], event.target.closest("textarea") ?? field(), wantsPicture(event.target)));
  });
}
