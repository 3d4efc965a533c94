"""Rewriting many notes of one deck at once, so that every other card and line reads as it did."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from plainlearn.decks.rows import csv_table, markdown_tables
from plainlearn.decks.source import CSV, YAML, deck_reader
from plainlearn.decks.templates import NoteType
from plainlearn.decks.writer import yaml_ending
from plainlearn.workspace.content import Columns, Content
from plainlearn.workspace.encoding import Splice, decode, with_splices
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import read_limited
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import Workspace
from plainlearn.workspace.settings import Settings

# Each round reads the whole file, and drops or changes the edits that it finds at fault.
_MOST_ROUNDS = 12
_REMARK = re.compile(r"<!--(?!SR:)[^>]*-->\s*")
_YAML_REMARK = re.compile(r" *#.*")
_GAP = re.compile(r"\s*\n")


class Note(NamedTuple):
    """The lines of a card, which are also those of its siblings and of any card that they nest with."""

    line: int
    start: int
    text: str
    cards: Sequence[Content]
    # The comment on the line above, with its line end, and the white space up to the next line that has text.
    remark: str = ""
    gap: str = ""
    # For a row, those of its table. For any note with fields, what its deck declares.
    columns: Columns | None = None
    note_type: NoteType | None = None


class Edit(NamedTuple):
    """Other text for a note, or a note for the end of the file."""

    note: Note
    # Ways to write it, of which the first that reads rightly is taken. The empty text cuts the note out.
    texts: Sequence[str]
    # Given the cards that a text turns out to give: what is wrong with them, or nothing.
    objection: Callable[[Sequence[Content]], str]
    is_added: bool = False


class Made(NamedTuple):
    note: Note
    splice: Splice
    cards: Sequence[Content]


class Outcome(NamedTuple):
    made: list[Made]
    refused: list[tuple[Note, str]]


class NoteFile:
    """One that does not exist yet reads as empty, and its `data` is None."""

    def __init__(self, workspace: Workspace, settings: Settings, file: str) -> None:
        self.name, self._read = file, deck_reader(workspace, settings, file)
        self.is_yaml = file.lower().endswith(YAML)
        self.data = read_limited(workspace.path(file), file) if workspace.status(file) else None
        self.text = decode(self.data or b"", file).text
        self._reading = self._read(self.text)
        self.notes = list(self._notes())
        self.note_type: NoteType | None = self._reading.note_type
        # What an empty file needs above its first note.
        self._opening = ""

    def declare(self, opening: str) -> None:
        """Give an empty file its templates, which are written with the first note that is added."""
        self._opening, self.note_type = opening, self._read(opening).note_type

    @property
    def indent(self) -> str:
        return yaml_ending(self._opening or self.text)[1]

    @cached_property
    def last_columns(self) -> Columns | None:
        """Those of the table with which the file ends, if it does."""
        text = self._opening or self.text
        if self.name.lower().endswith(CSV):
            return csv_table(self.name, text).columns
        lines = text.rstrip().split("\n")
        for table in [] if self.is_yaml else markdown_tables(lines, 0)[0][-1:]:
            if (table.rows[-1].last if table.rows else table.line + 1) == len(lines):
                return table.columns
        return None

    def rewrite(self, edits: Sequence[Edit]) -> Outcome:
        """Nothing is written. The edits are in the order of the file, and may all add notes or none."""
        waiting = list(edits)
        refused: list[tuple[Note, str]] = []
        for _round in range(_MOST_ROUNDS):
            if not waiting:
                break
            made, faults = self._try(waiting)
            if not faults:
                return Outcome(made, refused)
            refused += [(waiting[n].note, fault) for n, fault in faults.items() if len(waiting[n].texts) == 1]
            tried = (edit._replace(texts=edit.texts[1:]) if n in faults else edit for n, edit in enumerate(waiting))
            waiting = [edit for edit in tried if edit.texts]
        return Outcome([], refused + [(edit.note, _disturbance()) for edit in waiting])

    def _try(self, edits: Sequence[Edit]) -> tuple[list[Made], dict[int, str]]:
        """With what is wrong, by the edit's place. A fault elsewhere is laid to the nearest edit above it."""
        splices = [self._splice(edit, is_first=not n) for n, edit in enumerate(edits)]
        text = with_splices(self.text, splices)
        shifts = [0, *accumulate(len(new) - (end - start) for start, end, new in splices)]
        starts = [splice.start + shift for splice, shift in zip(splices, shifts, strict=False)]
        offsets = _line_offsets(text)

        def offset_of(line: int) -> int:
            return offsets[min(line, len(offsets)) - 1]

        def blamed(offset: int) -> int:
            return max(bisect_right(starts, offset) - 1, 0)

        try:
            after = self._read(text)
        except LearnError as error:
            return [], {blamed(offset_of(error.line or 1)): _disturbance()}
        given: list[list[Content]] = [[] for _edit in edits]
        # By where their lines stood in the old text.
        others: dict[int, list[Content]] = {}
        for card in after.cards:
            passed = bisect_right(starts, offset := offset_of(card.line))
            if passed and offset < starts[passed - 1] + len(splices[passed - 1].text):
                given[passed - 1].append(card)
            else:
                others.setdefault(offset - shifts[passed], []).append(_placeless(card))
        faults = {n: fault for n, edit in enumerate(edits) if (fault := edit.objection(given[n]))}
        fresh = Counter(p.message for p in after.problems if p.level != "note")
        fresh -= Counter(p.message for p in self._reading.problems)
        for problem in after.problems:
            offset = offset_of(problem.line)
            if problem.message in fresh and offset <= starts[n := blamed(offset)] + len(splices[n].text):
                faults.setdefault(n, problem.message)
        if not faults:
            old_starts = [splice.start for splice in splices]
            for offset in self._disturbed(edits, others):
                faults[max(bisect_right(old_starts, offset) - 1, 0)] = _disturbance()
        if fresh and not faults:
            line = next(problem.line for problem in after.problems if problem.message in fresh)
            faults[blamed(offset_of(line))] = _disturbance()
        return list(map(Made, (edit.note for edit in edits), splices, given)), faults

    def _disturbed(self, edits: Sequence[Edit], others: dict[int, list[Content]]) -> list[int]:
        """The first place, if any, at which a card that was to be left alone has changed, come or gone."""
        edited, offsets = {edit.note.start for edit in edits if not edit.is_added}, _line_offsets(self.text)
        expected: dict[int, list[Content]] = {}
        for note in self.notes:
            for card in () if note.start in edited else note.cards:
                expected.setdefault(offsets[card.line - 1], []).append(_placeless(card))
        return sorted(at for at in expected.keys() | others.keys() if expected.get(at) != others.get(at))[:1]

    def _splice(self, edit: Edit, is_first: bool) -> Splice:
        note, text = edit.note, edit.texts[0]
        if edit.is_added:
            is_row = bool(note.note_type and self.last_columns)
            lead = self._opening if is_first and self._opening else self._lead(is_first, is_row)
            return Splice(len(self.text), len(self.text), lead + text.rstrip("\n" if is_row else None) + "\n")
        end = note.start + len(note.text)
        if text:
            return Splice(note.start, end, text)
        # An empty line that parts the text above from the text below has to stay.
        start = note.start - len(note.remark)
        is_parted = not start or self.text.endswith("\n\n", 0, start)
        return Splice(start, end + (len(note.gap) if is_parted else note.gap.find("\n") + 1), "")

    def _lead(self, is_first: bool, is_row: bool) -> str:
        """What goes before a note that is added."""
        if not is_first:
            return "" if self.is_yaml or is_row else "\n"
        line_end = "\n" if self.text and not self.text.endswith("\n") else ""
        if is_row:
            return line_end
        if self.is_yaml:
            return line_end + yaml_ending(self.text)[0]
        return line_end + ("\n" if self.text and not self.text.endswith("\n\n") else "")

    def _notes(self) -> Iterator[Note]:
        runs: list[tuple[int, list[int], list[Content]]] = []
        for card in sorted(self._reading.cards, key=lambda card: card.line):
            span = self._reading.span(card)
            if not runs or span.first > max(runs[-1][1]):
                runs.append((span.first, [], []))
            runs[-1][1].append(span.last)
            runs[-1][2].append(card)
        lines, offsets, taken = self.text.split("\n"), _line_offsets(self.text), 0
        for first, lasts, cards in runs:
            text = "\n".join(lines[first - 1 : max(lasts)]).rstrip()
            above = lines[first - 2] if first - 1 > taken else ""
            remark = f"{above}\n" if (_YAML_REMARK if self.is_yaml else _REMARK).fullmatch(above) else ""
            gap = _GAP.match(self.text, offsets[first - 1] + len(text))
            note_type = self._reading.note_type if "template" in (cards[0].details or {}) else None
            columns = self._reading.columns.get(first)
            yield Note(first, offsets[first - 1], text, cards, remark, gap[0] if gap else "", columns, note_type)
            taken = first + text.count("\n")


def _line_offsets(text: str) -> list[int]:
    return [0, *accumulate(len(line) + 1 for line in text.split("\n")[:-1])]


def _placeless(card: Content) -> Content:
    return card._replace(line=0, details=card.details and {**card.details, "context": ""})


def _disturbance() -> str:
    return _("this would change other cards or lines too; keep to this card, or edit the file itself")
