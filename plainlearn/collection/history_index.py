"""Keeping the index in step with the history files."""

import os
import sqlite3
import zlib
from collections.abc import Mapping
from typing import BinaryIO

from plainlearn.collection.changes import Changes, store_problems
from plainlearn.collection.database import AMONG, get_meta, listed, put_meta
from plainlearn.collection.footprints import keys_in
from plainlearn.collection.history_lines import LineReader
from plainlearn.collection.trails import TrailWriter
from plainlearn.workspace import history
from plainlearn.workspace.errors import LearnError, Problem, explain
from plainlearn.workspace.files import stamp
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import Workspace

_CHUNK = 1 << 17
_WORTH_A_FASTER_DECODER = 1_000_000
# Ratings wait in memory until this much text has been read.
_MOST_UNSTORED = 300_000_000
_MOST_PROBLEMS = 100
_GIT_MARKERS = (b"<<<<<<<", b"=======", b">>>>>>>", b"|||||||")


class HistoryIndexer:
    def __init__(self, database: sqlite3.Connection, workspace: Workspace, changes: Changes) -> None:
        self._database, self._workspace, self._changes = database, workspace, changes
        self._trails = TrailWriter(database)
        self._lines = LineReader(self._trails.pending, get_meta(database, "seq") or 0)
        self._unstored = 0
        # The key that each undo that came or went names, and the version that it names.
        self._undos: set[tuple[str, str | None]] = set()

    def update(self, changed: Mapping[str, os.stat_result], gone: set[str], appended: Mapping[str, str]) -> None:
        """`appended` gives the earlier stamp of each file that this process has just added to."""
        for name in gone:
            self._forget(name)
        for name in sorted(changed):
            try:
                with open(self._workspace.place(name), "rb") as file:
                    self._read(name, file, appended.get(name))
            except (OSError, LearnError) as error:
                self._flush()
                self._forget(name)
                self._add_file(name)
                failure = explain(error, name) if isinstance(error, OSError) else error
                store_problems(self._database, [failure.as_problem(name)])
        self._flush()
        if self._undos:
            self._follow_undos()
        put_meta(self._database, "seq", self._lines.seq)

    def _flush(self) -> None:
        self._changes.touch(self._trails.pending)
        self._trails.flush()
        self._unstored = 0

    def _add_file(self, name: str) -> int:
        # Its number is looked for among packed ratings, so it should look like no other field of theirs.
        number, insert = zlib.crc32(name.encode()), "INSERT INTO files VALUES (?, ?, ?, '', 0, 0, 0)"
        while self._database.execute("SELECT 1 FROM files WHERE no = ?", (number,)).fetchone():
            number = zlib.crc32(name.encode(), number)
        self._database.execute(insert, (number, name, history.FOLDER))
        return number

    def _forget(self, name: str) -> None:
        database = self._database
        for (number,) in database.execute("SELECT no FROM files WHERE name = ?", (name,)).fetchall():
            rows = database.execute("SELECT target, version FROM events WHERE file = ?", (number,)).fetchall()
            self._undos.update(row for row in rows if row[0])
            self._changes.touch(version for _target, version in rows if version)
            self._changes.touch(self._trails.drop_file(number))
            self._changes.relink = True
            database.execute("DELETE FROM events WHERE file = ?", (number,))
        database.execute("DELETE FROM files WHERE name = ?", (name,))
        database.execute("DELETE FROM problems WHERE file = ?", (name,))

    def _follow_undos(self) -> None:
        """An undo names its target's version. Only one written by hand makes us look through all of history."""
        database, sought = self._database, {key for key, _version in self._undos}
        found: dict[str, str | None] = {}
        for where, parameters in ((f"version IN {AMONG}", [listed({v for _key, v in self._undos})]), ("1", [])):
            for version, *parts in database.execute(
                f"SELECT version, standing, aside FROM trails WHERE {where}", parameters
            ):
                found.update((key, version) for key in keys_in(b"".join(parts)) if key in sought)
            query = f"SELECT key, version FROM events WHERE {where} AND key IN {AMONG}"
            found.update(database.execute(query, (*parameters, listed(sought))))
            if len(found) == len(sought):
                break
        self._trails.pending.update((version, bytearray()) for version in found.values() if version)
        self._flush()

    def _read(self, name: str, file: BinaryIO, stamp_before_append: str | None) -> None:
        database, status = self._database, os.fstat(file.fileno())
        known = database.execute("SELECT no, stamp, size, crc, lines FROM files WHERE name = ?", (name,)).fetchone()
        if known and known[2] >= 0 and (known[1] == stamp_before_append or _starts_with(file, known[2], known[3])):
            number, _stamp, size, crc, count = known
        else:
            self._forget(name)
            number, size, crc, count = self._add_file(name), 0, 0, 0
        is_long = status.st_size - size > _WORTH_A_FASTER_DECODER
        database.execute("DELETE FROM problems WHERE file = ? AND line > ?", (name, count))
        file.seek(size)
        problems: list[Problem] = []
        while chunk := file.read(_CHUNK) + file.readline():
            *texts, tail = chunk.split(b"\n")
            whole = chunk[: len(chunk) - len(tail)]
            reader = self._lines
            faulty = reader.read_quickly(whole, texts, number, size) if is_long else reader.read(texts, number, size)
            ends_whole = bool(tail) and not reader.read([tail], number, size + len(whole))
            self._store_rows()
            for index in faulty if ends_whole else [*faulty, len(texts)]:
                text = texts[index] if index < len(texts) else tail
                if text.strip() and len(problems) < _MOST_PROBLEMS:
                    problems.append(Problem(name, count + index + 1, "error", _complaint(text)))
            # A last line without its end may be still growing, so it is read again next time.
            size, crc, count = size + len(whole), zlib.crc32(whole, crc), count + len(texts)
            self._unstored += len(chunk)
            if self._unstored > _MOST_UNSTORED:
                self._flush()
            if tail:
                # If it was a whole event, it is in the index now, and only a fresh start is sure to be right.
                size = -1 if ends_whole else size
                break
        store_problems(database, problems)
        database.execute(
            "UPDATE files SET stamp = ?, size = ?, crc = ?, lines = ? WHERE no = ?",
            (stamp(status), size, crc, count, number),
        )

    def _store_rows(self) -> None:
        rows = self._lines.rows
        self._database.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
        for _key, _file, _utc, _seq, _day, type_, version, _flow, target, _data in rows:
            if version:
                self._changes.versions[version] = None
            if target:
                self._undos.add((target, version))
            if type_ in ("link", "unlink"):
                self._changes.relink = True
        rows.clear()


def _complaint(text: bytes) -> str:
    if text.startswith(_GIT_MARKERS):
        return _("this merge marker is skipped, and both sides are read; delete the line")
    return _("this line is not a whole event and is skipped; repair or delete it")


def _starts_with(file: BinaryIO, size: int, crc: int) -> bool:
    """Whether the bytes that were read before are unchanged. A rebase puts lines among them."""
    found = 0
    while size > 0 and (chunk := file.read(min(size, _CHUNK))):
        found, size = zlib.crc32(chunk, found), size - len(chunk)
    return size == 0 and found == crc
