"""Which sentences are fit to be examples, and finding those that hold a word."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

from plainlearn.dictionaries.records import Example
from plainlearn.dictionaries.spelling import key_of
from plainlearn.dictionaries.store import Store

_MOST_FOUND = 300
_WORD = re.compile(r"\w+(?:['-]\w+)*")
_SLOTS = frozenset(("one's", "someone's", "someone", "something", "oneself", "sb", "sth", "sb's", "somebody"))
# Words that may stand between two of a phrase's: "took the cost into account".
_WIDEST_GAP = 3
_UNSPACED = ("zh", "ja")


@cache
def _indecent() -> re.Pattern[str]:
    lines = Path(__file__).with_name("indecent.txt").read_text(encoding="utf-8").splitlines()
    return re.compile(rf"\b(?:{'|'.join(word for line in lines if line[:1] != '#' for word in line.split())})\b")


def is_decent(english: str) -> bool:
    return not _indecent().search(english.lower())


def words_of(sentence: str) -> list[str]:
    return _WORD.findall(key_of(sentence))


class Corpus:
    """The sentences in one language. `spellings` gives a word's forms, and `lemmas` the words that a form may be."""

    def __init__(
        self,
        language: str,
        native: str,
        stores: Sequence[Store],
        spellings: Callable[[str], list[str]],
        lemmas: Callable[[str], list[str]],
    ) -> None:
        self._language, self._spellings, self._lemmas = language, spellings, lemmas
        self._native = native
        self._stores = sorted(
            stores, key=lambda store: (store.about.format != "tatoeba", native not in store.about[3:])
        )

    def all(self, most: int) -> list[Example]:
        found = (self._turned(store, each) for store in self._stores for each in store.all_sentences(most))
        return list({example.text: example for example in found if example.text}.values())[:most]

    def holding(self, headword: str) -> list[Example]:
        """A sentence that has two translations is there twice."""
        parts = [part for part in key_of(headword).split() if part not in _SLOTS]
        if not parts or not all(map(_WORD.search, parts)):
            return []
        wanted = [self._searched(part) for part in parts]
        found = (
            self._turned(store, each)
            for store in self._stores
            for each in store.sentences(wanted, "text" if self._is_first(store) else "translation", _MOST_FOUND)
        )
        if self._language in _UNSPACED:
            return list(found)
        return [each for each in found if self.place_of(headword, words_of(each.text)) is not None]

    def place_of(self, headword: str, words: Sequence[str]) -> int | None:
        """Where among a sentence's words the headword starts."""
        first, *rest = [part for part in key_of(headword).split() if part not in _SLOTS] or [""]
        gap = _WIDEST_GAP if len(rest) + 1 < len(headword.split()) else 0
        for place in self._places(first, words, 0, len(words)):
            end: int | None = place
            for part in rest:
                end = None if end is None else next(self._places(part, words, end + 1, end + 2 + gap), None)
            if end is not None:
                return place
        return None

    def _places(self, part: str, words: Sequence[str], start: int, stop: int) -> Iterator[int]:
        if self._language == "en":
            forms = self._spellings(part)
            return (place for place, word in enumerate(words[start:stop], start) if word in forms)
        near = ((place, word) for place, word in enumerate(words[start:stop], start) if word[:2] == part[:2])
        return (place for place, word in near if word == part or part in self._lemmas(word)[:1])

    def _searched(self, part: str) -> list[str]:
        if self._language == "en":
            return self._spellings(part)
        if self._language in _UNSPACED:
            # A Japanese verb or adjective changes its last kana.
            return [re.sub("(?<=[\u3400-\u9fff])([\u3040-\u309f]+)[るい]$", r"\1", part)]
        return [part[: max(4, len(part) - 2)] + "*"]

    def _is_first(self, store: Store) -> bool:
        return store.about.source == self._language

    def _turned(self, store: Store, example: Example) -> Example:
        """With the language being learnt first, and without a translation that the learner cannot read."""
        text, translation = example[:2] if self._is_first(store) else example[1::-1]
        other = store.about.target if self._is_first(store) else store.about.source
        return Example(text, translation if other in (self._native, "en") else "", example.credit)
