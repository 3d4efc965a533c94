"""Which saved words and phrases come first, in a quiz or a list."""

from collections.abc import Callable, Sequence
from typing import Any

from plainlearn.collection.vocabulary import Item
from plainlearn.vocab.entry import PHRASE, WORD

KINDS = {"all": (WORD, PHRASE), "word": (WORD,), "phrase": (PHRASE,)}
FOCUSES = ("low_mastery", "high_lookup", "new", "random")


def newest_first(items: Sequence[Item]) -> list[Item]:
    ordered = sorted(items, key=lambda item: (-item.lookup_count, item.entry.key))
    return sorted(ordered, key=lambda item: item.entry.text("created_at"), reverse=True)


def in_focus(items: Sequence[Item], focus: str) -> list[Item]:
    if focus == "random":
        import random

        return random.sample(items, len(items))
    if focus == "new":
        return newest_first(items)
    orders: dict[str, Callable[[Item], Any]] = {
        "low_mastery": lambda item: (not item.queued, item.mastery, -item.lookup_count),
        "high_lookup": lambda item: (-item.lookup_count, item.mastery),
    }
    return sorted(items, key=orders[focus])


def review_score(item: Item) -> int:
    return 100 - item.mastery + 5 * item.lookup_count
