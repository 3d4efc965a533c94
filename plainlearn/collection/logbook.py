"""Reading history from its end."""

import heapq
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from plainlearn.collection.database import AMONG, listed
from plainlearn.collection.events import IMPORT, INITIAL
from plainlearn.collection.footprints import IMPORTED, Footprint
from plainlearn.collection.index import Index
from plainlearn.collection.retrieval import EventReader, Found, ratings_backward, rows_backward
from plainlearn.workspace import history
from plainlearn.workspace.history import Event
from plainlearn.workspace.text import one_line


class Logged(NamedTuple):
    """An event whose fields include its card's `front`."""

    event: Event
    device: str
    undone: bool


def newest_first(index: Index, first_day: int, where: str, parameters: Sequence[object]) -> Iterator[Logged]:
    """`where` is a condition on `version`."""
    rows = rows_backward(index, False, f"{where} AND +type != 'card' AND +day >= {first_day}", *parameters)
    recent = f"{where} AND (+last_day >= {first_day} OR length(aside))"
    ratings = (
        found
        for found in ratings_backward(index, False, recent, *parameters)
        if isinstance(found.source, Footprint) and found.source.day >= first_day
    )
    return _logged(index, heapq.merge(rows, ratings, key=lambda found: found[:4], reverse=True))


def last_written(index: Index, device: str, types: Sequence[str]) -> Iterator[Event]:
    own = {number for number, name in _devices(index).items() if name == device}
    where = f"file IN {AMONG} AND type IN {AMONG} AND coalesce(flow, '') NOT IN ('{IMPORT}', '{INITIAL}')"
    ratings = (
        found
        for found in (ratings_backward(index, True, "1") if own and "rating" in types else ())
        if found.file in own and isinstance(found.source, Footprint) and found.source.flow != IMPORTED
    )
    rows = rows_backward(index, True, where, listed(own), listed(types))
    merged = heapq.merge(rows, ratings, key=lambda found: (found.seq, found.utc, found.key), reverse=True)
    return (entry.event for entry in _logged(index, merged) if not entry.undone and "source" not in entry.event.fields)


def _devices(index: Index) -> dict[int, str]:
    files = index.rows("SELECT no, name FROM files WHERE source = ?", history.FOLDER)
    return {number: history.device_of(name) for number, name in files}


def _logged(index: Index, stream: Iterable[Found]) -> Iterator[Logged]:
    devices, seen = _devices(index), set()
    with EventReader(index) as reader:
        for found in stream:
            if found.key not in seen:
                seen.add(found.key)
                undone = bool(index.rows("SELECT 1 FROM events WHERE target = ? LIMIT 1", found.key))
                yield Logged(_with_front(index, reader.event(found)), devices.get(found.file, ""), undone)


def _with_front(index: Index, event: Event) -> Event:
    if not event.version or "front" in event.fields:
        return event
    front = index.value("SELECT front FROM cards WHERE version = ?", event.version)
    if front is None:
        query = "SELECT data FROM events WHERE type = 'card' AND version = ?"
        front = json.loads(index.value(query, event.version) or "{}").get("front", "")
    return event._replace(fields={"front": one_line(str(front)), **event.fields})
