"""The orders in which cards can be listed and studied."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from plainlearn.collection.database import Condition
from plainlearn.collection.index import Index
from plainlearn.workspace.clock import StudyDay

_COLUMNS = {
    "deck": "(SELECT fold(name) FROM decks WHERE decks.no = deck)",
    "front": "fold(front)",
    "due": "coalesce(retry, due)",
    "interval": "iif(stage = 'new', NULL, interval)",
    "reps": "reps",
    "lapses": "lapses",
    "ease": "iif(stage = 'new', NULL, ease)",
    "stability": "stability",
    "difficulty": "difficulty",
    "rated": "rated_at",
}
SORTS = ("file", *_COLUMNS, "recall", "random")


class Order(NamedTuple):
    """Least first, unless reversed. Cards without a value come last, and ties in the files' order."""

    by: str = "file"
    reverse: bool = False


def sorted_rows(index: Index, found: Condition, order: Order, today: StudyDay, limit: int | None = None) -> list[int]:
    cards, way = f"FROM cards WHERE live AND {found.sql} ORDER BY", " DESC" if order.reverse else ""
    if order.by == "file" or order.by in _COLUMNS:
        first = _COLUMNS.get(order.by)
        by = f"{first}{way} NULLS LAST, file, position" if first else f"file{way}, position{way}"
        # One value crosses from SQLite much sooner than a row for each card.
        query = f"SELECT json_group_array(no) FROM (SELECT no {cards} {by} LIMIT ?)"
        return list(json.loads(index.value(query, *found.parameters, -1 if limit is None else limit)))
    ids: dict[int, str] = dict(index.rows(f"SELECT no, id {cards} file, position", *found.parameters))
    values, sign = _computed(index, ids, order.by, today), -1 if order.reverse else 1
    return sorted(ids, key=lambda row: (row not in values, sign * values.get(row, 0)))[:limit]


def _computed(index: Index, ids: Mapping[int, str], by: str, today: StudyDay) -> Mapping[int, float]:
    if by == "recall":
        from plainlearn.collection.search.terms import recalls

        return dict(recalls(index, today.toordinal()))
    from hashlib import blake2b

    # One shuffle holds for a day, so that the pages of a list do not overlap.
    return {row: int.from_bytes(blake2b(f"{today} {id_}".encode(), digest_size=6).digest()) for row, id_ in ids.items()}
