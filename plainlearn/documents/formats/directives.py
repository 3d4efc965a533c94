"""What the directives and roles of Sphinx mean, whether they are written in reStructuredText or in MyST."""

import ast
import fnmatch
import posixpath
import re
import shlex
import textwrap
from collections.abc import Iterator, Mapping
from html import escape
from typing import NamedTuple

from plainlearn.documents.body import parser
from plainlearn.documents.files import SourceFiles, beside, is_local
from plainlearn.documents.formats.docstrings import documented
from plainlearn.documents.formats.tidying import formula
from plainlearn.documents.pruning import missing_output_note
from plainlearn.documents.wordings import wording
from plainlearn.workspace.messages import _

_SILENT = re.compile(
    r"(?:current)?module|autosummary|index|highlight|contents|meta|raw|(?:section|module|code)author|tabularcolumns|todo"
    r"|default-(?:domain|role)|test(?:setup|cleanup)|program|sectnum|bibliography|tableofcontents|role|header|footer"
    r"|youtube|video|ifconfig|title|target-notes|include-toc|footbibliography"
)
_CODE = re.compile(r".*(?:code|example|run|ipython|test|plot|exec|console|prompt|graphviz|mermaid|productionlist).*")
_DESCRIBED = re.compile(
    r"(?:class|static|abstract|coroutine|decorator)?(?:function|method)|class|exception|attribute|data|property|member"
    r"|decorator|(?:cmd)?option|envvar|describe|object|macro|type|var|struct|confval"
)
_TITLED = re.compile(r"admonition|topic|sidebar|dropdown|margin|details|toggle|example|callout|algorithm|axiom")
_LABELLED = re.compile(r"(?:group-|code-)?tab(?:-item|bed)?|rubric|centered|(?:grid-item-)?card|(?:list-|csv-)?table")
_VERSIONS = {
    "versionadded": "Added in version",
    "versionchanged": "Changed in version",
    "versionremoved": "Removed in version",
    "deprecated": "Deprecated since version",
    "deprecated-removed": "Deprecated since version",
}
_REFERENCES = ("ref", "doc", "numref", "any", "download", "eq", "eqref")
_PLAIN = ("term", "abbr", "guilabel", "menuselection", "index", "sub-ref", "keyword", "token", "cite", "footcite")
_TITLE_AND_TARGET = re.compile(r"(.*\S)\s+<([^<>]+)>", re.DOTALL)
_LABEL = re.compile(
    r"(?m)^\.\. _([^:\n]+):\n+(?:\.\. _.*\n+)*(?:\W{3,}\n)?(\S.*)\n[-=~^*#\"'+]{3,}$|^\((\S+)\)=\n+#+ (.*)"
    r"|^#+ (.*)\n:label:`(.*)`"
)
_FIRST_TITLE = re.compile(r"(?m)^ ?(\w.*)\n[-=~^*#]{3,}$|^# (.*)")
PAGE_SUFFIXES = (".rst", ".md", ".ipynb", ".txt", ".rest")


class Directive(NamedTuple):
    name: str
    argument: str
    options: Mapping[str, str]
    content: str


class Wrapping(NamedTuple):
    """HTML, with the markup that is still to be read between its two halves."""

    opening: str = ""
    markup: str = ""
    closing: str = ""


def code_block(code: str, language: str = "") -> str:
    return f'<pre class="language-{escape(language or "none")}">{escape(textwrap.dedent(code))}</pre>'


def admonition(kind: str, title: str, markup: str) -> Wrapping:
    heading = f'<p class="admonition-title">{escape(re.sub("[`*]", "", title))}</p>' if title.strip() else ""
    return Wrapping(f'<div class="admonition {escape(kind)}">{heading}', markup, "</div>")


def wrapping_of(directive: Directive, file: str, files: SourceFiles) -> Wrapping:
    full_name, argument, options, content = directive
    name = full_name.lower().rpartition(":")[2]
    both = f"{argument}\n\n{content}".strip("\n")
    if name == "toctree":
        return Wrapping("".join(_toctree(both, "glob" in options, file, files)))
    if name == "literalinclude":
        with files.including(file, argument) as (included, text):
            language = options.get("language") or posixpath.splitext(included)[1][1:]
            return Wrapping(code_block(excerpt(text, options), language))
    if full_name.startswith("auto") and name != "autosummary":
        if (found := documented(name.removeprefix("auto"), argument, options, files)) is None:
            files.report(file, _("it takes descriptions from code that is not in the source's folder"))
            if name != "automodule":
                found = f".. describe:: {argument}\n\n   {_('Its description is not in this source.')}"
        return Wrapping("", f"{found or ''}\n\n{content}")
    if name == "mdinclude":
        with files.including(file, argument) as (_included, text):
            return Wrapping(parser().render(excerpt(text, options)))
    if full_name == "click:run":
        return Wrapping(code_block("\n".join([*_commands(both), missing_output_note()]), "console"))
    if name == "math":
        return Wrapping("".join(formula(each, True) for each in both.split("\n\n")))
    if name in ("image", "figure"):
        picture = f'<img src="{escape("".join(argument.split()))}" alt="{escape(options.get("alt", ""))}">'
        return (
            Wrapping(f"<figure>{picture}<figcaption>", content, "</figcaption></figure>")
            if content
            else Wrapping(picture)
        )
    if (
        _SILENT.fullmatch(name)
        or (name == "only" and "html" not in argument)
        or "remove-cell" in options.get("tags", "")
    ):
        return Wrapping()
    if name in _VERSIONS:
        version, note = [*both.split(maxsplit=1), "", ""][:2]
        return Wrapping("", f"{_VERSIONS[name]} {version}: {note.strip()}" if note.strip() else "")
    if wording("admonitions").fullmatch(name):
        has_title = ":" in full_name or name in ("exercise", "solution")
        return admonition(
            name, f"{name.capitalize()}: {argument}" * bool(has_title and argument), content if has_title else both
        )
    if _TITLED.fullmatch(full_name.removeprefix("prf:")):
        return admonition("", argument or name.capitalize() * (name not in ("margin", "toggle")), content)
    if _DESCRIBED.fullmatch(name) and argument:
        terms = "".join(f"<dt><code>{escape(line)}</code></dt>" for line in argument.replace("\\\n", "").split("\n"))
        return Wrapping(f"<dl>{terms}<dd>", content, "</dd></dl>")
    if _CODE.fullmatch(name) or name == "parsed-literal":
        is_language = re.fullmatch(r"[\w+#-]*", argument)
        language = argument if is_language and argument else {"mermaid": name, "example": "python"}.get(name, "")
        return Wrapping(code_block(content if is_language else both, re.sub(r"i(python)3?", r"\1", language)))
    if _LABELLED.fullmatch(name) and argument:
        return Wrapping(
            f"<p><strong>{escape(re.sub('[`*]', '', argument))}</strong></p>" * (argument != "Footnotes"), content
        )
    return (
        Wrapping("<blockquote>", both, "</blockquote>") if name in ("epigraph", "pull-quote") else Wrapping("", content)
    )


def _commands(script: str) -> Iterator[str]:
    """Pallets' manuals give the calls by which their build runs an example. The reader is to see the commands."""
    try:
        calls = [node for node in ast.walk(ast.parse(textwrap.dedent(script))) if isinstance(node, ast.Call)]
        for call in sorted((call for call in calls if ast.unparse(call.func) == "invoke"), key=lambda c: c.lineno):
            given = dict(zip(("command", "args"), call.args, strict=False)) | {
                k.arg or "": k.value for k in call.keywords
            }
            program = ast.literal_eval(given["prog_name"]) if "prog_name" in given else ast.unparse(given["command"])
            arguments = ast.literal_eval(given["args"]) if "args" in given else []
            yield f"$ {program} {shlex.join(arguments)}"
    except (SyntaxError, ValueError, KeyError, TypeError, MemoryError):
        yield script


def excerpt(text: str, options: Mapping[str, str]) -> str:
    """The part of an included file that the options ask for."""
    lines = text.split("\n")
    if name := options.get("pyobject", "").rpartition(".")[2]:
        found = re.search(rf"(?m)^( *)(?:async def|def|class) {re.escape(name)}\b.*\n(?:\1[ )].*\n|\n)*", text + "\n")
        lines = found[0].split("\n") if found else lines
    for key, shift in (("start-after", 1), ("start-at", 0), ("end-before", 0), ("end-at", 1)):
        at = next((n + shift for n, line in enumerate(lines) if options.get(key) and options[key] in line), None)
        lines = lines[at:] if key.startswith("start") else lines[:at]
    first, last = (options.get(key, "") for key in ("start-line", "end-line"))
    lines = lines[int(first) if first.isdecimal() else None : int(last) if last.isdecimal() else None]
    if ranges := re.findall(r"(?=[\d-])(\d{0,6})(-?)(\d{0,6})", options.get("lines", "")):
        lines = [
            line for a, dash, b in ranges for line in lines[int(a or 1) - 1 : int(b or len(lines)) if dash else int(a)]
        ]
    return "\n".join(lines)


def _toctree(entries: str, has_globs: bool, file: str, files: SourceFiles) -> Iterator[str]:
    for line in filter(None, map(str.strip, entries.split("\n"))):
        title, target = titled.groups() if (titled := _TITLE_AND_TARGET.fullmatch(line)) else ("", line)
        if target in ("self", "genindex", "modindex", "search") or not is_local(target) or target.startswith(".. "):
            continue
        if has_globs and re.search(r"[*?\[]", target):
            pattern = beside(file, target)
            names = [
                name
                for name in files.names
                if name != file
                and name.endswith(PAGE_SUFFIXES[:3])
                and fnmatch.fnmatch(posixpath.splitext(name)[0], pattern)
                if "**" in pattern or name.count("/") == pattern.count("/")
            ]
        else:
            names = [page_named(target, file, files) or beside(file, target)]
        yield from (f'<h6 data-target="{escape(name)}">{escape(title)}</h6>' for name in names)


def page_named(target: str, file: str, files: SourceFiles) -> str | None:
    """Sphinx names a page without its suffix."""
    names = [target + suffix for suffix in (*PAGE_SUFFIXES, "")]
    near = (name for each in names if not target.startswith("/") and files.path(name := beside(file, each)))
    return next(near, None) or next(filter(None, (files.locate(file, name) for name in names)), None)


def role_as_html(role: str, text: str, file: str, files: SourceFiles) -> str:
    name = "cite" if role.startswith(("cite", "footcite")) else role.lower().rpartition(":")[2]
    title, target = titled.groups() if (titled := _TITLE_AND_TARGET.fullmatch(text)) else ("", text)
    if name == "math":
        return formula(text, False)
    if name in ("pep", "rfc"):
        return escape(title or f"{name.upper()} {text.partition('#')[0]}")
    if name == "cite":
        return escape(f"({text})")
    if name in _REFERENCES:
        return escape(re.sub(r" ?(?:%s|\{number\})", "", title) or _title_of(target, file, files))
    if tag := {"dfn": "dfn", "emphasis": "em", "strong": "b", "sub": "sub", "sup": "sup"}.get(
        name.removesuffix("erscript").removesuffix("script")
    ):
        return f"<{tag}>{escape(text)}</{tag}>"
    if name in _PLAIN:
        return escape((title or text).replace("-->", "→"))
    shown = title or (text.rpartition(".")[2] if text.startswith("~") else text.lstrip("!"))
    shown = shown.lstrip(".~") if name in ("func", "meth", "class", "attr", "exc", "data", "obj", "mod") else shown
    return f"<code>{escape(shown)}{'()' * (name in ('func', 'meth') and not title and shown[-1:] != ')')}</code>"


def _title_of(target: str, file: str, files: SourceFiles) -> str:
    if not files.labels and files.generator:
        texts = (files.read(name) or b"" for name in files.names if name.endswith((".rst", ".md")))
        labels = (found for text in texts for found in _LABEL.findall(text.decode(errors="replace").replace("\r", "")))
        files.labels = {"": ""} | {(a or c or f).lower(): b or d or e for a, b, c, d, e, f in labels}
    title = files.labels.get(target.lower())
    if not title and (page := page_named(target, file, files)) and page.endswith((".rst", ".md")):
        title = (first := _FIRST_TITLE.search(files.text(page))) and (first[1] or first[2])
    return re.sub(r":[\w:]+:(?=`)|`", "", title) if title else re.sub(r"[-_]", " ", re.split("[/:]", target)[-1])
