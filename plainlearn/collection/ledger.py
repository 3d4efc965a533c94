"""Questions about history as a whole."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property
from typing import NamedTuple

from plainlearn.collection import events
from plainlearn.collection.card import COLUMNS, Card, card_of
from plainlearn.collection.collection import Collection
from plainlearn.collection.database import AMONG, listed
from plainlearn.collection.footprints import (
    CRAMMED,
    DAYS,
    FLOWS,
    PACKED,
    RATINGS,
    footprints,
    sorted_out,
    trail_of,
)
from plainlearn.collection.logbook import Logged, last_written, newest_first
from plainlearn.collection.recording import family
from plainlearn.collection.schema import SCHEDULED
from plainlearn.collection.scope import EVERYTHING, Scope, condition
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.history import Event

# What makes a day count as studied without a rating: an exercise, or a plan's lesson.
_PRACTICE = "type IN ('exercise', 'plan') AND (type = 'exercise' OR field(data, 'action') = 'study')"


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
        where, parameters = self._events, list(self._parameters)
        if card:
            where += f" AND version IN {AMONG}"
            parameters.append(listed(family(self._index, card.version)))
        return newest_first(self._index, since.toordinal() if since else 0, where, parameters)

    def written_by(self, device: str, types: Sequence[str]) -> Iterator[Event]:
        """This device's events that stand and were not imported, from the last written back."""
        return last_written(self._index, device, types)

    def studied_on(self, day: StudyDay) -> bool:
        if self._events != "1":
            return day in self._scoped_tallies or day in self.practice_days()
        query = (
            "SELECT 1 FROM tallies WHERE day = ?1 AND ratings"
            f" UNION ALL SELECT 1 FROM standing WHERE {_PRACTICE} AND day = ?1 LIMIT 1"
        )
        return bool(self._index.rows(query, day.toordinal()))

    def practice_days(self) -> set[StudyDay]:
        """The days that count as studied even without a rating."""
        query = f"SELECT DISTINCT day FROM standing WHERE {_PRACTICE} AND +{self._events}"
        return {date.fromordinal(day) for (day,) in self._index.rows(query, *self._parameters)}

    def tallies(self) -> dict[StudyDay, DayTally]:
        if self._events != "1":
            return self._scoped_tallies
        rows = self._index.rows("SELECT day, ratings, ms FROM tallies WHERE ratings")
        return {date.fromordinal(day): DayTally(count, ms) for day, count, ms in rows}

    @cached_property
    def _scoped_tallies(self) -> dict[StudyDay, DayTally]:
        counts: Counter[int] = Counter()
        times: Counter[int] = Counter()
        for (packed,) in self._index.rows(f"SELECT standing FROM trails WHERE {self._events}", *self._parameters):
            for _utc, _seq, _key, day, _rating, _score, _flow, ms, _file, _offset in PACKED.iter_unpack(packed):
                counts[day] += 1
                times[day] += ms
        return {date.fromordinal(day): DayTally(counts[day], times[day]) for day in sorted(counts)}

    def recalls(self, first: StudyDay, last: StudyDay) -> tuple[int, int]:
        """How many reviews were passed, and how many there were: each card's first of a day, new cards aside."""
        passed, reviewed = self.daily_recalls(first, last)
        return passed.total(), reviewed.total()

    def daily_recalls(self, first: StudyDay, last: StudyDay) -> tuple[Counter[StudyDay], Counter[StudyDay]]:
        """The same two counts for each day."""
        start, end = first.toordinal(), last.toordinal()
        edited = "version IN (SELECT version FROM lineage UNION SELECT card FROM lineage)"
        query = (
            f"SELECT {events.CARD}, standing FROM trails AS e WHERE (+last_day >= ? OR {edited}) AND +{self._events}"
        )
        trails: dict[str, bytes] = {}
        for card, trail in self._index.rows(query, start, *self._parameters):
            trails[card] = sorted_out(trails[card] + trail)[0] if card in trails else trail
        # A card that was given a schedule is not new, even at its first rating.
        query = f"SELECT {events.CARD}, min(day - (flow IS ?)) FROM standing AS e WHERE type = 'schedule' GROUP BY 1"
        scheduled = dict(self._index.rows(query, events.INITIAL))
        passed, total = [0] * (end - start + 1), [0] * (end - start + 1)
        for card, trail in trails.items():
            if CRAMMED in trail[FLOWS]:
                trail = trail_of(print_ for print_ in footprints(trail) if print_.flow != CRAMMED)
            days = array("I", trail)[DAYS].tolist()
            since = max(min(scheduled.get(card, end), *days, end) + 1, start)
            for day in {day for day in days if since <= day <= end}:
                passed[day - start] += trail[RATINGS][days.index(day)] > 1
                total[day - start] += 1
        span = [date.fromordinal(day) for day in range(start, end + 1)]
        return Counter(dict(zip(span, passed, strict=True))), Counter(dict(zip(span, total, strict=True)))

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
            " AND (copy.file, copy.line) != (first.file, first.line)"
        )

    def last_day(self) -> tuple[StudyDay, str] | None:
        """The latest study day of the ratings that stand, and a file that holds it."""
        latest = (
            "SELECT standing FROM trails WHERE last_day = (SELECT max(last_day) FROM trails) ORDER BY version LIMIT 1"
        )
        if not (packed := self._index.value(latest)):
            return None
        day, file = max((print_.day, print_.file) for print_ in footprints(packed))
        return date.fromordinal(day), self._index.value("SELECT name FROM files WHERE no = ?", file)
