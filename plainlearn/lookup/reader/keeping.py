"""What the reader says of a picked word, and saving it, marking it as known and taking either back."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from plainlearn.activity.page import PickedWord, SenseLine
from plainlearn.activity.resuming import Resumable
from plainlearn.collection.collection import Collection
from plainlearn.collection.vocabulary import Vocabulary, checked_key
from plainlearn.dictionaries.library import Library
from plainlearn.history.events import Event, Known, Undone
from plainlearn.lookup.entries import add_entries, kind_of
from plainlearn.lookup.in_text import WordInText, save_in_sense, word_of
from plainlearn.lookup.reader.marking import Marker, Met
from plainlearn.vocab.entry import WordEntry, item_key
from plainlearn.vocab.senses import place_of, sense_of
from plainlearn.workspace.messages import _


class _Change(NamedTuple):
    # By key: each entry as it was, or None if it was not saved.
    entries: dict[str, WordEntry | None]
    # The events that had called those words known.
    known: dict[str, list[Known]]


class Keeper(Resumable):
    kept = ("_changes",)

    def __init__(self, collection: Collection, library: Library, marker: Marker) -> None:
        self._collection, self._library, self._marker = collection, library, marker
        self._vocabulary = Vocabulary(collection)
        self._changes: list[_Change] = []
        self.word = lru_cache(maxsize=50)(self._word)

    @property
    def can_undo(self) -> bool:
        return bool(self._changes)

    def changed(self, status: str) -> list[str]:
        """The words of this sitting that now have this status."""
        keys = dict.fromkeys(key for change in self._changes for key in change.entries)
        return [key for key in keys if self._marker.knowledge.status(key) == status]

    def _word(self, met: Met) -> WordInText | None:
        found = word_of(self._library, met.sentence, met.unit)
        return found and found._replace(sentence=met.context)

    def key_of(self, met: Met) -> str:
        word = self.word(met)
        return item_key(word.definition.headword if word else met.unit.written)

    def described(self, met: Met) -> PickedWord:
        word, written, item = self.word(met), met.unit.written, self._vocabulary.find(self.key_of(met))
        status = self._marker.knowledge.status(item.entry.key) if item else self._marker.status(met)
        if not word:
            senses = [SenseLine(each.pos, each.text, each.explained) for each in item.entry.meanings] if item else []
            note = "" if senses else _("A name.") if met.unit.name else self._word_by_word(met)
            return PickedWord(written, written, "", status, senses, note)
        filed = item and item.queued and sense_of(item.entry, word.sentence)
        place = place_of(item.entry, filed) if item and filed else None
        senses = [
            SenseLine(each.pos, each.text, each.explained, bool(item and filed and place_of(item.entry, each) == place))
            for each in word.senses
        ]
        note = _("Here it looks like a name.") if met.unit.name else ""
        return PickedWord(written, word.definition.headword, word.definition.ipa, status, senses, note)

    def _word_by_word(self, met: Met) -> str:
        (start, end), *_others = met.unit.spans
        inside = [unit for unit in self._marker.analyser.units(met.sentence) if start <= unit.spans[0][0] < end]
        words = filter(None, (word_of(self._library, met.sentence, unit) for unit in inside if not unit.minor))
        glosses = ", ".join(f"{word.unit.written} {word.senses[0].text}" for word in words)
        return _("No dictionary has this; save it with a meaning of your own.") + (glosses and f" ({glosses})")

    def save(self, word: WordInText, sense: int) -> None:
        """One that was called known is learnt again."""
        with self._changing([key := item_key(word.definition.headword)]):
            self._undo(self._known(key))
            save_in_sense(self._vocabulary, word, sense)

    def save_with_meaning(self, met: Met, meaning: str) -> None:
        """Without a meaning, one that is saved already gains the sentence."""
        with self._changing([key := checked_key(met.unit.written)]):
            self._undo(self._known(key))
            fields = (
                {"definitions": [{"pos": "", "meaning": meaning, "examples": []}]}
                if " " not in key
                else {"definition": meaning}
            )
            (item,), _added = add_entries(self._vocabulary, [(WordEntry(kind_of(key), key, fields), met.context)])
            if not item.queued:
                self._vocabulary.save([item.entry.without("queued")])

    def mark_known(self, keys: Sequence[str]) -> None:
        with self._changing(keys):
            for key in keys:
                self._marker.knowledge.mark_known(key)

    def undo(self) -> list[str]:
        """Returns the words."""
        entries, known = self._changes.pop()
        with self._collection.lock:
            self._collection.refresh()
            for key, entry in entries.items():
                self._undo([event for event in self._known(key) if event not in known[key]])
                if entry:
                    self._vocabulary.save([entry])
                elif item := self._vocabulary.find(key):
                    self._vocabulary.remove([item])
                if known[key] and not self._known(key):
                    self._marker.knowledge.mark_known(key)
        self._marker.refresh_words(entries)
        return list(entries)

    @contextmanager
    def _changing(self, keys: Sequence[str]) -> Iterator[None]:
        with self._collection.lock:
            self._collection.refresh()
            entries = {key: item.entry if (item := self._vocabulary.find(key)) else None for key in keys}
            change = _Change(entries, {key: self._known(key) for key in keys})
            yield
        self._changes.append(change)
        self._marker.refresh_words(keys)

    def _known(self, key: str) -> list[Known]:
        item = self._vocabulary.find(key)
        return self._collection.card_events(self._vocabulary.cards_of(item), Known) if item else []

    def _undo(self, events: Sequence[Event]) -> None:
        if events:
            self._collection.record(*(Undone(version=e.version, front=e.front or "", target=e.id) for e in events))
