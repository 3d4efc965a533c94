"""A card's state from its events. No clock, time zone or chance enters here."""

import json
from array import array
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import Any

from plainlearn.collection.events import IN_PASSING, INITIAL
from plainlearn.collection.footprints import CRAMMED, PACKED, VERDICT, VERDICTS
from plainlearn.scheduling.fsrs import Fsrs, stage_of
from plainlearn.scheduling.memory import LONGEST_INTERVAL, Memory, Rating, Review, Scheduler
from plainlearn.workspace.clock import StudyDay

# An event other than a rating that bears on a card's state. These sort in history's order.
Step = tuple[int, int, bytes, int, str, str, str]
STEP_COLUMNS = "utc, seq, CAST(key AS BLOB), day, type, coalesce(flow, ''), data"
STEP_TYPES = ("suspend", "unsuspend", "bury", "schedule", "known", "lookup")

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


class Replayed:
    """What a card's events have made of it so far."""

    memory = Memory()
    suspended = False
    buried_until: StudyDay | None = None
    # The day on which it stopped being new.
    first_day: StudyDay | None = None
    # The instant and sequence number of its last rating.
    last_rated: tuple[int, int] | tuple[None, None] = (None, None)
    # Whether the learner looked it up for its own sake.
    asked_for = False
    # Whether an event has set its memory.
    is_studied = False


def replay(card: str, trail: bytes, steps: Sequence[Step], scheduler: Scheduler, start: str | None) -> Replayed:
    """`trail` is the card's ratings in order, and `steps` its other events, in any order and perhaps repeated.

    `start` is the schedule that its file gives, which holds until an event has set its memory.
    """
    progress, position = Replayed(), 0
    reviews: list[Review] = []
    seen: set[bytes] = set()
    for step in sorted(steps):
        if step[2] not in seen:
            seen.add(step[2])
            places = range(0, len(trail) + 1, PACKED.size)
            end = places[bisect_left(places[:-1], step[:3], key=lambda place: PACKED.unpack_from(trail, place)[:3])]
            _rate(progress, reviews, trail[position:end])
            _take(progress, reviews, step, scheduler, card)
            position = end
    _rate(progress, reviews, trail[position:])
    if start and not progress.is_studied:
        progress.memory = _scheduled(Memory(), json.loads(start), scheduler)
    progress.memory = scheduler.advance(progress.memory, reviews, card)
    return progress


def _rate(progress: Replayed, reviews: list[Review], trail: bytes) -> None:
    """Ratings wait in `reviews` until the memory is needed, since a scheduler is quicker over a run of them."""
    words = array("q", trail)
    given = list(map(_review, words[VERDICTS]))
    while given and not given[-1]:
        given.pop()
    if given:
        is_first = not reviews and progress.memory.stage == "new"
        reviews += filter(None, given)
        if is_first:
            progress.first_day = reviews[0].day
        last = (len(given) - 1) * PACKED.size // 8
        progress.buried_until, progress.last_rated, progress.is_studied = None, (words[last], words[last + 1]), True


def _take(progress: Replayed, reviews: list[Review], step: Step, scheduler: Scheduler, card: str) -> None:
    day, type_, flow, data = step[3:]
    if type_ in ("suspend", "unsuspend"):
        progress.suspended, progress.buried_until = type_ == "suspend", None
    elif type_ == "bury":
        progress.buried_until = date.fromordinal(day + 1)
    elif type_ == "lookup":
        progress.asked_for = progress.asked_for or flow != IN_PASSING
    elif type_ == "schedule" and flow == INITIAL:
        if not progress.is_studied:
            progress.memory = _scheduled(Memory(), json.loads(data), scheduler)
    else:
        memory = scheduler.advance(progress.memory, reviews, card)
        if type_ == "known":
            progress.memory = memory._replace(stage="mastered", due=None, retry=None)
        else:
            progress.memory = _scheduled(memory, json.loads(data), scheduler)
        progress.is_studied = True
        reviews.clear()


class _Reviews(dict[int, Review | None]):
    """By verdict. A cram is none."""

    def __missing__(self, verdict: int) -> Review | None:
        day, rating, score, flow = VERDICT.unpack(array("q", [verdict]))
        review = Review(Rating(rating), date.fromordinal(day), None if score < 0 else score)
        return self.setdefault(verdict, None if flow == CRAMMED else review)


_review = _Reviews().__getitem__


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
