"""The page that is open: its words by number, their marks, and which of them are picked."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from plainlearn.activity.page import PageParagraph, Run, Status, Style
from plainlearn.dictionaries.library import Library
from plainlearn.documents.tokens import visible
from plainlearn.lookup.reader.marking import Marker, Met
from plainlearn.lookup.reader.paging import Page
from plainlearn.lookup.units import TextUnit
from plainlearn.vocab.entry import item_key

LONGEST_PHRASE = 10


class _Word(NamedTuple):
    # The number of its stretch on the page, and its place in that paragraph.
    stretch: int
    start: int
    end: int
    # It may be one word of a phrase.
    met: Met

    @property
    def text(self) -> str:
        return visible(self.met.sentence[self.start - self.met.start : self.end - self.met.start])


class Pick(NamedTuple):
    met: Met
    numbers: tuple[int, ...]


class OpenPage:
    def __init__(self, page: Page, marker: Marker, library: Library) -> None:
        self._page, self._marker, self._library = page, marker, library
        self.mets = [list(marker.words(*stretch)) for stretch in page]
        words = (
            _Word(number, met.start + start + word.start(), met.start + start + word.end(), met)
            for number, mets in enumerate(self.mets)
            for met in mets
            for start, end in met.unit.spans
            for word in re.finditer(r"\S+", met.sentence[start:end])
        )
        self._words = sorted(words, key=lambda word: (word.stretch, word.start))
        self.mark()

    def __len__(self) -> int:
        return len(self._words)

    @property
    def speech(self) -> str:
        return "\n".join(stretch.text for stretch in self._page if stretch.sentences)

    def mark(self) -> None:
        """Anew, after the learner's words have changed. A phrase that they saved is marked wherever it stands."""
        marker = self._marker
        self._picks = [Pick(marker.met(*word.met[:3]), ()) for word in self._words]
        together: dict[tuple[int, int, TextUnit], list[int]] = {}
        for number, word in enumerate(self._words):
            together.setdefault((word.stretch, word.met.start, word.met.unit), []).append(number)
        for numbers in together.values():
            for number in numbers:
                self._picks[number] = self._picks[number]._replace(numbers=tuple(numbers))
        for first in range(len(self)):
            for last in range(first + 1, self._reach(first) + 1):
                if item_key(self._written(first, last)) in marker.saved:
                    self._picks[first : last + 1] = [self.between(first, last)] * (last + 1 - first)
        self.statuses: list[Status | None] = [marker.status(pick.met) for pick in self._picks]

    @property
    def picks(self) -> list[Pick]:
        """Each word or phrase, once for each place."""
        return [pick for number, pick in enumerate(self._picks) if pick.numbers[0] == number]

    def at(self, number: int) -> Pick:
        """With the phrase that it belongs to."""
        return self._picks[number]

    def between(self, first: int, last: int) -> Pick:
        """Just these words, as far as their sentence goes."""
        last, met = min(last, self._reach(first)), self._words[first].met
        span = (self._words[first].start - met.start, self._words[last].end - met.start)
        numbers, written = tuple(range(first, last + 1)), self._written(first, last)
        if met.unit.spans == (span,):
            return Pick(self._marker.met(*met[:3]), numbers)
        if first == last:
            alone = self._marker.analyser.units(written)
            unit = (alone[0] if alone else TextUnit(written, None))._replace(spans=(span,), pos="")
        else:
            unit = TextUnit(written, self._library.phrase([self._words[n].text for n in numbers]), spans=(span,))
        return Pick(self._marker.met(unit, met.sentence, met.start), numbers)

    def are_together(self, one: int, other: int) -> bool:
        return 0 <= one <= other < len(self) and other <= self._reach(one)

    def find(self, text: str) -> Pick | None:
        """As it is written, or by its headword."""
        wanted = item_key(text.strip("\"'“”‘’[]{}.,;:!? "))
        for first in range(len(self)):
            if wanted == (pick := self.at(first)).met.unit.headword:
                return pick
            for last in range(first, self._reach(first) + 1):
                if item_key(self._written(first, last)) == wanted:
                    return self.between(first, last)
        return None

    def _reach(self, first: int) -> int:
        word = self._words[first]
        later = range(first, min(first + LONGEST_PHRASE, len(self)))
        return max(
            n for n in later if (self._words[n].stretch, self._words[n].met.start) == (word.stretch, word.met.start)
        )

    def _written(self, first: int, last: int) -> str:
        met = self._words[first].met
        return visible(met.sentence[self._words[first].start - met.start : self._words[last].end - met.start])

    def shown(self, picked: Sequence[int]) -> list[PageParagraph]:
        return [
            PageParagraph(
                paragraph.kind,
                list(self._runs(number, picked)),
                paragraph.bullet * (not stretch.span[0]),
                paragraph.depth,
            )
            for number, stretch in enumerate(self._page)
            for paragraph in [stretch.paragraph]
        ]

    def _runs(self, stretch: int, picked: Sequence[int]) -> Iterator[Run]:
        paragraph, (start, end) = self._page[stretch].paragraph, self._page[stretch].span
        words = {word.start: (number, word.end) for number, word in enumerate(self._words) if word.stretch == stretch}
        styles = [style for style in paragraph.styles if style[0] < end and style[1] > start]
        edges = {at for style in styles for at in style[:2] if start < at < end}
        number, reach = None, 0
        for a, b in pairwise(sorted({start, end, *edges, *words, *(last for _number, last in words.values())})):
            number, reach = words.get(a, (number, reach))
            style: Style = next((style for first, last, style in styles if first <= a < last), "")
            text, status = paragraph.text[a:b], None if number is None else self.statuses[number]
            status = None if status == "known" else status
            if number is None:
                yield Run(text, style)
            elif a < reach:
                yield Run(text, style, number, status, number in picked)
            else:
                # What stands between the words of a phrase is marked with them.
                is_inside = number + 1 in self._picks[number].numbers
                yield Run(text, style, None, status if is_inside else None, number in picked and number + 1 in picked)
