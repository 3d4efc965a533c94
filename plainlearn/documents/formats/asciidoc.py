"""AsciiDoc, rewritten as HTML. The converters on PyPI either run commands that a document names, or lack includes."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from plainlearn.documents.files import SourceFiles
from plainlearn.documents.formats.directives import admonition, code_block, excerpt
from plainlearn.documents.formats.markdown import page_of
from plainlearn.documents.formats.page import Page
from plainlearn.documents.formats.tidying import formula
from plainlearn.documents.wordings import wording

INCLUDE = re.compile(r"(?m)^include::([^\[\n]+)\[(.*)\][ \t]*$")
_ATTRIBUTE = re.compile(r":(!?)([\w-]+)(!?):(?: +(.*))?")
_CONDITION = re.compile(r"(ifn?def|ifeval|endif)::([^\[]*)\[(.*)\]")
_FENCE = re.compile(r"([-.=*_+/])\1{3,}|--|\|={3,}|```.*")
_HEADING = re.compile(r"(={1,6}) +(\S.*?)(?: +=+)?")
_UNDERLINES = "=-~^+"
_ITEM = re.compile(r"\s*(\*{1,5}|-|\.{1,5}|\d{1,2}\.|<\d+>)\s+(\S.*)")
_TERM = re.compile(r"\s*(\S.{0,200}?)(?:::{1,3}|;;)(?:\s+(\S.*))?")
_ANCHOR = re.compile(r"\[\[([\w:.-]+)(?:,[^\]]*)?\]\]|\[#([\w:-]+)[^\]]*\]")
_LITERAL = re.compile(
    r"``([^`']+)``|`\+?([^`]+?)\+?`(?!')"
    r"|(?:stem|latexmath):\[(.*?)(?<!\\)\]|(?<![\w+])\+([^+\s]+)\+(?![\w+])"
)
_INLINE = [
    (r"\(\(\(.{1,200}?\)\)\)|indexterm:\[[^\]]*\]|\[\[[\w:.,-]+\]\]|\[\.[\w.-]+\](?=[#*_])|pass:\w*(?=\[)", ""),
    (r"\(\((\w[^()]{0,100})\)\)", r"\1"),
    (r"image::?([^\s\[]+)\[([^\],=]*)[^\]]*\]", r'<img src="\1" alt="\2">'),
    (r"linkgit:([\w.-]+)\[(\d)\]", r"\1(\2)"),
    (r"(?:link:)?(https?://[^\s\[]+)\[\^?\]", r"\1"),
    (r"(?:link:)?(https?://[^\s\[]+)\[([^\]]*?)\^?\]", r'<a href="\1">\2</a>'),
    (r"(?:link|xref|mailto):[^\s\[]+\[([^\]]*)\]", r"\1"),
    (r"(?:kbd|btn):\[([^\]]*)\]", r"<code>\1</code>"),
    (r"footnote:\w*\[([^\]]*)\]", r" (\1)"),
    (r"&quot;`|``(?=\w)", "“"),
    (r"`&quot;|(?<=\S)''", "”"),
    (r"\*\*(.{1,300}?)\*\*|(?<![\w*])\*(?=\S)([^*]{1,300})(?<=\S)\*(?!\w)", r"<b>\1\2</b>"),
    (r"__(.{1,300}?)__|(?<![\w/\"])_(?=\S)([^_]{1,300})(?<=\S)_(?!\w)", r"<em>\1\2</em>"),
    (r"(?<![\w^])\^([\w+-]{1,20})\^", r"<sup>\1</sup>"),
    (r"(?<=\w)~([\w+-]{1,20})~", r"<sub>\1</sub>"),
    (r" \+\n", "<br>"),
]
_KNOWN = {
    "nbsp": " ", "plus": "+", "asterisk": "*", "caret": "^", "tilde": "~", "startsb": "[", "endsb": "]", "empty": "",
    "litdd": "--", "backslash": "\\", "apostrophe": "'", "backtick": "`", "vbar": "|", "cpp": "C++", "sp": " ",
}  # fmt: skip


def looks_like_asciidoc(text: str) -> bool:
    return bool(re.search(r"(?m)^(?:\[(?:source|verse)\b.*\]|include::\S+\[.*\]|ifn?def::.*)$|\blinkgit:", text))


def read_asciidoc(text: str, file: str, files: SourceFiles) -> Page:
    attributes = dict(_KNOWN)
    lines = list(_expanded(text, file, files, attributes, 0))
    titles = {}
    for anchor, *following in zip(lines, lines[1:], [*lines[2:], ""], strict=False):
        if named := _ANCHOR.fullmatch(anchor):
            title = next((line for line in following if not line.startswith("[")), "")
            titles[named[1] or named[2]] = (
                title.partition("\0")[0].lstrip("=. ").replace("`", "") if len(title) < 100 else ""
            )
    html = "".join(_Writer(titles, attributes.get("imagesdir", "")).blocks(lines))
    return page_of(html, file, files)._replace(author=attributes.get("author"))


def _expanded(text: str, file: str, files: SourceFiles, attributes: dict[str, str], shift: int) -> Iterator[str]:
    """Its lines, with includes, conditions and attributes carried out."""
    hidden: list[bool] = []
    for line in text.expandtabs().split("\n"):
        line = re.sub(r"\{([\w-]+)\}", lambda name: attributes.get(name[1], name[0]), line.rstrip())
        if condition := _CONDITION.fullmatch(line):
            is_set = any(name in attributes for name in re.split("[,+]", condition[2]))
            fails = condition[1] == ("ifndef" if is_set else "ifdef")
            if condition[1] == "endif":
                del hidden[-1:]
            elif not condition[3] or condition[1] == "ifeval":
                hidden.append(fails)
        elif any(hidden):
            continue
        elif stated := _ATTRIBUTE.fullmatch(line):
            attributes[stated[2]] = (stated[4] or "")[:500]
            if stated[1] or stated[3]:
                del attributes[stated[2]]
        elif included := INCLUDE.match(line):
            options = dict(re.findall(r'(\w+)="?([^",]*)', included[2]))
            offset = int(step) if re.fullmatch(r"[+-]?\d", step := options.get("leveloffset", "")) else 0
            with files.including(file, included[1]) as (name, inner):
                tag = options.get("tag") or options.get("tags")
                cut = {"start-after": f"tag::{tag}[]", "end-before": f"end::{tag}[]"} if tag else {}
                inner = excerpt(inner, {**cut, "lines": options.get("lines", "").replace("..", "-")})
                yield from _expanded(inner, name, files, attributes, shift + offset)
        else:
            # A heading carries its file along, behind a code that no text holds.
            yield f"{'=' * shift}{line}\0{file}" if _HEADING.fullmatch(line) else line


class _Writer:
    def __init__(self, titles: dict[str, str], pictures: str) -> None:
        self._titles, self._pictures = titles, pictures

    def blocks(self, lines: Sequence[str]) -> Iterator[str]:
        at, style, title, anchor = 0, [""], "", ""
        while at < len(lines):
            line, under = lines[at], lines[at + 1] if at + 1 < len(lines) else ""
            (line, _code, file), at = line.partition("\0"), at + 1
            if named := _ANCHOR.fullmatch(line):
                anchor = named[1] or named[2]
            elif re.fullmatch(r"\[[^\[\]]*\]", line):
                style = [each.strip(' "') for each in line[1:-1].split(",")]
            elif re.match(r"\.[^\s.]", line):
                title = line[1:]
            elif line not in ("", "+", "<<<", "'''", "toc::[]") and not re.match("//(?!//)", line):
                is_underlined = len(set(under)) == 1 and under[0] in _UNDERLINES and abs(len(under) - len(line)) < 3
                if (marked := _HEADING.fullmatch(line)) or (is_underlined and len(under) > 2 and line[0].isalnum()):
                    level = len(marked[1]) if marked else _UNDERLINES.index(under[0]) + 1
                    words = self._inline(marked[2] if marked else line)
                    yield f'<h{level} id="{escape(anchor)}" data-file="{escape(file)}">{words}</h{level}>'
                    at += not marked
                    # The lines under a book's title name its authors and its revision.
                    while level == 1 and marked and at < len(lines) and lines[at]:
                        at += 1
                else:
                    fence = "```" if line.startswith("```") else line if _FENCE.fullmatch(line) else ""
                    end = next((n for n in range(at, len(lines)) if _closes(lines[n], fence)), len(lines))
                    yield self._block(fence, lines[at - (not fence) : end], style, title)
                    at = end + bool(fence)
                style, title, anchor = [""], "", ""

    def _block(self, fence: str, lines: Sequence[str], style: Sequence[str], title: str) -> str:
        text, kind, mark = re.sub("\0.*", "", "\n".join(lines)), style[0].lower(), fence[:1] if fence != "--" else "="
        caption = f"<figcaption>{self._inline(title)}</figcaption>" * bool(title)
        if mark == "/" or kind == "comment":
            return ""
        if kind in ("stem", "latexmath"):
            return formula(text, True)
        if mark == "+":
            return text
        if mark in ("-", ".", "`") or kind in ("source", "listing", "literal", "verse"):
            return caption + code_block(re.sub(r"(?m) *(?://|#)? *<(\d+)>$", r"  (\1)", text), "".join(style[1:2]))
        if mark == "|":
            return caption + self._table(lines, style)
        if labelled := not fence and re.match(r"(NOTE|TIP|IMPORTANT|WARNING|CAUTION): ", text):
            kind, lines = labelled[1].lower(), text[labelled.end() :].split("\n")
        inner = "".join(self.blocks(lines)) if fence else self._paragraph(lines)
        if wording("admonitions").fullmatch(kind) or mark == "*":
            opening, _markup, closing = admonition(kind, title, "")
            return opening + inner + closing
        if mark == "_" or kind == "quote":
            return f"<blockquote>{inner}</blockquote>"
        return f"<figure>{inner}{caption}</figure>" if text.startswith("image:") else caption + inner

    def _paragraph(self, lines: Sequence[str]) -> str:
        if _ITEM.fullmatch(lines[0]):
            return self._list(lines)
        if not _TERM.fullmatch(lines[0]) or lines[0].startswith("image:"):
            text = "\n".join(lines)
            return code_block(re.sub("\0.*", "", text)) if text.startswith(" ") else f"<p>{self._inline(text)}</p>"
        html, meaning = "", list[str]()
        for line in lines:
            if term := _TERM.fullmatch(line):
                html += f"{self._meaning(meaning)}<dt>{self._inline(term[1])}</dt>"
                meaning = [term[2]] if term[2] else []
            else:
                meaning.append(line.strip())
        return f"<dl>{html}{self._meaning(meaning) or '<dd></dd>'}</dl>"

    def _meaning(self, lines: Sequence[str]) -> str:
        return f"<dd>{self._paragraph(lines)}</dd>" if lines else ""

    def _list(self, lines: Sequence[str]) -> str:
        items: list[list[str]] = []
        outer = ""
        for line in lines:
            item = _ITEM.fullmatch(line)
            mark = re.sub(r"\d+", "1", item[1]) if item else ""
            outer = outer or mark
            items.append([item[2]]) if item and mark == outer else items[-1].append(line)
        html = ""
        for texts in items:
            inner = next((n for n, line in enumerate(texts) if n and _ITEM.fullmatch(line)), len(texts))
            below = self._list(texts[inner:]) if texts[inner:] else ""
            html += "<li>" + self._inline("\n".join(texts[:inner])) + f"{below}</li>"
        first = re.match(r"\s*<?(\d+)", lines[0])
        return f"<ul>{html}</ul>" if outer[0] in "*-" else f'<ol start="{first[1] if first else 1}">{html}</ol>'

    def _table(self, lines: Sequence[str], style: Sequence[str]) -> str:
        cells = re.split(r"(?:(?<!\S)[\d.+<>^]*[aehlms]?)?(?<!\\)\|", "\n".join(lines))[1:]
        stated = re.search(r"cols=\"?(?:(\d)\*|([^=]*))", ",".join(style))
        columns = len(re.findall(r"(?:^|,)(?![a-z]{4})", stated[2])) if stated and stated[2] else 0
        width = int(stated[1]) if stated and stated[1] else max(columns, next(filter(None, lines), "").count("|"), 1)
        tags = ["th" if n < width else "td" for n in range(len(cells))]
        cells = [f"<{tag}>{self._inline(cell)}</{tag}>" for tag, cell in zip(tags, cells, strict=True)]
        rows = ("".join(cells[n : n + width]) for n in range(0, len(cells), width or 1))
        return f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>"

    def _inline(self, text: str) -> str:
        kept: list[str] = []

        def aside(found: re.Match[str]) -> str:
            code = found[1] or found[2] or found[4] or ""
            kept.append(formula(found[3], False) if found[3] else f"<code>{escape(code)}</code>")
            return f"\0{len(kept) - 1}\0"

        def referred(found: re.Match[str]) -> str:
            name = found[1].rpartition("#")[2]
            return found[2] or self._titles.get(name) or name.replace("_", " ").strip()

        text = re.sub(r'"`(.{1,300}?)`"', r"“\1”", re.sub("\0.*", "", text), flags=re.DOTALL)
        text = re.sub(r"<<([^<>,]{1,100})(?:, *([^<>]{1,200}))?>>", referred, _LITERAL.sub(aside, text))
        text = escape(text, quote=False).replace('"', "&quot;")
        if self._pictures:
            text = re.sub(r"\b(image::?)(?!https?:)", lambda found: f"{found[1]}{escape(self._pictures)}/", text)
        for pattern, replacement in _INLINE:
            text = re.sub(pattern, replacement, text)
        return re.sub(r"\0(\d+)\0", lambda found: kept[int(found[1])], text)


def _closes(line: str, fence: str) -> bool:
    return (
        line == fence if fence else line in ("", "+") or bool(_FENCE.fullmatch(line) or re.fullmatch(r"\[.*\]", line))
    )
