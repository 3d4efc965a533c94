"""Changing a plan that is under way: its status, its day and its pace."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from plainlearn.collection.collection import Collection
from plainlearn.documents.writing import inline, listed
from plainlearn.history.events import PlanStep
from plainlearn.plans.cards import knowledge_map
from plainlearn.plans.outline import day_entry, numbered, title_of
from plainlearn.plans.path_file import ABANDONED, ACTIVE, COMPLETED, FEWEST_MINUTES, LESSON, PAUSED, REVIEW, Day
from plainlearn.plans.plan import Plan, day_of, record
from plainlearn.plans.progress import MOODS
from plainlearn.plans.replanning import paced, replan, up_to_date
from plainlearn.workspace.encoding import read_stored
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.messages import _, deferred

REASONS = {
    "hard": deferred("It is too hard"),
    "easy": deferred("It is too easy"),
    "busy": deferred("I am too busy"),
    "other": deferred("Something else"),
}
STATUS_NAMES = {
    ACTIVE: deferred("active"),
    PAUSED: deferred("paused"),
    COMPLETED: deferred("completed"),
    ABANDONED: deferred("abandoned"),
}

EXTEND, HALVE, PAUSE, HURRY, KEEP = "extend", "halve", "pause", "hurry", "keep"
CHOICES = {
    EXTEND: deferred("Extend: spread what is left over more days"),
    HALVE: deferred("Halve the daily time"),
    PAUSE: deferred("Pause the plan"),
    HURRY: deferred("Hurry: take two lessons a day from here on"),
    KEEP: deferred("Keep the pace"),
}
_DayFields = dict[str, Any]
_SHORT_DAYS, _TIRED_DAYS = 3, 2
_LEAST_TO_SPLIT = 10
_FACTORS = {EXTEND: 1.5, HURRY: 0.5}


def set_field(collection: Collection, plan: Plan, **fields: Any) -> Plan:
    return up_to_date(collection, record(collection, plan, change=lambda written: written.update(fields)))


def pause(collection: Collection, plan: Plan) -> Plan:
    require_under_way(plan)
    return record(collection, plan, *_status_event(plan, PAUSED))


def resume(collection: Collection, plan: Plan) -> Plan:
    if plan.status == COMPLETED:
        raise _has_ended(plan)
    return record(collection, plan, *_status_event(plan, ACTIVE))


def _status_event(plan: Plan, status: str) -> list[PlanStep]:
    return [] if plan.progress.status == status else [PlanStep(action="status", status=status)]


def require_under_way(plan: Plan) -> None:
    if not plan.is_under_way:
        raise _has_ended(plan)


def _has_ended(plan: Plan) -> LearnError:
    message = _(
        "this plan is {status}; `learn plan restart {plan}` starts it over",
        plan=plan.slug,
        status=_(STATUS_NAMES[plan.status]),
    )
    return LearnError(message, plan.slug)


def go_back(collection: Collection, plan: Plan, day: int | None) -> Plan:
    """That day and those after it are open again. Without a number, the last that was handed out."""
    number = day_of(plan.path, day or max(min(plan.progress.current_day - 1, plan.total_days), 1)).number
    if number > plan.progress.current_day:
        raise UsageError(
            _("day {day} lies ahead; `learn plan today {plan} --day {day}` opens it", plan=plan.slug, day=number)
        )
    revived = _status_event(plan, ACTIVE) if plan.progress.status == COMPLETED else []
    return record(collection, plan, PlanStep(action="move", plan_day=number), *revived)


def abandon(collection: Collection, plan: Plan, reason: str) -> tuple[Plan, str]:
    """The days that were under way count as complete. Returns the plan, and the name of its summary."""
    require_under_way(plan)
    under_way = plan.open_days or [plan.day(None).number]
    closed = (PlanStep(action="complete", plan_day=day, outcome=ABANDONED) for day in under_way)
    name = f"{plan.folder}/summary-abandoned.md"
    with collection.lock, plan.in_its_language():
        earlier = read_stored(collection.workspace, name).text
        plan = record(collection, plan, *closed, PlanStep(action="status", status=ABANDONED, reason=reason))
        summaries = filter(None, (earlier, _summary(collection, plan, reason)))
        write_atomically(collection.workspace.path(name), "\n".join(summaries))
    return plan, name


def _summary(collection: Collection, plan: Plan, reason: str) -> str:
    studies, concepts = list(plan.progress.studies.values()), knowledge_map(collection, plan)
    moods = Counter(_(MOODS[study.mood]) for study in studies if study.mood)
    learnt = [day for day in plan.path.days if day.number in plan.progress.learnt_days]
    facts = [
        _("Stopped on {day}: {reason}", day=collection.now().date(), reason=inline(_(REASONS.get(reason, reason)))),
        _("Days finished: {done} of {total}", done=len(learnt), total=plan.total_days),
        _("Study time: {n} min", n=round(sum(study.minutes for study in studies))),
        _("Concepts: {counts}", counts=concepts.line()),
        *([f"{_('Mood')}: " + ", ".join(f"{mood} ×{count}" for mood, count in moods.items())] if moods else []),
    ]
    parts = {
        _("What you learnt"): [inline(day.title) for day in learnt],
        _("Weak Points"): [inline(point) for study in studies for point in study.weak_points][-10:],
        _("What is left"): [inline(day.title) for day in plan.path.days if day not in learnt],
    }
    blocks = [
        f"# {inline(_('Abandoned Plan | {topic}', topic=plan.path.topic))}",
        listed(facts),
        *(f"## {title}\n\n{listed(items)}" for title, items in parts.items() if items),
        _("Your cards stay in your reviews. `learn plan resume {plan}` goes on from here.", plan=plan.slug),
    ]
    return "\n\n".join(blocks) + "\n"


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
    if plan.path.has_syllabus:
        can_extend = any(len(day.sections) > 1 or day.minutes > _LEAST_TO_SPLIT for day in _unread_days(plan))
    return [choice for choice in CHOICES if choice != HURRY and (can_extend or choice != EXTEND)]


def _unread_days(plan: Plan) -> list[Day]:
    return [
        day
        for day in plan.path.days
        if day.sections and day.number not in {*plan.progress.done, *plan.progress.sections}
    ]


def remedies(collection: Collection, plan: Plan, reason: str) -> dict[str, str]:
    """What to offer somebody who wants to give up, as choices with their wording."""
    fitting = {"hard": (EXTEND, HALVE), "easy": (HURRY,), "busy": (HALVE, PAUSE)}.get(reason, (PAUSE,))
    possible = (HURRY, *choices_for(collection, plan))
    return {choice: _(CHOICES[choice]) for choice in fitting if choice in possible}


def change_pace(collection: Collection, plan: Plan, choice: str) -> Plan:
    step = PlanStep(action="pace", choice=choice)
    if plan.path.has_syllabus and choice in _FACTORS:
        if not _unread_days(plan) or choice not in (HURRY, *choices_for(collection, plan)):
            raise LearnError(
                _("too little is left for the days to change; halve the daily time, or pause the plan"), plan.slug
            )
        return replan(collection, plan, lambda draft: paced(draft, _FACTORS[choice]), step)

    def change(fields: dict[str, Any]) -> None:
        if choice == HALVE:
            fields["daily_time_min"] = max(plan.path.daily_time_min // 2, FEWEST_MINUTES)
        elif choice in (EXTEND, HURRY):
            entries = {int(entry.get("day") or place): entry for place, entry in enumerate(fields["days"], 1)}
            begun = _last_begun(collection, plan)
            if begun >= plan.total_days:
                raise LearnError(
                    _(
                        "every lesson is written already, so the days cannot change;"
                        " halve the daily time, or pause the plan"
                    ),
                    plan.slug,
                )
            with plan.in_its_language():
                rest = (_extended if choice == EXTEND else _hurried)(plan, plan.path.days[begun:], entries)
            fields["days"] = numbered([*(entries[day] for day in range(1, begun + 1)), *rest])

    plan = up_to_date(collection, record(collection, plan, step, change=change))
    return pause(collection, plan) if choice == PAUSE else plan


def _last_begun(collection: Collection, plan: Plan) -> int:
    """Up to this day, events and lessons refer to the days by their numbers."""
    touched = {study.day for study in plan.progress.studies.values()} | set(plan.progress.done)
    touched |= {day.number for day in plan.path.days if collection.workspace.status(plan.lesson_file(day.number))}
    return max(plan.progress.current_day - 1, *touched, 0)


def _extended(plan: Plan, left: Sequence[Day], entries: Mapping[int, _DayFields]) -> list[_DayFields]:
    """Half as many days again, by splitting the fullest days, and then by adding days of review."""
    extra = math.ceil(len(left) / 2)
    splitting = sorted((day for day in left if len(day.concepts) > 1), key=lambda day: -len(day.concepts))[:extra]
    reviews, days = extra - len(splitting), list[_DayFields]()
    for place, day in enumerate(left):
        if reviews and day.number > 1 and (place % 2 or day is left[-1]):
            days.append(day_entry(plan.path.topic, _("Review"), REVIEW, [], [_("review")]))
            reviews -= 1
        days += _halves(plan, day, entries[day.number]) if day in splitting else [entries[day.number]]
    return days


def _hurried(plan: Plan, left: Sequence[Day], entries: Mapping[int, _DayFields]) -> list[_DayFields]:
    days, waiting = list[_DayFields](), None
    for day in left:
        if waiting and day.kind == LESSON:
            concepts, keywords = [*waiting.concepts, *day.concepts], [*waiting.keywords, *day.keywords]
            joined = day_entry(plan.path.topic, title_of(concepts), LESSON, concepts, keywords)
            days[-1], waiting = entries[day.number] | days[-1] | joined, None
        else:
            days.append(entries[day.number])
            waiting = day if day.kind == LESSON else None
    return days


def _halves(plan: Plan, day: Day, entry: _DayFields) -> list[_DayFields]:
    middle = math.ceil(len(day.concepts) / 2)
    return [
        entry | day_entry(plan.path.topic, title_of(part), LESSON, part, day.keywords)
        for part in (day.concepts[:middle], day.concepts[middle:])
    ]
