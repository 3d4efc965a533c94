"""Saving word entries: a dictionary's, the learner's own, and the two together."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from plainlearn.collection.vocabulary import Item, Vocabulary, checked_key
from plainlearn.dictionaries.library import Library
from plainlearn.dictionaries.records import Definition, ReportProgress, advancing
from plainlearn.lookup.in_text import with_sentences_filed
from plainlearn.lookup.writing import (
    SYMBOLS,
    definition_for,
    entry_for,
    entry_from,
    filled_in,
    is_twin,
    kind_of,
    with_twin,
)
from plainlearn.vocab.entry import MOST_STUDIED, WORD, WordEntry, item_key
from plainlearn.vocab.origin import (
    awaits_dictionary,
    is_unedited,
    renewed,
    with_dictionary,
    without_dictionary,
    without_lines,
)
from plainlearn.vocab.senses import in_sense, with_example
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _

__all__ = [
    "SYMBOLS", "add_entries", "brought_up_to_date", "entry_for", "entry_from", "filled_in", "is_twin", "is_unedited",
    "joined", "kind_of", "refresh_entries", "renewed", "save_given", "with_example",
]  # fmt: skip

# History keeps these, and a shard's starting values are not to be reset by a save.
_NOT_SETTABLE = ("lookup_count", "mastery", "last_lookup", "created_at", "updated_at")
_QUICK_REFRESH = 200
_LISTS = ("definitions", "examples", "synonyms", "antonyms")
_TEXTS = ("definition", "phonetic", "literal", "pos")


def joined(saved: WordEntry, fresh: WordEntry) -> WordEntry:
    """A saved entry, once the word has been found again."""
    if not saved.meanings or (fresh.has_senses and awaits_dictionary(saved)):
        return filled_in(saved, fresh)
    if "dictionary" in fresh.fields and is_twin(saved, fresh.headword):
        both = with_twin(saved, fresh)
        return in_sense(both, fresh, both.meanings[len(saved.meanings)], "", was_studied=True)
    return saved


def add_entries(
    vocabulary: Vocabulary, entries: Sequence[tuple[WordEntry, str | None]]
) -> tuple[list[Item], list[str]]:
    """Save the new entries, each with its sentence. A saved one gains the sentence, and loses nothing.

    Returns the items in the same order, and the keys of the new ones.
    """
    with vocabulary.collection.lock:
        vocabulary.collection.refresh()
        changes: dict[tuple[str, str], WordEntry] = {}
        added = []
        for fresh, sentence in entries:
            saved = vocabulary.get(fresh.kind, fresh.key)
            entry = joined(saved.entry, fresh) if saved else fresh
            entry = with_example(entry, sentence) if sentence else entry
            if not saved or entry != saved.entry:
                changes[entry.kind, entry.key] = entry
            added += [] if saved else [entry.key]
        if changes:
            vocabulary.save(list(changes.values()), in_order=True)
        return [item for entry, _sentence in entries if (item := vocabulary.get(entry.kind, entry.key))], added


def save_given(vocabulary: Vocabulary, given: Sequence[tuple[str, str, Mapping[str, Any]]]) -> list[Item]:
    """Save (kind, word, fields), all or none. What is given replaces what was saved; the rest stays."""
    with vocabulary.collection.lock:
        vocabulary.collection.refresh()
        entries: dict[tuple[str, str], WordEntry] = {}
        for kind, word, fields in given:
            key = checked_key(word)
            saved = vocabulary.get(kind, key)
            before = entries.get((kind, key)) or (saved.entry if saved else WordEntry(kind, key, {}))
            entries[kind, key] = _updated(before, fields)
        return vocabulary.save(list(entries.values()))


def _updated(entry: WordEntry, given: Mapping[str, Any]) -> WordEntry:
    new = {name: value for name, value in given.items() if value not in (None, "", [])}
    for name, value in new.items():
        if (name in _LISTS and not isinstance(value, list)) or (name in _TEXTS and not isinstance(value, str)):
            expected = _("a list such as [one, two]") if name in _LISTS else _("some text")
            raise UsageError(_("'{key}' must be {expected}", key=name, expected=expected), entry.key)
    fields = dict(entry.fields)
    if entry.kind == WORD and "definition" in new:
        single = {"pos": new.pop("pos", ""), "meaning": new.pop("definition")}
        if "definitions" not in new:
            new["definitions"] = [single | {"examples": new.pop("examples", [])}]
    if "definition" in new or "definitions" in new:
        fields = dict(without_dictionary(entry).without("definition", "definitions", "pos", "queued", "model").fields)
    fields |= {name: value for name, value in new.items() if name not in (*_NOT_SETTABLE, entry.kind)}
    return entry._replace(fields=entry._replace(fields=fields).complete())


def brought_up_to_date(library: Library, saved: WordEntry, was_studied: bool = False) -> WordEntry:
    """With today's dictionary text, and all that is the learner's. A word that no dictionary has stays as it is."""
    if not (definition := definition_for(library, saved)):
        return saved
    fresh, whole = entry_from(definition), entry_from(definition, whole=True)
    for twin in filter(None, map(library.define, saved.listed("twins"))):
        if item_key(twin.headword) == saved.key and twin.headword != definition.headword:
            fresh, whole = (with_twin(entry, entry_from(twin)) for entry in (fresh, whole))
    is_edited_release = "dictionary" in saved.fields and not (saved.has_senses or is_unedited(saved))
    # One that was cut down to a few lines has just those that the learner wants.
    if is_edited_release and len(saved.meanings) > MOST_STUDIED:
        lines = _lines_of(library, definition)
        saved = without_lines(saved, lambda meaning: _is_among(meaning.text, lines))
    return with_sentences_filed(library, with_dictionary(saved, fresh, whole), was_studied)


def _lines_of(library: Library, definition: Definition) -> set[str]:
    return {*library.lines(definition.headword), *(sense.explanation for sense in definition.senses)}


def _is_among(text: str, lines: set[str]) -> bool:
    """The first release joined short lines, and named the word before those of a twin."""
    forms = (text, re.sub(r"^\([^()]+\) ", "", text))
    return any(form in lines or lines.issuperset(form.split(joint)) for form in forms for joint in ("；", "; "))


def refresh_entries(
    vocabulary: Vocabulary, library: Library, dry_run: bool = False, progress: ReportProgress | None = None
) -> tuple[list[str], list[str]]:
    """Bring all entries up to date. Returns the keys that changed, and those that have the learner's own text."""
    with vocabulary.collection.lock:
        vocabulary.collection.refresh()
        items, changed = vocabulary.items(), []
        advance = advancing(progress if len(items) > _QUICK_REFRESH else None, _("Refreshing the entries"))
        for done, item in enumerate(items, 1):
            entry = brought_up_to_date(library, item.entry, was_studied=bool(item.card.memory.reps))
            changed += [entry] * (entry != item.entry)
            advance(done / len(items))
        if changed and not dry_run:
            vocabulary.save(changed)
    own = [entry.key for entry, *_rest in items if entry.meanings and not is_unedited(entry)]
    return [entry.key for entry in changed], own
