// Typesetting formulas with KaTeX, which is loaded when a page first has one.
const loading = new Map();

function load(name) {
  if (!loading.has(name)) {
    const url = `/static/katex/${name}`;
    const element = name.endsWith(".css")
      ? Object.assign(document.createElement("link"), { rel: "stylesheet", href: url })
      : Object.assign(document.createElement("script"), { src: url });
    loading.set(name, new Promise((onload, onerror) => document.head.append(Object.assign(element, { onload, onerror }))));
  }
  return loading.get(name);
}

function render(element) {
  const source = element.textContent;
  const macros = element.closest("[data-macros]")?.dataset.macros ?? "{}";
  // A deletion may cut a construct in two. The formula is then set without its highlight.
  for (const tex of new Set([element.dataset.tex, source])) {
    try {
      window.katex.render(tex, element, {
        displayMode: element.matches(".prose .displayed"),
        macros: JSON.parse(macros),
        trust: (use) => use.command === "\\htmlClass" && use.class === "cloze",
        strict: false,
        maxSize: 30,
      });
      element.removeAttribute("title");
      element.classList.remove("broken");
      break;
    } catch (error) {
      Object.assign(element, { textContent: source, title: error.message }).classList.add("broken");
    }
  }
  delete element.dataset.tex;
}

export async function typeset(root) {
  const formulas = [...root.querySelectorAll(".maths[data-tex]")];
  if (!formulas.length) return;
  await Promise.all([load("katex.min.js"), load("katex.min.css")]);
  const texts = [...formulas, ...root.querySelectorAll("[data-macros]")].map((each) => each.dataset.tex ?? each.dataset.macros);
  if (texts.some((text) => /\\(ce|pu)\b/.test(text))) await load("mhchem.min.js");
  formulas.filter((element) => "tex" in element.dataset).forEach(render);
}
