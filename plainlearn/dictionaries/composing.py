"""Putting a headword's definition together from all the dictionaries that have it."""

import json
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from plainlearn.dictionaries.embedded.cedict import ChineseStore
from plainlearn.dictionaries.embedded.english_store import EnglishStore
from plainlearn.dictionaries.examples import Corpus
from plainlearn.dictionaries.records import (
    MODEL_LABELLED,
    MODEL_WRITTEN,
    WORD_LISTS,
    Confusables,
    Definition,
    DictionaryEntry,
    Gloss,
    Homograph,
    Inflection,
    Root,
    Sense,
)
from plainlearn.dictionaries.senses import Lines, SenseMaker
from plainlearn.dictionaries.store import Store
from plainlearn.dictionaries.terms import Gatherer

_MOST_RELATED = 6
_MOST_ROOT_WORDS = 5


class _Found(NamedTuple):
    store: Store
    entry: DictionaryEntry


class Composer:
    """`stores` explain the target language, best first, and `others` are the inward ones and the companions."""

    def __init__(
        self,
        target: str,
        native: str,
        stores: Sequence[Store],
        others: Sequence[Store],
        lemmas: Callable[[str], list[str]],
    ) -> None:
        self._target, self._native, self._stores, self._others = target, native, stores, others
        self.english = next((store for store in stores if isinstance(store, EnglishStore)), None)
        chinese = next((store for store in others if isinstance(store, ChineseStore)), None)
        self.wordnets = [store for store in others if store.about.format == "wordnet"]
        bilingual = [store for store in stores if store.about.target == native != target and store is not self.english]
        pairs = [store for store in others if store.about.format == "tatoeba"]
        self.corpus = Corpus(target, native, pairs, self.english, lemmas)
        self._maker = SenseMaker(
            target, native, Gatherer(native, bilingual, self.wordnets, self.english, chinese), self.corpus
        )
        self._every = lru_cache(maxsize=2_000)(self._read_entries)
        self._composed = lru_cache(maxsize=5_000)(self._compose)

    def compose(self, key: str, written: str, asked: str = "") -> Definition | None:
        """`written` chooses between capitals. `asked` is a word of the learner's language that it translates."""
        every = self._every(key)
        return self._composed(key, _choose_headword(every, written), asked) if every else None

    def lines(self, key: str) -> list[Gloss]:
        return [gloss for _store, entry in self._every(key) for gloss in entry.senses]

    def confusables(self, key: str) -> tuple[Confusables, ...]:
        """Those that say what the words share come first, as they also say best how they differ."""
        found = (Confusables(shared, tuple(map(tuple, notes))) for shared, notes in self._notes("confusables", key))
        return tuple(sorted(found, key=lambda group: (not group.shared, len(group.notes))))

    def _read_entries(self, key: str) -> list[_Found]:
        stores = sorted(self._stores, key=lambda store: store.about.format != "embedded")
        return [_Found(store, entry) for store in stores for entry in store.entries(key)]

    def _compose(self, key: str, headword: str, asked: str) -> Definition | None:
        every = self._every(key)
        found = [item for store in self._stores for item in _under(headword, store, every)]
        lines, used = self._lines(found)
        senses, examples, clues = self._maker.make(headword, lines, asked)
        if not senses:
            return None
        found.sort(key=lambda item: item.store.about.format != "embedded")
        names = [entry for store, entry in every if store is every[0].store and entry.headword != headword]
        definition = Definition(headword, next((entry.ipa for _store, entry in found if entry.ipa), ""), senses)
        main, english = definition.main, self.english
        synonyms = (word for sense in main if sense is main[0] or sense.share > 0.2 for word in sense.synonyms)
        is_reversed = self._target == "en" and self._native == "zh" and not lines.paired and not lines.translating
        is_chosen = any(each.rank for each in clues)
        credited = {example.credit.partition(" ")[0] for sense in main for example in sense.examples}
        used += [store for store in self.wordnets if any(store.notes("lemma", each.synset) for each in clues)]
        is_worded = lines.is_paired_own or any(each.is_reworded for each in clues)
        sources = [store.about.title for store in used] + ["Tatoeba"] * ("tatoeba.org" in credited)
        sources += [MODEL_LABELLED] * is_chosen + [MODEL_WRITTEN] * is_worded
        return definition._replace(
            synonyms=tuple(dict.fromkeys(synonyms))[:_MOST_RELATED]
            or next((entry.synonyms for _store, entry in found if entry.synonyms), ()),
            antonyms=next((entry.antonyms for _store, entry in found if entry.antonyms), ()),
            other_readings=tuple(
                Homograph(entry.headword, gloss.pos, gloss.meaning)
                for entry in names
                if not entry.obscure and (gloss := entry.senses[0]).language in (self._target, self._native)
            ),
            sources=tuple(dict.fromkeys(sources)),
            rough=is_reversed and not is_chosen and bool(senses[0].meaning),
            inflections=self._inflections(headword, main),
            exams=tuple(
                name for name in WORD_LISTS if any(name in s.lists_by_word.get(headword, ()) for s in self._stores)
            ),
            family=english.family(headword, clues) if english else (),
            roots=self._roots(key),
            confusables=self.confusables(key),
            examples=examples,
        )

    def _lines(self, found: list[_Found]) -> tuple[Lines, list[Store]]:
        """Each kind of line comes from the first dictionary that has any."""
        native = self._native if self._native != self._target else ""
        paired_from, paired = _first(found, lambda gloss: bool(gloss.explanation))
        found = sorted(found, key=lambda item: item.store.about.format != "mdict")
        translating_from, translating = _first(found, lambda gloss: gloss.language == native and not gloss.explanation)
        # ECDICT's English is an abridged WordNet without examples, so it comes last.
        found = sorted(found, key=lambda item: item.store.about.format == "ecdict")
        explaining_from, explaining = _first(found, lambda gloss: gloss.language == self._target)
        if not (paired or translating or explaining):
            translating_from, translating = _first(found, lambda gloss: gloss.language == "en")
        is_own = paired_from is not None and paired_from is self.english
        used = [paired_from] if paired and not is_own else [translating_from, paired_from, explaining_from]
        is_theirs = translating_from is not None and translating_from.about.format in ("mdict", "stardict")
        return Lines(paired, translating, explaining, is_own, is_theirs), [store for store in used if store]

    def _inflections(self, headword: str, senses: Sequence[Sense]) -> tuple[Inflection, ...]:
        if self.english:
            return self.english.inflections(headword, [sense.pos for sense in senses])
        # Such as a German noun's article and plural.
        notes = [note for store in self._stores for note in store.notes("forms", headword)]
        return tuple(Inflection("", form) for note in notes[:1] for form in note.split("|"))

    def _roots(self, key: str) -> tuple[Root, ...]:
        """Prefix, root and suffix in that order, each with the commonest other words that have it."""
        zipf = self.english.zipf if self.english else len
        roots = (
            Root(
                spelling,
                meaning,
                origin,
                tuple(sorted(set(words) - {key}, key=lambda w: (-zipf(w), w))[:_MOST_ROOT_WORDS]),
            )
            for spelling, meaning, origin, words in self._notes("root", key)
        )
        return tuple(sorted(roots, key=lambda root: root.spelling.startswith("-") - root.spelling.endswith("-")))

    def _notes(self, kind: str, key: str) -> list[Any]:
        stores = (store for store in self._others if store.about.is_companion)
        return [json.loads(body) for store in stores for body in store.notes(kind, key)]


def _choose_headword(every: list[_Found], written: str) -> str:
    """Capitals choose "US" over "us" and "March" over "march", but not the comedian over "Hope"."""
    entries = [entry for _store, entry in every]
    abbreviation = len(written) > 1 and written.isupper()
    for entry in entries:
        if entry.headword == written and not written.islower() and (abbreviation or not entry.obscure):
            return written
    # Only the embedded dictionary puts the likeliest capitals first.
    if every[0].store.about.format != "embedded":
        return next((written for entry in entries if entry.headword == written), entries[0].headword)
    return entries[0].headword


def _under(headword: str, store: Store, every: list[_Found]) -> list[_Found]:
    """A dictionary's entries for a headword. If it has none with these capitals, any capitals do."""
    own = [item for item in every if item.store is store]
    return [item for item in own if item.entry.headword == headword] or own


def _first(found: list[_Found], is_wanted: Callable[[Gloss], bool]) -> tuple[Store | None, tuple[Gloss, ...]]:
    for first, entry in found:
        if any(map(is_wanted, entry.senses)):
            glosses = (gloss for store, each in found if store is first for gloss in each.senses)
            return first, tuple(dict.fromkeys(filter(is_wanted, glosses)))
    return None, ()
