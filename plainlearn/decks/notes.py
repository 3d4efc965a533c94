"""The cards that a question or a cloze text gives, whichever kind of file it stands in."""

import math
import re
from datetime import date
from typing import TYPE_CHECKING

from plainlearn.decks.cloze import Cloze, Deletion, UnclosedDeletionError, default_deletions, hashcards_deletions
from plainlearn.decks.header import Header
from plainlearn.workspace import limits
from plainlearn.workspace.content import Columns, Content, Reading, Span
from plainlearn.workspace.errors import Level, Problem
from plainlearn.workspace.messages import _

if TYPE_CHECKING:
    from plainlearn.decks.templates import NoteType

# Every sibling repeats the whole text, so their number times its length needs a limit too.
_SIBLING_CHARACTERS = 10 * limits.CARD_BYTES
_SURE_TO_FIT = limits.CARD_BYTES // 4
_SPELT_DAY = re.compile(r"[A-Z][a-z]{2} ([A-Z][a-z]{2}) (\d\d?) (\d{4})")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")

# A question, its answer and their line.
Pair = tuple[str, str, int]


class NoteReader:
    def __init__(self, file: str, problems: list[Problem]) -> None:
        self.cards: list[Content] = []
        self.spans: dict[int, Span] = {}
        self.columns: dict[int, Columns] = {}
        self.note_type: NoteType | None = None
        self.file, self.problems = file, problems

    def reading(self) -> Reading:
        return Reading(self.cards, self.problems, self.spans, self.columns, self.note_type)

    def question(self, front: str, back: str, line: int, header: Header) -> None:
        if self._is_whole(front, back, line):
            note = f"{front}\0{back}" if header.reverse else None
            self.cards.append(Content("basic", front, back, line, header.deck, header.tags, note))
            if header.reverse:
                self.cards.append(Content("reverse", back, front, line, header.deck, header.tags, note))

    def questions(self, pairs: list[Pair], header: Header) -> None:
        deck, tags = header.deck, header.tags
        for front, back, line in pairs:
            if front and back and len(front) + len(back) <= _SURE_TO_FIT and not header.reverse:
                self.cards.append(Content("basic", front, back, line, deck, tags))
            else:
                self.question(front, back, line, header)

    def open_question(self, kind: str, front: str, back: str, points: list[str], line: int, header: Header) -> None:
        if self._is_whole(front, back + "".join(points) if back else "", line):
            self.cards.append(Content(kind, front, back, line, header.deck, header.tags, details={"points": points}))

    def _is_whole(self, front: str, back: str, line: int) -> bool:
        if not front:
            self.report(line, _("this question is empty; write it after Q:"))
        elif not back:
            self.report(line, _("this question has no answer; add an A: line"))
        return bool(front and back) and self.fits(front + back, line)

    def cloze(self, text: str, line: int, header: Header) -> None:
        if not self.fits(text, line):
            return
        try:
            cloze = hashcards_deletions(text) if header.syntax == "hashcards" else default_deletions(text)
        except UnclosedDeletionError as error:
            self.report(line + text.count("\n", 0, error.offset), error.message)
            return
        if not self.siblings_fit(len(cloze.groups), cloze.text + "".join(header.tags), line):
            return
        if header.compare_syntaxes:
            self._compare(text, line)
        if not cloze.groups:
            self.report(line, _("nothing is hidden here; put the part to recall in [brackets]"))
        elif cloze.stray is not None:
            where = line + cloze.text.count("\n", 0, cloze.stray)
            self.report(where, _("a [ is never closed; close it, or write \\[ for a plain one"), "warning")
        note = cloze.text if len(cloze.groups) > 1 else None
        for group in cloze.groups:
            self.deletion(cloze, group, note, line, header)

    def deletion(self, cloze: Cloze, group: list[Deletion], note: str | None, line: int, header: Header) -> None:
        front, back = cloze.front(group), cloze.back(group)
        key = f"{cloze.front(group, hints=False)}\0{back}"
        details = {"text": cloze.text, "hidden": [list(deletion) for deletion in group]}
        self.cards.append(Content("cloze", front, back, line, header.deck, header.tags, note, key, "", details))

    def add_extra(self, start: int, extra: str, line: int) -> None:
        """Give the cards from the index `start` on a text to show below the back. It is no part of their ids."""
        cards = self.cards[start:]
        if extra and self.fits(extra, line) and self.siblings_fit(len(cards), extra, line):
            self.cards[start:] = [card._replace(details={**(card.details or {}), "extra": extra}) for card in cards]

    def siblings_fit(self, count: int, text: str, line: int) -> bool:
        if count * len(text) > _SIBLING_CHARACTERS:
            self.report(line, _("this text has too many deletions for its length; split it"))
        return count * len(text) <= _SIBLING_CHARACTERS

    def _compare(self, text: str, line: int) -> None:
        theirs = _hidden(hashcards_deletions(text))
        try:
            ours = _hidden(default_deletions(text))
        except UnclosedDeletionError:
            ours = []
        if theirs != ours:
            message = _(
                "`syntax: hashcards` hides {theirs} here, and the default syntax {ours}",
                theirs=_listed(theirs),
                ours=_listed(ours),
            )
            self.report(line, message, "note")

    def fits(self, text: str, line: int) -> bool:
        if len(text) <= _SURE_TO_FIT or len(text[: limits.CARD_BYTES + 1].encode()) <= limits.CARD_BYTES:
            return True
        self.report(line, _("this is larger than {size} KB; shorten it", size=limits.CARD_BYTES // 1000))
        return False

    def report(self, line: int, message: str, level: Level = "error") -> None:
        self.problems.append(Problem(self.file, line, level, message))


def _hidden(cloze: Cloze) -> list[str]:
    return [cloze.back(group).replace("\\[", "[").replace("\\]", "]") for group in cloze.groups]


def _listed(hidden: list[str]) -> str:
    return " ".join(f"[{' '.join(text.split())[:30]}]" for text in hidden[:8]) or _("nothing")


def schedule_day(text: str) -> date:
    """A day of another tool's schedule: 2027-01-05 with any time after it, 05-01-2027 or Tue Jan 05 2027."""
    parts = text[:10].split("-")
    if spelt := _SPELT_DAY.match(text):
        day = date(int(spelt[3]), _MONTHS.index(spelt[1]) + 1, int(spelt[2]))
    else:
        day = date.fromisoformat("-".join(parts if len(parts[0]) == 4 else reversed(parts)))
    if not 1900 < day.year < 9000:
        raise ValueError(text)
    return day


def schedule_number(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return int(number) if number.is_integer() else number
