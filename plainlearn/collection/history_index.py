"""Keeping the index in step with the history files."""

import codecs
import json
import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Mapping
from typing import Any, BinaryIO

from plainlearn.collection.changes import Changes, store_problems
from plainlearn.collection.database import get_meta, put_meta
from plainlearn.collection.events import row_of
from plainlearn.workspace import history
from plainlearn.workspace.errors import LearnError, Problem, explain
from plainlearn.workspace.files import stamp
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import Workspace

_CHUNK = 1 << 20
_WORTH_A_FASTER_DECODER = 2_000_000
_MOST_PROBLEMS = 100
_GIT_MARKERS = (b"<<<<<<<", b"=======", b">>>>>>>", b"|||||||")


class HistoryIndexer:
    def __init__(self, database: sqlite3.Connection, workspace: Workspace, changes: Changes) -> None:
        self._database, self._workspace, self._changes = database, workspace, changes
        self._loads: Callable[[bytes], Any] = json.loads
        self._seq: int = get_meta(database, "seq") or 0

    def update(self, changed: Mapping[str, os.stat_result], gone: set[str], appended: Mapping[str, str]) -> None:
        """`appended` gives the earlier stamp of each file that this process has just added to."""
        for name in gone:
            self._forget(name)
        for name in sorted(changed):
            try:
                with open(self._workspace.path(name), "rb") as file:
                    self._read(name, file, appended.get(name))
            except (OSError, LearnError) as error:
                self._forget(name)
                self._database.execute("INSERT INTO files VALUES (NULL, ?, ?, '', 0, 0, 0)", (name, history.FOLDER))
                failure = explain(error, name) if isinstance(error, OSError) else error
                store_problems(self._database, [failure.as_problem(name)])
        put_meta(self._database, "seq", self._seq)

    def _forget(self, name: str) -> None:
        database = self._database
        for (number,) in database.execute("SELECT no FROM files WHERE name = ?", (name,)).fetchall():
            rows = database.execute("SELECT version FROM events WHERE file = ? AND version NOT NULL", (number,))
            self._changes.versions.update(version for (version,) in rows)
            self._changes.relink = True
            database.execute("DELETE FROM events WHERE file = ?", (number,))
        database.execute("DELETE FROM files WHERE name = ?", (name,))
        database.execute("DELETE FROM problems WHERE file = ?", (name,))

    def _read(self, name: str, file: BinaryIO, stamp_before_append: str | None) -> None:
        database, status = self._database, os.fstat(file.fileno())
        known = database.execute("SELECT no, stamp, size, crc, lines FROM files WHERE name = ?", (name,)).fetchone()
        if known and known[2] >= 0 and (known[1] == stamp_before_append or _starts_with(file, known[2], known[3])):
            number, _stamp, size, crc, lines = known
        else:
            self._forget(name)
            number = database.execute(
                "INSERT INTO files (name, source) VALUES (?, ?)", (name, history.FOLDER)
            ).lastrowid
            size = crc = lines = 0
        if status.st_size - size > _WORTH_A_FASTER_DECODER:
            self._loads = _fast_loads()
        database.execute("DELETE FROM problems WHERE file = ? AND line > ?", (name, lines))
        file.seek(size)
        problems: list[Problem] = []
        while chunk := file.read(_CHUNK) + file.readline():
            texts = chunk.split(b"\n")
            database.executemany(
                "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (row_of(event, number) for event in self._events(name, texts, lines, problems)),
            )
            # A last line without its end may be still growing, so it is read again next time.
            whole = chunk[: len(chunk) - len(texts[-1])]
            size, crc, lines = size + len(whole), zlib.crc32(whole, crc), lines + len(texts) - 1
            if texts[-1]:
                # If it was a whole event, it has a row now, and only a fresh start is sure to be right.
                size = -1 if history.decode(texts[-1]) else size
                break
        store_problems(database, problems)
        database.execute(
            "UPDATE files SET stamp = ?, size = ?, crc = ?, lines = ? WHERE no = ?",
            (stamp(status), size, crc, lines, number),
        )

    def _events(self, name: str, texts: list[bytes], lines: int, problems: list[Problem]) -> Iterator[history.Event]:
        changes = self._changes
        for line, text in enumerate(texts, lines + 1):
            event = history.decode(text, self._loads) or history.decode(text.removeprefix(codecs.BOM_UTF8))
            if event:
                if event.version:
                    changes.versions.add(event.version)
                if self._seq < event.seq < 1 << 61:
                    self._seq = event.seq
                changes.relink = changes.relink or event.type in ("link", "unlink")
                yield event
            elif text.strip() and len(problems) < _MOST_PROBLEMS:
                if text.startswith(_GIT_MARKERS):
                    message = _("this merge marker is skipped, and both sides are read; delete the line")
                else:
                    message = _("this line is not a whole event and is skipped; repair or delete it")
                problems.append(Problem(name, line, "error", message))


def _starts_with(file: BinaryIO, size: int, crc: int) -> bool:
    """Whether the bytes that were read before are unchanged. A rebase puts lines among them."""
    found = 0
    while size > 0 and (chunk := file.read(min(size, _CHUNK))):
        found, size = zlib.crc32(chunk, found), size - len(chunk)
    return size == 0 and found == crc


def _fast_loads() -> Callable[[bytes], Any]:
    import msgspec

    return msgspec.json.Decoder().decode
