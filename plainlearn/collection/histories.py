"""Every card's past, for whatever walks the whole of history: fitting, forecasts and exports."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any, NamedTuple

from plainlearn.collection import events
from plainlearn.collection.collection import Collection
from plainlearn.collection.database import AMONG, batches, listed
from plainlearn.collection.footprints import FLOW_NAMES, PACKED
from plainlearn.collection.recording import families
from plainlearn.scheduling.memory import Rating
from plainlearn.workspace.clock import StudyDay

_RATINGS = (None, *Rating)


class Past(NamedTuple):
    """A rating, or without one a `schedule` event, which alone has `fields`."""

    instant: int
    day: StudyDay
    rating: Rating | None
    # A rating's is "cram", "import", or else empty.
    flow: str
    ms: int | None
    fields: Mapping[str, Any]


def histories(collection: Collection) -> Iterator[tuple[str, list[Past]]]:
    """By card id, in the order of time. Cards that no file holds are among them."""
    index = collection.index
    versions = "SELECT version FROM trails UNION SELECT version FROM events WHERE type = 'schedule'"
    cards = index.rows(f"SELECT DISTINCT {events.CARD} FROM ({versions}) AS e WHERE version NOT NULL ORDER BY 1")
    for batch in batches(card for (card,) in cards):
        card_of = families(index, batch)
        found: defaultdict[str, list[tuple[int, int, bytes, Past]]] = defaultdict(list)
        query = f"SELECT version, standing FROM trails WHERE version IN {AMONG}"
        for version, packed in index.rows(query, listed(card_of)):
            found[card_of[version]] += (
                (utc, seq, key, Past(utc, date.fromordinal(day), _RATINGS[rating], FLOW_NAMES[flow], ms or None, {}))
                for utc, seq, key, day, rating, _score, flow, ms, _file, _offset in PACKED.iter_unpack(packed)
            )
        query = (
            f"SELECT version, utc, seq, key, flow, data FROM standing WHERE +type = 'schedule' AND version IN {AMONG}"
        )
        for version, utc, seq, key, flow, data in index.rows(query, listed(card_of)):
            event = events.event_of(data, None)
            past = Past(utc, event.day, None, flow or "", None, event.fields)
            found[card_of[version]].append((utc, seq, key.encode(), past))
        for card in batch:
            unique: dict[bytes, Past] = {}
            for _utc, _seq, key, past in sorted(found[card], key=lambda entry: entry[:3]):
                unique.setdefault(key, past)
            if unique:
                yield card, list(unique.values())
