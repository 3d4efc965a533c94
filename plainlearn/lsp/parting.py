"""The histories that an unsaved edit would leave without a card."""

from bisect import bisect_left
from difflib import SequenceMatcher
from typing import NamedTuple

from plainlearn.collection.links import Orphan, orphans
from plainlearn.lsp.buffer import Buffer
from plainlearn.lsp.open_workspace import OpenWorkspace
from plainlearn.workspace.text import common_end, common_start

# Past this many lines between the first change and the last, they are not compared one by one.
_MOST_COMPARED = 3000


class Parted(NamedTuple):
    orphan: Orphan
    # Where its card stood, among the lines of the buffer.
    line: int


class _Stretch(NamedTuple):
    """Lines of the saved text and those that stand for them in the buffer, as slices."""

    old_start: int
    old_end: int
    start: int
    end: int


def parted_by(opened: OpenWorkspace, buffer: Buffer) -> list[Parted]:
    if buffer.name not in opened.unsaved or not (unowned := orphans(opened.preview)):
        return []
    saved = opened.saved[buffer.name]
    # A link or a split may have given a card another id since the file was saved.
    ids = opened.preview.card_ids(card.version for card in saved.cards)
    lines = {id_: card.line for card in reversed(saved.cards) for id_ in (card.id, ids[card.version])}
    if not (lost := [orphan for orphan in unowned if orphan.id in lines]):
        return []
    stretches = _stretches(saved.text or "", opened.unsaved[buffer.name])
    return [Parted(orphan, min(_moved(lines[orphan.id], stretches), len(buffer.lines))) for orphan in lost]


def _moved(line: int, stretches: list[_Stretch]) -> int:
    """To the same distance from the start of its stretch, as far as that reaches."""
    own = stretches[min(bisect_left(stretches, line, key=lambda stretch: stretch.old_end), len(stretches) - 1)]
    return own.start + min(line - own.old_start, max(own.end - own.start, 1))


def _stretches(old: str, new: str) -> list[_Stretch]:
    start = common_start(old, new)
    above, below = old.count("\n", 0, start), old.count("\n", len(old) - common_end(old, new, start))
    before, after = (lines[above : len(lines) - below] for lines in (old.split("\n"), new.split("\n")))
    between = [(0, len(before), 0, len(after))]
    if max(len(before), len(after)) <= _MOST_COMPARED:
        between = [step[1:] for step in SequenceMatcher(None, before, after).get_opcodes()]
    between.append((len(before), len(before) + below, len(after), len(after) + below))
    return [_Stretch(0, above, 0, above), *(_Stretch(*(above + n for n in step)) for step in between)]
