"""The decks as a tree, each with the cards that choosing it would give today."""

from collections import defaultdict
from typing import Any, NamedTuple

from plainlearn.collection.agenda import DeckRow
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import EVERYTHING, Scope
from plainlearn.review.limits import levels
from plainlearn.review.queue import DayQueue, Shares


class Branch(NamedTuple):
    """A deck or a folder. Its figures include all that is below it."""

    name: str
    today: Shares
    cards: int

    @property
    def depth(self) -> int:
        return self.name.count("/")

    def as_json(self) -> dict[str, Any]:
        return {"name": self.name, "depth": self.depth, **self.today._asdict(), "cards": self.cards}


def deck_tree(collection: Collection, scope: Scope = EVERYTHING) -> list[Branch]:
    """Each parent comes before its children."""
    queue = DayQueue(collection, scope)
    sizes = queue.agenda.deck_sizes()
    members: defaultdict[str, list[DeckRow]] = defaultdict(list)
    for deck in queue.agenda.decks:
        for level in levels(deck.name) if deck.name in sizes else ():
            members[level].append(deck)
    return [
        Branch(name, queue.of_deck(name, decks).shares(), sum(sizes[own] for own in {deck.name for deck in decks}))
        for name, decks in sorted(members.items(), key=lambda item: (item[0].casefold().split("/"), item[0]))
    ]
