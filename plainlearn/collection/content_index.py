"""Taking the files that hold cards into the index."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterable, Mapping, Sequence

from plainlearn import history
from plainlearn.collection import identity
from plainlearn.collection.database import NEW, OUT, Changes, store_problems
from plainlearn.collection.kept import kept_contents
from plainlearn.workspace.content import ON_REQUEST, Content, Deck, Patch, Reading, Source
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import read_limited, settled_stamp
from plainlearn.workspace.paths import Workspace
from plainlearn.workspace.settings import Settings

_TEXT = (
    "kind", "deck", "material", "rank", "note", "tags", "front", "back", "details", "question_key", "answer_key",
    "priority",
)  # fmt: skip
_INSERT = (
    f"INSERT INTO cards (no, version, file, position, {', '.join(_TEXT)}, id, turn, queue)"
    f" VALUES (?1, ?2, ?3, ?4{', ?' * len(_TEXT)}, ?2, ?16, iif(?16 = {ON_REQUEST}, {OUT}, {NEW}))"
)
# The gap between the positions of a file's cards when it is read whole, and a position past any.
_GAP, _END = 1 << 30, 1 << 62
# From this many bytes on, a file's text is kept, and only what an edit changed is parsed.
_LONG = 20_000


class ContentIndexer:
    def __init__(
        self, database: sqlite3.Connection, workspace: Workspace, settings: Settings, changes: Changes
    ) -> None:
        self._database, self._workspace, self._settings = database, workspace, settings
        self._changes = changes
        self._last_deck: tuple[Deck, int] | None = None
        self._last_number: int = database.execute("SELECT max(no) FROM cards").fetchone()[0] or 0
        changes.last_old_row = min(changes.last_old_row, self._last_number)

    def forget(self, gone: Iterable[str]) -> None:
        for name in gone:
            self._replace_all(name, Reading([], []))
            self._database.execute("DELETE FROM files WHERE name = ?", (name,))

    def read(self, source: Source, changed: Mapping[str, os.stat_result]) -> None:
        for name in sorted(changed):
            self._read(source, name, changed[name])

    def read_kept(self) -> None:
        self._replace_all(history.FOLDER, Reading(kept_contents(self._database), []))

    def _read(self, source: Source, name: str, status: os.stat_result) -> None:
        database = self._database
        known = database.execute("SELECT size, crc FROM files WHERE name = ?", (name,)).fetchone()
        trusted = settled_stamp(status)
        try:
            data = read_limited(self._workspace.place(name), name)
            checked = (len(data), zlib.crc32(data))
            if checked != known:
                if not (known and known[0] >= _LONG and self._reread(source, name, data)):
                    self._replace_all(name, source.read(name, data, self._settings))
                if source.reread and len(data) >= _LONG:
                    database.execute("INSERT OR REPLACE INTO texts VALUES (?, ?)", (name, data))
        except LearnError as error:
            checked = (-1, 0)
            self._replace_all(name, Reading([], [error.as_problem(name)]))
            # Permissions and disks recover without the file changing.
            trusted = "" if isinstance(error.__cause__, OSError) else trusted
        database.execute(
            "INSERT OR REPLACE INTO files (name, source, stamp, size, crc) VALUES (?, ?, ?, ?, ?)",
            (name, source.name, trusted, *checked),
        )

    def _reread(self, source: Source, name: str, data: bytes) -> bool:
        old = self._database.execute("SELECT data FROM texts WHERE file = ?", (name,)).fetchone()
        patch = source.reread(name, old[0], data, self._settings) if old and source.reread else None
        return patch is not None and self._apply(name, patch)

    def _apply(self, name: str, patch: Patch) -> bool:
        """False, with nothing changed, if there is no room between the positions for its cards."""
        database = self._database
        before, after = database.execute(
            "SELECT coalesce(max(position) FILTER (WHERE line < ?2), 0), min(position) FILTER (WHERE line >= ?3)"
            " FROM cards JOIN lines USING (no) WHERE file = ?1",
            (name, patch.start, patch.end),
        ).fetchone()
        gap = _GAP if after is None else (after - before) // (len(patch.reading.cards) + 1)
        if not gap:
            return False
        database.execute("DELETE FROM problems WHERE file = ? AND line >= ? AND line < ?", (name, *patch[:2]))
        if patch.shift:
            later = "SELECT no FROM cards WHERE file = ? AND position >= ?"
            database.execute(f"UPDATE lines SET line = line + ? WHERE no IN ({later})", (patch.shift, name, after))
            update = "UPDATE problems SET line = line + ? WHERE file = ? AND line >= ?"
            database.execute(update, (patch.shift, name, patch.end))
        self._replace(name, patch.reading.cards, before, after or _END, gap)
        store_problems(database, patch.reading.problems)
        return True

    def _replace_all(self, name: str, reading: Reading) -> None:
        self._replace(name, reading.cards, 0, _END, _GAP)
        for table in ("problems", "texts"):
            self._database.execute(f"DELETE FROM {table} WHERE file = ?", (name,))
        store_problems(self._database, reading.problems)

    def _replace(self, name: str, cards: Sequence[Content], before: int, after: int, gap: int) -> None:
        """Put cards in place of those between two positions. One that is unchanged keeps its row, and so its state."""
        database, touched = self._database, []
        old: dict[str, list[tuple[object, ...]]] = {}
        if not self._changes.is_first or name == history.FOLDER:
            query = (
                f"SELECT version, no, position, line, {', '.join(_TEXT)} FROM cards JOIN lines USING (no)"
                " WHERE file = ? AND position > ? AND position < ? ORDER BY position"
            )
            for row in database.execute(query, (name, before, after)):
                old.setdefault(row[0], []).append(row[1:])
        added, removed = [], []
        positions: list[tuple[int, object]] = []
        lines: list[tuple[object, int]] = []
        for position, card in zip(range(before + gap, _END, gap), cards, strict=False):
            version, question_key, answer_key = identity.keys_of(card)
            text = self._columns(card, question_key, answer_key)
            same = old[version].pop(0) if old.get(version) else None
            if same and same[3:] == text:
                positions += [(position, same[0])] * (same[1] != position)
                lines += [(same[0], card.line)] * (same[2] != card.line)
                continue
            if same:
                removed.append(same[:1])
            self._last_number += 1
            added.append((self._last_number, version, name, position, *text))
            lines.append((self._last_number, card.line))
            touched.append(version)
        for version, rows in old.items():
            if rows:
                removed += [row[:1] for row in rows]
                touched.append(version)
        for table in ("cards", "lines"):
            database.executemany(f"DELETE FROM {table} WHERE no = ?", removed)
        database.executemany("UPDATE cards SET position = ? WHERE no = ?", positions)
        database.executemany(_INSERT, added)
        database.executemany("INSERT OR REPLACE INTO lines VALUES (?, ?)", lines)
        self._changes.touch(touched)
        self._changes.relink = True

    def _columns(self, card: Content, question_key: int, answer_key: int) -> tuple[object, ...]:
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
            question_key,
            answer_key,
            card.priority,
        )

    def _deck_number(self, deck: Deck) -> int:
        if not self._last_deck or self._last_deck[0] != deck:
            spec = json.dumps(deck)
            self._database.execute(
                "INSERT OR IGNORE INTO decks VALUES (NULL, ?, ?, ?, ?)",
                (spec, deck.name, deck.material, deck != Deck(deck.name, deck.material, deck.path)),
            )
            (number,) = self._database.execute("SELECT no FROM decks WHERE spec = ?", (spec,)).fetchone()
            self._last_deck = (deck, number)
        return self._last_deck[1]
