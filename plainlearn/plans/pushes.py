"""What a plan pushes: its lesson or completion message, its reviews, its map and its weekly report."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from plainlearn.collection.collection import Collection
from plainlearn.history.events import PlanStep
from plainlearn.plans import layout, reports
from plainlearn.plans.cards import due_cards, knowledge_map
from plainlearn.plans.lessons import Lessons
from plainlearn.plans.path_file import ACTIVE, COMPLETED, Day
from plainlearn.plans.plan import Plan, open_plan, record
from plainlearn.plans.replanning import as_it_stands, up_to_date
from plainlearn.plans.reports import completion_text, open_days_line, week_of
from plainlearn.plans.updating import refresh_pages
from plainlearn.tutor import open_tutor
from plainlearn.tutor.offline import Tutor
from plainlearn.workspace.messages import _

_MAP_EVERY, _MOST_QUESTIONS = 3, 8
# A completion message that failed on some channel can be tried again for this long.
_RETRIES = timedelta(hours=20)
_SUNDAY_EVENING = "0 20 * * 0"
# A kind of push, and its text.
Text = tuple[str, str]


class PlanPush(NamedTuple):
    name: str
    cron: str
    since: datetime | None
    compose: Callable[[Collection, Plan], Text | None]
    perishable: bool = True


def pushes_of(collection: Collection, plan: Plan) -> Iterator[PlanPush]:
    """Those that may have something to say today."""
    now, progress = collection.now(), plan.progress
    slot = reports.slot_today(plan, now)
    daily, midnight = f"{slot.minute} {slot.hour} * * *", slot.replace(hour=0, minute=0)
    since = progress.since and progress.since.replace(second=0, microsecond=0)
    if progress.status not in (ACTIVE, COMPLETED):
        return
    if progress.status == ACTIVE and (not progress.announced or now - progress.announced < _RETRIES):
        yield PlanPush("lesson", daily, since, _daily, perishable=False)
    if progress.done and due_cards(collection, plan):
        yield PlanPush("review", daily, midnight, _review)
    if plan.status == ACTIVE and progress.first_lesson and not reports.is_held(plan):
        days = (slot.date() - plan.local(progress.first_lesson, now).date()).days + 1
        if days % _MAP_EVERY == 0:
            yield PlanPush("map", daily, midnight, _map)
    sunday = _last_sunday(plan, now)
    if plan.status == ACTIVE or any(study.at > sunday - timedelta(days=7) for study in progress.studies.values()):
        yield PlanPush("report", _SUNDAY_EVENING, since, _report)


def _last_sunday(plan: Plan, now: datetime) -> datetime:
    wall = plan.local(now, now)
    evening = (wall - timedelta(days=wall.isoweekday() % 7)).replace(hour=20, minute=0, second=0, microsecond=0)
    return evening - timedelta(days=7 * (evening > wall))


def _daily(collection: Collection, plan: Plan) -> Text | None:
    now, progress = collection.now(), plan.progress
    slot = reports.slot_today(plan, now).replace(tzinfo=None)
    slot -= timedelta(days=slot > plan.local(now, now).replace(tzinfo=None))

    def is_for_this_slot(moment: datetime) -> bool:
        return plan.local(moment, now).replace(tzinfo=None) >= slot

    # What was written for this slot and is asked for again never left: a tick died between the two.
    if progress.announced:
        return ("completion", completion_text(collection, plan)) if is_for_this_slot(progress.announced) else None
    if progress.last_push and is_for_this_slot(progress.last_push[1]) and progress.last_push[0] <= plan.total_days:
        return _lesson_text(collection, plan, plan.day(progress.last_push[0]))
    if reports.had_lesson_today(plan, now) and plan.next_day:
        return None
    coming = next((day for day in plan.path.days[progress.current_day - 1 :] if day.number not in progress.done), None)
    if not coming:
        return "completion", completion_text(collection, record(collection, plan, PlanStep(action="announce")))
    if reports.is_held(plan):
        return "reminder", _holding(collection, plan)
    notes = refresh_pages(collection, plan, coming)
    plan = up_to_date(collection, plan)
    coming = plan.day(min(coming.number, plan.total_days))
    Lessons(collection, plan, open_tutor(collection, notes.append)).lesson(coming, renew=True, notes=notes)
    record(collection, plan, PlanStep(action="push", plan_day=coming.number))
    return _lesson_text(collection, plan, coming, notes)


def _lesson_text(collection: Collection, plan: Plan, day: Day, notes: Sequence[str] = ()) -> Text:
    """Short enough for a telephone's screen. The lesson itself is read elsewhere."""
    title = _("{topic} · Day {day}/{total}", topic=plan.path.topic, day=day.number, total=plan.total_days)
    left = [number for number in plan.open_days if number < day.number]
    command = f"learn plan today {plan.slug}" + f" --day {day.number}" * bool(left)
    lines = [
        f"📚 {title} · {_('{n} min', n=day.minutes or plan.path.daily_time_min)}",
        day.title,
        f"❓ {Lessons(collection, plan, Tutor()).question(day)}",
        _("Open it: {command}", command=command),
        *([f"⏳ {open_days_line(plan, left)}"] if left else []),
        *(f"⚠️ {note}" for note in (*notes, *reports.lateness(collection, plan))),
    ]
    return "lesson", "\n".join(lines)


def _holding(collection: Collection, plan: Plan) -> str:
    return "\n".join(
        [
            f"⏸ {_('{topic}: new lessons wait while three days are open. How shall we go on?', topic=plan.path.topic)}",
            open_days_line(plan, plan.open_days),
            _("Spread the rest over more days: learn plan pace {plan} extend", plan=plan.slug),
            *reports.lateness(collection, plan),
            _("Take a break: learn plan pause {plan}", plan=plan.slug),
            _("Let it go: learn plan abandon {plan}", plan=plan.slug),
        ]
    )


def _review(collection: Collection, plan: Plan) -> Text | None:
    if not (cards := due_cards(collection, plan)):
        return None
    shown, more = cards[:_MOST_QUESTIONS], len(cards) - _MOST_QUESTIONS
    questions = [f"{number}. {layout.as_plain_text(card.front, plan.folder)}" for number, card in enumerate(shown, 1)]
    questions += [_("and {n} more", n=more)] * (more > 0)
    answer = _("Recall each, then check yourself in: learn study --deck {deck}", deck=cards[0].deck.name)
    return "review", "\n".join([f"🔁 {_('Review | {topic}', topic=plan.path.topic)}", *questions, answer])


def _map(collection: Collection, plan: Plan) -> Text:
    day = plan.progress.current_day
    return "map", knowledge_map(collection, plan).as_text(range(day - _MAP_EVERY, day + _MAP_EVERY))


def _report(collection: Collection, plan: Plan) -> Text:
    return "report", week_of(collection, plan, _last_sunday(plan, collection.now()).date()).as_text()


def compose(collection: Collection, slug: str, push: PlanPush) -> Text | None:
    """From the plan as it stands now, after the pushes before this one."""
    plan = as_it_stands(collection, open_plan(collection, slug))
    with plan.in_its_language():
        return push.compose(collection, plan)
