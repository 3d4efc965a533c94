"""The marks that site generators and note-taking programs add to Markdown, rewritten as what a parser knows."""

import posixpath
import re
import textwrap
from collections.abc import Callable
from urllib.parse import quote

from plainlearn.documents.files import SourceFiles
from plainlearn.documents.formats.directives import excerpt
from plainlearn.documents.writing import fenced
from plainlearn.workspace.front_matter import without_front_matter
from plainlearn.workspace.verbatim import verbatim_spans

_MDBOOK = re.compile(r"(?<!\\)\{\{ *#(include|rustdoc_include|playground) +([^\s:}]+)(?::([^\s}]*))?[^}\n]{0,100}\}\}")
_SNIPPET = re.compile(r"""(?m)^([ \t]*)(?:-+8<-+ +["']([^"'\n:]+):?([^"'\n]*)["']|\{!>? *([^\s!]+)[^!\n]*!\}"""
                      r"""|\{% *include(?:-markdown|_relative)? +["']?([^\s"']+)[^%]{0,300}%\})[ \t]*$""")  # fmt: skip
_FASTAPI = re.compile(r"(?m)^\{\* +(\S+)(?: +ln\[([\d:,]+)\])?.{0,200}\*\}$")
_DOCSIFY = re.compile(r"""(?m)^\[[^\]\n]*\]\(([^\s)]+) +["']:include([^"'\n]*)["']\)""")
# The Rust book's own tag.
_LISTING = re.compile(r'(?m)^</?Listing(?: +[\w-]+="[^"\n]*")* *>$')
_ATTRIBUTE = r"""(?:[#.][\w:.-]+|[\w-]+=(?:"[^"\n]*"|'[^'\n]*'|[^\s}]+))"""
# Each is applied to what is neither code nor a formula.
_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    # Obsidian's comments, embedded files and links, and the marks of flashcards.
    (r"%%[^%\n]{0,500}%%", ""),
    (r"!\[\[([^\[\]|\n]{1,200})[^\[\]\n]{0,50}\]\]", lambda found: f"![]({quote(found[1])})"),
    (r"(?i)(?m:^\[\[?_?toc_?\]\]?$)", ""),
    (r"\[\[(?! )(?:[^\[\]|\n]{1,200}\|)?([^\[\]\n]{1,200})\]\]", r"\1"),
    (r"(?<![=\w])==(?=[^\s=])([^=\n]{1,200})(?<=\S)==", r"**\1**"),
    (r"(?<=[^\s:])(?: ?→?:::←? ?| :: )(?=\S)", " — "),
    # GitBook's hints, then any other template tag or shortcode.
    (r"""\{% *hint +style=["'](\w+)["'] *%\}""", r"::: \1"),
    (r"\{% *endhint *%\}", ":::"),
    (r"\{%[^%]{0,300}%\}|\{\{ *[<%#][^{}]{0,300}\}\}", ""),
    (r"\{\{(?:c\d+::)?([^{}\n]{1,500}?)(?:::[^{}:\n]{1,40})?\}\}", r"\1"),
    # MkDocs: tabs, blocks, keys, icons, abbreviations and the places of generated reference.
    (r'(?m)^( *)===[+!]? +"(.*)" *$', r'\1!!! tab "\2"'),
    (r"(?m)^( *)///+ *(?:([\w-]+)(?: *\| *(.*))?)? *$", r"\1::: \2 \3"),
    (r"(?<!\w)\+\+(\w[\w+-]{0,40}\w)\+\+", r"<kbd>\1</kbd>"),
    (r":(?:material|fontawesome|octicons|simple)-[\w-]+:", ""),
    (r"(?m)^\*\[[^\]\n]+\]:.*|^::: +\w+\.[\w.]+\n(?: +.*\n)*", ""),
    # docsify's two kinds of box, and its marks in headings.
    (r"(?m)^( *)([!?])> ?", lambda found: f"{found[1]}> [!{'IMPORTANT' if found[2] == '!' else 'TIP'}]\n{found[1]}> "),
    (r" ?\{docsify-ignore(?:-all)?\}| :id=[\w-]+", ""),
    # MyST's labels and breaks, MDX's imports, and lists of attributes.
    (r"""(?m)^(?:\([\w:.-]+\)=|\+\+\+.*|import .* from ["'].*|export (?:const|default) .*)$""", ""),
    (rf"(?<!:::)(?<!::: )\{{:? *{_ATTRIBUTE}(?: +{_ATTRIBUTE})* *\}}", ""),
    # In Chinese no space follows the closing mark, and after a bracket CommonMark then takes it for text.
    (
        r"\*\*(?=[^\s*])([^*\n]{1,300})(?<=\S)\*\*",
        lambda found: found[0] if found[0].isascii() else f"<b>{found[1]}</b>",
    ),
    (r"(?m)^<(center|div|p)(?: +align=[^<>\n]*)?>([^<>\n]+)</\1> *$", r"\n\2\n"),
    # Markdown inside a block of HTML counts only after an empty line.
    (r"(?m)^( *<(?:div|details|figure|figcaption|center|aside)\b[^<>\n]*>|.*</summary>) *\n(?=.)", r"\1\n\n"),
]


def as_common_markdown(text: str, file: str, files: SourceFiles) -> str:
    text = _with_includes(text, file, files)
    text = (
        _from_d2lbook(text)
        if re.search(r"(?m)^(?:```toc$|```\{\.python \.input|:(?:label|begin_tab):`)", text)
        else text
    )
    text = _LISTING.sub(_captioned, text)
    pieces = re.split(r"(?m)^%%[ \t]*$", text)
    text = "".join(pieces[::2]) if len(pieces) % 2 else text
    if files.generator == "mdbook":
        text = re.sub(r"\\\\([()\[\]])", r"\\\1", text)
    # What must stay as it is steps aside, so that a rewrite sees whole lines and the marks around code.
    kept, parts, position = list[str](), [], 0
    for start, end, kind in verbatim_spans(text := text.replace("\0", "")):
        span = text[start:end]
        is_bracketed = kind == "maths" and span.startswith("\\(")
        # A displayed formula at the start of a line is a block, even with no empty line before it.
        gap = "\n\n" * (kind == "maths" and span.startswith("$$") and text[start - 1 : start] == "\n")
        parts += [text[position:start], f"{gap}\0{len(kept)}\0{gap}"]
        kept.append(f"${span[2:-2].strip()}$" if is_bracketed else span)
        position = end
    text = re.sub(r"(?ms)^( *)\\\[(.{1,2000}?)\\\] *$", r"\1$$\2$$", "".join(parts) + text[position:])
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return re.sub(r"\0(\d+)\0", lambda found: kept[int(found[1])], text)


def _captioned(listing: re.Match[str]) -> str:
    given = dict(re.findall(r'([\w-]+)="([^"]*)"', listing[0]))
    number = given.get("number") and f"Listing {given['number']}"
    caption = ": ".join(filter(None, (number, given.get("file-name"), given.get("caption"))))
    return f"\n*{caption}*\n" if caption else ""


def _from_d2lbook(text: str) -> str:
    """It gives each passage and program for several frameworks. PyTorch's is kept, which is what its site shows."""

    def for_pytorch(found: re.Match[str]) -> str:
        return found["text"] if re.search("pytorch|all", found["tabs"]) else ""

    def program(found: re.Match[str]) -> str:
        is_shown = re.search("pytorch|all", found[1]) if found[1] else not has_tabs
        return f"```python\n{found[2]}```" if is_shown else ""

    has_tabs = bool(re.search("(?:#@|%%)tab", text))
    text = re.sub(
        r"(?m)^:begin_tab:`(?P<tabs>.*)`\n(?P<text>(?:(?!:(?:end|begin)_tab:).*\n)*+):end_tab:", for_pytorch, text
    )
    text = re.sub(r"(?m)^```\{\.python.*\n(?:(?:#@|%%)tab (.*)\n)?((?:(?!```).*\n)*+)```", program, text)
    text = re.sub(
        r"(?m)^:(?:label|eqlabel|width|height|bibliography):`.*`$|\(~~[^~]{0,500}~~\)|[(\[]\*\*|\*\*[)\]](?![(\[])",
        "",
        text,
    )
    text = re.sub(r":(numref|ref|eqref|cite|citet):`", r"{\1}`", text)
    return text.replace("```toc\n", "```{toctree}\n").replace("```eval_rst", "```{eval-rst}")


def _with_includes(text: str, file: str, files: SourceFiles) -> str:
    def included(reference: str, selection: str) -> str:
        with files.including(file, reference) as (name, inner):
            inner = _selected(inner, selection)
            return _with_includes(without_front_matter(inner), name, files) if name.endswith(".md") else inner

    def mdbook(found: re.Match[str]) -> str:
        inner = included(found[2], found[3] or "")
        return fenced(inner, "rust") if found[1] == "playground" else inner

    def snippet(found: re.Match[str]) -> str:
        return textwrap.indent(included(found[2] or found[4] or found[5], found[3] or ""), found[1])

    def docsify(found: re.Match[str]) -> str:
        inner, suffix = included(found[1], ""), posixpath.splitext(found[1])[1][1:]
        return inner if suffix == "md" and "code" not in found[2] else fenced(inner, suffix)

    def fastapi(found: re.Match[str]) -> str:
        inner = excerpt(included(found[1], ""), {"lines": (found[2] or "").replace(":", "-")})
        return fenced(inner, posixpath.splitext(found[1])[1][1:])

    text = _FASTAPI.sub(fastapi, text)
    return _DOCSIFY.sub(docsify, _SNIPPET.sub(snippet, _MDBOOK.sub(mdbook, text)))


def _selected(text: str, selection: str) -> str:
    """Lines by their numbers, as in `2:10`, or between the two comments that name them."""
    if re.fullmatch(r"[\d:]+", selection):
        text = excerpt(text, {"lines": selection.replace(":", "-")})
    elif selection:
        name = re.escape(selection)
        # As in mdBook, a part that is never closed runs to the end. One that is never opened is the whole file.
        text = re.split(rf"(?:ANCHOR: *|\[start:){name}(?![\w-]).*\n", text, maxsplit=1)[-1]
        text = re.split(rf"(?m)^.*(?:ANCHOR_END: *|\[end:){name}(?![\w-])", text, maxsplit=1)[0]
    return re.sub(r"(?m)^.*(?:\bANCHOR(?:_END)?:|-8<-+ \[(?:start|end):).*\n?", "", text).rstrip("\n")
