"""A card's Markdown on a terminal. Nothing in a card may vanish on the way, or reach the terminal as a command."""

import json
import re
from functools import cache
from pathlib import Path
from typing import ClassVar

from markdown_it import MarkdownIt
from markdown_it.token import Token
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import CodeBlock, Heading, Markdown, MarkdownElement, TableElement
from rich.segment import Segment
from rich.style import Style
from rich.syntax import Syntax
from rich.table import Table

from plainlearn.decks.verbatim import verbatim_spans
from plainlearn.workspace.text import escape_markdown, printable

# Text between these is shown highlighted, in brackets, wherever it stands: in code and tables too.
OPEN, CLOSE = "\ue0f0", "\ue0f1"
# CommonMark does not see `**粗。**体` as bold, though every Chinese writer means it so.
_BOLD = re.compile(r"\*\*(?=\S)([^*\n]{1,200}?)(?<=\S)\*\*")
_NOT_EMPHASIS = re.compile(r"\b__[a-z]{1,30}__\b|(?<=[0-9A-Za-z)])\*{1,2}(?=[0-9(])|(?<=\b[a-z])\*(?=[a-z]\b)")
_WRAPPED_AT = 60
_WIDE = re.compile("[\u2e80-\u9fff\uff00-\uffef]")
_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("reference")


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
        text = _prepared(printable(text))
        # A single line such as "1984." or "> 5" is an answer, and not an empty list or a quotation.
        self.parsed = _PARSER.parse(text if "\n" in text else f"\u200b {text}")
        for token in self.parsed:
            token.children = token.children and _tidied(token.children)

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


def _trimmed(line: list[Segment]) -> list[Segment]:
    while line and not line[-1].text.strip():
        line.pop()
    return line


def _prepared(text: str) -> str:
    """Maths becomes code, so that its `_`, `*` and `\\` stay."""
    parts, position = [], 0
    for start, end, kind in verbatim_spans(text):
        span = text[start:end]
        parts += [_prose(text[position:start]), _maths(span) if kind == "maths" else span]
        position = end
    return "".join(parts) + _prose(text[position:])


def _prose(text: str) -> str:
    pieces = text.split("<!--")
    closed = (piece.partition("-->")[2] if "-->" in piece else f"<!--{piece}" for piece in pieces[1:])
    text = re.sub(r"(?i)(?<=\S)<br ?/?>(?![^\n]{0,200}\|)", "  \n", pieces[0] + "".join(closed))
    text = re.sub(r"(?<!\S)(?:[A-Z]:|\\(?=\\\w+\\))\\\S*", lambda path: escape_markdown(path[0]), text)
    text = _NOT_EMPHASIS.sub(lambda match: re.sub(r"[*_]", r"\\\g<0>", match[0]), text)
    # A zero-width space on the inside lets bold text start or end in punctuation.
    return _BOLD.sub("**\u200b\\1\u200b**", text)


def _maths(span: str) -> str:
    tex = " ".join((span[2:-2] if span.startswith(("$$", "\\(")) else span[1:-1]).split())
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


def _tidied(children: list[Token]) -> list[Token]:
    """A short line was ended on purpose, and a long one was wrapped. An image becomes its name."""
    width = 0
    for index, child in enumerate(children):
        child.content = child.content.removeprefix("\u200b " if index == 0 else "").replace("\u200b", "")
        if child.type == "image":
            label = " ".join(filter(None, (child.content, f"({child.attrs.get('src')})")))
            children[index] = Token("text", "", 0, content=f"🖼 {label}")
        elif child.type == "softbreak":
            before, after = children[index - 1].content, children[min(index + 1, len(children) - 1)].content
            if width < _WRAPPED_AT or re.match(r"\w{1,2}[.):：] ", after):
                child.type = "hardbreak"
            elif _WIDE.match(before[-1:]) or _WIDE.match(after):
                child.type = "text"
            width = 0
        width += cell_len(child.content)
    return children
