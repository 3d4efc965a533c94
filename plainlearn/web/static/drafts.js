// What is typed stays in the browser until the server has it.
const WEEK = 7 * 24 * 3600 * 1000;
const PREFIX = "draft:";
const FIELDS = "[data-guess], [data-draft]";

// An activity's box is known by the activity's address, and its text is for one step.
const keyOf = (field) => PREFIX + (field.dataset.draft ?? location.pathname);
const stepOf = (field) => field.form?.elements.step?.value;

// What a written answer is about, by which its text is known again when the activity is started anew.
const taskOf = (field) =>
  field.matches("textarea[data-guess]") ? [...document.querySelectorAll("main :is(.card, .question)")].map((part) => part.textContent).join("") + field.placeholder : undefined;
const activityIn = (key) => key.slice(0, key.lastIndexOf("/"));

// Storage may be forbidden or full, and the page must work all the same.
function storing(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

const read = (key) => storing((store) => JSON.parse(store.getItem(key)));
const forget = (key) => storing((store) => store.removeItem(key));
const keep = (key, draft) => storing((store) => store.setItem(key, JSON.stringify({ ...draft, at: Date.now() })));

// The note editor's drafts: the entries of this page's form of "fields" or of "lines".
const noteKey = (form) => `${PREFIX}note ${location.pathname} ${form}`;
export const noteDraft = {
  read: (form) => read(noteKey(form))?.entries,
  keep: (form, entries) => keep(noteKey(form), { entries }),
  forget: (form) => forget(noteKey(form)),
};

document.addEventListener("input", ({ target: field }) => {
  if (!field.matches(FIELDS)) return;
  if (field.value) keep(keyOf(field), { text: field.value, step: stepOf(field), task: taskOf(field) });
  else forget(keyOf(field));
});

// Returns what to call once the server has answered. What was typed meanwhile is still kept.
export function sendingDrafts(form) {
  const sent = [...form.querySelectorAll(FIELDS)].map((field) => [keyOf(field), field.value]);
  return () => sent.forEach(([key, text]) => read(key)?.text === text && forget(key));
}

// A written answer that was left at another of the activity's addresses returns to an empty box for the same task.
// One for another task is returned, once.
function takeOverLeft(box) {
  if (!box || box.value || !taskOf(box)) return "";
  const keys = (storing(Object.keys) ?? []).filter((key) => key !== keyOf(box) && activityIn(key) === activityIn(keyOf(box)));
  const left = keys.map((key) => [key, read(key)]).filter(([, draft]) => draft?.task).sort(([, a], [, b]) => b.at - a.at);
  const [key, draft] = left.find(([, each]) => each.task === taskOf(box)) ?? left.find(([, each]) => !each.wasShown) ?? [];
  if (!draft) return "";
  if (draft.task !== taskOf(box)) return keep(key, { ...draft, wasShown: true }), draft.text;
  box.value = draft.text;
  keep(keyOf(box), { ...draft, step: stepOf(box) });
  forget(key);
  return "";
}

// Returns a text that was typed for an earlier step, and that the server may never have got.
export function restoreDrafts(root) {
  for (const field of root.querySelectorAll(FIELDS)) {
    const draft = read(keyOf(field));
    if (draft && draft.step === stepOf(field)) field.value = draft.text;
  }
  const draft = root.matches("main") && read(PREFIX + location.pathname);
  const box = root.querySelector("[data-guess]");
  if (!draft) return takeOverLeft(box);
  if (box?.value === draft.text) return "";
  forget(PREFIX + location.pathname);
  return root.textContent.includes(draft.text.trim()) && draft.text.length > 20 ? "" : draft.text;
}

for (const key of storing(Object.keys) ?? []) {
  if (key.startsWith(PREFIX) && !(Date.now() - read(key)?.at < WEEK)) forget(key);
}
