// Drawing boxes on a picture. Each box is a row of the form, whose `shape` is [kind, numbers, turn] in percent.
import { addRow, announce } from "./note_rows.js";

const SMALLEST = 1;
// In pixels. A shorter drag is a tap.
const SLACK = 5;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const rows = new WeakMap();

const within = (value, least, most) => Math.max(least, Math.min(value, most));
const fieldOf = (row, name) => row.querySelector(`[name$='.${name}']`);
const shapeOf = (row) => JSON.parse(fieldOf(row, "shape").value) ?? ["rectangle", [0, 0, 0, 0], 0];

function boundsOf(row) {
  const [kind, numbers] = shapeOf(row);
  if (kind !== "polygon") return numbers;
  const [across, down] = [0, 1].map((axis) => numbers.filter((_number, place) => place % 2 === axis));
  const [left, top] = [Math.min(...across), Math.min(...down)];
  return [left, top, Math.max(...across) - left, Math.max(...down) - top];
}

// A polygon's corners keep their places within its bounds.
function cornersIn(numbers, from, to) {
  return numbers.map((number, place) => to[place % 2] + ((number - from[place % 2]) * to[2 + (place % 2)]) / (from[2 + (place % 2)] || 1));
}

function setBounds(row, bounds) {
  const [kind, numbers, turn] = shapeOf(row);
  const placed = kind === "polygon" ? cornersIn(numbers, boundsOf(row), bounds) : bounds;
  fieldOf(row, "shape").value = JSON.stringify([kind, placed.map((number) => Math.round(number * 100) / 100), turn]);
}

const moved = ([left, top, width, height], across, down) => [within(left + across, 0, 100 - width), within(top + down, 0, 100 - height), width, height];
const between = ([x1, y1], [x2, y2]) => [Math.min(x1, x2, 100 - SMALLEST), Math.min(y1, y2, 100 - SMALLEST), Math.max(Math.abs(x2 - x1), SMALLEST), Math.max(Math.abs(y2 - y1), SMALLEST)];

function paint(box) {
  const row = rows.get(box), bounds = boundsOf(row), [kind, numbers, turn] = shapeOf(row);
  const [left, top, width, height] = bounds.map((number) => `${number}%`);
  Object.assign(box.style, { left, top, width, height, rotate: `${turn}deg` });
  const corners = cornersIn(numbers, bounds, [0, 0, 100, 100]).map((number, place) => `${place % 2 || !place ? "" : ","}${number}%`);
  Object.assign(box.firstChild.style, { borderRadius: kind === "ellipse" ? "50%" : "", clipPath: kind === "polygon" ? `polygon(${corners.join(" ")})` : "" });
  box.firstChild.textContent = fieldOf(row, "name").value;
  box.ariaLabel = `${fieldOf(row, "name").value}: ${bounds.map(Math.round).join(", ")}`;
}

function boxFor(row) {
  const box = Object.assign(document.createElement("div"), { className: "box", tabIndex: 0, role: "application" });
  box.setAttribute("aria-describedby", "box-help");
  box.append(document.createElement("span"));
  for (const corner of ["00", "10", "01", "11"]) box.appendChild(document.createElement("i")).dataset.corner = corner;
  rows.set(box, row);
  paint(box);
  return box;
}

export function drawBoxes(form) {
  const canvas = form.querySelector(".canvas");
  if (!canvas) return;
  const picture = canvas.querySelector("img"), address = form.elements.image_address.value;
  canvas.parentElement.hidden = !address;
  if (address && picture.getAttribute("src") !== address) picture.src = address;
  canvas.replaceChildren(picture, ...[...form.querySelectorAll("[data-rows=box] > li")].map(boxFor));
}

export function enableBoxes(form) {
  const canvas = form.querySelector(".canvas");
  if (!canvas) return;
  const boxes = () => [...canvas.querySelectorAll(".box")];
  const boxOf = (row) => boxes().find((box) => rows.get(box) === row);
  canvas.querySelector("img").addEventListener("load", ({ target }) => canvas.style.setProperty("--shape", target.naturalWidth / target.naturalHeight || 1.5));

  // A number that a box had when the page came is not used again, since its card would pass to the new box.
  const former = [...form.querySelectorAll("[data-rows=box] [name$='.was']")].map((field) => field.value);
  function addBox(bounds) {
    const taken = [...former, ...boxes().map((box) => fieldOf(rows.get(box), "name").value)];
    const row = addRow(form, "box");
    let number = boxes().length + 1;
    while (taken.includes(String(number))) number += 1;
    fieldOf(row, "name").value = number;
    setBounds(row, bounds);
    return canvas.appendChild(boxFor(row));
  }

  function place(box, bounds) {
    setBounds(rows.get(box), bounds);
    paint(box);
  }

  function name(box) {
    fieldOf(rows.get(box), "name").focus();
    fieldOf(rows.get(box), "name").select();
  }

  function pointAt(event) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return [within(((event.clientX - left) * 100) / width, 0, 100), within(((event.clientY - top) * 100) / height, 0, 100)];
  }

  canvas.addEventListener("pointerdown", (down) => {
    if (!down.isPrimary || down.button) return;
    down.preventDefault();
    let box = down.target.closest(".box"), isDragged = false;
    const isNew = !box, start = pointAt(down), corner = down.target.dataset.corner, old = box && boundsOf(rows.get(box));
    box?.focus({ preventScroll: true });
    canvas.setPointerCapture(down.pointerId);
    canvas.onpointermove = (event) => {
      isDragged ||= event.isPrimary && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > SLACK;
      if (!isDragged || !event.isPrimary) return;
      const point = pointAt(event), shift = point.map((value, axis) => value - start[axis]);
      if (isNew) place((box ??= addBox(between(start, point))), between(start, point));
      else if (!corner) place(box, moved(old, ...shift));
      else {
        const fixed = [0, 1].map((axis) => old[axis] + old[axis + 2] * (1 - corner[axis]));
        place(box, between(fixed, [0, 1].map((axis) => within(old[axis] + old[axis + 2] * corner[axis] + shift[axis], 0, 100))));
      }
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = null;
      if (!isDragged) return;
      // The browser took the touch for a pinch.
      if (event.type === "pointercancel") return isNew ? rows.get(box).querySelector("[data-tool=remove]").click() : place(box, old);
      box.focus({ preventScroll: true });
      announce(form);
    };
  });
  canvas.addEventListener("dblclick", () => canvas.contains(document.activeElement) && name(document.activeElement));

  canvas.addEventListener("keydown", (event) => {
    const box = event.target, bounds = boundsOf(rows.get(box)), [across, down] = ARROWS[event.key] ?? [];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter") name(box);
    else if (event.key === "Delete" || event.key === "Backspace") rows.get(box).querySelector("[data-tool=remove]").click();
    else if (across === undefined) return;
    else if (!event.shiftKey) place(box, moved(bounds, across, down));
    else place(box, [bounds[0], bounds[1], within(bounds[2] + across, SMALLEST, 100 - bounds[0]), within(bounds[3] + down, SMALLEST, 100 - bounds[1])]);
    event.preventDefault();
    event.stopPropagation();
    announce(form);
  });

  form.querySelector("[data-tool=box]").addEventListener("click", () => {
    const offset = (boxes().length * 6) % 36;
    addBox([20 + offset, 20 + offset, 24, 14]).focus();
    announce(form);
  });
  const list = form.querySelector("[data-rows=box]");
  list.addEventListener("input", (event) => paint(boxOf(event.target.closest("li"))));
  list.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && !event.ctrlKey && !event.metaKey && event.target.matches("input") && boxOf(event.target.closest("li")).focus());
  // A box and its row are marked together.
  form.addEventListener("focusin", ({ target }) => {
    for (const box of boxes()) {
      const isChosen = box === target || rows.get(box).contains(target);
      for (const part of [box, rows.get(box)]) part.classList.toggle("chosen", isChosen);
    }
  });
}
