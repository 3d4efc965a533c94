"""Finding words worth learning: at a level, or on an examination's list."""

from collections.abc import Iterable
from itertools import islice

from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.dictionaries.library import Library
from plainlearn.lookup.entries import entry_from
from plainlearn.lookup.units import Analyser
from plainlearn.vocab.entry import WordEntry, item_key
from plainlearn.workspace.settings import LEVELS

USUAL_COUNT = 10


def suggest_at(vocabulary: Vocabulary, library: Library, level: str, count: int = USUAL_COUNT) -> list[WordEntry]:
    """The commonest words of a level that are not saved, going on to the next level when one runs out."""
    words = (word for each in LEVELS[LEVELS.index(level) :] for word in library.each_word_at(each))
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
