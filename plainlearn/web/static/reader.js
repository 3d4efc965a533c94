// Picking the words of a page, and sending a file to the shelf.
const numberAt = (node) => (node.closest ? node : node.parentElement).closest("[data-word]")?.dataset.word;

function pick(value) {
  const button = document.querySelector("[data-pick]");
  button.value = value;
  button.form.requestSubmit(button);
}

document.addEventListener("click", (event) => {
  const page = event.target.closest("article.leaf");
  if (!page) return;
  const selection = getSelection();
  const selected = [...page.querySelectorAll("[data-word]")].filter((word) => !selection.isCollapsed && selection.containsNode(word, true));
  const [number, picked] = [numberAt(event.target), page.querySelector(".picked[data-word]")];
  if (event.shiftKey && number && picked) pick(`@${numberAt(picked)}-${number}`);
  // A longer selection is there to be copied.
  else if (selected.length > 12) return;
  else if (selected.length > 1) pick(`@${numberAt(selected[0])}-${numberAt(selected.at(-1))}`);
  else if (number) pick(`@${number}`);
  else if (picked) document.querySelector("[value=unpick]").click();
});

// Space scrolls to the foot of a page before it turns it.
const scrollsFirst = (event) => {
  const foot = document.querySelector("article.leaf")?.getBoundingClientRect().bottom;
  if ([" ", "PageDown"].includes(event.key) && foot > innerHeight + 30) event.stopPropagation();
};
addEventListener("keydown", scrollsFirst, { capture: true });

document.addEventListener("submit", (event) => {
  if (event.target.dataset.confirm && !confirm(event.target.dataset.confirm)) event.preventDefault();
});

export function sendFiles(send) {
  document.addEventListener("change", (event) => {
    const [file] = event.target.matches("[data-upload]") ? event.target.files : [];
    if (!file) return;
    send(`/reader/file?${new URLSearchParams({ name: file.name })}`, { method: "POST", body: file });
    event.target.value = "";
  });
}
