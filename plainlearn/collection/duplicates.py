"""What the writer of a card is told of the others: which ask the same, and which decks and tags there are."""

from collections.abc import Sequence

from plainlearn.collection.card import COLUMNS, Card, card_of
from plainlearn.collection.collection import Collection
from plainlearn.collection.database import AMONG, listed
from plainlearn.collection.identity import as_read, side_key, version_id

_MOST = 50


def asking_the_same(collection: Collection, fronts: Sequence[str]) -> list[Card]:
    """Markup, capitals and a closing stop make no difference. A saved word counts as asking for its headword."""
    asked = set(map(as_read, fronts))
    questions = [side_key(kind, front) for kind in ("basic", "cloze") for front in asked]
    reversals = [side_key("reverse", front) for front in asked]
    words = [version_id(kind, front) for kind in ("word", "phrase") for front in asked]
    ways = (f"SELECT no FROM cards WHERE {column} IN {AMONG}" for column in ("question_key", "answer_key", "version"))
    query = f"SELECT {COLUMNS} FROM cards WHERE no IN ({' UNION '.join(ways)}) AND +live LIMIT {_MOST}"
    cards = map(card_of, collection.index.rows(query, listed(questions), listed(reversals), listed(words)))
    return [card for card in cards if card.version in words or as_read(card.front) in asked]


def decks_of_source(collection: Collection, source: str) -> list[str]:
    first = "SELECT file FROM cards WHERE deck = decks.no LIMIT 1"
    query = f"SELECT DISTINCT name FROM decks WHERE (SELECT source FROM files WHERE name = ({first})) = ?"
    return sorted((name for (name,) in collection.index.rows(query, source)), key=str.casefold)


def tags_in(collection: Collection, file: str) -> list[str]:
    """The commonest first."""
    query = "SELECT tags FROM cards WHERE file = ? AND tags != '' GROUP BY tags ORDER BY count(*) DESC LIMIT ?"
    return list(dict.fromkeys(t for (tags,) in collection.index.rows(query, file, _MOST) for t in tags.split("\t")))
