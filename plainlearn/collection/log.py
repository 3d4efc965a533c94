"""Whole events from the index, forwards and backwards. A rating's line is read from its history file."""

import contextlib
import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import chain
from typing import Any, BinaryIO, NamedTuple, cast

from plainlearn import history
from plainlearn.collection.database import AMONG, CARD, EVENT, batches, key_of, listed, stored_event
from plainlearn.collection.index import Index
from plainlearn.collection.review_log import FLOW_NAMES, IMPORTED, PACKED, LoggedRating, unpacked
from plainlearn.history.events import IMPORT, INITIAL, Event, Rated, Scheduled, moment_of
from plainlearn.scheduling.memory import Rating
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.text import one_line

_RATINGS = (None, *Rating)


class Logged(NamedTuple):
    """An event that has its card's `front`, if it is about a card."""

    event: Event
    device: str
    undone: bool


class Past(NamedTuple):
    """A rating in brief, or else a `schedule` event."""

    instant: int
    day: StudyDay
    rating: Rating | None
    # A rating's is "cram", "import", or else empty.
    flow: str
    ms: int | None
    schedule: Scheduled | None


class _Found(NamedTuple):
    """An event that has not been decoded yet. These sort in history's order."""

    utc: int
    seq: int
    key: str
    file: int
    version: str
    card: str
    # For other events than ratings, the `EVENT` columns.
    stored: LoggedRating | list[Any]


def events_of_types(index: Index, types: Sequence[str], where: str) -> list[Event]:
    return _in_order(index, _rows(index, "in_force", f"type IN {AMONG} AND {where}", listed(types)))


def events_of_versions(index: Index, types: Sequence[str], versions: Iterable[str]) -> list[Event]:
    wanted = listed(versions)
    found = _rows(index, "in_force", f"version IN {AMONG} AND +type IN {AMONG}", wanted, listed(types))
    if Rated.type in types:
        logs = index.rows(f"SELECT version, {CARD}, ratings FROM review_logs AS e WHERE version IN {AMONG}", wanted)
        found += [_found(rating, version, card) for version, card, log in logs for rating in unpacked(log)]
    return _in_order(index, found)


def _in_order(index: Index, found: Sequence[_Found]) -> list[Event]:
    """With a repeated id counted once."""
    first = {item.key: item for item in sorted(found, key=lambda item: item[:5], reverse=True)}
    by_place = sorted(first.values(), key=lambda item: () if isinstance(item.stored, list) else item.stored[-2:])
    with _Reader(index) as reader:
        decoded = {item.key: reader.event(item) for item in by_place}
    return [decoded[item.key] for item in sorted(first.values())]


def newest_first(index: Index, first_day: int, where: str, parameters: Sequence[object]) -> Iterator[Logged]:
    """Without the descriptions of cards. `where` is a condition on `version`."""
    rows = _rows_backward(index, False, f"{where} AND +type != 'card' AND +day >= {first_day}", *parameters)
    recent = f"{where} AND (+last_day >= {first_day} OR length(aside))"
    ratings = (
        found for found, rating in _ratings_backward(index, False, recent, *parameters) if rating.day >= first_day
    )
    return _logged(index, heapq.merge(rows, ratings, key=lambda found: found[:4], reverse=True))


def last_written(index: Index, device: str, types: Sequence[str]) -> Iterator[Event]:
    own = {number for number, name in _devices(index).items() if name == device}
    where = f"file IN {AMONG} AND type IN {AMONG} AND coalesce(flow, '') NOT IN ('{IMPORT}', '{INITIAL}')"
    ratings = (
        found
        for found, rating in (_ratings_backward(index, True, "1") if own and Rated.type in types else ())
        if rating.flow != IMPORTED
    )
    # What was written after every rating comes without a look at any.
    newest = index.value("SELECT max(own_seq) FROM review_logs") or 0
    later, earlier = (
        _rows_backward(index, True, f"{where} AND seq {sign} {newest}", listed(own), listed(types))
        for sign in (">", "<=")
    )
    merged = chain(
        later, heapq.merge(earlier, ratings, key=lambda found: (found.seq, found.utc, found.key), reverse=True)
    )
    # Other devices' ratings are dropped after the merge, which would otherwise read them all to find its first.
    written = (found for found in merged if found.file in own)
    return (entry.event for entry in _logged(index, written) if not entry.undone and entry.event.source is None)


def pasts(index: Index) -> Iterator[tuple[str, list[Past]]]:
    versions = "SELECT version FROM review_logs UNION SELECT version FROM events WHERE type = 'schedule'"
    cards = index.rows(f"SELECT DISTINCT {CARD} FROM ({versions}) AS e WHERE version NOT NULL ORDER BY 1")
    for batch in batches(card for (card,) in cards):
        card_of = index.card_ids(batch)
        found: defaultdict[str, list[tuple[int, int, bytes, Past]]] = defaultdict(list)
        query = f"SELECT version, ratings FROM review_logs WHERE version IN {AMONG}"
        for version, log in index.rows(query, listed(card_of)):
            found[card_of[version]] += (
                (utc, seq, key, Past(utc, date.fromordinal(day), _RATINGS[rating], FLOW_NAMES[flow], ms or None, None))
                for utc, seq, key, day, rating, _score, flow, ms, _file, _offset in PACKED.iter_unpack(log)
            )
        query = f"SELECT version, utc, seq, key, {EVENT} FROM in_force WHERE +type = 'schedule' AND version IN {AMONG}"
        for version, utc, seq, key, *stored in index.rows(query, listed(card_of)):
            event = cast(Scheduled, stored_event(*stored))
            past = Past(utc, event.day, None, event.flow or "", None, event)
            found[card_of[version]].append((utc, seq, key.encode(), past))
        for card in batch:
            unique: dict[bytes, Past] = {}
            for _utc, _seq, key, past in sorted(found[card], key=lambda entry: entry[:3]):
                unique.setdefault(key, past)
            if unique:
                yield card, list(unique.values())


def first_rated(index: Index) -> dict[str, int]:
    """By card, the day of its first rating, whatever was reset since."""
    query = f"SELECT {CARD}, substr(ratings, 1, {PACKED.size}) FROM review_logs AS e WHERE last_day NOT NULL"
    days: dict[str, int] = {}
    for card, first in index.rows(query):
        day = unpacked(first)[0].day
        days[card] = min(day, days.get(card, day))
    return days


def _devices(index: Index) -> dict[int, str]:
    files = index.rows("SELECT no, name FROM files WHERE source = ?", history.FOLDER)
    return {number: history.device_of(name) for number, name in files}


def _logged(index: Index, stream: Iterable[_Found]) -> Iterator[Logged]:
    devices, seen = _devices(index), set()
    with _Reader(index) as reader:
        for found in stream:
            if found.key not in seen:
                seen.add(found.key)
                undone = bool(index.rows("SELECT 1 FROM events WHERE target = ? LIMIT 1", found.key))
                yield Logged(_with_front(index, reader.event(found)), devices.get(found.file, ""), undone)


def _with_front(index: Index, event: Event) -> Event:
    if not event.version or event.front is not None:
        return event
    front = index.value("SELECT front FROM cards WHERE version = ?", event.version)
    if front is None:
        rows = index.rows(f"SELECT {EVENT} FROM events WHERE type = 'card' AND version = ? LIMIT 1", event.version)
        front = stored_event(*rows[0]).front if rows else None
    return event.replace(front=one_line(front or ""))


def _rows(index: Index, table: str, clauses: str, *parameters: object) -> list[_Found]:
    columns = f"utc, seq, key, file, coalesce(version, ''), coalesce({CARD}, ''), {EVENT}"
    rows = index.rows(f"SELECT {columns} FROM {table} AS e WHERE {clauses}", *parameters)
    return [_Found._make((*row[:6], list(row[6:]))) for row in rows]


def _rows_backward(index: Index, by_seq: bool, where: str, *parameters: object) -> Iterator[_Found]:
    order = f"{'seq DESC, utc' if by_seq else 'utc DESC, seq'} DESC, key DESC, file DESC"
    for page in _pages():
        if not (rows := _rows(index, "events", f"{where} ORDER BY {order} {page}", *parameters)):
            return
        yield from rows


def _ratings_backward(
    index: Index, by_seq: bool, where: str, *parameters: object
) -> Iterator[tuple[_Found, LoggedRating]]:
    """Undone ones too. By `seq`, only the ratings that are in force and were not imported are sure to be in order.

    A review log is unpacked only once nothing later than its last rating is left.
    """
    bound = "own_seq" if by_seq else "last_utc"
    columns = f"{bound}, version, {CARD}, ratings, aside"
    order = f"SELECT rowid FROM review_logs WHERE {bound} NOT NULL AND {where} ORDER BY {bound} DESC, rowid"
    waiting: list[tuple[tuple[int, ...], int, _Found, LoggedRating]] = []
    count = 0
    for page in _pages():
        query = f"SELECT {columns} FROM review_logs AS e WHERE rowid IN ({order} {page}) ORDER BY 1 DESC"
        if not (rows := index.rows(query, *parameters)):
            break
        for last, version, card, ratings, aside in rows:
            while waiting and -waiting[0][0][0] > last:
                yield heapq.heappop(waiting)[2:]
            for rating in unpacked(ratings + aside):
                times = (rating.seq, rating.utc) if by_seq else (rating.utc, rating.seq)
                rank, count = (-times[0], -times[1], -int.from_bytes(rating.key), -rating.file), count + 1
                heapq.heappush(waiting, (rank, count, _found(rating, version, card), rating))
    yield from (item[2:] for item in sorted(waiting))


def _found(rating: LoggedRating, version: str, card: str) -> _Found:
    return _Found(rating.utc, rating.seq, rating.key.decode(), rating.file, version, card, rating)


def _pages() -> Iterator[str]:
    offset, size = 0, 64
    while True:
        yield f"LIMIT {size} OFFSET {offset}"
        offset, size = offset + size, size * 4


class _Reader(contextlib.ExitStack):
    """Gives each event the id that its card has today."""

    def __init__(self, index: Index) -> None:
        super().__init__()
        self._index = index
        self._opened: tuple[int, BinaryIO] | None = None

    def event(self, found: _Found) -> Event:
        if isinstance(found.stored, list):
            event = stored_event(*found.stored)
        elif isinstance(read := history.decode(self._line(found.stored)), Rated) and key_of(read.id) == found.key:
            event = read
        else:
            event = _remembered(found, found.stored)
        return event if event.card == (found.card or None) else event.replace(card=found.card or None)

    def _line(self, rating: LoggedRating) -> bytes:
        try:
            if not self._opened or self._opened[0] != rating.file:
                self.close()
                self._opened = None
                name = self._index.value("SELECT name FROM files WHERE no = ?", rating.file) or ""
                self._opened = rating.file, self.enter_context(self._index.workspace.path(name).open("rb"))
            self._opened[1].seek(rating.offset)
            return self._opened[1].readline()
        except (OSError, LearnError):
            return b""


def _remembered(found: _Found, rating: LoggedRating) -> Rated:
    """What the index knows of a rating whose file has been rewritten since the last refresh."""
    return Rated(
        id=found.key.rstrip(), at=moment_of(found.utc), seq=found.seq, day=date.fromordinal(rating.day),
        version=found.version, rating=Rating(rating.rating).word, flow=FLOW_NAMES[rating.flow], ms=rating.ms,
    )  # fmt: skip
