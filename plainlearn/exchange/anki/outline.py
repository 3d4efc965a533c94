"""The first half of turning HTML into Markdown: its text, with marks where the markup stood.

The text is not escaped yet, so whatever must escape escaping is put aside, and a numbered slot stands for it.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from html.parser import HTMLParser

from plainlearn.exchange.anki.colours import COLOURED, vivid_colour, with_bold_for_colour
from plainlearn.exchange.anki.deletions import OPENING, is_self_contained
from plainlearn.workspace import limits
from plainlearn.workspace.text import with_whole_tags

# Unicode's noncharacters, which no text holds.
SLOT, FENCE, END, EDGE, INDENT = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3", "\ufdd4"
BOLD, ITALIC, STRUCK = "\ufde0\ufde1", "\ufde2\ufde3", "\ufde4\ufde5"
EMPHASIS = {BOLD: "**", ITALIC: "*", STRUCK: "~~"}
STYLE_MARKS = re.compile("[\ufde0-\ufde7]")

_EMPHASES = {
    **dict.fromkeys(("b", "strong", "u", "mark", "h1", "h2", "h3", "h4", "h5", "h6", "dt"), BOLD),
    **dict.fromkeys(("i", "em", "cite", "var"), ITALIC),
    **dict.fromkeys(("s", "del", "strike"), STRUCK),
}
_STYLED = {r"font-weight:(?:bold|[6-9]00)": BOLD, "font-style:italic": ITALIC, "line-through": STRUCK}
_UNSEEN = {"script", "style", "head", "title", "template", "button", "select", "svg", "rp", "noscript", "iframe"}
_VOID = {"br", "hr", "img", "source", "input", "meta", "link", "wbr", "col", "area", "embed", "param", "track", "base"}
_BLOCKS = {"div", "center", "section", "article", "header", "footer", "figure", "figcaption", "details", "summary"}
_BLOCKS |= {"dl", "dt", "dd", "caption", "h1", "h2", "h3", "h4", "h5", "h6"}
_CODE = {"pre", "code", "kbd", "tt", "samp"}
_CLOSED_BY = {"li": ("li",), "p": ("p",), "td": ("td", "th"), "th": ("td", "th"), "tr": ("td", "th", "tr")}
_SCRIPTS = {
    "sup": dict(zip("0123456789+-−=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ", strict=True)),
    "sub": dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True)),
}
_SPACE = re.compile(r"[ \t\r\n\f]+")
_EDGES = re.compile(f"(?<![ {EDGE}])(?: *{EDGE})+ *")
_PADDING = f" \xa0{INDENT}"


def lines_of(text: str) -> str:
    """The edge of a block ends a line, unless the line is empty."""
    if EDGE not in text:
        return text
    return _EDGES.sub(lambda edge: "" if text[edge.start() - 1 : edge.start()] in "\n" else "\n", text)


@dataclass(slots=True)
class _Element:
    tag: str
    attributes: dict[str, str | None]
    style: str = ""
    emphasis: str = ""
    parts: list[str] = field(default_factory=list)
    # A list's items, a row's cells, or a table's rows.
    children: list[list[str]] = field(default_factory=list)


class Outline(HTMLParser):
    def __init__(self, link: Callable[[str], str], reveal: bool) -> None:
        """`link` gives the place of a media file. With `reveal`, what a style hides is kept."""
        super().__init__()
        self._link, self._reveal = link, reveal
        self._open = [_Element("", {})]
        self._colours: set[str] = set()
        self.aside: list[str] = []

    def read(self, html: str) -> str:
        self.feed(with_whole_tags(html))
        self.close()
        while len(self._open) > 1:
            self._close()
        text = lines_of("".join(self._open[0].parts))
        return with_bold_for_colour(text, BOLD, len(self._colours)) if self._colours else text

    def put_aside(self, markdown: str, mark: str = SLOT) -> str:
        self.aside.append(markdown)
        return f"{mark}{len(self.aside) - 1}{END}"

    def media(self, name: str | None) -> str:
        target = self._link(name.strip()) if name and name.strip() else ""
        return self.put_aside(f"![]({quoted(target)})") if target else ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        style = "".join((attributes.get("style") or "").lower().split())
        while self._open[-1].tag in _CLOSED_BY.get(tag, ()):
            self._close()
        if tag in ("img", "audio", "video", "source", "embed", "object") and not self._hides(style, attributes):
            self._open[-1].parts.append(self.media(attributes.get("src") or attributes.get("data")))
        elif tag in ("br", "hr"):
            self._open[-1].parts.append("\n" if tag == "br" else "\n\n")
        if tag in _VOID:
            return
        if len(self._open) > limits.NESTING:
            self._open[-1].parts.append(EDGE * (tag in _BLOCKS))
            return
        emphasis = _EMPHASES.get(tag, "") if "font-weight:normal" not in style else ""
        if style and not emphasis:
            emphasis = next((marks for pattern, marks in _STYLED.items() if re.search(pattern, style)), "")
        if tag in ("span", "font") and not emphasis and (colour := vivid_colour(style, attributes)):
            self._colours.add(colour)
            emphasis = COLOURED
        self._open.append(_Element(tag, attributes, style, emphasis))

    def handle_endtag(self, tag: str) -> None:
        if any(element.tag == tag for element in self._open):
            while self._close() != tag:
                pass

    def handle_data(self, data: str) -> None:
        if any(element.tag == "pre" or "white-space:pre" in element.style for element in self._open):
            data = data.replace("\r", "").expandtabs(4).replace("  ", "\xa0\xa0")
        else:
            data = _SPACE.sub(" ", data)
        self._open[-1].parts.append(data)

    def _hides(self, style: str, attributes: dict[str, str | None]) -> bool:
        return not self._reveal and ("display:none" in style or "visibility:hidden" in style or "hidden" in attributes)

    def _close(self) -> str:
        element = self._open.pop()
        if element.tag not in _UNSEEN and not self._hides(element.style, element.attributes):
            text = self._text(element, "".join(element.parts))
            if element.emphasis:
                text = _emphasised(lines_of(f".{text}")[1:], element.emphasis)
            self._open[-1].parts.append(f"{EDGE}{text}{EDGE}" if element.tag in _BLOCKS else text)
        return element.tag

    def _text(self, element: _Element, text: str) -> str:
        tag = element.tag
        if tag in _CODE:
            return text if any(outer.tag in _CODE for outer in self._open) else self._code(text, tag == "pre")
        if tag in ("li", "td", "th", "tr"):
            holders = {"li": ("ul", "ol"), "tr": ("table",)}.get(tag, ("tr",))
            if holder := next((outer for outer in reversed(self._open) if outer.tag in holders), None):
                if tag == "li":
                    return self._item(holder, text)
                holder.children.append([cell for (cell,) in element.children] if tag == "tr" else [_trimmed(text)])
            return f"{EDGE}{text}{EDGE}"
        if tag in ("ul", "ol") and any(outer.tag in ("ul", "ol") for outer in self._open):
            inside = _trimmed(text) if self._open[-1].tag == "li" else _indented(_trimmed(text), 3, first=True)
            return f"{EDGE}{inside}{EDGE}"
        if tag in ("p", "ul", "ol", "table", "blockquote"):
            text = (self._table(element.children) if tag == "table" else "") or _trimmed(text)
            if tag == "blockquote" and text:
                text = "\n".join(f"{self.put_aside('>')} {line}" for line in text.split("\n"))
            return f"\n\n{text}\n\n"
        return self._inline(element, text) if text.strip() else text

    def _inline(self, element: _Element, text: str) -> str:
        tag, address = element.tag, element.attributes.get("href") or ""
        if tag in _SCRIPTS and all(character in _SCRIPTS[tag] for character in text.strip()):
            return "".join(_SCRIPTS[tag].get(character, character) for character in text)
        if tag in _SCRIPTS:
            return self.put_aside(f"<{tag}>") + text + self.put_aside(f"</{tag}>")
        if tag == "rt":
            return f"({text})" if text.isascii() else f"（{text}）"
        if tag == "anki-mathjax":
            return rf"\[{text}\]" if element.attributes.get("block") == "true" else rf"\({text}\)"
        if tag == "a" and re.match("(?i)https?:|mailto:", address) and address != text.strip():
            linkable = "\n" not in lines_of(text) and is_self_contained(text)
            return self.put_aside("[") + text + self.put_aside(f"]({quoted(address)})") if linkable else text
        return text

    def _code(self, text: str, block: bool) -> str:
        code = STYLE_MARKS.sub("", lines_of(text)).replace("\xa0", " ").replace(INDENT, " ").strip("\n").rstrip()
        if not code or SLOT in code or FENCE in code or len(OPENING.findall(code)) > code.count("}}"):
            return text
        longest = max(map(len, re.findall("`+", code)), default=0)
        if block or "\n" in code:
            fence = "`" * max(longest + 1, 3)
            return self.put_aside(f"{fence}\n{code}\n{fence}", FENCE)
        ticks, space = "`" * (longest + 1), " " * bool(longest)
        before, after = (" " * end.isspace() for end in (text[0], text[-1]))
        return before + self.put_aside(f"{ticks}{space}{code.strip()}{space}{ticks}") + after

    @staticmethod
    def _item(holder: _Element, text: str) -> str:
        if not (text := re.sub("\n{2,}", "\n", _trimmed(text))):
            return ""
        holder.children.append([])
        start = holder.attributes.get("start") or ""
        number = len(holder.children) + (int(start) - 1 if re.fullmatch("[0-9]{1,6}", start) else 0)
        bullet = f"{number}. " if holder.tag == "ol" else "- "
        return f"{EDGE}{bullet}{_indented(text, len(bullet))}{EDGE}"

    def _table(self, rows: list[list[str]]) -> str:
        """Empty for a table that only lays out the page."""
        rows = [row for row in rows if any(row)]
        width = max(map(len, rows), default=0)
        if len(rows) < 2 or width < 2 or any(FENCE in cell or "\n|" in cell for row in rows for cell in row):
            return ""
        pipe = self.put_aside(r"\|")
        rows = [[" ".join(cell.replace("|", pipe).split()) for cell in row] for row in rows]
        rows[0] += [""] * (width - len(rows[0]))
        return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * width, *rows[1:]))


def _trimmed(text: str) -> str:
    return lines_of(text).strip()


def _indented(text: str, width: int, first: bool = False) -> str:
    return INDENT * width * first + text.replace("\n", "\n" + INDENT * width)


def _emphasised(text: str, marks: str) -> str:
    """Markdown's emphasis stays within a line and a deletion, and starts and ends with no space."""
    lines = text.replace(marks[0], "").replace(marks[1], "").split("\n")
    for index, line in enumerate(lines):
        core = re.sub(r"^(?:[-*] |\d+\. )", "", line.strip(_PADDING))
        if any(map(str.isalnum, core)) and FENCE not in core and core[0] != "|" and is_self_contained(core):
            start = len(line.rstrip(_PADDING)) - len(core)
            lines[index] = f"{line[:start]}{marks[0]}{core}{marks[1]}{line[start + len(core) :]}"
    return "\n".join(lines)


def quoted(address: str) -> str:
    return re.sub(r"""[\x00-\x20()<>\[\]{}\\"`$|]""", lambda character: f"%{ord(character[0]):02X}", address)
