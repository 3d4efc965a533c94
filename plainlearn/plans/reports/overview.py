"""Where plans stand, in words."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from typing import Any

from plainlearn.collection.collection import Collection
from plainlearn.plans.cards import knowledge_map
from plainlearn.plans.daily_log import stars_text
from plainlearn.plans.keeping import as_json
from plainlearn.plans.lessons.style import style_of
from plainlearn.plans.managing import STATUS_NAMES
from plainlearn.plans.pacing import reason_to_offer
from plainlearn.plans.path_file import ABANDONED, ACTIVE, COMPLETED, PAUSED
from plainlearn.plans.plan import Plan
from plainlearn.plans.reports.recommendations import recommendations
from plainlearn.workspace.messages import _

OPEN_DAYS_THAT_HOLD = 3
_ICONS = {ACTIVE: "🚀", PAUSED: "⏸", COMPLETED: "🎉", ABANDONED: "🛑"}


def is_held(plan: Plan) -> bool:
    return len(plan.open_days) >= OPEN_DAYS_THAT_HOLD and plan.progress.current_day <= plan.total_days


def had_lesson_today(plan: Plan, now: datetime) -> bool:
    last = plan.progress.last_lesson
    return last is not None and plan.local(last, now).date() == plan.today(now)


def slot_today(plan: Plan, now: datetime) -> datetime:
    wall = plan.local(now, now)
    return datetime.combine(wall.date(), time.fromisoformat(plan.path.preferred_time), wall.tzinfo)


def next_push(plan: Plan, now: datetime) -> datetime | None:
    if plan.status != ACTIVE:
        return None
    slot, since = slot_today(plan, now), plan.progress.since
    is_past = had_lesson_today(plan, now) or (since is not None and since.replace(second=0, microsecond=0) > slot)
    return slot + timedelta(days=is_past)


def _when(plan: Plan, now: datetime) -> str:
    if not (push := next_push(plan, now)):
        return _(STATUS_NAMES[plan.status])
    if is_held(plan):
        return _("held until you catch up")
    clock = " ".join(filter(None, (plan.path.preferred_time, plan.path.zone)))
    return _("Today {time}", time=clock) if push == slot_today(plan, now) else _("Tomorrow {time}", time=clock)


def summary_lines(collection: Collection, plan: Plan) -> list[str]:
    day = plan.next_day if plan.status != ABANDONED else None
    place = _(
        "Day {day}/{total} | {percent}% complete.",
        day=day.number if day else min(max(plan.progress.done, default=1), plan.total_days),
        total=plan.total_days,
        percent=plan.percent,
    )
    coming = f" {_('Next: {title}', title=day.title)} ·" if day else ""
    return [
        f"{_ICONS[plan.status]} {plan.path.topic} — {place}{coming} {_when(plan, collection.now())}",
        _("Concepts: {counts}", counts=knowledge_map(collection, plan).line()),
    ]


def overview(collection: Collection, plans: Sequence[Plan]) -> str:
    if not plans:
        return _("No plans yet. `learn plan new TOPIC --source PATH_OR_URL` makes one.")
    lines: list[str] = []
    under_way = [plan for plan in plans if plan.is_under_way]
    ended = [plan for plan in plans if not plan.is_under_way]
    for title, group in ((_("Active Learning Plans"), under_way), (_("Ended"), ended)):
        lines += [f"📋 {title}"] * bool(group)
        for number, plan in enumerate(group, 1):
            first, second = summary_lines(collection, plan)
            lines += [f"{number}. {first}", f"   {second}"]
    return "\n".join(lines)


def status_text(collection: Collection, plan: Plan) -> str:
    lines = [*summary_lines(collection, plan), ""]
    for day in plan.path.days:
        studies = plan.progress.studies_of(day.number)
        mark = "✅" if day.number in plan.progress.learnt_days else "🔄" if day.number in plan.open_days else "⬜"
        mark = _ICONS[ABANDONED] if mark == "⬜" and day.number in plan.progress.done else mark
        spent = f" ({_('{n} min', n=round(sum(study.minutes for study in studies)))})" if studies else ""
        stars = f" {stars_text(studies[-1].stars)}" if studies and studies[-1].stars else ""
        lines.append(f"{mark} {day.number:2}. {day.title}{spent}{stars}")
    style = style_of(plan, plan.next_day.number if plan.next_day else plan.total_days)
    settings = _(
        "{n} minutes a day; style: {style}; folder: {folder}",
        n=plan.path.daily_time_min,
        style=style,
        folder=plan.folder,
    )
    return "\n".join([*lines, "", settings])


def standing(collection: Collection, plan: Plan) -> dict[str, Any]:
    """path.json as of now, with what follows from it."""
    push, is_complete = next_push(plan, collection.now()), plan.status == COMPLETED
    return as_json(plan) | {
        "next_day": plan.next_day and plan.next_day.number,
        "open_days": plan.open_days,
        "percent_complete": plan.percent,
        "concept_counts": knowledge_map(collection, plan).counts,
        "next_push": push and push.isoformat(timespec="minutes"),
        "held": is_held(plan),
        "pace_offer": reason_to_offer(plan),
        "recommendations": [each._asdict() for each in recommendations(collection, plan)] if is_complete else [],
    }
