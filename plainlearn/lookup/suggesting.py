"""Finding words worth learning: in a text, at a level, or on an examination's list."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.dictionaries.library import Library
from plainlearn.documents.tokens import sentences_in
from plainlearn.lookup.entries import entry_from
from plainlearn.lookup.units import Analyser, is_proper_name
from plainlearn.vocab.entry import WordEntry, item_key
from plainlearn.workspace.settings import LEVELS

USUAL_COUNT = 10

_BEST_LENGTH, _LONGEST_SENTENCE = 80, 300


def suggest_at(vocabulary: Vocabulary, library: Library, level: str, count: int = USUAL_COUNT) -> list[WordEntry]:
    """The commonest words of a level that are not saved, going on to the next level when one runs out."""
    words = (word for each in LEVELS[LEVELS.index(level) :] for word in library.words_at(each))
    return _unsaved(vocabulary, library, words, level, count)


def suggest_from(
    vocabulary: Vocabulary, library: Library, name: str, level: str | None, count: int = USUAL_COUNT
) -> list[WordEntry]:
    """The commonest words of an examination's list that are neither saved nor below the learner's level."""
    analyser = Analyser(library, level)
    words = (
        word for word in library.word_list(name) if not analyser.is_easy(word) and not library.is_function_word(word)
    )
    return _unsaved(vocabulary, library, words, name, count)


def _unsaved(vocabulary: Vocabulary, library: Library, words: Iterable[str], label: str, count: int) -> list[WordEntry]:
    saved = vocabulary.keys()
    definitions = (library.define(word, as_written=True) for word in words if item_key(word) not in saved)
    entries = {entry.key: entry for entry in map(entry_from, islice(filter(None, definitions), count))}
    return [entry.changed(list=label) for key, entry in entries.items() if key not in saved]


class UnknownWord(NamedTuple):
    entry: WordEntry
    occurrences: int
    sentence: str


class Mined(NamedTuple):
    """Counts are of running words. Names, and what no dictionary has, are left out of them."""

    words: int
    saved: int
    # Grammar words, and those below the learner's level.
    assumed: int
    # How many different words and phrases are unknown, and the most useful of them.
    unknown: int
    candidates: list[UnknownWord]

    @property
    def known_share(self) -> float | None:
        return (self.saved + self.assumed) / self.words if self.words else None


def mine(vocabulary: Vocabulary, library: Library, paragraphs: Iterable[str], limit: int) -> Mined:
    analyser, saved = Analyser(library, vocabulary.collection.settings.level), vocabulary.keys()
    counts: Counter[str] = Counter()
    grammar, sentences = 0, dict[str, str]()
    for sentence in (sentence for paragraph in paragraphs for sentence in sentences_in(paragraph)):
        for unit in analyser.units(sentence):
            key = item_key(unit.written) if item_key(unit.written) in saved else unit.headword
            if unit.minor and not unit.native:
                grammar += library.is_function_word(unit.written)
            elif key and not unit.native:
                counts[key] += 1
                here = _around(sentence, unit.written)
                sentences[key] = min(sentences.get(key, here), here, key=lambda text: abs(len(text) - _BEST_LENGTH))
    easy = {key for key in counts if key not in saved and (analyser.is_easy(key) or analyser.may_be_literal(key))}
    unknown = [key for key in counts if key not in saved and key not in easy]
    unknown.sort(key=lambda key: _usefulness(library, key, counts[key]), reverse=True)

    def running(keys: Iterable[str]) -> int:
        return sum(counts[key] * len(key.split()) for key in keys)

    candidates = _candidates(library, unknown, counts, sentences, limit)
    return Mined(
        running(counts) + grammar, running(saved & counts.keys()), running(easy) + grammar, len(unknown), candidates
    )


def _usefulness(library: Library, key: str, count: int) -> float:
    """Common in the language, and common in this text. A phrase is far rarer than its rarest word."""
    return library.frequency(key) - 2 * (" " in key) + math.log2(count)


def _candidates(
    library: Library, keys: Sequence[str], counts: Counter[str], sentences: dict[str, str], limit: int
) -> list[UnknownWord]:
    found: list[UnknownWord] = []
    for key in keys:
        if len(found) == limit:
            break
        definition = library.define(key, as_written=True)
        if definition and not is_proper_name(definition, library.target):
            found.append(UnknownWord(entry_from(definition), counts[key], sentences[key]))
    return found


def _around(sentence: str, word: str) -> str:
    """A sentence, or of one that never ends, the part around a word."""
    if len(sentence) <= _LONGEST_SENTENCE:
        return sentence
    start = max(sentence.find(word) - _BEST_LENGTH, 0)
    end = start + 2 * _BEST_LENGTH + len(word)
    words = sentence[start:end].split()
    if start:
        words[0] = "…"
    if end < len(sentence):
        words[-1] = "…"
    return " ".join(words)
