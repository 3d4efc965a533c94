"""Questions about history as a whole."""

import json
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from plainlearn.collection import events
from plainlearn.collection.card import COLUMNS, Card, card_of
from plainlearn.collection.collection import Collection
from plainlearn.collection.database import AMONG, listed
from plainlearn.collection.recording import family, one_line
from plainlearn.collection.schema import SCHEDULED
from plainlearn.collection.scope import EVERYTHING, Scope, condition
from plainlearn.workspace import history
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.history import Event


class Logged(NamedTuple):
    """An event whose fields include its card's `front`."""

    event: Event
    device: str
    undone: bool


class DayTally(NamedTuple):
    ratings: int
    milliseconds: int


class Ledger:
    def __init__(self, collection: Collection, scope: Scope = EVERYTHING) -> None:
        self._index = collection.index
        self._scope, self._parameters = condition(collection.index, scope)
        in_scope = f"FROM cards WHERE live AND {self._scope}"
        self._events = "1"
        if scope != EVERYTHING:
            self._events = (
                f"version IN (WITH own AS (SELECT id {in_scope}) SELECT id FROM own"
                " UNION SELECT version FROM lineage WHERE card IN own)"
            )

    def log(self, card: Card | None = None, since: StudyDay | None = None) -> Iterator[Logged]:
        """Events from the newest back, without the descriptions of cards."""
        where, parameters = f"type != 'card' AND {self._events}", list(self._parameters)
        if card:
            where += f" AND version IN {AMONG}"
            parameters.append(listed(family(self._index, card.version)))
        if since:
            where += f" AND day >= {since.toordinal()}"
        return self._newest_first(where, parameters, "utc DESC, seq DESC, id DESC")

    def written_by(self, device: str, types: Sequence[str]) -> Iterator[Event]:
        """This device's events that stand and were not imported, from the last written back."""
        files = self._index.rows("SELECT name FROM files WHERE source = ?", history.FOLDER)
        own = listed(name for (name,) in files if history.device_of(name) == device)
        where = (
            f"file IN (SELECT no FROM files WHERE name IN {AMONG})"
            f" AND +type IN {AMONG} AND coalesce(flow, '') NOT IN ('{events.IMPORT}', '{events.INITIAL}')"
        )
        logged = self._newest_first(where, [own, listed(types)], "seq DESC, utc DESC, id DESC")
        return (entry.event for entry in logged if not entry.undone and "source" not in entry.event.fields)

    def _newest_first(self, where: str, parameters: list[object], order: str) -> Iterator[Logged]:
        seen: set[str] = set()
        offset, size = 0, 64
        while rows := self._index.rows(
            f"SELECT {events.COLUMNS}, (SELECT name FROM files WHERE no = e.file),"
            " EXISTS (SELECT 1 FROM events WHERE target = e.id)"
            f" FROM (SELECT * FROM events WHERE {where} ORDER BY {order} LIMIT {size} OFFSET {offset}) AS e",
            *parameters,
        ):
            for *row, file, undone in rows:
                if row[0] not in seen:
                    seen.add(row[0])
                    yield Logged(self._with_front(events.event_of(tuple(row))), history.device_of(file), bool(undone))
            offset, size = offset + size, size * 8

    def _with_front(self, event: Event) -> Event:
        if not event.version or "front" in event.fields:
            return event
        front = self._index.value("SELECT front FROM cards WHERE version = ?", event.version)
        if front is None:
            query = "SELECT data FROM events WHERE type != 'rating' AND type = 'card' AND version = ?"
            front = json.loads(self._index.value(query, event.version) or "{}").get("front", "")
        return event._replace(fields={"front": one_line(str(front)), **event.fields})

    def studied_on(self, day: StudyDay) -> bool:
        query = f"SELECT 1 FROM standing WHERE day = ? AND (rating OR type = 'exercise') AND {self._events} LIMIT 1"
        return bool(self._index.rows(query, day.toordinal(), *self._parameters))

    def practice_days(self) -> set[StudyDay]:
        """The days that count as studied even without a rating."""
        query = f"SELECT DISTINCT day FROM standing WHERE type != 'rating' AND type = 'exercise' AND {self._events}"
        return {date.fromordinal(day) for (day,) in self._index.rows(query, *self._parameters)}

    def tallies(self) -> dict[StudyDay, DayTally]:
        query = (
            "SELECT day, count(*), total(ms) FROM"
            f" (SELECT DISTINCT day, id, ms FROM standing WHERE rating NOT NULL AND {self._events}) GROUP BY day"
        )
        rows = self._index.rows(query, *self._parameters)
        return {date.fromordinal(day): DayTally(count, int(ms)) for day, count, ms in rows}

    def recalls(self, first: StudyDay, last: StudyDay) -> tuple[int, int]:
        """How many reviews were passed, and how many there were: each card's first of a day, new cards aside."""
        card = "coalesce((SELECT card FROM lineage WHERE lineage.version = standing.version), version)"
        counted = f"rating NOT NULL AND flow IS NOT '{events.CRAM}'"
        query = (
            f"SELECT total(rating > 1), count(*) FROM (SELECT rating, day, {card} AS card, row_number()"
            f"   OVER (PARTITION BY {card}, day ORDER BY {events.ORDER}) AS nth"
            f"   FROM standing WHERE day BETWEEN ? AND ? AND {counted} AND {self._events}) AS e"
            " WHERE nth = 1 AND EXISTS (SELECT 1 FROM standing WHERE +day < e.day"
            f"   AND ({counted} OR type = 'schedule')"
            "   AND version IN (SELECT e.card UNION ALL SELECT version FROM lineage WHERE card = e.card))"
        )
        ((passed, total),) = self._index.rows(query, first.toordinal(), last.toordinal(), *self._parameters)
        return int(passed), total

    def states(self) -> dict[str, int]:
        query = f"SELECT state, count(*) FROM cards WHERE live AND {self._scope} GROUP BY state"
        return dict(self._index.rows(query, *self._parameters))

    def card_count(self) -> int:
        return sum(self.states().values())

    def coming_due(self, today: StudyDay, days: int) -> list[int]:
        """How many cards come due on each day from today, which includes the overdue."""
        query = (
            f"SELECT max(ready - ?, 0), count(*) FROM cards WHERE queue = {SCHEDULED} AND ready < ?"
            f" AND {self._scope} GROUP BY 1"
        )
        counts = dict(self._index.rows(query, today.toordinal(), today.toordinal() + days, *self._parameters))
        return [counts.get(day, 0) for day in range(days)]

    def leeches(self, lapses: int) -> list[Card]:
        query = (
            f"SELECT {COLUMNS} FROM cards WHERE live AND lapses >= ? AND state NOT IN ('suspended', 'mastered')"
            f" AND {self._scope} ORDER BY lapses DESC, file, position"
        )
        return [card_of(row) for row in self._index.rows(query, lapses, *self._parameters)]

    def duplicates(self) -> list[tuple[str, int, str]]:
        """The file and line of each repeated card, and the place of the one that counts."""
        return self._index.rows(
            "SELECT DISTINCT copy.file, copy.line, first.file || ':' || first.line"
            " FROM cards AS copy JOIN cards AS first USING (version) WHERE NOT copy.live AND first.live"
        )

    def last_day(self) -> tuple[StudyDay, str] | None:
        """The latest study day in history, and a file that holds it."""
        ((day, file),) = self._index.rows(
            "SELECT day, min(name) FROM events JOIN files ON no = file WHERE day = (SELECT max(day) FROM events)"
        )
        return (date.fromordinal(day), file) if day else None
