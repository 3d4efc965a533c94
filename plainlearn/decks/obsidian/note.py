"""The cards of a note."""

import posixpath
import re
import textwrap
from collections.abc import Iterator
from typing import Any

from plainlearn.decks.header import Header
from plainlearn.decks.notes import NoteReader
from plainlearn.decks.obsidian import patterns, schedules, tags
from plainlearn.decks.obsidian.passages import Passage, Scanner
from plainlearn.decks.obsidian.vault import Vault
from plainlearn.workspace import limits
from plainlearn.workspace.messages import _

_BLOCK_ID = re.compile(r"\s\^[A-Za-z0-9-]{1,100}$")
_BULLET = re.compile(r"[\s>]*(?:[-*+] +(?:\[.\] +)?|#{1,6} +)?")
_LONGEST_HEADING = 100
_MOST_TAGS = 20


class ObsidianNote:
    def __init__(self, file: str, lines: list[str], start: int, header: Header, vault: Vault) -> None:
        # A longer line, such as an embedded image, is no card, and need not be taken apart to find that out.
        lines = [line[: limits.CARD_BYTES + 1] for line in lines]
        self._file, self._lines, self._header, self._vault = file, lines, header, vault
        self._scanner = Scanner(lines, start, vault)
        self._tags = {index: found for index in self._scanner.prose if (found := tags.tags_in(lines[index]))}
        self._all_tags = [*header.tags, *(tag for found in self._tags.values() for tag in found)]

    def holds_cards(self) -> bool:
        vault = self._vault
        chosen = tags.among(self._all_tags, vault.tags) or tags.folder_deck(self._file, vault)
        return bool(chosen or self._header.syntax == "obsidian") and not tags.among(self._all_tags, vault.ignored_tags)

    def read(self, notes: NoteReader) -> list[int]:
        """Add the cards. Returns the indexes of the lines that they take."""
        for index in self._scanner.dropped:
            message = _("the one-line card below cuts this card short, so it is skipped; put an empty line between")
            notes.report(index + 1, message, "note")
        for passage, header in self._with_headers():
            self._add(passage, header, notes)
        return [index for passage in self._scanner.passages for index in passage.rows]

    def _with_headers(self) -> Iterator[tuple[Passage, Header]]:
        """A deck tag within a card is that card's. Any other holds until the next, and the first also above itself."""
        roots, passages = self._vault.tags, self._scanner.passages
        inside = {index for passage in passages for index in passage.rows}
        between = [(i, found) for i, found in self._tags.items() if i not in inside and tags.among(found, roots)][::-1]
        common = tuple(tag for tag in self._header.tags if not tags.among([tag], roots))[:_MOST_TAGS]
        standing = (tags.among(self._header.tags, roots) or tags.among(self._all_tags, roots)[:1])[:_MOST_TAGS]
        for passage in passages:
            while between and between[-1][0] < passage.rows[0]:
                standing = between.pop()[1][:_MOST_TAGS]
            own = [tag for index in passage.rows for tag in self._tags.get(index, ())]
            given = own if tags.among(own, roots) else [*standing, *own]
            name = tags.folder_deck(self._file, self._vault) or next(iter(tags.among(given, roots)), "")
            deck = self._header.deck._replace(name=name or self._header.deck.name)
            yield passage, self._header._replace(deck=deck, tags=tuple(dict.fromkeys((*given, *common))))

    def _add(self, passage: Passage, header: Header, notes: NoteReader) -> None:
        line, first = passage.rows[0] + 1, len(notes.cards)
        source, entries = schedules.split_comment("\n".join(self._lines[index] for index in passage.rows))
        if not notes.fits(source, line):
            return
        places = self._cloze(passage, header, notes) if passage.form == "cloze" else self._pair(passage, header, notes)
        context = self._context(passage)
        for position, place in enumerate(places, first):
            details: dict[str, Any] = {"context": context} if context else {}
            try:
                if start := 0 <= place < len(entries) and schedules.schedule_of(entries[place]):
                    details["start"] = start
            except ValueError:
                notes.report(line, _("this card's schedule comment cannot be read, so it starts as new"), "warning")
            card = notes.cards[position]
            notes.cards[position] = card._replace(details={**(card.details or {}), **details} or None)

    def _pair(self, passage: Passage, header: Header, notes: NoteReader) -> list[int]:
        rows, line = passage.rows, passage.rows[0] + 1
        if passage.form == "line":
            text = self._lines[rows[0]]
            sides = (text[: passage.split], text[passage.split + len(passage.separator) :])
            front, back = (tags.without_tags(schedules.split_comment(side)[0], self._vault) for side in sides)
            front, back = _BULLET.sub("", front, count=1).strip(), _tidied(back)
            both_ways = passage.separator == self._vault.one_line_both_ways
        else:
            middle = rows.index(passage.split)
            front, back = self._text(rows[:middle]), self._text(rows[middle + 1 :])
            both_ways = passage.separator == self._vault.several_lines_both_ways.strip()
        if not front or not back:
            notes.report(line, _("one side of {separator} is empty; fill it in", separator=passage.separator), "note")
            return []
        before = len(notes.cards)
        notes.question(front, back, line, header._replace(reverse=both_ways or header.reverse))
        return list(range(len(notes.cards) - before))

    def _cloze(self, passage: Passage, header: Header, notes: NoteReader) -> list[int]:
        text, line = self._text(passage.rows), passage.rows[0] + 1
        marks = patterns.marks_in(text, self._vault.cloze_patterns)
        if not marks or not notes.siblings_fit(patterns.card_count(marks), text + "".join(header.tags), line):
            return []
        # Two patterns around the same words give one card.
        found = {(c.text, *c.groups[0]): (place, c) for place, c in reversed(list(patterns.clozes(text, marks)))}
        cards = sorted(found.values(), key=lambda card: card[0])
        for _place, cloze in cards:
            notes.deletion(cloze, cloze.groups[0], cards[0][1].text if len(cards) > 1 else None, line, header)
        return [place for place, _cloze in cards]

    def _text(self, rows: list[int]) -> str:
        lines = (tags.without_tags(self._lines[i], self._vault) if i in self._tags else self._lines[i] for i in rows)
        return _tidied(schedules.split_comment("\n".join(lines))[0])

    def _context(self, passage: Passage) -> str:
        if not self._vault.shows_context:
            return ""
        title = posixpath.splitext(posixpath.basename(self._file))[0]
        headings = (tags.without_tags(text[:_LONGEST_HEADING], self._vault).strip() for text in passage.headings)
        return " > ".join(dict.fromkeys(filter(None, (title, *headings))))


def _tidied(text: str) -> str:
    text = _BLOCK_ID.sub("", text.rstrip())
    return textwrap.dedent(text).strip("\n").rstrip() if "\n" in text else text.strip()
