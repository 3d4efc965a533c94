"""Whether history has a batch of events."""

from collections.abc import Sequence

from plainlearn.collection.database import AMONG, listed
from plainlearn.collection.index import Index


def batch_is_undone(index: Index, batch: str, types: Sequence[str]) -> bool | None:
    """None if no event of these types is in the batch."""
    query = (
        "SELECT EXISTS (SELECT 1 FROM events AS undo WHERE undo.target = events.key) FROM events"
        f" WHERE type IN {AMONG} AND instr(data, CAST(?2 AS BLOB)) AND field(data, 'batch') = ?2 LIMIT 1"
    )
    rows = index.rows(query, listed(types), batch)
    return bool(rows[0][0]) if rows else None
