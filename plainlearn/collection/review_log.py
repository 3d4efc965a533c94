"""Review logs. Ratings are most of history, and a row for each is too slow to build, so a version's share one row."""

import sqlite3
import struct
from array import array
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping
from itertools import compress, starmap
from typing import Any, NamedTuple

from plainlearn.collection.database import AMONG, LOGS_BY_VERSION, batches, create_indexes, listed
from plainlearn.history.events import CRAM, IMPORT


class LoggedRating(NamedTuple):
    """What replay and the counts need of a rating, and where its line is for all the rest."""

    utc: int
    seq: int
    key: bytes
    day: int
    rating: int
    # -1 for none.
    score: int
    flow: int
    ms: int
    file: int
    offset: int


# A log is its ratings in order, each packed so. After the flow comes the step in which it left the card, and last
# where it put the card: the ordinal of a day, or minus the seconds of a wait, or 0.
STORED = struct.Struct("=qq16sibbbbIIIi")
# The same without those two, which only replay needs.
PACKED = struct.Struct("=qq16sibbbxIII4x")
STUDIED, CRAMMED, IMPORTED = 0, 1, 2
FLOW_NAMES = ("", CRAM, IMPORT)

# Slices that take one field from every rating without unpacking the rest: of `array("q", log)`,
_WORDS = PACKED.size // 8
UTCS, SEQS, _KEY_STARTS, REVIEWS = (slice(word, None, _WORDS) for word in (0, 1, 2, 4))
# of `array("I", log)`,
DAYS, _TIMES = (slice(half, None, 2 * _WORDS) for half in (8, 10))
# and of the log itself.
RATINGS, FLOWS = (slice(byte, None, PACKED.size) for byte in (36, 38))
# What each of `REVIEWS` holds: a day, rating, score, flow and step.
REVIEW = struct.Struct("=ibbbb")

_FEW = 50
_INSERT = "INSERT INTO review_logs VALUES (?, ?, ?, ?, ?, ?, ?)"
_UPDATE = (
    "UPDATE review_logs SET (last_utc, last_day, counted_day, own_seq, ratings, aside) = (?2, ?3, ?4, ?5, ?6, ?7)"
    " WHERE version = ?1"
)
_TALLY = "INSERT INTO tallies VALUES (?1, ?2, ?3) ON CONFLICT (day) DO UPDATE SET ratings = ratings + ?2, ms = ms + ?3"
# Tables for `bytes.translate`, which turn flows into whether each counts.
_IS_STUDIED, _IS_OWN = bytes(n == STUDIED for n in range(256)), bytes(n != IMPORTED for n in range(256))


def unpacked(log: bytes) -> list[LoggedRating]:
    return list(map(LoggedRating._make, PACKED.iter_unpack(log)))


def packed(ratings: Iterable[LoggedRating]) -> bytes:
    """For counting them, and not for replay."""
    return b"".join(starmap(PACKED.pack, ratings))


def keys_in(log: bytes) -> list[str]:
    return [fields[2].decode() for fields in PACKED.iter_unpack(log)]


def sorted_out(log: bytes, undone: Container[bytes] = ()) -> tuple[bytes, bytes]:
    """In order: the ratings in force, and those that were undone or repeat another."""
    in_force: dict[bytes, bytes] = {}
    aside = []
    for fields, start in sorted(zip(PACKED.iter_unpack(log), range(0, len(log), PACKED.size), strict=True)):
        if fields[2] in undone or fields[2] in in_force:
            aside.append(log[start : start + PACKED.size])
        else:
            in_force[fields[2]] = log[start : start + PACKED.size]
    return b"".join(in_force.values()), b"".join(aside)


def add_ratings(database: sqlite3.Connection, added: dict[str, bytearray]) -> dict[str, bytes]:
    """Empty `added` into the versions' logs, and return their ratings in force. One that gets none is sorted again."""
    writer = _Writer(database, is_bulk=len(added) > _FEW)
    query = f"SELECT version, ratings, aside FROM review_logs WHERE version IN {AMONG}"
    # Making the index after the first load is much quicker than keeping it up.
    is_first = database.execute("SELECT 1 FROM review_logs LIMIT 1").fetchone() is None
    for batch in batches(list(added)):
        logs = {version: bytes(added.pop(version)) for version in batch}
        for version, ratings, aside in () if is_first else database.execute(query, (listed(batch),)):
            logs[version] = ratings + aside + logs[version]
            writer.before[version] = ratings
        writer.store(logs)
    if is_first and writer.after:
        create_indexes(database, [LOGS_BY_VERSION])
    return writer.finish()


def drop_ratings(database: sqlite3.Connection, file: int) -> dict[str, bytes]:
    """Take a history file's ratings out. Returns what is left for each version that may have had any."""
    writer = _Writer(database, is_bulk=True)
    query = "SELECT version, ratings, aside FROM review_logs WHERE instr(ratings, ?1) OR instr(aside, ?1)"
    logs = {}
    for version, ratings, aside in database.execute(query, (array("I", [file]).tobytes(),)):
        logs[version] = b"".join(
            STORED.pack(*stored)
            for stored, rating in zip(STORED.iter_unpack(ratings + aside), unpacked(ratings + aside), strict=True)
            if rating.file != file
        )
        writer.before[version] = ratings
    writer.store(logs)
    return writer.finish()


class _Writer:
    """Stores logs, together with what they make of each day's tally."""

    def __init__(self, database: sqlite3.Connection, is_bulk: bool) -> None:
        self._database, self._is_bulk = database, is_bulk
        # The ratings that were in force, for the logs that are stored next.
        self.before: dict[str, bytes] = {}
        self.after: dict[str, bytes] = {}
        self._counts: Counter[int] = Counter()
        self._times: defaultdict[int, int] = defaultdict(int)
        if is_bulk:
            self._load_undone("NOT NULL")

    def store(self, logs: Mapping[str, bytes]) -> None:
        if not self._is_bulk:
            self._load_undone(f"IN {AMONG}", listed(keys_in(b"".join(logs.values()))))
        rows = [self._row(version, log) for version, log in logs.items() if log]
        self._database.executemany(_UPDATE, [row for row in rows if row[0] in self.before])
        self._database.executemany(_INSERT, [row for row in rows if row[0] not in self.before])
        after = {row[0]: row[5] for row in rows}
        if emptied := logs.keys() - after.keys():
            self._database.execute(f"DELETE FROM review_logs WHERE version IN {AMONG}", (listed(emptied),))
            after |= dict.fromkeys(emptied, b"")
        self.after |= after
        for version, ratings in self.before.items():
            if after[version].startswith(ratings):
                after[version] = after[version][len(ratings) :]
            else:
                self._tally(ratings, -1)
        self._tally(b"".join(after.values()), 1)
        self.before.clear()

    def finish(self) -> dict[str, bytes]:
        self._database.executemany(_TALLY, [(day, self._counts[day], ms) for day, ms in self._times.items()])
        return self.after

    def _tally(self, log: bytes, sign: int) -> None:
        halves, times = array("I", log), self._times
        (self._counts.update if sign > 0 else self._counts.subtract)(halves[DAYS])
        for day, ms in zip(halves[DAYS], halves[_TIMES], strict=True):
            times[day] += sign * ms

    def _load_undone(self, condition: str, *parameters: str) -> None:
        rows = self._database.execute(f"SELECT target FROM events WHERE target {condition}", parameters)
        self._undone = {key.encode() for (key,) in rows}
        self._undone_starts = {array("q", key)[0] for key in self._undone}

    def _row(self, version: str, log: bytes) -> tuple[Any, ...]:
        words, aside = array("q", log), b""
        utcs, starts = words[UTCS].tolist(), set(words[_KEY_STARTS])
        last_utc = max(utcs)
        if len(starts) < len(utcs) or utcs != sorted(set(utcs)) or not self._undone_starts.isdisjoint(starts):
            log, aside = sorted_out(log, self._undone)
            words = array("q", log)
        days, flows = array("I", log)[DAYS], log[FLOWS]
        if log and not any(flows):
            return version, last_utc, (last_day := max(days)), last_day, max(words[SEQS]), log, aside
        counted_day = max(compress(days, flows.translate(_IS_STUDIED)), default=None)
        own_seq = max(compress(words[SEQS], flows.translate(_IS_OWN)), default=None)
        return version, last_utc, max(days, default=None), counted_day, own_seq, log, aside
