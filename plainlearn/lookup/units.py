"""From a sentence to its units: which headword each of its words and phrases is."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from plainlearn.dictionaries.library import Library
from plainlearn.dictionaries.morphology import PARTICLES
from plainlearn.dictionaries.records import Definition
from plainlearn.dictionaries.spelling import has_chinese
from plainlearn.documents.tokens import clauses_in, words_in
from plainlearn.workspace.settings import LEVELS

# For a learner who has not said.
ASSUMED_LEVEL = "B1"
_LONGEST_PHRASE = 7
_OBJECTS = frozenset(("it", "them", "him", "her", "me", "us", "you", "this", "that", "everything"))
# At the start of a sentence, a capital says nothing, and a dictionary has all of these as words.
_GIVEN_NAMES = frozenset(
    ("Anna", "Bill", "Bob", "Frank", "Harry", "Jack", "Mark", "Mike", "Peter", "Sally", "Sue", "Tom")
)
# Once in a thousand words.
_EVERYDAY_ZIPF = 6
_SUBJECTS = frozenset(("he", "she", "it", "who"))
_DETERMINERS = frozenset(("the", "my", "your", "his", "our", "their", "these", "those", "many", "some"))
_FORMS_OF_BE = frozenset(("is", "are", "was", "were", "be", "been", "being", "am", "get", "got"))
_PLACE = re.compile(r"(?:on|in|under|over|at|off|to|by) the \w+")
# They carry grammar, and their dictionary glosses would mislead.
_CHINESE_GRAMMAR = frozenset("的了吗呢吧啊着过地得把被个所之就都也还很在是")


class TextUnit(NamedTuple):
    """A word or phrase as it stands in a text."""

    written: str
    # None if no dictionary has it.
    headword: str | None
    # Grammar and names, which are not vocabulary to learn.
    minor: bool = False
    # Whether it is written in the learner's own language.
    native: bool = False
    # Start and end in the sentence. "turned the offer down" has two, and the units of "the offer" follow it.
    spans: tuple[tuple[int, int], ...] = ()
    # As a `Sense` has it, such as "v.", for this very place. Empty where it cannot be told.
    pos: str = ""
    # A name is also minor.
    name: bool = False

    def place_in(self, sentence: str) -> int:
        """The place of its first word among `words_in(sentence)`."""
        return len(words_in(sentence[: self.spans[0][0]]))


class Analyser:
    def __init__(self, library: Library, level: str | None) -> None:
        self._library = library
        self._easier = LEVELS[: LEVELS.index(level or ASSUMED_LEVEL)]
        self._words: dict[str, TextUnit] = {}

    def is_easy(self, headword: str) -> bool:
        """Whether a word is below the learner's level. A phrase never is: its words say nothing of it."""
        if " " in headword or not self._easier:
            return False
        return self._library.level(headword) in self._easier or self._library.frequency(headword) >= _EVERYDAY_ZIPF

    @staticmethod
    def may_be_literal(headword: str) -> bool:
        """A book "on the table" is seldom up for negotiation."""
        return _PLACE.fullmatch(headword) is not None

    def units(self, sentence: str) -> list[TextUnit]:
        """In the order of their first characters. No two overlap."""
        units, end = [], 0
        for unit in self._units(sentence):
            words = unit.written.split()
            start = max(sentence.find(words[0], end), end)
            end = max(sentence.find(words[-1], start), start) + len(words[-1])
            units.append(unit._replace(spans=((start, end),)))
        return units

    def _units(self, sentence: str) -> Iterator[TextUnit]:
        opens = True
        for clause in clauses_in(sentence):
            words = [part for word in clause for part in (self._library.segment(word) if has_chinese(word) else [word])]
            position = 0
            while position < len(words):
                phrase, length = self._phrase(words[position : position + _LONGEST_PHRASE])
                before = words[position - 1].lower() if position else ""
                if phrase == "used to" and before in _FORMS_OF_BE:
                    phrase, length = None, 1
                if phrase:
                    yield TextUnit(" ".join(words[position : position + length]), phrase)
                else:
                    yield self._in_place(
                        self._word(words[position], opens or sentence.istitle() or sentence.isupper()), before
                    )
                position, opens = position + length, False

    def _phrase(self, words: list[str]) -> tuple[str | None, int]:
        for length in range(len(words), 1, -1):
            span = words[:length]
            if length == 3 and span[1].lower() in _OBJECTS and span[2].lower() in PARTICLES:
                span = span if self._library.is_phrase(span) else [span[0], span[2]]
            if phrase := self._library.phrase(span):
                return phrase, length
        return None, 1

    def _in_place(self, unit: TextUnit, before: str) -> TextUnit:
        """The word before tells "she lives" from "their lives", and "he leaves" from "the leaves"."""
        pos = "v." if before in _SUBJECTS else "n." if before in _DETERMINERS else None
        if pos and not (unit.minor or unit.native) and len(lemmas := self._library.lemmas(unit.written)) > 1:
            for lemma in lemmas:
                definition = self._library.define(lemma, as_written=True)
                if definition and next((s.pos for s in definition.senses if s.pos), "") == pos:
                    return unit._replace(headword=lemma, pos=pos)
        return unit

    def _word(self, written: str, opens: bool) -> TextUnit:
        if written not in self._words:
            self._words[written] = self._identify(written)
        unit = self._words[written]
        is_name = written[0].isupper() and (not opens or written in _GIVEN_NAMES) and self._library.target != "de"
        return unit._replace(minor=True, name=True) if is_name else unit

    def _identify(self, written: str) -> TextUnit:
        library = self._library
        if has_chinese(written) and library.target != "zh":
            translation = None if written in _CHINESE_GRAMMAR else library.translate(written)
            headword = next(iter(translation.headwords), None) if translation else None
            minor = written in _CHINESE_GRAMMAR or bool(headword and library.is_function_word(headword))
            return TextUnit(written, headword, minor, native=True)
        headword = next(iter(library.lemmas(written)), None)
        minor = len(written) == 1 and written.isascii()
        return TextUnit(written, headword, minor or any(map(library.is_function_word, (written, headword or written))))


def is_proper_name(definition: Definition, language: str) -> bool:
    """German capitalises every noun, so there a capital says nothing."""
    return definition.headword[0].isupper() and language != "de"
