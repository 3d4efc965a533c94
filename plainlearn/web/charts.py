"""Where the marks of a chart go. Places are percentages, so a chart fits any width and its text keeps its size."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from plainlearn.workspace.messages import _, plural

_WEEKS, _SHADES = 53, 4


class Datum(NamedTuple):
    value: float | None
    title: str
    # What the axis says under it, if anything.
    label: str = ""


class Point(NamedTuple):
    x: float
    # From the top. None where there is no value.
    y: float | None
    title: str
    label: str


class Chart(NamedTuple):
    points: list[Point]
    # The lines across, each with its height and label.
    grid: list[tuple[float, str]]
    target: float | None = None


class Cell(NamedTuple):
    shade: int
    title: str


class Week(NamedTuple):
    month: str
    days: list[Cell]


class Calendar(NamedTuple):
    weeks: list[Week]
    # The shades that occur, from the palest, each with the ratings of its days, as in "3–10".
    key: list[Cell]


def counts_chart(data: Sequence[Datum]) -> Chart:
    """From zero up to a round number."""
    most = max([1, *(datum.value or 0 for datum in data)])
    power = 10 ** max(math.floor(math.log10(most / 4)), 0)
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if most <= 4 * power * factor)
    return _chart(data, range(0, math.ceil(most / step) * step + 1, step), "{:,}")


def shares_chart(data: Sequence[Datum], target: float) -> Chart:
    """Percentages, from a little under the lowest up to 100."""
    room = 100 - min([target - 5, *(datum.value for datum in data if datum.value is not None)])
    step = next(step for step in (5, 10, 20, 25) if room <= 4 * step)
    return _chart(data, range(100 - math.ceil(room / step) * step, 101, step), "{}%", target)


def _chart(data: Sequence[Datum], ticks: range, form: str, target: float | None = None) -> Chart:
    def height(value: float) -> float:
        return round(100 * (ticks[-1] - value) / (ticks[-1] - ticks[0]), 2)

    points = [
        Point(round(100 * (index + 0.5) / len(data), 2), None if value is None else height(value), title, label)
        for index, (value, title, label) in enumerate(data)
    ]
    return Chart(points, [(height(tick), form.format(tick)) for tick in ticks], target and height(target))


def calendar(ratings: Mapping[date, int], today: date) -> Calendar:
    """The last year by weeks from Monday. A shade is a quarter of the days studied, so one long day pales no other."""
    start = today - timedelta(days=today.weekday(), weeks=_WEEKS - 1)
    counts = sorted(count for day, count in ratings.items() if start <= day <= today and count)

    def shade(count: int) -> int:
        if not count:
            return 0
        return _SHADES if count == counts[-1] else 1 + _SHADES * bisect_left(counts, count) // len(counts)

    def cell(day: date) -> Cell:
        count = ratings.get(day, 0)
        return Cell(shade(count), f"{day}: {plural(count, '{n} rating', '{n} ratings')}")

    mondays = (start + timedelta(weeks=week) for week in range(_WEEKS))
    weeks = [
        Week(
            month_name(monday) if monday.day <= 7 else "",
            [cell(day) for offset in range(7) if (day := monday + timedelta(days=offset)) <= today],
        )
        for monday in mondays
    ]
    ranges = ((number, list(same)) for number, same in groupby([0, *counts], shade))
    return Calendar(weeks, [Cell(n, "–".join(f"{end:,}" for end in sorted({same[0], same[-1]}))) for n, same in ranges])


def month_name(day: date) -> str:
    return _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[day.month - 1]


def day_name(day: date) -> str:
    return _("{month} {day}", month=month_name(day), day=day.day)
