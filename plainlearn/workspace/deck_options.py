"""The options in force for a deck: its own, else its folders', else the workspace's."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from plainlearn.workspace.content import UNLIMITED, Deck
from plainlearn.workspace.settings import DAY_LOADS, NONE, SIBLING_KINDS, STEP_UNITS, WEEKDAYS, Settings

LIMITS = ("new_per_day", "reviews_per_day")


class Options(NamedTuple):
    """The daily limits are not here, since those of a deck, its parents and the workspace hold all at once."""

    scheduler: str
    curve: str | Sequence[int]
    retention: float
    # Empty for FSRS's own.
    fsrs_parameters: tuple[float, ...]
    # In seconds.
    learning_steps: tuple[int, ...]
    relearning_steps: tuple[int, ...]
    maximum_interval: int
    # The kinds of card that wait a day for a sibling.
    bury_siblings: tuple[str, ...]
    # From Monday on, the share of the usual load that each day should get. Empty if all are alike.
    easy_days: tuple[float, ...]
    load_balance: bool
    new_order: str
    review_order: str
    new_position: str
    new_ignore_review_limit: bool
    leech_lapses: int
    leech_action: str
    exam_date: date | None


# What the workspace, a folder and a deck can each set.
OPTION_NAMES = (*Options._fields, *LIMITS)


def options_for(deck: Deck, settings: Settings) -> Options:
    given = {name: getattr(settings if getattr(deck, name) is None else deck, name) for name in Options._fields}
    buried, exam = given["bury_siblings"], given["exam_date"]
    given |= {
        "fsrs_parameters": tuple(given["fsrs_parameters"] or ()),
        "learning_steps": step_seconds(given["learning_steps"]),
        "relearning_steps": step_seconds(given["relearning_steps"]),
        "bury_siblings": SIBLING_KINDS if buried is True else tuple(buried.split()) if buried else (),
        "easy_days": _day_loads(given["easy_days"]),
        "exam_date": None if exam == NONE else date.fromisoformat(exam),
    }
    return Options(**given)


def as_written(key: str, value: object) -> str:
    """A setting's value as a person would write it."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(str, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    return "unlimited" if key in LIMITS and value in (None, UNLIMITED) else "" if value is None else str(value)


def step_seconds(text: str) -> tuple[int, ...]:
    return () if text == NONE else tuple(int(step[:-1]) * STEP_UNITS[step[-1]] for step in text.split())


def steps_text(seconds: Sequence[float]) -> str:
    """As a setting holds them: `1m 10m`."""
    steps = []
    for step in (max(round(each), 1) for each in seconds):
        unit = next(unit for unit, length in reversed(STEP_UNITS.items()) if step % length == 0)
        steps.append(f"{step // STEP_UNITS[unit]}{unit}")
    return " ".join(steps) or NONE


def easy_days_text(loads: Sequence[float]) -> str:
    """As the setting holds them, given each day's share from Monday on: `sat=reduced sun=minimum`."""
    days = zip(WEEKDAYS, loads, strict=False)
    return " ".join(f"{day[:3]}={'reduced' if load else 'minimum'}" for day, load in days if load < 1) or NONE


def _day_loads(text: str) -> tuple[float, ...]:
    if text == NONE:
        return ()
    given = dict(item.split("=") for item in text.split())
    return tuple(DAY_LOADS[given.get(day[:3], "normal")] for day in WEEKDAYS)
