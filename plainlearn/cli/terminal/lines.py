"""The lines of a layout. On a terminal they are styled and wrapped. In a pipe they are Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from plainlearn.workspace.text import printable

# What stands between two of these stays on one line, if it can.
BETWEEN = " · "
_WORD = re.compile(r"[（“(\[]*(?:[^\s\u2e80-\uffef]+|\S)[，。、；：！？）”)\]]*\s*")
_ITEM = re.compile(rf".+?(?:{BETWEEN}|$)")
_NARROWEST, _WIDEST = 10, 110


class Line(NamedTuple):
    lead: str = ""
    strong: str = ""
    text: str = ""
    style: str = ""
    # A second, quieter text. It has a line of its own where the two do not fit on one.
    aside: str = ""
    # Words of the text to be picked out.
    stressed: Sequence[str] = ()
    # A sense has its part of speech as `strong`, but on a terminal its text is what should catch the eye.
    is_sense: bool = False
    # A heading or a rule, which a terminal's styles make needless.
    is_markdown_only: bool = False


def show(console: Console, lines: Iterable[Line]) -> None:
    for line in lines:
        tidy = line._replace(strong=printable(line.strong), text=_tidied(line.text), aside=_tidied(line.aside))
        if not console.is_terminal:
            console.print(_as_markdown(tidy), soft_wrap=True)
        elif not line.is_markdown_only:
            indent = cell_len(line.lead)
            for index, part in enumerate(_styled(tidy, max(min(console.width, _WIDEST) - indent, _NARROWEST))):
                console.print(Text(" " * indent if index else line.lead) + part)


def _tidied(text: str) -> str:
    return printable(" ".join(text.split()))


def _as_markdown(line: Line) -> str:
    text = " ".join(filter(None, (line.strong and f"**{line.strong}**", line.text)))
    before_aside = f"\n{' ' * len(line.lead)}" if line.style == "italic" else " — "
    return line.lead + before_aside.join(filter(None, (text, line.aside)))


def _styled(line: Line, width: int) -> Iterator[Text]:
    text = Text(line.text)
    if line.is_sense:
        text.stylize("bold")
    for word in line.stressed:
        text.highlight_regex(rf"(?<![A-Za-z]){re.escape(word)}(?![A-Za-z])", "bold")
    strong = Text(line.strong, "cyan" if line.is_sense else "bold")
    body = Text(" ", line.style).join(part for part in (strong, text) if part)
    aside = Text(line.aside, "" if line.is_sense else "dim")
    if aside and body.cell_len + 2 + aside.cell_len <= width:
        body, aside = Text.assemble(body, "  ", aside), Text()
    yield from _wrapped(body, width)
    yield from _wrapped(aside, width) if aside else ()


def _wrapped(text: Text, width: int) -> Iterator[Text]:
    """Chinese may be broken between any two characters, except before a mark that closes."""
    items = list(_ITEM.finditer(text.plain))
    is_list = len(items) > 1 and all(cell_len(item[0]) <= width for item in items)
    breaks, used = list[int](), 0
    for piece in items if is_list else _WORD.finditer(text.plain):
        if used and used + cell_len(piece[0].rstrip()) > width:
            breaks, used = [*breaks, piece.start()], 0
        used += cell_len(piece[0])
    for part in text.divide(breaks):
        part.rstrip()
        yield part
