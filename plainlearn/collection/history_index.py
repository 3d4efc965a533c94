"""Taking events into the index: those that history's files have gained, and those that we have just written."""

import os
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any, BinaryIO, NamedTuple

from plainlearn import history
from plainlearn.collection import review_log
from plainlearn.collection.database import AMONG, KEY_BYTES, STORED_AS, Changes, key_of, listed, store_problems
from plainlearn.history.events import Event, Unknown
from plainlearn.history.lines import decode_many, misfits_of
from plainlearn.scheduling.memory import RATINGS
from plainlearn.scheduling.placement import DAY
from plainlearn.workspace.errors import LearnError, Problem, explain
from plainlearn.workspace.files import stamp
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import Workspace
from plainlearn.workspace.settings import MOST_STEPS

_CHUNK = 1 << 17
# Ratings wait in memory until this much text has been read.
_MOST_UNSTORED = 300_000_000
_MOST_PROBLEMS = 100
_GIT_MARKERS = (b"<<<<<<<", b"=======", b">>>>>>>", b"|||||||")
_FLOWS: dict[str | None, int] = {name: code for code, name in enumerate(review_log.FLOW_NAMES)}
_RATINGS = {word: int(rating) for word, rating in RATINGS.items()}
_LARGEST = (1 << 32) - 1
# A higher number is taken for damage, and does not push up those of later events.
_HIGHEST_FOLLOWED = (1 << 61) - 1
_PROGRESS = "SELECT no, stamp, size, crc, lines FROM files WHERE name = ?"


class Appended(NamedTuple):
    """Events that this process has put on disk, with the file's status before and after."""

    file: str
    events: Sequence[Event]
    lines: Sequence[bytes]
    before: os.stat_result
    after: os.stat_result


class Intake:
    """Events in the form that the index stores. Every event comes through `take`, whether read or written."""

    def __init__(self) -> None:
        # Packed, by version.
        self.ratings: defaultdict[str, bytearray] = defaultdict(bytearray)
        # For the table `events`.
        self.rows: list[tuple[Any, ...]] = []
        # The highest of any.
        self.seq = self.utc = 0

    def take(self, events: Iterable[Any], lines: Iterable[bytes], file: int, offset: int) -> None:
        """The lines, with their ends, begin at an offset of a file. None stands for one that is no event."""
        ratings, pack, flow_of = self.ratings, review_log.STORED.pack, _FLOWS.get
        highest, latest = self.seq, self.utc
        for event, line in zip(events, lines, strict=True):
            if event is not None:
                seq, version, key = event.seq, event.version or event.card, event.id.encode()
                utc, day = round(event.at.timestamp() * 1e6), event.day.toordinal()
                if highest < seq <= _HIGHEST_FOLLOWED:
                    highest = seq
                if utc > latest:
                    latest = utc
                if len(key) != KEY_BYTES:
                    key = key_of(event.id).encode()
                if event.type == "rating" and version and type(event) is not Unknown:
                    score, ms = event.score, event.ms or 0
                    step, place = _placement(event) if event.due or event.wait else (0, 0)
                    ratings[version] += pack(
                        utc, seq, key, day, _RATINGS[event.rating],
                        -1 if score is None or not 0 <= score <= 10 else int(score),
                        flow_of(event.flow, 0), step, ms if 0 <= ms <= _LARGEST else 0, file, offset & _LARGEST, place,
                    )  # fmt: skip
                else:
                    type_ = "" if type(event) is Unknown else STORED_AS.get(event.type, event.type)
                    target = key_of(event.target) if type_ == "undo" else None
                    misfits = listed(names) if event.unknown and (names := misfits_of(event)) else None
                    self.rows.append(
                        (key.decode(), file, utc, seq, day, type_, version, event.flow, target, line, misfits)
                    )
            offset += len(line)
        self.seq, self.utc = highest, latest


def _placement(event: Any) -> tuple[int, int]:
    """A rating's step and place, as a review log holds them. What is out of range counts as not given."""
    step = max(event.learning_step or 0, 0) or -max(event.relearning_step or 0, 0)
    step = step if abs(step) <= MOST_STEPS else 0
    if event.wait:
        return (step, -event.wait) if 0 < event.wait <= 2 * DAY else (0, 0)
    try:
        due = date.fromisoformat(event.due)
    except ValueError:
        return 0, 0
    return (step, due.toordinal()) if due.year < 9000 else (0, 0)


class HistoryIndexer:
    def __init__(self, database: sqlite3.Connection, workspace: Workspace, changes: Changes) -> None:
        self._database, self._workspace, self._changes = database, workspace, changes
        self._intake = Intake()
        self._unstored = 0
        # The key that each undo that came or went names, and the version that it names.
        self._undos: set[tuple[str, str | None]] = set()

    def read(self, changed: Iterable[str], gone: Iterable[str]) -> None:
        for name in gone:
            self._forget(name)
        for name in sorted(changed):
            self._read_file(name)
        self._finish()

    def add(self, written: Iterable[Appended]) -> None:
        for name, events, lines, before, after in _joined(written):
            known = self._database.execute(_PROGRESS, (name,)).fetchone()
            if not known and not before.st_size:
                known = (self._add_file(name), stamp(before), 0, 0, 0)
            data = b"".join(lines)
            if known and known[1:3] == (stamp(before), after.st_size - len(data)):
                number, _stamp, size, crc, count = known
                self._intake.take(events, lines, number, size)
                self._note_progress(number, after, after.st_size, zlib.crc32(data, crc), count + len(lines))
            else:
                # The file had a torn end, git changed it, or another process has read these lines already.
                self._read_file(name)
        self._finish()

    def imagine(self, ratings: Sequence[Event]) -> None:
        """Ratings that are in no file, for a copy of the index."""
        self._intake.take(ratings, [b""] * len(ratings), 0, 0)
        self._finish()

    def _finish(self) -> None:
        self._store()
        if self._undos:
            self._follow_undos()
        update = "UPDATE highest SET seq = max(seq, ?), utc = max(utc, ?)"
        self._database.execute(update, (self._intake.seq, self._intake.utc))

    def _store(self) -> None:
        self._store_rows()
        self._stored(review_log.add_ratings(self._database, self._intake.ratings))
        self._unstored = 0

    def _stored(self, logs: Mapping[str, bytes]) -> None:
        self._changes.review_logs |= logs
        self._changes.versions |= dict.fromkeys(logs)

    def _store_rows(self) -> None:
        if rows := self._intake.rows:
            self._database.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
            self._changes.touch(row[6] for row in rows if row[6])
            self._undos.update((row[8], row[6]) for row in rows if row[8])
            self._changes.relink |= any(row[5] in ("link", "unlink") for row in rows)
            rows.clear()

    def _follow_undos(self) -> None:
        """An undo names its target's version. Only one written by hand makes us look through all of history."""
        database, sought = self._database, {key for key, _version in self._undos}
        found: dict[str, str | None] = {}
        for where, parameters in ((f"version IN {AMONG}", [listed({v for _key, v in self._undos})]), ("1", [])):
            query = f"SELECT version, ratings, aside FROM review_logs WHERE {where}"
            for version, ratings, aside in database.execute(query, parameters):
                found.update((key, version) for key in review_log.keys_in(ratings + aside) if key in sought)
            query = f"SELECT key, version FROM events WHERE {where} AND key IN {AMONG}"
            found.update(database.execute(query, (*parameters, listed(sought))))
            if len(found) == len(sought):
                break
        self._stored(review_log.add_ratings(database, {version: bytearray() for version in found.values() if version}))

    def _add_file(self, name: str) -> int:
        # Its number is looked for among packed ratings, so it should look like no other field of theirs.
        number, insert = zlib.crc32(name.encode()), "INSERT INTO files VALUES (?, ?, ?, '', 0, 0, 0)"
        while self._database.execute("SELECT 1 FROM files WHERE no = ?", (number,)).fetchone():
            number = zlib.crc32(name.encode(), number)
        self._database.execute(insert, (number, name, history.FOLDER))
        return number

    def _note_progress(self, number: int, status: os.stat_result, size: int, crc: int, lines: int) -> None:
        update = "UPDATE files SET stamp = ?, size = ?, crc = ?, lines = ? WHERE no = ?"
        self._database.execute(update, (stamp(status), size, crc, lines, number))

    def _forget(self, name: str) -> None:
        database = self._database
        for (number,) in database.execute("SELECT no FROM files WHERE name = ?", (name,)).fetchall():
            self._store()
            rows = database.execute("SELECT target, version FROM events WHERE file = ?", (number,)).fetchall()
            self._undos.update(row for row in rows if row[0])
            self._changes.touch(version for _target, version in rows if version)
            self._stored(review_log.drop_ratings(database, number))
            self._changes.relink = True
            database.execute("DELETE FROM events WHERE file = ?", (number,))
        database.execute("DELETE FROM files WHERE name = ?", (name,))
        database.execute("DELETE FROM problems WHERE file = ?", (name,))

    def _read_file(self, name: str) -> None:
        try:
            with open(self._workspace.place(name), "rb") as file:
                self._read_lines(name, file)
        except (OSError, LearnError) as error:
            self._forget(name)
            self._add_file(name)
            failure = explain(error, name) if isinstance(error, OSError) else error
            store_problems(self._database, [failure.as_problem(name)])

    def _read_lines(self, name: str, file: BinaryIO) -> None:
        database, status = self._database, os.fstat(file.fileno())
        known = database.execute(_PROGRESS, (name,)).fetchone()
        if known and known[2] >= 0 and _starts_with(file, known[2], known[3]):
            number, _stamp, size, crc, count = known
        else:
            self._forget(name)
            number, size, crc, count = self._add_file(name), 0, 0, 0
        database.execute("DELETE FROM problems WHERE file = ? AND line > ?", (name, count))
        file.seek(size)
        problems: list[Problem] = []
        while lines := file.readlines(_CHUNK):
            events = decode_many(lines)
            self._intake.take(events, lines, number, size)
            self._store_rows()
            if not all(events):
                problems += [
                    Problem(name, line_number, "error", _complaint(line))
                    for line_number, (event, line) in enumerate(zip(events, lines, strict=True), count + 1)
                    if event is None and line.strip()
                ][: _MOST_PROBLEMS - len(problems)]
            # A last line without its end may be still growing, so it is read again next time.
            tail = not lines[-1].endswith(b"\n") and lines.pop()
            data = b"".join(lines)
            size, crc, count = size + len(data), zlib.crc32(data, crc), count + len(lines)
            self._unstored += len(data)
            if self._unstored > _MOST_UNSTORED:
                self._store()
            if tail:
                # If it was a whole event, it is in the index now, and only a fresh start is sure to be right.
                size = -1 if events[-1] else size
                break
        store_problems(database, problems)
        self._note_progress(number, status, size, crc, count)


def _joined(written: Iterable[Appended]) -> list[Appended]:
    """With those that follow straight on from each other made one."""
    runs: list[list[Appended]] = []
    for appended in written:
        if runs and stamp(runs[-1][-1].after) == stamp(appended.before):
            runs[-1].append(appended)
        else:
            runs.append([appended])
    return [
        run[0]._replace(
            events=[event for part in run for event in part.events],
            lines=[line for part in run for line in part.lines],
            after=run[-1].after,
        )
        for run in runs
    ]


def _complaint(line: bytes) -> str:
    if line.startswith(_GIT_MARKERS):
        return _("this merge marker is skipped, and both sides are read; delete the line")
    return _("this line is not a whole event and is skipped; repair or delete it")


def _starts_with(file: BinaryIO, size: int, crc: int) -> bool:
    """Whether the bytes that were read before are unchanged. A rebase puts lines among them."""
    found = 0
    while size > 0 and (chunk := file.read(min(size, _CHUNK))):
        found, size = zlib.crc32(chunk, found), size - len(chunk)
    return size == 0 and found == crc
