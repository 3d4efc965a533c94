"""The words of a text that are most worth learning."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from plainlearn.collection.collection import Collection
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.dictionaries.library import Library
from plainlearn.documents.sources import Progress
from plainlearn.documents.tree import Document
from plainlearn.lookup.in_text import WordInText, save_choice, word_of
from plainlearn.lookup.reader.marking import Marker, Met, prose_paragraphs
from plainlearn.lookup.units import is_proper_name

_BEST_LENGTH = 80


class UnknownWord(NamedTuple):
    word: WordInText
    occurrences: int


class Mined(NamedTuple):
    """Counts are of running words. Names, and what no dictionary has, are left out of them."""

    words: int
    saved: int
    # Grammar words, and those that the learner's level or vocabulary test takes for known.
    assumed: int
    # How many different words and phrases are unknown, and the most useful of them.
    unknown: int
    candidates: list[UnknownWord]

    @property
    def known_share(self) -> float | None:
        return (self.saved + self.assumed) / self.words if self.words else None

    def as_json(self) -> dict[str, object]:
        return {
            "known_ratio": self.known_share,
            "word_count": self.words,
            "saved": self.saved,
            "assumed": self.assumed,
            "unknown_count": self.unknown,
            "unknown": [
                {"word": word.entry.key, "count": count, "sentence": word.sentence, "definition": word.senses[0].text}
                for word, count in self.candidates
            ],
        }


def mine(collection: Collection, library: Library, document: Document, limit: int, progress: Progress) -> Mined:
    marker, paragraphs = Marker(collection, library, document), prose_paragraphs(document.sections)
    running, counts, best = Counter[str](), Counter[str](), dict[str, Met]()
    for number, paragraph in enumerate(paragraphs, 1):
        for met in marker.words(paragraph):
            if met.key in marker.saved:
                running["saved"] += met.length
            elif (status := marker.status(met)) == "known":
                running["assumed"] += met.length
            elif status and met.key:
                running["assumed" if status == "phrase" else "unknown"] += met.length
                counts[met.key] += 1
                best[met.key] = min(best.get(met.key, met), met, key=lambda at: abs(len(at.sentence) - _BEST_LENGTH))
        progress(number, len(paragraphs))
    # A phrase of known words is often an everyday one, such as "of course".
    keys = sorted(
        counts, key=lambda key: (marker.status(best[key]) == "phrase", -_usefulness(library, key, counts[key]))
    )
    candidates = (
        UnknownWord(word._replace(sentence=best[key].context), counts[key])
        for key in keys
        if (word := word_of(library, best[key].sentence, best[key].unit))
        if not is_proper_name(word.definition, library.target)
    )
    return Mined(running.total(), running["saved"], running["assumed"], len(keys), list(islice(candidates, limit)))


def save(vocabulary: Vocabulary, chosen: Sequence[UnknownWord]) -> list[str]:
    """Each in the sense of its sentence. Returns the keys of those that are new."""
    before = vocabulary.keys()
    keys = [save_choice(vocabulary, word.choices[0]).entry.key for word, _count in chosen]
    return [key for key in dict.fromkeys(keys) if key not in before]


def _usefulness(library: Library, key: str, count: int) -> float:
    """Common in the language, and common in this text. A phrase is far rarer than its rarest word."""
    return library.frequency(key) - 2 * (" " in key) + math.log2(count)
