"""Keeping the index in step with the history files."""

import codecs
import os
import sqlite3
import zlib
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from functools import lru_cache
from typing import BinaryIO

from plainlearn.collection.changes import Changes, store_problems
from plainlearn.collection.database import AMONG, get_meta, listed, put_meta
from plainlearn.collection.events import KEY_LENGTH, key_of
from plainlearn.collection.history_lines import SAME, Line, decode_line, decode_many
from plainlearn.collection.trails import FLOW_NAMES, PACKED, STUDIED, TrailWriter, keys_in
from plainlearn.scheduling.memory import RATINGS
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
_FLOWS: dict[str | None, int] = {name: code for code, name in enumerate(FLOW_NAMES)}
_GIT_MARKERS = (b"<<<<<<<", b"=======", b">>>>>>>", b"|||||||")


class HistoryIndexer:
    def __init__(self, database: sqlite3.Connection, workspace: Workspace, changes: Changes) -> None:
        self._database, self._workspace, self._changes = database, workspace, changes
        self._seq: int = get_meta(database, "seq") or 0
        self._trails = TrailWriter(database)
        self._unstored = 0
        # The key that each undo that came or went names, and the version that it names.
        self._undos: set[tuple[str, str | None]] = set()

    def update(self, changed: Mapping[str, os.stat_result], gone: set[str], appended: Mapping[str, str]) -> None:
        """`appended` gives the earlier stamp of each file that this process has just added to."""
        for name in gone:
            self._forget(name)
        for name in sorted(changed):
            try:
                with open(self._workspace.path(name), "rb") as file:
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
        put_meta(self._database, "seq", self._seq)

    def _flush(self) -> None:
        self._changes.versions.update(self._trails.pending)
        self._trails.flush()
        self._unstored = 0

    def _add_file(self, name: str) -> int:
        # Its number is looked for among packed ratings, so it must look like no other field of theirs.
        number = zlib.crc32(name.encode()) << 30 ^ zlib.crc32(name.encode()[::-1])
        self._database.execute("INSERT INTO files VALUES (?, ?, ?, '', 0, 0, 0)", (number, name, history.FOLDER))
        return number

    def _forget(self, name: str) -> None:
        database, touched = self._database, self._changes.versions
        for (number,) in database.execute("SELECT no FROM files WHERE name = ?", (name,)).fetchall():
            rows = database.execute("SELECT target, version FROM events WHERE file = ?", (number,)).fetchall()
            self._undos.update(row for row in rows if row[0])
            touched.update(version for _target, version in rows if version)
            touched.update(self._trails.drop_file(number))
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
            lines = decode_many(whole, texts) if is_long else list(map(decode_line, texts))
            last = [decode_line(tail)] if tail else []
            every = [*texts, tail] if tail else texts
            for index in self._add([*lines, *last], every, number, size):
                if every[index].strip() and len(problems) < _MOST_PROBLEMS:
                    problems.append(Problem(name, count + index + 1, "error", _complaint(every[index])))
            # A last line without its end may be still growing, so it is read again next time.
            size, crc, count = size + len(whole), zlib.crc32(whole, crc), count + len(texts)
            self._unstored += len(chunk)
            if self._unstored > _MOST_UNSTORED:
                self._flush()
            if tail:
                # If it was a whole event, it is in the index now, and only a fresh start is sure to be right.
                size = -1 if last[0] else size
                break
        store_problems(database, problems)
        database.execute(
            "UPDATE files SET stamp = ?, size = ?, crc = ?, lines = ? WHERE no = ?",
            (stamp(status), size, crc, count, number),
        )

    def _add(self, lines: Sequence[Line | None], texts: Sequence[bytes], file: int, end: int) -> list[int]:
        """Returns the indexes of the lines that are no events. A rebuild spends a third of its time in this loop."""
        pending, pack, instant_of, highest = self._trails.pending, PACKED.pack, history.instant_of, self._seq
        rows, faulty = [], []
        for index, (line, text) in enumerate(zip(lines, texts, strict=True)):
            offset, end = end, end + len(text) + 1
            try:
                if line is None:
                    raise ValueError
                at, day, seq, key = _moment(line.at), _ordinal(line.day), line.seq, line.id
                utc, version = instant_of(at), line.card if line.version is SAME else line.version
                if not (1900 < at.year < 9000 and 0 <= seq < 1 << 62) or (line.card is None and version is not None):
                    raise ValueError
            except (ValueError, TypeError):
                faulty.append(index)
                continue
            if highest < seq < 1 << 61:
                highest = seq
            if len(key) != KEY_LENGTH or not key.isascii():
                key = key_of(key)
            flow, word = line.flow if type(line.flow) is str else None, line.rating
            if line.type == "rating" and version and type(word) is str and word in RATINGS:
                ms, score = line.ms, line.score
                pending[version] += pack(
                    utc, seq, key.encode(), day, RATINGS[word],
                    int(score) if score is not None and type(score) in (int, float) and 0 <= score <= 10 else -1,
                    _FLOWS.get(flow, STUDIED), ms if type(ms) is int and 0 <= ms < 1 << 32 else 0, file, offset,
                )  # fmt: skip
            else:
                target = key_of(line.target) if line.type == "undo" and type(line.target) is str else None
                data = text.removeprefix(codecs.BOM_UTF8).decode()
                rows.append((key, file, utc, seq, day, line.type, version, flow, target, data))
        self._seq = highest
        self._database.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
        self._changes.versions.update(row[6] for row in rows if row[6])
        self._changes.relink = self._changes.relink or any(row[5] in ("link", "unlink") for row in rows)
        self._undos.update((row[8], row[6]) for row in rows if row[8])
        return faulty


_moment = datetime.fromisoformat


@lru_cache(maxsize=20_000)
def _ordinal(text: str) -> int:
    day = date.fromisoformat(text)
    if not 1900 < day.year < 9000:
        raise ValueError(text)
    return day.toordinal()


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
