"""Cards that no file holds, such as a grammar pattern that the learner got wrong. A `keep` event makes one."""

import json
import sqlite3
from collections.abc import Collection

from plainlearn.collection.database import AMONG, listed
from plainlearn.collection.recording import Draft
from plainlearn.workspace.content import Content, Deck

PATTERN, ITEM, CONCEPT = "pattern", "item", "concept"


def kept_id(kind: str, key: str) -> str:
    from plainlearn.collection.identity import version_id

    return version_id(kind, key)


def keep_draft(kind: str, key: str, front: str, back: str, deck: str) -> Draft:
    return Draft(
        "keep", None, {"front": front, "back": back, "kind": kind, "key": key, "deck": deck}, kept_id(kind, key)
    )


def kept_contents(database: sqlite3.Connection) -> list[Content]:
    """In the order of their events. Of two for one card, the later counts."""
    query = "SELECT data FROM standing WHERE type = 'keep' ORDER BY utc, seq, key, data"
    contents = {}
    for (data,) in database.execute(query):
        fields = json.loads(data)
        kind, key, front, back, deck = (str(fields.get(name, "")) for name in ("kind", "key", "front", "back", "deck"))
        if kind in (PATTERN, ITEM, CONCEPT) and key:
            home = Deck(deck, deck, deck, "steps" if kind == CONCEPT else None)
            contents[kind, key] = Content(kind, front, back, 1, home, key=key, details={"key": key})
    return list(contents.values())


def touches_kept(database: sqlite3.Connection, versions: Collection[str]) -> bool:
    query = f"SELECT 1 FROM events WHERE +type = 'keep' AND version IN {AMONG} LIMIT 1"
    return database.execute(query, (listed(versions),)).fetchone() is not None
