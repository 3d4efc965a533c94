"""Totals over the vocabulary, and the log of queries."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from plainlearn.collection.vocabulary import Item, Vocabulary
from plainlearn.vocab.old_queries import Query, old_queries
from plainlearn.vocab.source import PHRASE, WORD
from plainlearn.workspace.errors import Problem


class Tally(NamedTuple):
    total: int
    mastered: int
    learning: int
    new: int
    total_lookups: int


def tally(items: Sequence[Item], kind: str) -> Tally:
    own = [item for item in items if item.entry.kind == kind]
    bands = Counter(item.band for item in own)
    return Tally(len(own), bands["mastered"], bands["learning"], bands["new"], sum(i.lookup_count for i in own))


def totals(vocabulary: Vocabulary) -> dict[str, int]:
    items = vocabulary.items()
    words = tally(items, WORD)
    return {
        "total_words": words.total,
        "total_phrases": tally(items, PHRASE).total,
        "mastered_words": words.mastered,
        "learning_words": words.learning,
        "new_words": words.new,
        "total_lookups": words.total_lookups,
    }


def queries(vocabulary: Vocabulary, problems: list[Problem]) -> list[Query]:
    """Every query, oldest first, with those that the english-learner scripts logged."""
    logged = (
        Query(event.at.isoformat(), str(event.fields.get("kind", "")), str(event.fields.get("text", "")))
        for event in vocabulary.collection.events_named("query")
    )
    return sorted([*old_queries(vocabulary.collection.workspace, problems), *logged], key=lambda query: query.timestamp)
