"""Noticing that a plan's pace does not suit, and changing it."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from plainlearn.collection.collection import Collection
from plainlearn.plans import managing
from plainlearn.plans.keeping import record
from plainlearn.plans.making.outline import day_entry, numbered, title_of
from plainlearn.plans.path_file import ACTIVE, FEWEST_MINUTES, LESSON, REVIEW, Day
from plainlearn.plans.plan import Plan
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _, deferred

EXTEND, HALVE, PAUSE, HURRY, KEEP = "extend", "halve", "pause", "hurry", "keep"
CHOICES = {
    EXTEND: deferred("Extend: spread what is left over more days"),
    HALVE: deferred("Halve the daily time"),
    PAUSE: deferred("Pause the plan"),
    HURRY: deferred("Hurry: take two lessons a day from here on"),
    KEEP: deferred("Keep the pace"),
}
Entry = dict[str, Any]
_SHORT_DAYS, _TIRED_DAYS = 3, 2


def reason_to_offer(plan: Plan) -> str | None:
    """Only the days since the last offer was answered count."""
    recent = list(plan.progress.studies.values())[plan.progress.paced_after :]
    if plan.status != ACTIVE:
        return None
    days = [plan.progress.studies_of(day) for day in {study.day for study in recent} & plan.progress.learnt_days]
    if sum(sum(study.minutes for study in day) < day[0].planned / 2 for day in days) >= _SHORT_DAYS:
        return _("On three days you had less than half the planned time.")
    moods = list({study.at.date(): study.mood for study in recent}.values())
    if len(moods) < _TIRED_DAYS:
        moods = list({study.day: study.mood for study in recent}.values())
    if sum(mood in ("exhausted", "want_to_quit") for mood in moods[-_TIRED_DAYS:]) == _TIRED_DAYS:
        return _("You were exhausted two days in a row.")
    return None


def choices_for(collection: Collection, plan: Plan) -> list[str]:
    can_extend = _last_begun(collection, plan) < plan.total_days
    return [choice for choice in CHOICES if choice != HURRY and (can_extend or choice != EXTEND)]


def remedies(collection: Collection, plan: Plan, reason: str) -> dict[str, str]:
    """What to offer somebody who wants to give up, as choices with their wording."""
    fitting = {"hard": (EXTEND, HALVE), "easy": (HURRY,), "busy": (HALVE, PAUSE)}.get(reason, (PAUSE,))
    possible = (HURRY, *choices_for(collection, plan))
    return {choice: _(CHOICES[choice]) for choice in fitting if choice in possible}


def change_pace(collection: Collection, plan: Plan, choice: str) -> Plan:
    def change(fields: dict[str, Any]) -> None:
        if choice == HALVE:
            fields["daily_time_min"] = max(plan.path.daily_time_min // 2, FEWEST_MINUTES)
        elif choice in (EXTEND, HURRY):
            entries = {int(entry.get("day") or place): entry for place, entry in enumerate(fields["days"], 1)}
            begun = _last_begun(collection, plan)
            if begun >= plan.total_days:
                raise LearnError(
                    _("every lesson is written already, so the days cannot change; halve or pause"), plan.slug
                )
            with plan.in_its_language():
                rest = (_extended if choice == EXTEND else _hurried)(plan, plan.path.days[begun:], entries)
            fields["days"] = numbered([*(entries[day] for day in range(1, begun + 1)), *rest])

    plan = record(collection, plan, {"action": "pace", "choice": choice}, change=change)
    return managing.pause(collection, plan) if choice == PAUSE else plan


def _last_begun(collection: Collection, plan: Plan) -> int:
    """Up to this day, events and lessons refer to the days by their numbers."""
    touched = {study.day for study in plan.progress.studies.values()} | set(plan.progress.done)
    touched |= {day.number for day in plan.path.days if collection.workspace.status(plan.lesson_file(day.number))}
    return max(plan.progress.current_day - 1, *touched, 0)


def _extended(plan: Plan, left: Sequence[Day], entries: Mapping[int, Entry]) -> list[Entry]:
    """Half as many days again, by splitting the fullest days, and then by adding days of review."""
    extra = math.ceil(len(left) / 2)
    splitting = sorted((day for day in left if len(day.concepts) > 1), key=lambda day: -len(day.concepts))[:extra]
    reviews, days = extra - len(splitting), list[Entry]()
    for place, day in enumerate(left):
        if reviews and day.number > 1 and (place % 2 or day is left[-1]):
            days.append(day_entry(plan.path.topic, _("Review"), REVIEW, [], [_("review")]))
            reviews -= 1
        days += _halves(plan, day, entries[day.number]) if day in splitting else [entries[day.number]]
    return days


def _hurried(plan: Plan, left: Sequence[Day], entries: Mapping[int, Entry]) -> list[Entry]:
    days, waiting = list[Entry](), None
    for day in left:
        if waiting and day.kind == LESSON:
            concepts, keywords = [*waiting.concepts, *day.concepts], [*waiting.keywords, *day.keywords]
            joined = day_entry(plan.path.topic, title_of(concepts), LESSON, concepts, keywords)
            days[-1], waiting = entries[day.number] | days[-1] | joined, None
        else:
            days.append(entries[day.number])
            waiting = day if day.kind == LESSON else None
    return days


def _halves(plan: Plan, day: Day, entry: Entry) -> list[Entry]:
    middle = math.ceil(len(day.concepts) / 2)
    return [
        entry | day_entry(plan.path.topic, title_of(part), LESSON, part, day.keywords)
        for part in (day.concepts[:middle], day.concepts[middle:])
    ]
