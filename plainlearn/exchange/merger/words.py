"""Putting imported words into the vocabulary. What the learner has written or removed stays so."""

import json
from collections.abc import Sequence
from datetime import timedelta
from itertools import combinations, product
from typing import Any

from plainlearn.collection.collection import Collection
from plainlearn.collection.identity import version_id
from plainlearn.collection.recording import About
from plainlearn.collection.vocabulary import Item, ShardEdits, Vocabulary, checked_key
from plainlearn.exchange.foreign import without_offset
from plainlearn.exchange.incoming import Word, WordList
from plainlearn.exchange.merger.writer import Writer
from plainlearn.exchange.notes import digest
from plainlearn.exchange.receipts import RowReceipts
from plainlearn.exchange.transfer import WORDS, ImportReport, Progress, advancing
from plainlearn.history.events import IMPORT, Known, Queried
from plainlearn.lookup.entries import filled_in, is_unedited, with_example
from plainlearn.lookup.stats import Query, queries
from plainlearn.vocab.entry import WordEntry, texts
from plainlearn.vocab.origin import own_meanings, with_items, with_own_meanings
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _, deferred

_TEXT = ("definition", "definitions", "phonetic", "headword")
_ENCODER = json.JSONEncoder(sort_keys=True)


def merge_queries(collection: Collection, logged: Sequence[tuple[Query, Queried]], writer: Writer) -> int:
    """Returns how many were new. The workspace may hold the scripts' own logs, which have no ids."""
    held = set(map(without_offset, queries(Vocabulary(collection), [])))
    writer.record(events := [event for query, event in logged if query not in held])
    return len(events)


class WordMerger:
    def __init__(self, collection: Collection, listed: WordList, report: ImportReport, progress: Progress) -> None:
        self._collection, self._report, self._now = collection, report, collection.now().replace(tzinfo=None)
        words, self._name, self._fill = listed
        self._saved = {item.entry.key: item for item in Vocabulary(collection).items()}
        # A list of which nothing is left was removed as a whole, and is wanted back.
        self._remains = any(word.entry.key in self._saved for word in words)
        self._edits, self._receipts = ShardEdits(collection.workspace), RowReceipts(collection, WORDS)
        self._digests: dict[str, str] = {}
        self._added = self._updated = 0
        self._known: list[WordEntry] = []
        for word in advancing(words, progress, _("Reading the words")):
            try:
                self._take(word)
            except LearnError as error:
                report.warnings.append(f"{word.place}: {error}")
        report.added += self._added
        report.updated += self._updated
        report.skipped += len(words) - self._added - self._updated

    def write(self, writer: Writer) -> None:
        writer.shards(self._edits)
        if self._known:
            self._collection.refresh()
        known = filter(None, (self._collection.find(version_id(entry.kind, entry.key)) for entry in self._known))
        receipts = self._receipts.events(self._name, self._digests)
        writer.record([*receipts, *(About(card, Known(flow=IMPORT)) for card in known)])
        if self._name and self._added and not writer.dry_run:
            where = _("They are in your vocabulary. To study them alone: learn study --tag {name}", name=self._name)
            self._report.remarks.append(where)

    def _take(self, word: Word) -> None:
        entry, saved = word.entry, self._saved.get(checked_key(word.entry.key))
        key = digest(f"{self._name}\0{entry.key}")
        before, now = self._receipts.rows.get(key), _text_digest(entry) + digest(_ENCODER.encode(entry.fields))[:6]
        if saved:
            if before != now or not saved.entry.meanings:
                self._update(word, saved, before or (word.former and _text_digest(word.former)))
        elif before and self._remains and not word.is_wanted_back:
            self._report.lose(deferred("words that you have removed"))
        else:
            self._add(word)
        self._digests[key] = now

    def _add(self, word: Word) -> None:
        entry = self._filled(word) if self._name else word.entry
        if self._name:
            stamp = (self._now + timedelta(microseconds=self._added)).isoformat()
            entry = entry._replace(fields=entry.complete() | {"list": self._name, "created_at": stamp})
        self._edits.put(entry, None)
        self._added += 1
        self._known += [entry] * word.known

    def _filled(self, word: Word) -> WordEntry:
        if not self._fill:
            return word.entry
        if "definitions" in word.entry.fields:
            return self._fill(word.entry) or word.entry
        if filled := self._fill(word.entry):
            self._report.carried[deferred("meanings from the dictionary")] += 1
            return filled
        if not word.entry.own_examples:
            raise LearnError(_("no dictionary has '{word}'; correct it, or give its meaning", word=word.entry.key))
        self._report.carried[deferred("words that await a meaning")] += 1
        return word.entry

    def _update(self, word: Word, item: Item, before: str | None) -> None:
        fresh, entry = word.entry, item.entry
        if not entry.meanings:
            entry = filled_in(entry, fresh) if fresh.meanings else entry
            entry = (self._fill and self._fill(entry)) or filled_in(entry, fresh)
        elif fresh.meanings and _text_digest(fresh) not in (_text_digest(entry), (before or "")[:8]):
            entry = self._with_meanings(word, entry, before)
        for example in () if word.former else fresh.own_examples:
            entry = with_example(entry, example)
        entry = filled_in(entry, fresh._replace(fields=_only(fresh, ("phonetic", "synonyms", "antonyms", "notes"))))
        if self._name and not item.queued:
            entry = entry.changed(queued=True)
        changed = _only(entry, list(entry.fields)) != _only(item.entry, list(item.entry.fields))
        tags = [tag for tag in (self._name, *texts(fresh.fields.get("tags"))) if tag and tag not in item.card.tags]
        if dropped := set(_tags(word.former) if word.former else ()) - set(_tags(fresh)):
            kept = {name: value for name, value in entry.fields.items() if name != "list" or str(value) not in dropped}
            entry = entry._replace(fields=kept).changed(tags=[t for t in texts(kept.get("tags")) if t not in dropped])
        changed = changed or bool(word.former and (tags or dropped & set(item.card.tags)))
        if tags:
            entry = entry.changed(tags=[*texts(entry.fields.get("tags")), *tags])
        if changed or tags:
            self._edits.put(
                entry._replace(fields=entry.complete()).changed(updated_at=self._now.isoformat()), item.card
            )
        self._updated += changed
        self._report.carried[deferred("tags for words that you had")] += bool(tags and not word.former)

    def _with_meanings(self, word: Word, entry: WordEntry, before: str | None) -> WordEntry:
        if entry.has_senses and not word.former:
            return self._above_senses(word, entry, before)
        if _text_digest(entry) in (before and before[:8], word.former and _text_digest(word.former)):
            return entry._replace(
                fields={k: v for k, v in entry.fields.items() if k not in _TEXT} | _only(word.entry, _TEXT)
            )
        if self._name and is_unedited(entry):
            given = word.entry.fields["definitions"]
            return entry.changed(definitions=[*given, *entry.fields.get("definitions", ())])
        return self._left_as_edited(word, entry, before)

    def _above_senses(self, word: Word, entry: WordEntry, before: str | None) -> WordEntry:
        """A list's meanings replace those that it gave last time, and join those of other lists."""
        given = word.entry.items
        if not before:
            return with_own_meanings(entry, given)
        for start, end in combinations(range(len(entry.items) + 1), 2):
            earlier = entry._replace(fields={"definitions": entry.items[start:end]})
            spellings = product((word.entry.headword, entry.headword), (word.entry.text("phonetic"), ""))
            if any(_text_digest(earlier.changed(headword=h, phonetic=p)) == before[:8] for h, p in spellings):
                return with_own_meanings(with_items(entry, [*entry.items[:start], *entry.items[end:]]), given)
        # Until now the row had no meaning, if the entry has none but the dictionary's.
        return self._left_as_edited(word, entry, before) if own_meanings(entry) else with_own_meanings(entry, given)

    def _left_as_edited(self, word: Word, entry: WordEntry, before: str | None) -> WordEntry:
        if before:
            self._report.warnings.append(
                f"{word.place}: " + _("'{word}' changed, but your edit of it stays", word=entry.key)
            )
        self._report.lose(deferred("meanings, where yours were kept"))
        return entry


def _tags(entry: WordEntry) -> list[str]:
    return [*texts(entry.fields.get("list")), *texts(entry.fields.get("tags"))]


def _only(entry: WordEntry, names: Sequence[str]) -> dict[str, Any]:
    return {name: entry.fields[name] for name in names if entry.fields.get(name)}


def _text_digest(entry: WordEntry) -> str:
    meanings = [meaning[:2] for meaning in entry.meanings]
    return digest(f"{entry.headword}\0{entry.text('phonetic')}\0{meanings!a}")[:8]
