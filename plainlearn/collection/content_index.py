"""Keeping the index in step with the files that hold cards."""

import json
import os
import sqlite3
import time
import zlib
from collections.abc import Iterable, Mapping

from plainlearn.collection import identity
from plainlearn.collection.changes import Changes, store_problems
from plainlearn.workspace.content import Content, Deck, Reading, Source
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import read_limited, stamp
from plainlearn.workspace.paths import Workspace
from plainlearn.workspace.settings import Settings

_PLACE = ("line", "position")
_TEXT = (
    "kind", "deck", "material", "rank", "note", "tags", "front", "back", "details", "question_key", "answer_key",
    "priority",
)  # fmt: skip
_INSERT = (
    f"INSERT INTO cards (version, file, {', '.join(_PLACE + _TEXT)})"
    f" VALUES ({', '.join('?' * (2 + len(_PLACE + _TEXT)))})"
)


def settled_stamp(status: os.stat_result) -> str:
    """A file's stamp, or nothing if it changed so lately that another change could leave the same one."""
    tick = 2_100_000_000 if status.st_ctime_ns % 1_000_000_000 == 0 else 20_000_000
    return "" if 0 <= time.time_ns() - status.st_ctime_ns < tick else stamp(status)


class ContentIndexer:
    def __init__(
        self, database: sqlite3.Connection, workspace: Workspace, settings: Settings, changes: Changes
    ) -> None:
        self._database, self._workspace, self._settings = database, workspace, settings
        self._changes = changes
        self._last_deck: tuple[Deck, int] | None = None

    def forget(self, gone: Iterable[str]) -> None:
        for name in gone:
            self.replace(name, Reading([], []))
            self._database.execute("DELETE FROM files WHERE name = ?", (name,))

    def read(self, source: Source, changed: Mapping[str, os.stat_result]) -> None:
        for name in sorted(changed):
            self._read(source, name, changed[name])

    def _read(self, source: Source, name: str, status: os.stat_result) -> None:
        known = self._database.execute("SELECT size, crc FROM files WHERE name = ?", (name,)).fetchone()
        trusted = settled_stamp(status)
        try:
            data = read_limited(self._workspace.path(name), name)
            checked = (len(data), zlib.crc32(data))
            if checked != known:
                self.replace(name, source.read(name, data, self._settings), is_new=known is None)
        except LearnError as error:
            checked = (-1, 0)
            self.replace(name, Reading([], [error.as_problem(name)]), is_new=known is None)
            # Permissions and disks recover without the file changing.
            trusted = "" if isinstance(error.__cause__, OSError) else trusted
        self._database.execute(
            "INSERT OR REPLACE INTO files (name, source, stamp, size, crc) VALUES (?, ?, ?, ?, ?)",
            (name, source.name, trusted, *checked),
        )

    def replace(self, name: str, reading: Reading, is_new: bool = False) -> None:
        database, touched = self._database, self._changes.versions
        old: dict[str, list[tuple[object, ...]]] = {}
        if not is_new:
            query = f"SELECT version, no, {', '.join(_PLACE + _TEXT)} FROM cards WHERE file = ? ORDER BY position"
            for row in database.execute(query, (name,)):
                old.setdefault(row[0], []).append(row[1:])
        added, moved, removed = [], [], []
        for position, card in enumerate(reading.cards):
            version, place, text = identity.version_of(card), (card.line, position), self._columns(card)
            before = old[version].pop(0) if old.get(version) else None
            if before and before[3:] == text:
                if before[1:3] != place:
                    moved.append((*place, before[0]))
                continue
            if before:
                removed.append(before[:1])
            added.append((version, name, *place, *text))
            touched[version] = None
        for version, rows in old.items():
            if rows:
                removed += [row[:1] for row in rows]
                touched[version] = None
        database.executemany("DELETE FROM cards WHERE no = ?", removed)
        database.executemany("UPDATE cards SET line = ?, position = ? WHERE no = ?", moved)
        database.executemany(_INSERT, added)
        database.execute("DELETE FROM problems WHERE file = ?", (name,))
        store_problems(database, reading.problems)
        self._changes.relink = True

    def _columns(self, card: Content) -> tuple[object, ...]:
        question, answer = identity.sides(card.kind, card.front, card.back)
        return (
            card.kind,
            self._deck_number(card.deck),
            card.deck.material,
            card.rank,
            identity.note_number(card),
            "\t".join(card.tags),
            card.front,
            card.back,
            json.dumps(card.details, ensure_ascii=False) if card.details else None,
            identity.side_key(card.kind, question),
            identity.side_key(card.kind, answer),
            card.priority,
        )

    def _deck_number(self, deck: Deck) -> int:
        if not self._last_deck or self._last_deck[0] != deck:
            spec = json.dumps(deck)
            self._database.execute(
                "INSERT OR IGNORE INTO decks VALUES (NULL, ?, ?, ?, ?, ?)",
                (spec, deck.name, deck.material, deck.new_per_day, deck.reviews_per_day),
            )
            (number,) = self._database.execute("SELECT no FROM decks WHERE spec = ?", (spec,)).fetchone()
            self._last_deck = (deck, number)
        return self._last_deck[1]
