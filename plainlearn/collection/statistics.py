"""Counts over the cards and their history."""

from array import array
from collections import Counter
from collections.abc import Iterable
from datetime import date
from functools import cached_property
from typing import NamedTuple

from plainlearn.collection.card import COLUMNS, Card, card_of, leech_lapses
from plainlearn.collection.collection import Collection
from plainlearn.collection.database import AMONG, CARD, NEW, SCHEDULED, UNQUEUED, listed
from plainlearn.collection.review_log import CRAMMED, DAYS, FLOWS, PACKED, RATINGS, packed, sorted_out, unpacked
from plainlearn.collection.scope import EVERYTHING, Scope, condition, version_condition
from plainlearn.history.events import INITIAL
from plainlearn.workspace.clock import StudyDay

# What makes a day count as studied without a rating: an exercise, or a plan's lesson.
_PRACTICE = "type IN ('exercise', 'plan') AND (type = 'exercise' OR field(data, 'action') = 'study')"


class DayTally(NamedTuple):
    ratings: int
    milliseconds: int


class Statistics:
    def __init__(self, collection: Collection, scope: Scope = EVERYTHING) -> None:
        self._index = collection.index
        self._scope, self._parameters = condition(collection.index, scope)
        self._events = version_condition(collection.index, scope).sql

    def studied_on(self, day: StudyDay) -> bool:
        if self._events != "1":
            return day in self._scoped_tallies or day in self.practice_days()
        query = (
            "SELECT 1 FROM tallies WHERE day = ?1 AND ratings"
            f" UNION ALL SELECT 1 FROM in_force WHERE {_PRACTICE} AND day = ?1 LIMIT 1"
        )
        return bool(self._index.rows(query, day.toordinal()))

    def practice_days(self) -> set[StudyDay]:
        """The days that count as studied even without a rating."""
        query = f"SELECT DISTINCT day FROM in_force WHERE {_PRACTICE} AND +{self._events}"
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
        for (log,) in self._index.rows(f"SELECT ratings FROM review_logs WHERE {self._events}", *self._parameters):
            for _utc, _seq, _key, day, _rating, _score, _flow, ms, _file, _offset in PACKED.iter_unpack(log):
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
        query = f"SELECT {CARD}, ratings FROM review_logs AS e WHERE (+last_day >= ? OR {edited}) AND +{self._events}"
        logs: dict[str, bytes] = {}
        for card, log in self._index.rows(query, start, *self._parameters):
            logs[card] = sorted_out(logs[card] + log)[0] if card in logs else log
        # A card that was given a schedule is not new, even at its first rating.
        query = f"SELECT {CARD}, min(day - (flow IS ?)) FROM in_force AS e WHERE type = 'schedule' GROUP BY 1"
        scheduled = dict(self._index.rows(query, INITIAL))
        passed, total = [0] * (end - start + 1), [0] * (end - start + 1)
        for card, log in logs.items():
            if CRAMMED in log[FLOWS]:
                log = packed(rating for rating in unpacked(log) if rating.flow != CRAMMED)
            days = array("I", log)[DAYS].tolist()
            since = max(min(scheduled.get(card, end), *days, end) + 1, start)
            for day in {day for day in days if since <= day <= end}:
                passed[day - start] += log[RATINGS][days.index(day)] > 1
                total[day - start] += 1
        span = [date.fromordinal(day) for day in range(start, end + 1)]
        return Counter(dict(zip(span, passed, strict=True))), Counter(dict(zip(span, total, strict=True)))

    def states(self) -> dict[str, int]:
        query = f"SELECT state, count(*) FROM cards WHERE live AND {self._scope} GROUP BY state"
        return dict(self._index.rows(query, *self._parameters))

    def new_cards_held(self, today: StudyDay) -> tuple[int, int]:
        """How many new cards are not queued, and how many others are buried. Today's count leaves out both."""
        query = (
            f"SELECT count(*) FILTER (WHERE {UNQUEUED}), count(*) FILTER (WHERE queue = {NEW} AND ready > ?)"
            f" FROM cards WHERE live AND state = 'new' AND {self._scope}"
        )
        unqueued, buried = self._index.rows(query, today.toordinal(), *self._parameters)[0]
        return unqueued, buried

    def overdue(self, today: StudyDay) -> tuple[int, int]:
        """How many cards came due before today, and how many days ago the first of them did."""
        query = f"SELECT count(*), min(ready) FROM cards WHERE queue = {SCHEDULED} AND ready < ? AND {self._scope}"
        count, first = self._index.rows(query, today.toordinal(), *self._parameters)[0]
        return count, today.toordinal() - first if first else 0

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

    def leeches(self, files: Iterable[str] | None = None) -> list[Card]:
        where, named = ("1", ()) if files is None else (f"file IN {AMONG}", (listed(files),))
        query = (
            f"SELECT {COLUMNS} FROM cards WHERE {where} AND live AND lapses >= {leech_lapses(self._index.settings)}"
            f" AND state NOT IN ('suspended', 'mastered') AND {self._scope} ORDER BY lapses DESC, file, position"
        )
        return [card_of(row) for row in self._index.rows(query, *named, *self._parameters)]

    def duplicates(self) -> list[tuple[str, int, str]]:
        """The file and line of each repeated card, and the place of the one that counts."""
        return self._index.rows(
            "SELECT DISTINCT copy.file, here.line, first.file || ':' || there.line"
            " FROM cards AS copy INDEXED BY cards_duplicated CROSS JOIN cards AS first USING (version)"
            " CROSS JOIN lines AS here ON here.no = copy.no CROSS JOIN lines AS there ON there.no = first.no"
            " WHERE NOT copy.live AND first.live"
            " AND (copy.file, here.line) != (first.file, there.line)"
        )

    def last_day(self) -> tuple[StudyDay, str] | None:
        """The latest study day of the ratings in force, and a file that holds it."""
        last_day = "SELECT max(last_day) FROM review_logs"
        latest = f"SELECT ratings FROM review_logs WHERE last_day = ({last_day}) ORDER BY version LIMIT 1"
        if not (log := self._index.value(latest)):
            return None
        day, file = max((rating.day, rating.file) for rating in unpacked(log))
        return date.fromordinal(day), self._index.value("SELECT name FROM files WHERE no = ?", file)
