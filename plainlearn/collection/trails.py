"""Ratings in the index: each version's are packed into one row, since a row for each is too slow to build."""

import sqlite3
import struct
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import starmap
from typing import Any, NamedTuple

from plainlearn.collection.database import AMONG, batches, listed
from plainlearn.collection.events import CRAM, IMPORT


class Footprint(NamedTuple):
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


PACKED = struct.Struct("<qq16sibbbIqq")
STUDIED, CRAMMED, IMPORTED = 0, 1, 2
FLOW_NAMES = ("", CRAM, IMPORT)
_FEW = 50


def footprints(packed: bytes) -> list[Footprint]:
    return list(map(Footprint._make, PACKED.iter_unpack(packed)))


def keys_in(packed: bytes) -> list[str]:
    return [fields[2].decode() for fields in PACKED.iter_unpack(packed)]


class TrailWriter:
    """Gathers changes, and stores them together with what they make of each day's tally."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        # Packed ratings to add. A version with none is sorted out again, as after an undo.
        self.pending: defaultdict[str, bytearray] = defaultdict(bytearray)
        self._ratings: Counter[int] = Counter()
        self._ms: defaultdict[int, int] = defaultdict(int)

    def drop_file(self, number: int) -> list[str]:
        """Take a file's ratings out. Returns the versions that had any."""
        query = "SELECT version FROM trails WHERE instr(standing, ?1) OR instr(aside, ?1)"
        versions = [version for (version,) in self._database.execute(query, (struct.pack("<q", number),))]
        self._store(versions, dropped_file=number)
        return versions

    def flush(self) -> None:
        self._store(sorted(self.pending))

    def _store(self, versions: Collection[str], dropped_file: int | None = None) -> None:
        database = self._database
        all_undone = None if len(versions) <= _FEW else self._undone("NOT NULL")
        for batch in batches(versions):
            packed = {version: bytes(self.pending.pop(version, b"")) for version in batch}
            query = f"SELECT version, standing, aside FROM trails WHERE version IN {AMONG}"
            for version, standing, aside in database.execute(query, (listed(batch),)).fetchall():
                self._untally(standing)
                both = standing + aside
                if dropped_file is not None:
                    both = _joined(print_ for print_ in footprints(both) if print_.file != dropped_file)
                packed[version] = both + packed[version]
            undone = all_undone
            if undone is None:
                undone = self._undone(f"IN {AMONG}", listed(keys_in(b"".join(packed.values()))))
            rows = [self._row(version, own, undone) for version, own in packed.items() if own]
            database.executemany("INSERT OR REPLACE INTO trails VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
            if len(rows) < len(packed):
                emptied = listed(version for version, own in packed.items() if not own)
                database.execute(f"DELETE FROM trails WHERE version IN {AMONG}", (emptied,))
        database.executemany(
            "INSERT INTO tallies VALUES (?1, ?2, ?3)"
            " ON CONFLICT (day) DO UPDATE SET ratings = ratings + ?2, ms = ms + ?3",
            self._differences(),
        )

    def _undone(self, condition: str, *parameters: str) -> set[bytes]:
        rows = self._database.execute(f"SELECT target FROM events WHERE target {condition}", parameters)
        return {key.encode() for (key,) in rows}

    def _row(self, version: str, packed: bytes, undone: set[bytes]) -> tuple[Any, ...]:
        columns = list(zip(*PACKED.iter_unpack(packed), strict=True))
        last_utc, keys, aside = max(columns[0]), columns[2], b""
        if len(set(keys)) < len(keys) or not undone.isdisjoint(keys):
            packed, aside = _sorted_out(packed, undone)
            if not packed:
                return version, last_utc, None, None, None, packed, aside
            columns = list(zip(*PACKED.iter_unpack(packed), strict=True))
        seqs, days, flows, total = columns[1], columns[3], columns[6], self._ms
        self._ratings.update(days)
        for day, ms in zip(days, columns[7], strict=True):
            total[day] += ms
        last_day = max(days)
        if not any(flows):
            return version, last_utc, last_day, last_day, max(seqs), packed, aside
        counted_day = max((day for day, flow in zip(days, flows, strict=True) if flow == STUDIED), default=None)
        own_seq = max((seq for seq, flow in zip(seqs, flows, strict=True) if flow != IMPORTED), default=None)
        return version, last_utc, last_day, counted_day, own_seq, packed, aside

    def _untally(self, packed: bytes) -> None:
        for fields in PACKED.iter_unpack(packed):
            self._ratings[fields[3]] -= 1
            self._ms[fields[3]] -= fields[7]

    def _differences(self) -> Iterator[tuple[int, int, int]]:
        while self._ratings:
            day, count = self._ratings.popitem()
            if (ms := self._ms.pop(day)) or count:
                yield day, count, ms


def _sorted_out(packed: bytes, undone: set[bytes]) -> tuple[bytes, bytes]:
    """The ratings that stand, and those that were undone or repeat another."""
    standing: dict[bytes, Footprint] = {}
    aside = []
    for print_ in sorted(footprints(packed)):
        if print_.key in undone or print_.key in standing:
            aside.append(print_)
        else:
            standing[print_.key] = print_
    return _joined(standing.values()), _joined(aside)


def _joined(prints: Iterable[Footprint]) -> bytes:
    return b"".join(starmap(PACKED.pack, prints))
