"""The blocks of a prompt, as a terminal shows them."""

import os
import posixpath
import sys
from collections.abc import Iterable
from typing import assert_never
from urllib.parse import quote

import click
from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from plainlearn.activity import blocks
from plainlearn.cli.terminal.charts import drawn
from plainlearn.cli.terminal.layouts import Layouts, Line, show
from plainlearn.cli.terminal.markdown import CardMarkdown
from plainlearn.cli.terminal.screen import Screen, plain
from plainlearn.collection.card import Card
from plainlearn.decks.dialect import marked_cloze
from plainlearn.lookup.showing import entry_on
from plainlearn.workspace.content import OCCLUSION
from plainlearn.workspace.messages import _

STYLES: dict[blocks.Tone, str] = {
    "plain": "", "strong": "bold", "muted": "dim",
    "right": "green", "partly": "yellow", "wrong": "red", "warning": "yellow",
    "again": "red", "hard": "yellow", "good": "green", "easy": "cyan",
}  # fmt: skip
_MARK_STYLES = {"same": "", "extra": "red", "missing": "green"}
_DIVIDER = "┄" * 20
_WIDEST_PROSE, _ROOM_TO_ANSWER = 100, 5


def show_blocks(screen: Screen, layouts: Layouts, shown: Iterable[blocks.Block]) -> list[str]:
    """Returns the media that the sides of a card name."""
    console, media = screen.console, []
    for block in shown:
        match block:
            case blocks.Text(text, tone, label):
                screen.say(f"{layouts.label(label)}: {text}" if label else text, STYLES[tone])
            case blocks.Title(text):
                screen.say(text, "bold")
            case blocks.Markdown(text, file, is_paged):
                _show_prose(console, text, file, is_paged and screen.prompter.has_keys)
            case blocks.Difference(parts, between):
                marked = (plain(blocks.MARKS[mark].format(text), _MARK_STYLES[mark]) for mark, text in parts)
                console.print(Text.assemble((_("Difference: "), "dim"), Text(between).join(marked)))
            case blocks.Underlined(parts):
                console.print(_underlined(parts, has_styles=console.color_system is not None))
            case blocks.Chart():
                console.print(drawn(block, console.width))
            case blocks.SideBySide(headings, rows):
                console.print(_side_by_side(headings, rows))
            case blocks.Feedback(inner):
                media += show_blocks(screen, layouts, inner)
            case blocks.Front(card):
                media += show_front(console, card)
            case blocks.Back(card) if entry := entry_on(card):
                show(console, [Line(text=_DIVIDER, style="dim"), *layouts.card_back(entry)])
            case blocks.Back(card):
                media += show_back(console, card)
            case blocks.Word(item, False):
                asked = Line("📖 ", item.entry.headword, layouts.label(_("What does it mean?")))
                cue = item.card.details.get("context")
                show(console, [Line(text=cue, style="dim"), asked] if cue else [asked])
            case blocks.Word(item, _, is_whole):
                show(console, [Line(), *(layouts.item(item) if is_whole else layouts.studied(item))])
            case blocks.Figures(figures, lines):
                if lines:
                    screen.say("\n".join(lines))
                else:
                    screen.flow(plain(f"{figure.label} {figure.value}", STYLES[figure.tone]) for figure in figures)
            case blocks.Listen() | blocks.Quote() | blocks.CardLinks():
                pass
            case _:
                assert_never(block)
    return media


def show_front(console: Console, card: Card) -> list[str]:
    """Both of these return the media that the side names."""
    if context := card.details.get("context"):
        console.print(plain(context, "dim"))
    if card.kind == OCCLUSION:
        picture = card.details[OCCLUSION]
        asked = f"{_('What is under the red box?')} ![]({quote(picture['image'])})"
        return _show_side(console, f"{picture['header']}\n\n{asked}".lstrip())
    return _show_side(console, marked_cloze(card.details, revealed=False) if card.kind == "cloze" else card.front)


def show_back(console: Console, card: Card) -> list[str]:
    console.print(plain(_DIVIDER[: console.width], "dim"))
    media = _show_side(console, marked_cloze(card.details, revealed=True) if card.kind == "cloze" else card.back)
    media += [quote(card.details[OCCLUSION]["image"])] if card.kind == OCCLUSION else []
    if extra := card.details.get("extra"):
        console.print()
        media += _show_side(console, extra)
    return media


def _show_side(console: Console, text: str) -> list[str]:
    console.print(side := CardMarkdown(text))
    return side.media


def _show_prose(console: Console, text: str, file: str, may_page: bool) -> None:
    from plainlearn.plans.layout import for_terminal

    with console.capture() as shown:
        prose = CardMarkdown(for_terminal(text, posixpath.dirname(file)))
        console.print(prose, width=min(console.width, _WIDEST_PROSE))
    if may_page and console.file is sys.stdout and shown.get().count("\n") > console.height - _ROOM_TO_ANSWER:
        hint = _("Space: more. q: go on to explain.").replace(":", r"\:").replace(".", r"\.")
        os.environ.setdefault("LESS", f"-R -Ps?pB%pB\\% .{hint}")
        click.echo_via_pager(shown.get(), color=True)
    else:
        console.file.write(shown.get())


def _underlined(parts: Iterable[str], has_styles: bool) -> Text:
    place = "{}" if has_styles else "[{}]"
    pieces = (plain(place.format(part), "bold underline red") if n % 2 else plain(part) for n, part in enumerate(parts))
    return Text.assemble(*pieces)


def _side_by_side(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> Table:
    columns = (Column(plain(heading), ratio=1, overflow="fold") for heading in headings)
    table = Table(*columns, box=box.MINIMAL, expand=True, show_edge=False, show_lines=True)
    for row in rows:
        table.add_row(*map(plain, row))
    return table
