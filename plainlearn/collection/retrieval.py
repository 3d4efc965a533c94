"""Whole events from the index. A rating's line is read from its history file."""

import codecs
import contextlib
import heapq
from collections.abc import Iterator, Sequence
from datetime import date
from typing import BinaryIO, NamedTuple

from plainlearn.collection import events
from plainlearn.collection.footprints import FLOW_NAMES, Footprint, footprints
from plainlearn.collection.index import Index
from plainlearn.scheduling.memory import Rating
from plainlearn.workspace import history
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.history import Event


class Found(NamedTuple):
    """An event that has not been decoded yet. These sort in history's order."""

    utc: int
    seq: int
    key: str
    file: int
    version: str
    card: str
    source: Footprint | str


class EventReader(contextlib.ExitStack):
    def __init__(self, index: Index) -> None:
        super().__init__()
        self._index = index
        self._opened: tuple[int, BinaryIO] | None = None

    def event(self, found: Found) -> Event:
        if isinstance(found.source, str):
            return events.event_of(found.source, found.card or None)
        event = history.decode(self._line(found.source).removeprefix(codecs.BOM_UTF8))
        if event and events.key_of(event.id) == found.key:
            return event if event.card == found.card else event._replace(card=found.card)
        return _remembered(found, found.source)

    def _line(self, print_: Footprint) -> bytes:
        try:
            if not self._opened or self._opened[0] != print_.file:
                self.close()
                self._opened = None
                name = self._index.value("SELECT name FROM files WHERE no = ?", print_.file) or ""
                self._opened = print_.file, self.enter_context(self._index.workspace.path(name).open("rb"))
            self._opened[1].seek(print_.offset)
            return self._opened[1].readline()
        except (OSError, LearnError):
            return b""


def _remembered(found: Found, print_: Footprint) -> Event:
    """What the index knows of a rating whose file has been rewritten since the last refresh."""
    fields = {"rating": Rating(print_.rating).word, "flow": FLOW_NAMES[print_.flow], "ms": print_.ms}
    at, day = history.moment_of(found.utc), date.fromordinal(print_.day)
    return Event(found.key.rstrip(), at, found.seq, day, "rating", found.card, found.version, fields)


def in_order(index: Index, found: Sequence[Found]) -> list[Event]:
    """With a repeated id counted once."""
    first = {item.key: item for item in sorted(found, key=lambda item: item[:5], reverse=True)}
    by_place = sorted(first.values(), key=lambda item: () if isinstance(item.source, str) else item.source[-2:])
    with EventReader(index) as reader:
        decoded = {item.key: reader.event(item) for item in by_place}
    return [decoded[item.key] for item in sorted(first.values())]


def rows_where(index: Index, table: str, clauses: str, *parameters: object) -> list[Found]:
    columns = f"utc, seq, key, file, coalesce(version, ''), coalesce({events.CARD}, ''), data"
    return list(map(Found._make, index.rows(f"SELECT {columns} FROM {table} AS e WHERE {clauses}", *parameters)))


def ratings_where(index: Index, where: str, *parameters: object) -> list[Found]:
    rows = index.rows(f"SELECT version, {events.CARD}, standing FROM trails AS e WHERE {where}", *parameters)
    return [_found(print_, version, card) for version, card, packed in rows for print_ in footprints(packed)]


def rows_backward(index: Index, by_seq: bool, where: str, *parameters: object) -> Iterator[Found]:
    order = f"{'seq DESC, utc' if by_seq else 'utc DESC, seq'} DESC, key DESC, file DESC"
    for page in _pages():
        if not (rows := rows_where(index, "events", f"{where} ORDER BY {order} {page}", *parameters)):
            return
        yield from rows


def ratings_backward(index: Index, by_seq: bool, where: str, *parameters: object) -> Iterator[Found]:
    """Undone ones too. By `seq`, only the ratings that stand and were not imported are sure to be in order.

    A trail is unpacked only once nothing later than its last rating is left.
    """
    bound = "own_seq" if by_seq else "last_utc"
    query = (
        f"SELECT {bound}, version, {events.CARD}, standing, aside FROM trails AS e WHERE {bound} NOT NULL AND {where}"
    )
    waiting: list[tuple[tuple[int, ...], int, Found]] = []
    count = 0
    for page in _pages():
        if not (rows := index.rows(f"{query} ORDER BY {bound} DESC {page}", *parameters)):
            break
        for last, version, card, standing, aside in rows:
            while waiting and -waiting[0][0][0] > last:
                yield heapq.heappop(waiting)[2]
            for print_ in footprints(standing + aside):
                times = (print_.seq, print_.utc) if by_seq else (print_.utc, print_.seq)
                rank, count = (-times[0], -times[1], -int.from_bytes(print_.key), -print_.file), count + 1
                heapq.heappush(waiting, (rank, count, _found(print_, version, card)))
    yield from (item[2] for item in sorted(waiting))


def _found(print_: Footprint, version: str, card: str) -> Found:
    return Found(print_.utc, print_.seq, print_.key.decode(), print_.file, version, card, print_)


def _pages() -> Iterator[str]:
    offset, size = 0, 64
    while True:
        yield f"LIMIT {size} OFFSET {offset}"
        offset, size = offset + size, size * 4
