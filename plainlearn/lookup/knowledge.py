"""Whether the learner knows a word: by its card if it is saved, and otherwise by how easy it is."""

from typing import Literal

from plainlearn.collection.collection import Collection
from plainlearn.collection.recording import About
from plainlearn.collection.vocabulary import MASTERED, Item, Vocabulary, checked_key
from plainlearn.dictionaries.library import Library
from plainlearn.history import new_id
from plainlearn.history.events import Known, VocabularyTested
from plainlearn.lookup.entries import add_entries, entry_for, kind_of
from plainlearn.lookup.units import ASSUMED_LEVEL, Analyser
from plainlearn.vocab.entry import WordEntry, item_key
from plainlearn.workspace.settings import LEVELS

Status = Literal["known", "learning", "new"]
# A word that is taught one level earlier is as easy as one that is twice as common.
_ZIPF_A_LEVEL = 0.3
# English levels alone put "preposterous" before "tail". As many words reach each ease as there are below its level.
_ENGLISH_EASE = {"B1": 3.8, "B2": 3.0, "C1": 2.2, "C2": 1.8}
# For a word whose level is below the learner's.
_LEEWAY = 0.4


def ease(library: Library, word: str, level: str | None) -> float:
    """Its Zipf frequency, less a step for each level above A1. A word without a level is at the last."""
    return library.frequency(word) - _ZIPF_A_LEVEL * LEVELS.index(level or LEVELS[-1])


def last_test(collection: Collection) -> VocabularyTested | None:
    """The latest vocabulary test, unless the learner has since given another level or language."""
    settings = collection.settings
    tests = [test for test in collection.events(VocabularyTested) if test.language == settings.target_language]
    return tests[-1] if tests and tests[-1].level == settings.level else None


class Knowledge:
    """It remembers its answers, so `refresh` it after a word is saved or rated."""

    def __init__(self, collection: Collection, library: Library) -> None:
        self._collection, self._library = collection, library
        self._analyser = Analyser(library, collection.settings.level)
        self.test = last_test(collection)
        self._assumed: dict[str, bool] = {}
        self.refresh()

    def refresh(self) -> None:
        self._saved = {item.entry.key: item for item in Vocabulary(self._collection).items()}

    def refresh_word(self, key: str) -> bool:
        """For one that has changed, which is far quicker. Returns whether it is saved."""
        self._saved.pop(key, None)
        if item := Vocabulary(self._collection).find(key):
            self._saved[key] = item
        return item is not None

    def status(self, headword: str) -> Status:
        """A word that was only saved in passing counts as not saved."""
        item = self._saved.get(key := item_key(headword))
        if item and _is_learnt(item):
            return "known"
        if item and item.queued:
            return "learning"
        return "known" if self.is_assumed(key) else "new"

    def knows(self, headword: str) -> bool:
        return self.status(headword) == "known"

    def mark_known(self, headword: str) -> None:
        """As `learn words known` does, and also for a word that no dictionary has. `learn undo` takes it back."""
        vocabulary = Vocabulary(self._collection)
        bare = WordEntry(kind_of(headword), checked_key(headword), {})
        entry = (entry_for(self._library, bare) or bare).changed(queued=False)
        (item,), _added = add_entries(vocabulary, [(entry, None)])
        batch = new_id()
        self._collection.record(*(About(card, Known(batch=batch)) for card in vocabulary.cards_of(item)))
        self._saved[item.entry.key] = vocabulary.item_of(item.card)

    def is_assumed(self, headword: str) -> bool:
        """Whether the vocabulary test, or else the level, takes it for known. No phrase is."""
        if headword not in self._assumed:
            self._assumed[headword] = self._is_easy(headword) or self._library.is_function_word(headword)
        return self._assumed[headword]

    def _is_easy(self, headword: str) -> bool:
        library, is_below = self._library, self._analyser.is_easy(headword)
        usual = _ENGLISH_EASE.get(self._collection.settings.level or ASSUMED_LEVEL) if library.target == "en" else None
        if " " in headword or not (least := self.test.ease if self.test else usual):
            return is_below
        leeway = _LEEWAY if is_below and not self.test else 0
        return ease(library, headword, library.level(headword)) >= least - leeway


def _is_learnt(item: Item) -> bool:
    return item.mastery >= MASTERED or item.card.state == "mastered"
