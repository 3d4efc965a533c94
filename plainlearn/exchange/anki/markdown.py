"""Anki's HTML as Markdown that a person would want to edit. It needs no extra.

The HTML first becomes an outline: its text, with marks where the markup stood. Whatever must escape escaping is put
aside, and a numbered slot stands for it. Then a character is escaped only where Markdown or a deck would act on it.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from html.parser import HTMLParser

from plainlearn.exchange.notes import quoted
from plainlearn.workspace import limits
from plainlearn.workspace.text import with_whole_tags

OPENING = re.compile(r"\{\{c(\d{1,4}(?:,\d{1,4})*)::")
_DELETION_TOKEN = re.compile(OPENING.pattern + r"|\\[{}](?!\}|\{c\d)|\{|\}+")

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

# Markdown has no colours. One that singles out a part of a line, such as a stressed syllable, becomes bold.
COLOURED = "\ufde6\ufde7"
_COLOURED_RUN = re.compile(f"{COLOURED[0]}[^{COLOURED}]*{COLOURED[1]}")
_VIVID = re.compile("red|blue|green|yellow|orange|purple|violet|magenta|fuchsia|crimson|lime|cyan|pink|gold")
_LEAST_SPREAD = 100

_UNWANTED = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\u200b\ufeff\u2028\u2029\ufdd0-\ufdef]")
_NEEDS_CARE = re.compile(r"[<&\\\[\]*_`$~{}]")
_MATHS = {r"\(": r"\)", r"\[": r"\]", "[$]": "[/$]", "[$$]": "[/$$]", "[latex]": "[/latex]"}
_MATHS_OPENING = re.compile("|".join(map(re.escape, _MATHS)))
_DELETION_MARKS = re.compile(rf"(?:{OPENING.pattern}|(?:::[^{{}}]{{0,200}})?\}}\}}){{1,9}}")
# How Anki's users keep `std::map` from starting a hint. An invisible joiner does the same in a deck.
_KEPT_APART = re.compile(":(?:&#58;|&colon;)|(?:&#58;|&colon;)(?::|&#58;|&colon;)")
_SOUND = re.compile(r"\[sound:([^\]\n]{1,255})\]")
_SPEECH = re.compile(r"\[/?anki:tts[^\]\n]{0,200}\]")
_ACTIVE = re.compile(
    r"\\(?![A-Za-z0-9 ])|`|<(?=[A-Za-z/!?])|&(?=#?\w{1,30};)|~(?=~)|(?<=~)~|\](?=\()|\[(?=\[|\^|sound:)|(?<=\[)\["
)
_LINE_START = re.compile(r"(?m)^(?=#{1,6}(?: |$)|>|[-=_*][-=_* ]*$)")
_UNDERSCORES = re.compile(r"(?<!\w)_+|(?<!_)_+(?!\w)")
_SLOTS = re.compile(f"[{SLOT}{FENCE}]([0-9]+){END}")
_STARTS, _ENDS = ("".join(marks[side] for marks in EMPHASIS) for side in (0, 1))
_PUNCTUATION = rf"[^\w\s{{}}\\{SLOT}-\ufdef]{{1,8}}"
# Markdown sees no emphasis that has punctuation just inside it and a letter just outside.
_BAD_START = re.compile(rf"(?<=\w)([{_STARTS}]+)({_PUNCTUATION} ?)")
_BAD_END = re.compile(rf"( ?{_PUNCTUATION})([{_ENDS}]+)(?=\w)")
_AS_MARKDOWN = {ord(mark): text for marks, text in EMPHASIS.items() for mark in marks} | {ord(INDENT): " "}
# It is among the unwanted characters, and so is gone in the end.
_APART = "\ufdd5"
# A line of this width is shown joined to the next, unless it ends in two spaces.
_WRAPPED_AT = 60


@dataclass(slots=True)
class _OpenDeletion:
    numbers: list[int]
    # Indexes of pieces: its opening, and its braces that nothing has closed.
    start: int
    braces: list[int] = field(default_factory=list)


def numbers_in(text: str) -> list[int]:
    return sorted({int(number) for numbers in OPENING.findall(text) for number in numbers.split(",")})


def _is_self_contained(text: str) -> bool:
    """Whether markup can go round this text without cutting a deletion or its hint in two."""
    if "::" not in text and "}}" not in text:
        return True
    depth = 0
    for token in re.findall(r"\{\{c[\d,]+::|\}\}|::", text):
        if not depth and token[0] != "{":
            return False
        depth += (token[0] == "{") - (token == "}}")
    return not depth


def _for_a_deck(text: str) -> str:
    """So that a deck hides the same parts. Anki ends a deletion at the first `}}`, whereas a deck counts braces."""
    text = re.sub(r"\{(?=\{C\d+::)", r"{\\", text)
    pieces: list[str] = []
    stack: list[_OpenDeletion] = []
    position = 0
    for token in _DELETION_TOKEN.finditer(text):
        pieces.append(text[position : token.start()])
        position = token.end()
        if token[1]:
            if len(stack) < limits.NESTING:
                stack.append(_OpenDeletion([int(number) for number in token[1].split(",") if int(number)], len(pieces)))
            # It stays mere text unless something closes it.
            pieces.append("{\\" + token[0][1:])
        elif token[0][0] == "}":
            _close_deletions(len(token[0]), stack, pieces)
        else:
            if stack and token[0] == "{":
                stack[-1].braces.append(len(pieces))
            pieces.append(token[0])
    return "".join(pieces) + text[position:]


def _close_deletions(run: int, stack: list[_OpenDeletion], pieces: list[str]) -> None:
    while stack and run >= 2:
        deletion = stack.pop()
        if run - len(deletion.braces) >= 2:
            run -= len(deletion.braces)
            pieces.append("}" * len(deletion.braces))
        else:
            for index in deletion.braces:
                pieces[index] = r"\{"
        run -= 2
        inside = "".join(pieces[deletion.start + 1 :])
        del pieces[deletion.start :]
        # A backslash would escape the opening, so an invisible joiner parts them.
        pieces.append("\u2060" * pieces[-1].endswith("\\") + _deletion(deletion.numbers, inside))
    if stack and run and stack[-1].braces:
        stack[-1].braces.pop()
    pieces.append("}" * run)


def _deletion(numbers: list[int], inside: str) -> str:
    core = inside.strip()
    if not core.partition("::")[0].strip():
        return ""
    start = len(inside) - len(inside.lstrip())
    written = core + " " * core.endswith("\\")
    for number in reversed(numbers):
        written = f"{{{{c{number}::{written}}}}}"
    # A space that only kept a brace from the end of the deletion has done its work.
    after = inside[start + len(core) :]
    return inside[:start] + written + ("" if after == " " and core.endswith("}") else after)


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


def _lines_of(text: str) -> str:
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


class _Outline(HTMLParser):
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
        text = _lines_of("".join(self._open[0].parts))
        return _with_bold_for_colour(text, BOLD, len(self._colours)) if self._colours else text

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
        if tag in ("span", "font") and not emphasis and (colour := _vivid_colour(style, attributes)):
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
                text = _emphasised(_lines_of(f".{text}")[1:], element.emphasis)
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
            linkable = "\n" not in _lines_of(text) and _is_self_contained(text)
            return self.put_aside("[") + text + self.put_aside(f"]({quoted(address)})") if linkable else text
        return text

    def _code(self, text: str, block: bool) -> str:
        code = STYLE_MARKS.sub("", _lines_of(text)).replace("\xa0", " ").replace(INDENT, " ").strip("\n").rstrip()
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
    return _lines_of(text).strip()


def _indented(text: str, width: int, first: bool = False) -> str:
    return INDENT * width * first + text.replace("\n", "\n" + INDENT * width)


def _emphasised(text: str, marks: str) -> str:
    """Markdown's emphasis stays within a line and a deletion, and starts and ends with no space."""
    lines = text.replace(marks[0], "").replace(marks[1], "").split("\n")
    for index, line in enumerate(lines):
        core = re.sub(r"^(?:[-*] |\d+\. )", "", line.strip(_PADDING))
        if any(map(str.isalnum, core)) and FENCE not in core and core[0] != "|" and _is_self_contained(core):
            start = len(line.rstrip(_PADDING)) - len(core)
            lines[index] = f"{line[:start]}{marks[0]}{core}{marks[1]}{line[start + len(core) :]}"
    return "\n".join(lines)


def _vivid_colour(style: str, attributes: Mapping[str, str | None]) -> str:
    """Of the text or behind it. Pasted text brings its page's blacks and greys, which mean nothing."""
    given = re.findall(r"(?:^|;)(?:background-color|background|color):([^;]+)", style)
    return next(filter(_is_vivid, [*given, (attributes.get("color") or "").lower()]), "")


def _is_vivid(colour: str) -> bool:
    if digits := re.fullmatch("#([0-9a-f]{3}|[0-9a-f]{6})", colour):
        channels = list(bytes.fromhex(digits[1] if len(digits[1]) == 6 else re.sub("(.)", r"\1\1", digits[1])))
    elif numbers := re.match(r"rgba?\(([0-9]{1,3}),([0-9]{1,3}),([0-9]{1,3})", colour):
        channels = list(map(int, numbers.groups()))
    else:
        return bool(_VIVID.fullmatch(colour.removeprefix("dark")))
    return max(channels) - min(channels) >= _LEAST_SPREAD


def _with_bold_for_colour(text: str, bold: str, colours: int) -> str:
    """Many colours are decoration, as in highlighted code, and so is one on a whole line or beside bold text."""
    lines = []
    for line in text.split("\n"):
        singles_out = colours <= 2 and bold[0] not in line and any(map(str.isalpha, _COLOURED_RUN.sub("", line)))
        lines.append(line.translate(str.maketrans(COLOURED, bold) if singles_out else str.maketrans("", "", COLOURED)))
    return "\n".join(lines)


def to_markdown(html: str, cloze: bool = False, link: Callable[[str], str] = str, reveal: bool = True) -> str:
    """With `cloze`, only the numbered deletions hide anything. `link` gives the place of a media file."""
    html = html if html.isascii() and html.isprintable() else _UNWANTED.sub("", html)
    if not _NEEDS_CARE.search(html) and not (words := " ".join(html.split())).startswith(("#", ">", "=", "-")):
        return words
    outline = _Outline(link, reveal)
    html = _KEPT_APART.sub(":\u2060:", html) if cloze else html
    text = outline.read(html) if "<" in html or "&" in html else re.sub(r"[ \t\r\n\f]+", " ", html)
    if "[" in text or "\\(" in text:
        text = _SOUND.sub(lambda sound: outline.media(STYLE_MARKS.sub("", sound[1])), _SPEECH.sub("", text))
        text = _without_maths(text, outline)
    text = _escaped(_tidied(text, outline.aside), cloze, any(part.startswith("$") for part in outline.aside))
    text = re.sub(f"([{FENCE}][0-9]+{END})", f"{FENCE}\\1{FENCE}", text)
    text = _SLOTS.sub(lambda slot: outline.aside[int(slot[1])], text).translate(_AS_MARKDOWN)
    if cloze:
        text = _for_a_deck(text)
    if FENCE in text:
        text = re.sub(f"(?<![ \n])[ \n]*{FENCE}[ \n{FENCE}]*", "\n", text)
    return _UNWANTED.sub("", text).strip()


def without_repeats(back: str, front: str) -> str:
    asked = {line.strip(" *") for line in front.split("\n")} | {""}
    lines = back.split("\n")
    start = next((index for index, line in enumerate(lines) if line.strip(" *") not in asked or "```" in line), None)
    return "" if start is None else "\n".join(lines[start:])


def _without_maths(text: str, outline: _Outline) -> str:
    parts, position = [], 0
    unclosed: set[str] = set()
    for opening in _MATHS_OPENING.finditer(text):
        if opening.start() < position or opening[0] in unclosed:
            continue
        if (end := text.find(_MATHS[opening[0]], opening.end())) < 0:
            unclosed.add(opening[0])
            continue
        tex = _SLOTS.sub("", STYLE_MARKS.sub("", text[opening.end() : end])).replace(INDENT, " ")
        parts.append(text[position : opening.start()])
        position = end + len(_MATHS[opening[0]])
        after = _DELETION_MARKS.match(text, position)
        next_ = after.end() if after else position
        parts.append(outline.put_aside(_maths(opening[0], " ".join(tex.split()), text[next_ : next_ + 1].isdigit())))
        parts.append(" " if _MATHS_OPENING.match(text, next_) else "")
    return "".join(parts) + text[position:]


def _maths(opening: str, tex: str, before_digit: bool) -> str:
    """Dollar signs, unless the rule that tells maths from prices would miss them."""
    if not tex:
        return ""
    if opening == "[latex]" and ("$" in tex or "\\(" in tex or "\\[" in tex or "\\" not in tex):
        # Words with formulas among them, in which a backtick is a quotation mark and a tilde a space.
        words = tex.replace("``", '"').replace("''", '"').translate({ord("`"): "'", ord("~"): " "})
        return re.sub(r"(?<!\\)\\[\[\]]", "$$", words).replace("<!", "< !").strip()
    tex += " " * tex.endswith("\\")
    if tex.count("{") == tex.count("}") and not OPENING.search(tex):
        # Anki ends a deletion in the middle of `\frac{\sqrt{2}}{2}`, which its author did not mean.
        tex = re.sub(r"\}(?=\})", "}" + _APART, tex)
    if opening not in (r"\(", "[$]"):
        return f"$${tex}$$"
    return rf"\({tex}\)" if before_digit or "$" in tex or tex[-1] in "[( " or OPENING.search(tex) else f"${tex}$"


def _tidied(text: str, aside: list[str]) -> str:
    for marks in EMPHASIS if STYLE_MARKS.search(text) else ():
        text = re.sub(f"{marks[1]}([ \xa0]*){marks[0]}", r"\1", text)
        text = _BAD_END.sub(r"\2\1", _BAD_START.sub(r"\2\1", text)).replace(marks, "")
    lines = [_line(line) for line in text.split("\n")]
    for index, line in enumerate(lines[:-1]):
        shown = _SLOTS.sub(lambda slot: "" if slot[0][0] == FENCE else aside[int(slot[1])].partition("](")[0], line)
        wide = len(shown) + (0 if shown.isascii() else sum(character >= "\u2e80" for character in shown))
        if wide >= _WRAPPED_AT and lines[index + 1] and not re.match(rf"{INDENT}*(?:[-*|] |\d+\. )", lines[index + 1]):
            lines[index] += "  "
    return re.sub("\n{3,}", "\n\n", "\n".join(lines)).strip()


def _line(line: str) -> str:
    """Indentation, as of code, stays in no-break spaces, since Markdown would drop plain ones."""
    words = " ".join(line.split())
    lead = line[: len(line) - len(line.lstrip())]
    if not words.strip(INDENT):
        return ""
    return "\xa0" * len(lead) + words if lead.count("\xa0") > 1 else words


def _escaped(text: str, cloze: bool, has_maths: bool) -> str:
    text = _ACTIVE.sub(r"\\\g<0>", text)
    if cloze:
        text = re.sub(r"\\.|[\[\]]", lambda found: found[0] if found[0][0] == "\\" else f"\\{found[0]}", text)
    if "$" in text and (has_maths or (text.count("$") > 1 and re.search(r"\$(?![0-9])", text))):
        text = text.replace("$", r"\$")
    if "*" in text:
        text = _disarmed(text, re.compile(r"\*+"), STYLE_MARKS.search(text) is not None)
    return _LINE_START.sub(r"\\", _disarmed(text, _UNDERSCORES, False) if "_" in text else text)


def _disarmed(text: str, runs: re.Pattern[str], paired: bool) -> str:
    """A run of stars or underscores does nothing between spaces, or without a partner."""
    active = {
        run.start()
        for run in runs.finditer(text)
        if text[run.start() - 1 : run.start()].strip() or text[run.end() : run.end() + 1].strip()
    }
    if len(active) + paired < 2:
        return text
    return runs.sub(lambda run: "\\" + "\\".join(run[0]) if run.start() in active else run[0], text)
