"""Working out, from today's files and history alone, which versions are one card."""

import json
import sqlite3
from collections.abc import Iterable

from plainlearn.collection.changes import Changes
from plainlearn.collection.database import AMONG, listed
from plainlearn.collection.lineage import Lineage, Link


def relink(database: sqlite3.Connection, changes: Changes) -> None:
    """Bring `absent`, `lineage` and `matches` up to date, and add the versions that changed card."""
    touched = (listed(changes.versions),)
    if database.execute("SELECT 1 FROM absent LIMIT 1").fetchone():
        database.execute(f"DELETE FROM absent WHERE version IN {AMONG}", touched)
    gone = database.execute(
        "INSERT INTO absent SELECT value FROM json_each(?)"
        " WHERE NOT EXISTS (SELECT 1 FROM cards WHERE version = value)"
        " AND EXISTS (SELECT 1 FROM events WHERE version = value AND type = 'card')",
        touched,
    ).rowcount
    suspects = f"SELECT 1 FROM suspects WHERE version IN {AMONG}"
    if not (changes.relink or gone or database.execute(suspects, touched).fetchone()):
        return
    for table in ("matches", "unnoted", "suspects"):
        database.execute(f"DELETE FROM {table}")
    lineage = recorded_lineage(database)
    orphans = [v for (v,) in database.execute("SELECT version FROM absent") if not lineage.is_present(v)]
    if orphans:
        from plainlearn.collection.orphans import match_orphans

        match_orphans(database, lineage, orphans)
    before = set(database.execute("SELECT version, card FROM lineage"))
    after = set(lineage.later_versions().items())
    database.executemany("DELETE FROM lineage WHERE version = ? AND card = ?", before - after)
    database.executemany("INSERT INTO lineage VALUES (?, ?)", after - before)
    changes.touch(version for pair in before ^ after for version in pair)


def recorded_lineage(database: sqlite3.Connection) -> Lineage:
    links = list(_links(database))
    versions = listed({version for link in links for version in (link.old, link.new)})
    present = database.execute(f"SELECT version FROM cards WHERE version IN {AMONG}", (versions,))
    return Lineage(links, {version for (version,) in present})


def _links(database: sqlite3.Connection) -> Iterable[Link]:
    query = "SELECT type, data FROM events WHERE type IN ('link', 'unlink') ORDER BY utc, seq, key, data"
    for type_, data in database.execute(query):
        fields = json.loads(data)
        if type(fields.get("from")) is type(fields.get("to")) is str:
            yield Link(type_ == "link", fields["from"], fields["to"], fields.get("by") == "hand")
