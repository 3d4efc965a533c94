"""Decks in Markdown."""

import re

from plainlearn.decks.blocks import BlockReader, joined
from plainlearn.decks.front_matter import read_front_matter
from plainlearn.decks.notes import NoteReader
from plainlearn.workspace.content import Reading
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.messages import _
from plainlearn.workspace.settings import Settings

_MAY_HOLD_CARDS = re.compile(r"(?m)^[ \t*-]{0,8}(?:[QqＱ问ACc]|Explain|Argue) ?\*{0,2}[:：]")
_POINTS = re.compile(r"(?mi)^(?:(?:key )?points|要点)[:：]")
_ITEM = re.compile(r"\n[ \t]*(?:[-*+]|\d+[.)]) ")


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
        elif block.marker == "Q":
            notes.question(joined(block.first), joined(block.answer or [""]), block.line, header)
        elif block.answer is None:
            # Prose can start so too.
            problems.append(Problem(file, block.line, "warning", _("this question has no answer; add an A: line")))
        else:
            reference, points = _split_points(joined(block.answer))
            notes.open_question(block.marker.lower(), joined(block.first), reference, points, block.line, header)
    return Reading(notes.cards, problems)


def _split_points(answer: str) -> tuple[str, list[str]]:
    reference, *listed = _POINTS.split(answer, maxsplit=1)
    text = "".join(listed)
    points = _ITEM.split(text) if _ITEM.search(text) else re.split(r"[;；\n]", text)
    return reference.rstrip(), [" ".join(point.split()) for point in points if point.strip()]
