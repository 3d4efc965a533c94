"""A card's state from its events. No clock, time zone or chance enters here."""

import json
from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from plainlearn.collection.events import IN_PASSING, INITIAL
from plainlearn.collection.trails import CRAMMED
from plainlearn.scheduling.fsrs import Fsrs, stage_of
from plainlearn.scheduling.memory import LONGEST_INTERVAL, Memory, Rating, Review, Scheduler
from plainlearn.workspace.clock import StudyDay

# An event other than a rating, in the shape of a packed rating whose rating is 0.
STEP_COLUMNS = "utc, seq, CAST(key AS BLOB), day, 0, type, coalesce(flow, ''), data"
STEP_TYPES = ("suspend", "unsuspend", "bury", "schedule", "known", "lookup")
Step = tuple[Any, ...]

# What a `schedule` event may set in a memory, with the least and greatest values.
_SETTABLE = {
    "stability": (0.001, LONGEST_INTERVAL),
    "difficulty": (1, 10),
    "interval": (0, LONGEST_INTERVAL),
    "ease": (1.3, 100),
    "step": (0, 1000),
    "reps": (0, 1_000_000),
    "lapses": (0, 1_000_000),
}


class Progress(NamedTuple):
    memory: Memory = Memory()
    suspended: bool = False
    buried_until: StudyDay | None = None
    # The day on which it stopped being new.
    first_day: StudyDay | None = None
    # The instant and sequence number of its last rating.
    last_rated: tuple[int, int] | tuple[None, None] = (None, None)
    # Whether the learner looked it up for its own sake.
    asked_for: bool = False
    # Whether an event has set its memory.
    is_studied: bool = False


def replay(card: str, steps: Iterable[Step], scheduler: Scheduler, start: str | None = None) -> Progress:
    """`steps` are the card's events that have not been undone, in any order and perhaps repeated.

    `start` is the schedule that its file gives, which holds until an event has set its memory.
    """
    memory, suspended, buried_until, first_day, last_rated, asked_for, is_studied = Progress()
    reviews: list[Review] = []
    seen: set[bytes] = set()
    for step in sorted(steps):
        if step[2] in seen:
            continue
        seen.add(step[2])
        if step[4]:
            if step[6] != CRAMMED:
                if not reviews and memory.stage == "new":
                    first_day = date.fromordinal(step[3])
                reviews.append(_review(step[3], step[4], step[5]))
                buried_until, last_rated, is_studied = None, step[:2], True
            continue
        ordinal, _rating, type_, flow, data = step[3:]
        if type_ in ("suspend", "unsuspend"):
            suspended = type_ == "suspend"
            buried_until = None
        elif type_ == "bury":
            buried_until = date.fromordinal(ordinal + 1)
        elif type_ == "schedule" and flow == INITIAL:
            memory = memory if is_studied else _scheduled(Memory(), json.loads(data), scheduler)
        elif type_ == "schedule":
            memory = _scheduled(scheduler.advance(memory, reviews, card), json.loads(data), scheduler)
            reviews, is_studied = [], True
        elif type_ == "known":
            memory = scheduler.advance(memory, reviews, card)._replace(stage="mastered", due=None, retry=None)
            reviews, is_studied = [], True
        elif type_ == "lookup":
            asked_for = asked_for or flow != IN_PASSING
    if not is_studied:
        memory = _scheduled(Memory(), json.loads(start), scheduler) if start else Memory()
    memory = scheduler.advance(memory, reviews, card)
    return Progress(memory, suspended, buried_until, first_day, last_rated, asked_for, is_studied)


@lru_cache(maxsize=50_000)
def _review(day: int, rating: int, score: int) -> Review:
    return Review(Rating(rating), date.fromordinal(day), None if score < 0 else score)


def _scheduled(memory: Memory, fields: Mapping[str, Any], scheduler: Scheduler) -> Memory:
    if "due" in fields and fields["due"] is None:
        return Memory(reps=memory.reps, lapses=memory.lapses)
    if not (due := _day(fields.get("due"))):
        return memory
    given = fields["memory"] if isinstance(fields.get("memory"), dict) else {}
    changes: dict[str, Any] = {}
    for name, (least, greatest) in _SETTABLE.items():
        if type(given.get(name)) in (int, float) and given[name] == given[name]:
            value = min(max(given[name], least), greatest) * (100 if name == "ease" else 1)
            changes[name] = float(value) if name in ("stability", "difficulty") else round(value)
    if "interval" in changes and "step" not in changes:
        changes["step"] = scheduler.step_at(changes["interval"])
    if last_day := _day(given.get("last_day")):
        changes["last_day"] = last_day
    elif "interval" in changes:
        changes["last_day"] = due - timedelta(days=changes["interval"])
    memory = memory._replace(due=due, retry=None, **changes)
    if isinstance(scheduler, Fsrs) and memory.stability:
        return memory._replace(stage=stage_of(memory.stability))
    return memory if memory.stage == "learning" else memory._replace(stage="review")


def _day(text: object) -> StudyDay | None:
    try:
        day = date.fromisoformat(str(text))
    except ValueError:
        return None
    return day if 1900 < day.year < 9000 else None
