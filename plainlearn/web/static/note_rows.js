// A form's values as a list, and its rows of meanings or boxes, whose fields are named as in `box.7.name`.
export const entriesOf = (form) => [...new FormData(form)].map(([name, value]) => [name, value.replaceAll("\r\n", "\n")]);

export const announce = (form) => form.dispatchEvent(new Event("input"));

export function addRow(form, kind, id = Math.random().toString(36).slice(2)) {
  const row = form.querySelector(`[data-blank=${kind}]`).content.firstElementChild.cloneNode(true);
  row.dataset.row = `${kind}.${id}`;
  for (const field of row.querySelectorAll("[name]")) field.name = field.name.replace(".ID.", `.${id}.`);
  for (const part of row.querySelectorAll("[data-scripted]")) part.hidden = false;
  form.querySelector(`[data-rows=${kind}]`).append(row);
  return row;
}

// Whatever the entries leave out is emptied.
export function fill(form, entries) {
  const values = new Map(entries);
  for (const list of form.querySelectorAll("[data-rows]")) {
    const kind = list.dataset.rows;
    const ids = [...values.keys()].filter((name) => name.startsWith(`${kind}.`)).map((name) => name.split(".")[1]);
    list.replaceChildren();
    for (const id of new Set(ids)) addRow(form, kind, id);
  }
  for (const field of form.querySelectorAll(":is(input, textarea, select)[name]:not([name=spaced_tag], noscript *)")) {
    if (field.type === "checkbox") field.checked = values.has(field.name);
    else if (field.type === "radio") field.checked ||= values.get(field.name) === field.value;
    else field.value = values.get(field.name) ?? "";
  }
}
