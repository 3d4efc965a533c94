"""From a sentence to its units: which headword each of its words and phrases is."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from plainlearn.dictionaries.library import Library
from plainlearn.dictionaries.records import Definition
from plainlearn.documents.tokens import visible, words_in
from plainlearn.lookup.parsing import Parser, Word
from plainlearn.lookup.phrases import Phrase, PhraseFinder
from plainlearn.workspace.settings import LEVELS

# For a learner who has not said.
ASSUMED_LEVEL = "B1"
# Once in a thousand words.
_EVERYDAY_ZIPF = 6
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
    # Of a phrase with several senses, the `Sense.explanation` of the one that fits this place.
    explanation: str = ""

    def place_in(self, sentence: str) -> int:
        """The place of its first word among `words_in(sentence)`."""
        return len(words_in(sentence[: self.spans[0][0]]))


class Analyser:
    def __init__(self, library: Library, level: str | None) -> None:
        self._library = library
        self._easier = LEVELS[: LEVELS.index(level or ASSUMED_LEVEL)]
        self._parser = Parser(library)
        self._finder = PhraseFinder(library)

    def is_easy(self, headword: str) -> bool:
        """Whether a word is below the learner's level. A phrase never is: its words say nothing of it."""
        if " " in headword or not self._easier:
            return False
        return self._library.level(headword) in self._easier or self._library.frequency(headword) >= _EVERYDAY_ZIPF

    def units(self, sentence: str) -> list[TextUnit]:
        """In the order of their first characters. No two overlap. Numbers and marks are left out."""
        words = self._parser.words(sentence)
        phrases = self._finder.phrases(words)
        taken = {place for phrase in phrases for place in phrase.places}
        units = [_phrase_unit(phrase, words, sentence) for phrase in phrases]
        units += [self._unit(word, sentence) for place, word in enumerate(words) if word.is_word and place not in taken]
        return sorted(units, key=lambda unit: unit.spans)

    def _unit(self, word: Word, sentence: str) -> TextUnit:
        library, spans = self._library, ((word.start, word.end),)
        if word.is_native:
            translation = None if word.text in _CHINESE_GRAMMAR else library.translate(word.text)
            headword = next(iter(translation.headwords), None) if translation else None
            minor = word.text in _CHINESE_GRAMMAR or bool(headword and library.is_function_word(headword))
            return TextUnit(word.text, headword, minor, native=True, spans=spans)
        minor = word.is_name or word.is_grammar
        written = visible(sentence[word.start : word.end])
        return TextUnit(written, word.lemma, minor, spans=spans, pos=word.tag.pos, name=word.is_name)


def _phrase_unit(phrase: Phrase, words: Sequence[Word], sentence: str) -> TextUnit:
    spans: list[tuple[int, int]] = []
    for place in phrase.places:
        is_joined = spans and not re.search(r"\w", sentence[spans[-1][1] : words[place].start])
        spans.append((spans.pop()[0] if is_joined else words[place].start, words[place].end))
    written = " … ".join(visible(sentence[start:end]) for start, end in spans)
    return TextUnit(written, phrase.headword, spans=tuple(spans), pos=phrase.pos, explanation=phrase.explanation)


def is_proper_name(definition: Definition, language: str) -> bool:
    """German capitalises every noun, so there a capital says nothing."""
    return definition.headword[0].isupper() and language != "de"
