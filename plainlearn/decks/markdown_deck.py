"""Decks in Markdown."""

import re

from plainlearn.decks.blocks import BlockReader, joined
from plainlearn.decks.front_matter import read_front_matter
from plainlearn.decks.notes import NoteReader
from plainlearn.workspace.content import Reading
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.settings import Settings

_MAY_HOLD_CARDS = re.compile(r"(?m)^[ \t*-]{0,8}[QqＱ问ACc] ?\*{0,2}[:：]")


def read_markdown_deck(file: str, text: str, settings: Settings) -> Reading:
    # Whatever is odd about a note without cards is none of our business.
    if not _MAY_HOLD_CARDS.search(text):
        return Reading([], [])
    lines = text.split("\n")
    problems: list[Problem] = []
    header, start = read_front_matter(lines, file, settings, problems)
    notes = NoteReader(file, problems)
    for block in BlockReader(lines, file, problems).blocks(start):
        if block.marker == "C":
            notes.cloze(joined(block.first), block.line, header)
        else:
            notes.question(joined(block.first), joined(block.answer or [""]), block.line, header)
    return Reading(notes.cards, problems)
