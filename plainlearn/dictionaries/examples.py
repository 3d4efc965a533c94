"""Which sentences are fit to be examples, and finding those that hold a word."""

import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

from plainlearn.dictionaries.embedded.english_store import EnglishStore
from plainlearn.dictionaries.records import Example
from plainlearn.dictionaries.spelling import key_of
from plainlearn.dictionaries.store import Store

_MOST_FOUND = 300
_WORD = re.compile(r"\w+(?:['-]\w+)*")
_SYNSET = re.compile(r"\d{8}-[nvar]")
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


def is_embedded(example: Example) -> bool:
    return bool(_SYNSET.fullmatch(example.credit))


def is_sentence(example: Example) -> bool:
    """The embedded dictionary also holds short phrases."""
    return not (example.text[:1].islower() and is_embedded(example))


def checksum_of(sentence: str) -> str:
    """It need only tell apart the sentences of one word."""
    return f"{zlib.crc32(sentence.encode()) & 0xFFFFF:05x}"


def words_of(sentence: str) -> list[str]:
    return _WORD.findall(key_of(sentence))


class Corpus:
    """The sentences in one language. `lemmas` gives the words that a form may be."""

    def __init__(
        self,
        language: str,
        native: str,
        stores: Sequence[Store],
        english: EnglishStore | None,
        lemmas: Callable[[str], list[str]],
    ) -> None:
        self._language, self._english, self._lemmas = language, english, lemmas
        self._native = native
        self._stores = [*sorted(stores, key=lambda store: native not in store.about[3:]), *filter(None, [english])]

    def all(self, most: int) -> list[Example]:
        found = (self._turned(store, each) for store in self._stores for each in store.all_sentences(most))
        return list(
            {
                example.text: self.credited(example)
                for example in found
                if example.text and is_sentence(example) and self.is_fit(example)
            }.values()
        )[:most]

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

    def translating(self, word: str) -> list[Example]:
        """The sentences in whose translations a word of the learner's language stands."""
        stores = (store for store in self._stores if self._native in store.about[3:] and store is not self._english)
        return (
            [
                self._turned(store, each)
                for store in stores
                for each in store.sentences([[word]], "translation" if self._is_first(store) else "text", _MOST_FOUND)
            ]
            if _WORD.search(word)
            else []
        )

    def of_synset(self, synset: str, examples: Sequence[str]) -> list[Example]:
        """Those of a sense's own examples that are whole sentences, as such."""
        whole = (
            {body.lower().rstrip(".?!"): body for body in self._english.notes("sentence", synset)}
            if self._english and examples
            else {}
        )
        return [Example(text, "", synset) for each in examples if (text := whole.get(each.lower().rstrip(".?!")))]

    def is_of(self, example: Example, headword: str) -> bool:
        """Whether WordNet gives a sentence for some sense of this very word, so that it can be of no other."""
        return bool(self._english and example.credit in self._english.synsets_of(headword))

    @staticmethod
    def is_fit(example: Example) -> bool:
        """Added sentences were sifted when they were read. WordNet's are sifted here, to keep the build short."""
        return not is_embedded(example) or is_decent(example.text)

    @staticmethod
    def credited(example: Example) -> Example:
        return example._replace(credit="WordNet") if is_embedded(example) else example

    def _spellings(self, word: str) -> list[str]:
        return self._english.spellings_of(word) if self._english else [word, word + "s"]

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
