"""Events as rows of the index."""

import json
from datetime import date, timedelta, timezone
from typing import Any

from plainlearn.scheduling.memory import RATINGS, Rating
from plainlearn.workspace.history import Event, moment_of

# The flows that replay and the limits treat apart.
CRAM, IMPORT, IN_PASSING, INITIAL = "cram", "import", "passing", "initial"
ORDER = "utc, seq, id"
# For `event_of`. The card is the one that the version belongs to today.
COLUMNS = (
    "id, utc, utc_offset, seq, day, type, version, rating, flow, ms, target, data,"
    " coalesce((SELECT card FROM lineage WHERE lineage.version = e.version), version)"
)
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


def row_of(event: Event, file: int) -> tuple[Any, ...]:
    """A rating's front is left out: it is most of the history's bulk, and its version is described once."""
    rest = dict(event.fields)
    flow = rest.pop("flow") if type(rest.get("flow")) is str else None
    rating = ms = target = None
    if event.type == "rating":
        rest.pop("front", None)
        if type(word := rest.get("rating")) is str and word in RATINGS:
            rating = int(RATINGS[rest.pop("rating")])
        if type(rest.get("ms")) is int and 0 <= rest["ms"] < 1 << 40:
            ms = rest.pop("ms")
    elif event.type == "undo" and type(rest.get("target")) is str:
        target = rest.pop("target")
    offset = int((event.at.utcoffset() or timedelta()).total_seconds())
    return (
        event.id, file, event.instant, offset, event.seq, event.day.toordinal(), event.type, event.version,
        rating, flow, ms, target, _ENCODER.encode(rest) if rest else None,
    )  # fmt: skip


def event_of(row: tuple[Any, ...]) -> Event:
    id_, utc, offset, seq, day, type_, version, rating, flow, ms, target, data, card = row
    columns = {"rating": rating and Rating(rating).word, "flow": flow, "ms": ms, "target": target}
    fields = {key: value for key, value in columns.items() if value is not None} | json.loads(data or "{}")
    at = moment_of(utc).astimezone(timezone(timedelta(seconds=offset)))
    return Event(id_, at, seq, date.fromordinal(day), type_, card, version, fields)
