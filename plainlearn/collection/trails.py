"""Storing each version's ratings in one row of the index, since a row for each rating is too slow to build."""

import sqlite3
from array import array
from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import compress
from typing import Any

from plainlearn.collection import footprints
from plainlearn.collection.database import AMONG, batches, listed
from plainlearn.collection.footprints import DAYS, FLOWS, IMPORTED, KEY_STARTS, SEQS, STUDIED, TIMES, UTCS

_FEW = 50
_TALLY = "INSERT INTO tallies VALUES (?1, ?2, ?3) ON CONFLICT (day) DO UPDATE SET ratings = ratings + ?2, ms = ms + ?3"
# Tables for `bytes.translate`, which turn flows into whether each counts.
_IS_STUDIED, _IS_OWN = bytes(n == STUDIED for n in range(256)), bytes(n != IMPORTED for n in range(256))


class TrailWriter:
    """Gathers changes, and stores them together with what they make of each day's tally."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        # Packed ratings to add. A version with none is sorted out again, as after an undo.
        self.pending: defaultdict[str, bytearray] = defaultdict(bytearray)
        self._undone: set[bytes] = set()
        self._undone_starts: set[int] = set()

    def drop_file(self, number: int) -> list[str]:
        """Take a file's ratings out. Returns the versions that may have had any."""
        query = "SELECT version FROM trails WHERE instr(standing, ?1) OR instr(aside, ?1)"
        versions = [version for (version,) in self._database.execute(query, (array("I", [number]).tobytes(),))]
        self._store(versions, dropped_file=number)
        return versions

    def flush(self) -> None:
        self._store(list(self.pending))

    def _store(self, versions: Collection[str], dropped_file: int | None = None) -> None:
        database, tally = self._database, _Tally()
        if len(versions) > _FEW:
            self._load_undone("NOT NULL")
        for batch in batches(versions):
            trails = {version: bytes(self.pending.pop(version, b"")) for version in batch}
            query = f"SELECT version, standing, aside FROM trails WHERE version IN {AMONG}"
            stored = database.execute(query, (listed(batch),)).fetchall()
            for version, standing, aside in stored:
                both = standing + aside
                if dropped_file is not None:
                    both = footprints.trail_of(p for p in footprints.footprints(both) if p.file != dropped_file)
                trails[version] = both + trails[version]
            if len(versions) <= _FEW:
                self._load_undone(f"IN {AMONG}", listed(footprints.keys_in(b"".join(trails.values()))))
            rows = [self._row(version, trail) for version, trail in trails.items() if trail]
            database.executemany("INSERT OR REPLACE INTO trails VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
            if len(rows) < len(trails):
                emptied = listed(version for version, trail in trails.items() if not trail)
                database.execute(f"DELETE FROM trails WHERE version IN {AMONG}", (emptied,))
            tally.change(b"".join([row[1] for row in stored]), b"".join([row[5] for row in rows]))
        database.executemany(_TALLY, tally.differences())

    def _load_undone(self, condition: str, *parameters: str) -> None:
        rows = self._database.execute(f"SELECT target FROM events WHERE target {condition}", parameters)
        self._undone = {key.encode() for (key,) in rows}
        self._undone_starts = set(map(footprints.key_start, self._undone))

    def _row(self, version: str, trail: bytes) -> tuple[Any, ...]:
        words, aside = array("q", trail), b""
        utcs, starts = words[UTCS].tolist(), set(words[KEY_STARTS])
        last_utc = max(utcs)
        if len(starts) < len(utcs) or utcs != sorted(set(utcs)) or not self._undone_starts.isdisjoint(starts):
            trail, aside = footprints.sorted_out(trail, self._undone)
            words = array("q", trail)
        days, flows = array("I", trail)[DAYS], trail[FLOWS]
        if trail and not any(flows):
            return version, last_utc, (last_day := max(days)), last_day, max(words[SEQS]), trail, aside
        counted_day = max(compress(days, flows.translate(_IS_STUDIED)), default=None)
        own_seq = max(compress(words[SEQS], flows.translate(_IS_OWN)), default=None)
        return version, last_utc, max(days, default=None), counted_day, own_seq, trail, aside


class _Tally:
    def __init__(self) -> None:
        self._ratings: Counter[int] = Counter()
        self._ms: defaultdict[int, int] = defaultdict(int)

    def change(self, before: bytes, after: bytes) -> None:
        old, new, total = array("I", before), array("I", after), self._ms
        self._ratings.subtract(old[DAYS])
        self._ratings.update(new[DAYS])
        for day, ms in zip(old[DAYS], old[TIMES], strict=True):
            total[day] -= ms
        for day, ms in zip(new[DAYS], new[TIMES], strict=True):
            total[day] += ms

    def differences(self) -> list[tuple[int, int, int]]:
        return [(day, count, self._ms[day]) for day, count in self._ratings.items() if count or self._ms[day]]
