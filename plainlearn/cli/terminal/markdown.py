"""A card's Markdown on a terminal. Nothing in a card may vanish on the way, or reach the terminal as a command."""

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import ClassVar
from urllib.parse import unquote

from markdown_it.token import Token
from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import CodeBlock, Heading, Markdown, MarkdownElement, TableElement
from rich.segment import Segment
from rich.style import Style
from rich.syntax import Syntax
from rich.table import Table

from plainlearn.decks.dialect import CLOSE, OPEN, inline_tokens, label_and_width, make_parser, parse
from plainlearn.workspace.media import media_sign
from plainlearn.workspace.text import printable

_PARSER = make_parser()
_NOTE = re.compile(r"(?![A-Za-z]+://)[^#]*\.md(?:#.*)?|#.+")


class _Heading(Heading):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        self.text.justify = "left"
        yield self.text


class _Code(CodeBlock):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        code = str(self.text).rstrip()
        lexer = "text" if OPEN in code else self.lexer_name
        yield Syntax(code, lexer, theme="ansi_dark", background_color="default", word_wrap=True, padding=(0, 2))


class _Table(TableElement):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for table in super().__rich_console__(console, options):
            for column in table.columns if isinstance(table, Table) else ():
                column.overflow = "fold"
            yield table


class CardMarkdown(Markdown):
    elements: ClassVar[dict[str, type[MarkdownElement]]] = Markdown.elements | {
        "heading_open": _Heading,
        "fence": _Code,
        "code_block": _Code,
        "table_open": _Table,
    }

    def __init__(self, text: str) -> None:
        super().__init__("", hyperlinks=False)
        self.parsed = parse(_PARSER, text, _maths)
        # The pictures and sounds that it names. Each is shown as its name.
        self.media: list[str] = []
        for image in inline_tokens(self.parsed, "image"):
            self.media.append(source := str(image.attrs.get("src")))
            sign = media_sign(source)
            image.content = " ".join(filter(None, (sign, label_and_width(image)[0], f"({unquote(source)})")))
            image.type, image.tag, image.children = "text", "", None
        for block in self.parsed:
            block.children = block.children and list(_with_readable_links(block.children))

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        segments = [
            segment
            for part in super().__rich_console__(console, options)
            for segment in ([part] if isinstance(part, Segment) else console.render(part, options))
        ]
        marked = False
        lines = [_trimmed(line) for line in Segment.split_lines(segments)]
        filled = [index for index, line in enumerate(lines) if line] or [0]
        for line in lines[filled[0] : filled[-1] + 1]:
            for index, (text, style, _control) in enumerate(line):
                # Entities such as &#155; become control codes only now.
                text = printable(text.rstrip() if index == len(line) - 1 else text)
                for piece in filter(None, re.split(f"([{OPEN}{CLOSE}])", text)):
                    marked = marked or piece == OPEN
                    shown = {OPEN: "[", CLOSE: "]"}.get(piece, piece)
                    yield Segment(shown, (style or Style()) + Style(bold=True, color="yellow") if marked else style)
                    marked = marked and piece != CLOSE
            yield Segment.line()


def _with_readable_links(tokens: list[Token]) -> Iterator[Token]:
    """A link to another note is only its text, as in Obsidian. So is an address that stands for itself."""
    is_bare = False
    for token in tokens:
        if token.type == "link_open":
            token.attrs["href"] = address = unquote(str(token.attrs["href"]))
            is_bare = token.markup == "autolink" or bool(_NOTE.fullmatch(address))
        if not (is_bare and token.type in ("link_open", "link_close")):
            yield token


def _trimmed(line: list[Segment]) -> list[Segment]:
    while line and not line[-1].text.strip():
        line.pop()
    return line


def _maths(tex: str, _displayed: bool) -> str:
    """Maths becomes code, so that its `_`, `*` and `\\` stay."""
    tex = " ".join(tex.split())
    tex = re.sub(r"\\[A-Za-z]+|\\.", lambda command: _symbols().get(command[0], command[0]), tex)
    tex = re.sub(
        r"([_^]?)\\(?:text|mathrm|mathbf|operatorname)\{([^{}]*)\}",
        lambda m: f"{m[1]}{{{m[2]}}}" if m[1] else m[2],
        tex,
    )
    tex = re.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}(?=(\w?))", _fraction, tex)
    return f"`` {tex} ``"


def _fraction(match: re.Match[str]) -> str:
    over, under = (part if re.fullmatch(r"\w|[\d.]+", part) else f"({part})" for part in (match[1], match[2]))
    return f"({over}/{under})" if match[3] or match.string[: match.start()][-1:].isalnum() else f"{over}/{under}"


@cache
def _symbols() -> dict[str, str]:
    symbols: dict[str, str] = json.loads(Path(__file__).with_name("tex_symbols.json").read_bytes())
    return symbols
