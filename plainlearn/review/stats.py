"""How the studying is going."""

from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta
from typing import Any, NamedTuple

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import EVERYTHING, STATES, Scope
from plainlearn.collection.statistics import DayTally, Statistics
from plainlearn.workspace.clock import StudyDay

RETENTION_DAYS = 30
FORECAST_DAYS = 14
_DAY = timedelta(days=1)


class Stats(NamedTuple):
    today: StudyDay
    states: Mapping[str, int]
    days: Mapping[StudyDay, DayTally]
    passed: int
    reviewed: int
    target_retention: float
    streak: int
    longest_streak: int
    forecast: list[int]
    leeches: list[Card]

    @property
    def retention(self) -> float | None:
        return self.passed / self.reviewed if self.reviewed else None

    def as_json(self) -> dict[str, Any]:
        return {
            "day": self.today.isoformat(),
            "cards": sum(self.states.values()),
            "states": dict(self.states),
            "ratings": sum(tally.ratings for tally in self.days.values()),
            "ratings_today": self.days.get(self.today, DayTally(0, 0)).ratings,
            "retention": self.retention,
            "retention_reviews": self.reviewed,
            "target_retention": self.target_retention,
            "streak": self.streak,
            "longest_streak": self.longest_streak,
            "forecast": {(self.today + n * _DAY).isoformat(): due for n, due in enumerate(self.forecast)},
            "calendar": {day.isoformat(): tally.ratings for day, tally in sorted(self.days.items())},
            "leeches": [card.as_json() for card in self.leeches],
        }


def gather_stats(collection: Collection, scope: Scope = EVERYTHING) -> Stats:
    statistics, today, settings = Statistics(collection, scope), collection.today(), collection.settings
    days, states = statistics.tallies(), statistics.states()
    passed, reviewed = statistics.recalls(today - (RETENTION_DAYS - 1) * _DAY, today)
    return Stats(
        today=today,
        states={state: states.get(state, 0) for state in STATES},
        days=days,
        passed=passed,
        reviewed=reviewed,
        target_retention=settings.retention,
        streak=streak(statistics.studied_on, today),
        longest_streak=_longest_run(days.keys() | statistics.practice_days()),
        forecast=statistics.coming_due(today, FORECAST_DAYS),
        leeches=statistics.leeches(),
    )


def streak(studied_on: Callable[[StudyDay], bool], today: StudyDay) -> int:
    """Days in a row up to today. A day that is not over yet does not break it."""
    day, length = today if studied_on(today) else today - _DAY, 0
    while studied_on(day):
        day, length = day - _DAY, length + 1
    return length


def _longest_run(days: Iterable[StudyDay]) -> int:
    runs: dict[StudyDay, int] = {}
    for day in sorted(days):
        runs[day] = runs.get(day - _DAY, 0) + 1
    return max(runs.values(), default=0)
