"""Which versions are one card, by the links in history."""

import sqlite3
from collections.abc import Container, Iterable
from typing import cast

from plainlearn.collection.database import AMONG, BEARS_ON_IDENTITY, EVENT, Changes, listed, stored_event
from plainlearn.history.events import BY_HAND, Linked, Unlinked

# Given a list of versions: all but the first version of each one's card, with the card's id.
LATER_VERSIONS = (
    "SELECT version, card FROM lineage WHERE card IN"
    " (SELECT coalesce((SELECT card FROM lineage WHERE version = value), value) FROM json_each(?))"
)


def card_ids(versions: Iterable[str], later: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Every version of these versions' cards, each with its card's id, given their `LATER_VERSIONS`."""
    card_of = dict(later)
    return {version: version for version in (*versions, *card_of.values())} | card_of


def may_have_changed(database: sqlite3.Connection, changes: Changes) -> bool:
    """Bring `absent` up to date, and say whether the changes can bear on which versions are one card."""
    touched, suspects = (listed(changes.versions),), f"SELECT 1 FROM suspects WHERE version IN {AMONG}"
    if changes.latest:
        # Such events are about cards that are in the files.
        return bool(changes.relink or database.execute(suspects, touched).fetchone())
    if database.execute("SELECT 1 FROM absent LIMIT 1").fetchone():
        database.execute(f"DELETE FROM absent WHERE version IN {AMONG}", touched)
    gone = database.execute(
        "INSERT INTO absent SELECT value FROM json_each(?)"
        " WHERE NOT EXISTS (SELECT 1 FROM cards WHERE version = value)"
        f" AND (EXISTS (SELECT 1 FROM events WHERE version = value AND type = 'card' AND {BEARS_ON_IDENTITY})"
        " OR EXISTS (SELECT 1 FROM review_logs WHERE version = value))",
        touched,
    ).rowcount
    return bool(changes.relink or gone or database.execute(suspects, touched).fetchone())


def recorded_lineage(database: sqlite3.Connection) -> "Lineage":
    rows = database.execute(f"SELECT {EVENT} FROM events WHERE type IN ('link', 'unlink') ORDER BY utc, seq, key, data")
    links = [cast(Linked | Unlinked, stored_event(*row)) for row in rows]
    versions = listed({version for link in links for version in (link.from_, link.to)})
    present = database.execute(f"SELECT version FROM cards WHERE version IN {AMONG}", (versions,))
    return Lineage(links, {version for (version,) in present})


class Lineage:
    """A forest of versions. A tree is one card, whose id is its root.

    Links take effect in order, so of two rivals the earlier wins. A link has no effect if its new version has
    inherited already, or if it would make one card of two that are both in the files.
    """

    def __init__(self, links: Iterable[Linked | Unlinked], present: Container[str]) -> None:
        self._present = present
        self._parent: dict[str, str] = {}
        self._shortcut: dict[str, str] = {}
        self._inhabited: set[str] = set()
        self.refused: set[tuple[str, str]] = set()
        joined: dict[tuple[str, str], None] = {}
        for link in links:
            pair = (link.from_, link.to)
            if isinstance(link, Unlinked):
                joined.pop(pair, None)
                self.refused.add(pair)
            elif link.by == BY_HAND or pair not in self.refused:
                joined.setdefault(pair)
                self.refused.discard(pair)
        for old, new in joined:
            self.join(old, new)

    def join(self, old: str, new: str) -> None:
        root = self.card(old)
        if new in self._parent or root == new or (self.is_present(root) and self.is_present(new)):
            return
        if self.is_present(old) or self.is_present(new):
            self._inhabited.add(root)
        self._parent[new] = old
        self._shortcut[new] = root

    def card(self, version: str) -> str:
        while version in self._shortcut:
            above = self._shortcut[version]
            self._shortcut[version] = self._shortcut.get(above, above)
            version = above
        return version

    def is_present(self, version: str) -> bool:
        """Whether any version of this version's card is in the files."""
        root = self.card(version)
        return root in self._inhabited or root in self._present

    def parent(self, version: str) -> str | None:
        return self._parent.get(version)

    def later_versions(self) -> dict[str, str]:
        return {version: self.card(version) for version in self._parent}
