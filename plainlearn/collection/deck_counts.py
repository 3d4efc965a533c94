"""How many cards each deck has waiting, before any daily limit."""

from typing import NamedTuple

from plainlearn.collection.collection import Collection
from plainlearn.collection.schema import NEW, SCHEDULED


class DeckCount(NamedTuple):
    name: str
    due: int
    new: int
    cards: int


def deck_counts(collection: Collection) -> list[DeckCount]:
    query = (
        "SELECT name, sum(due), sum(new), sum(cards) FROM decks JOIN"
        f" (SELECT deck, sum(queue = {SCHEDULED} AND ready <= ?1) AS due, sum(queue = {NEW} AND ready <= ?1) AS new,"
        "   count(*) AS cards FROM cards WHERE live GROUP BY deck)"
        " ON deck = decks.no GROUP BY name ORDER BY fold(name)"
    )
    return [DeckCount._make(row) for row in collection.index.rows(query, collection.today().toordinal())]
