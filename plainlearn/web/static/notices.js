// Telling the learner something, and what a page that the server refused with has to tell.
export const notice = (text, tone = "warning") => Object.assign(document.createElement("p"), { className: `notice ${tone}`, textContent: text });

export function failureIn(page) {
  const said = page.querySelector("[data-failure], main .notice.warning") ?? page.querySelector("main") ?? page.body;
  return said.textContent.trim();
}
