"""Saving what was found, and logging that it was asked for."""

from collections.abc import Sequence
from typing import NamedTuple

from plainlearn.collection.vocabulary import Item, Vocabulary, lookup_draft, query_draft
from plainlearn.lookup.entries import filled_in, is_twin, with_example, with_twin
from plainlearn.lookup.interpret import Interpretation
from plainlearn.vocab.entry import Entry
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _

LONGEST_QUERY = 1000


class Answer(NamedTuple):
    """A look-up after it was saved and counted."""

    found: Interpretation
    items: list[Item]
    # The keys of the items that were not saved before.
    added: list[str]
    # A sentence's translation, and the model that made it.
    translation: str = ""
    model: str | None = None


def checked_query(text: str) -> str:
    if not text.strip():
        raise UsageError(_("give a word, phrase or sentence to look up"))
    if len(text) > LONGEST_QUERY:
        raise UsageError(_("this is over {most} characters; for a long text, use `learn mine`", most=LONGEST_QUERY))
    return "".join(character if character.isprintable() or character == "\n" else " " for character in text).strip()


def keep(vocabulary: Vocabulary, found: Interpretation) -> Answer:
    example = found.text if found.is_example else None
    entries = [find.entry.changed(queued=False) if find.in_passing else find.entry for find in found.finds]
    with vocabulary.collection.lock:
        items, added = add_entries(vocabulary, [(entry, example) for entry in entries])
        lookups = (lookup_draft(item, find.in_passing) for item, find in zip(items, found.finds, strict=True))
        vocabulary.collection.record(query_draft(found.text, found.type), *lookups)
        return Answer(found, [vocabulary.item_of(item.card) for item in items], added)


def add_entries(vocabulary: Vocabulary, entries: Sequence[tuple[Entry, str | None]]) -> tuple[list[Item], list[str]]:
    """Save the new entries, each with its sentence. A saved one gains the sentence, and loses nothing.

    Returns the items in the same order, and the keys of the new ones.
    """
    with vocabulary.collection.lock:
        vocabulary.collection.refresh()
        changes: dict[tuple[str, str], Entry] = {}
        added = []
        for fresh, sentence in entries:
            saved = vocabulary.get(fresh.kind, fresh.key)
            entry = fresh if not saved else saved.entry if saved.entry.meanings else filled_in(saved.entry, fresh)
            if saved and "dictionary" in fresh.fields and is_twin(entry, fresh.headword):
                entry = with_twin(entry, fresh)
            entry = with_example(entry, sentence) if sentence else entry
            if not saved or entry != saved.entry:
                changes[entry.kind, entry.key] = entry
            added += [] if saved else [entry.key]
        if changes:
            vocabulary.save(list(changes.values()), in_order=True)
        return [item for entry, _sentence in entries if (item := vocabulary.get(entry.kind, entry.key))], added
