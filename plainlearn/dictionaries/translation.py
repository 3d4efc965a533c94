"""From the learner's own language to the target language."""

import re
from collections.abc import Callable, Iterator, Sequence

from plainlearn.dictionaries.records import Candidate, Definition, DictionaryEntry, Translation
from plainlearn.dictionaries.spelling import has_chinese, key_of, tidy, translations_in, without_punctuation
from plainlearn.dictionaries.store import Store

_MOST_HEADWORDS = 8
_WEIGHT_OF_ZIPF = 0.15
_LONGEST_CHINESE_WORD = 8


class Translator:
    """`inward` dictionaries go from the learner's language. `outward` ones are read backwards."""

    def __init__(
        self,
        inward: Sequence[Store],
        outward: Sequence[Store],
        headword_of: Callable[[str], Definition | None],
        frequency: Callable[[str], float],
    ) -> None:
        self._inward, self._outward, self._headword_of = inward, outward, headword_of
        self._frequency = frequency

    def translate(self, text: str) -> Translation | None:
        key = without_punctuation(key_of(text))
        found = [(store, entries) for store in self._inward if (entries := _entries(store, key))]
        entries = [entry for _store, some in found for entry in some]
        senses = (
            sense
            for store, some in found
            for entry in some
            for sense in entry.senses
            if sense.language == store.about.target
        )
        meanings = list(dict.fromkeys(sense.meaning for sense in senses))
        sources = [store.about.title for store, _some in found]
        scores: dict[str, float] = {}
        for place, word in enumerate(dict.fromkeys(self._headwords(meanings))):
            scores[word] = 1 / (place + 2)
        # A word that translates both ways is the surer one.
        for store in self._outward:
            links = store.backlinks(key_of(entries[0].headword) if entries else key)
            for place, link in enumerate(links):
                scores[link.headword] = scores.get(link.headword, 0) + 0.8 / (place + 2)
            if links and store.about.format != "embedded":
                sources.append(store.about.title)
        if not scores and not meanings:
            return None
        headwords = sorted(scores, key=lambda word: -scores[word] - _WEIGHT_OF_ZIPF * self._frequency(word))[
            :_MOST_HEADWORDS
        ]
        definitions = filter(None, map(self._headword_of, headwords))
        candidates = tuple(Candidate(found.headword, found.senses[0]) for found in definitions)
        pronunciation = ", ".join(dict.fromkeys(entry.ipa for entry in entries if entry.ipa))
        return Translation(tidy(text), candidates, pronunciation, tuple(meanings), tuple(sources))

    def segment(self, text: str) -> list[str]:
        """The words of a Chinese text, and any other words among them, without punctuation."""
        words: list[str] = []
        for run in re.findall(r"[\u3400-\u9fff]+|[^\W\u3400-\u9fff]+(?:['-][a-zA-Z]+)*", tidy(text)):
            if has_chinese(run):
                # The segmenter knows simplified characters only.
                pieces = [run] if any(map(self._is_traditional, run)) else _cut(run)
                words += [word for piece in pieces for word in self._known_parts(piece)]
            else:
                words.append(run)
        return words

    def _headwords(self, meanings: list[str]) -> Iterator[str]:
        for meaning in meanings:
            for term in translations_in(meaning):
                if definition := self._headword_of(term):
                    yield definition.headword

    def _known_parts(self, text: str) -> Iterator[str]:
        """Split what no dictionary knows, taking the longest known word each time."""
        while text:
            sizes = range(min(len(text), _LONGEST_CHINESE_WORD), 1, -1)
            size = next((size for size in sizes if self._knows(text[:size])), 1)
            yield text[:size]
            text = text[size:]

    def _is_traditional(self, character: str) -> bool:
        return any(store.forms(character) and not store.has(character) for store in self._inward)

    def _knows(self, key: str) -> bool:
        return any(store.has(key) or store.forms(key) for store in self._inward) or any(
            store.backlinks(key) for store in self._outward
        )


def _entries(store: Store, key: str) -> list[DictionaryEntry]:
    entries = store.entries(key) + [entry for form in store.forms(key) for entry in store.entries(form.lemma)]
    return [entry for entry in entries if not entry.obscure] or entries


def _cut(text: str) -> list[str]:
    try:
        import rjieba
    except ImportError:
        return [text]
    return list(rjieba.cut(text))
