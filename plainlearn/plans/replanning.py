"""Changing the syllabus of a plan that is under way. What was read stays in its day, and the rest is laid out again."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from plainlearn.collection.collection import Collection
from plainlearn.history.events import PlanStep
from plainlearn.plans import pacing, syllabus
from plainlearn.plans.book import Book, open_book
from plainlearn.plans.chapters import Passage
from plainlearn.plans.draft import Draft
from plainlearn.plans.layout import is_untouched
from plainlearn.plans.outline import FEWEST_DAYS, MOST_BOOK_DAYS
from plainlearn.plans.path_file import ABANDONED, ACTIVE, COMPLETED, TO_READ, ChapterEntry, Day, Place, place_named
from plainlearn.plans.plan import RECORDED, Plan, all_plans, open_plan, record
from plainlearn.workspace.encoding import read_stored
from plainlearn.workspace.errors import LearnError, Problem, UsageError
from plainlearn.workspace.messages import _

Change = Callable[[Draft], Draft]
_HEADING_LENGTH = 800


def without_chapters(plan: Plan) -> str:
    return _(
        "this plan has no chapters; `learn plan restart {plan}` makes it again from its sources, with chapters",
        plan=plan.slug,
    )


def draft_of(collection: Collection, plan: Plan) -> Draft:
    if not plan.path.has_syllabus:
        raise LearnError(without_chapters(plan), plan.slug)
    book = open_book(collection.workspace, plan.folder, plan.path)
    if file := _missing_chapter(plan, book):
        message = _(
            "this chapter cannot be read; put it back, or give the book again: learn plan sources {plan} --source FILE",
            plan=plan.slug,
        )
        raise LearnError(message, f"{plan.folder}/{file}")
    return _draft(collection, plan, book)


def _missing_chapter(plan: Plan, book: Book) -> str | None:
    """Days that were laid out without it would leave it out unseen."""
    files = (chapter.file for chapter in plan.path.chapters if chapter.state == TO_READ)
    return next((file for file in files if not book.text(file)), None)


def _draft(collection: Collection, plan: Plan, book: Book) -> Draft:
    draft = Draft(plan.path, book, _settled(collection, plan, book), plan.progress.resized)
    # The first release changes a pace by splitting or joining days, and knows nothing of their sections.
    before, done = plan.path.pacing.laid_days, len(draft.settled)
    if before > done < plan.total_days != before:
        return draft.with_pacing(laid_days=plan.total_days).paced_to(plan.total_days, before)
    return draft


def _settled(collection: Collection, plan: Plan, book: Book) -> dict[int, Sequence[Place]]:
    """A day that is complete. One that is only begun loses what has been dropped since, or read on another clone."""
    progress, days = plan.progress, {day.number: day for day in plan.path.days}

    def held(number: int) -> Sequence[Place]:
        written = days[number].sections if number in days else []
        return [*map(place_named, progress.sections.get(number, ()))] or written

    settled = {number: held(number) for number in progress.done if number in days or number in progress.sections}
    settled |= {n: [] for n in settled if n not in progress.sections and _was_another_lesson(collection, plan, days[n])}
    own = (number for number, day in days.items() if day.is_fixed or _has_own_lesson(collection, plan, number))
    wanted = {chapter.file for chapter in plan.path.chapters if chapter.state == TO_READ}
    for number in sorted({*own, *progress.sections} - {*settled}):
        places = [place for place in held(number) if place.source in wanted]
        if left := syllabus.without(book, places, (place for each in settled.values() for place in each)):
            settled[number] = left
    return dict(sorted(settled.items()))


def _was_another_lesson(collection: Collection, plan: Plan, day: Day) -> bool:
    """The first release records no sections, and its merge may mark a day as complete that was laid out anew."""

    def bare(text: str) -> str:
        return "".join(filter(str.isalnum, text))

    text = read_stored(collection.workspace, plan.lesson_file(day.number)).text
    return is_untouched(text) and bare(day.title) not in bare(text[:_HEADING_LENGTH])


def _has_own_lesson(collection: Collection, plan: Plan, day: int) -> bool:
    text = read_stored(collection.workspace, plan.lesson_file(day)).text
    return bool(text) and not is_untouched(text)


def as_it_stands(collection: Collection, plan: Plan) -> Plan:
    """With the days that follow from an edit, a merge or a changed source. It writes nothing."""
    if not plan.path.has_syllabus:
        return plan
    path, book = plan.path, open_book(collection.workspace, plan.folder, plan.path)
    digest, draft = syllabus.digest_of(path, book), _draft(collection, plan, book)
    held = {day.number: [place.name for place in day.sections] for day in path.days}
    is_as_read = all(held.get(number) == [each.name for each in places] for number, places in draft.settled.items())
    is_current = is_as_read and (digest, plan.total_days) == (path.pacing.digest, path.pacing.laid_days)
    if is_current or _missing_chapter(plan, book):
        return plan
    with plan.in_its_language():
        return plan._replace(path=draft.path)


def standing_plans(collection: Collection, problems: list[Problem]) -> list[Plan]:
    return [as_it_stands(collection, plan) for plan in all_plans(collection, problems)]


def up_to_date(collection: Collection, plan: Plan, *steps: PlanStep) -> Plan:
    """Records the steps, and writes the days if they have changed."""
    with collection.lock:
        stored = record(collection, plan, *steps) if steps else open_plan(collection, plan.slug)
        current = as_it_stands(collection, stored)
        return stored if current is stored else _store(collection, current)


def _store(collection: Collection, plan: Plan, *steps: PlanStep) -> Plan:
    def change(fields: dict[str, Any]) -> None:
        fields.update(plan.path.fields)

    return record(collection, plan, *steps, change=change)


def update_views(collection: Collection) -> list[Problem]:
    """For before and after a merge. Edits become events, and a plan that has neither is left as it was written."""
    problems: list[Problem] = []
    for plan in all_plans(collection, []):
        try:
            if plan.edits or RECORDED in plan.path.fields:
                up_to_date(collection, record(collection, plan))
        except LearnError as error:
            problems.append(error.as_problem(plan.file))
    return problems


def replan(collection: Collection, plan: Plan, change: Change, *steps: PlanStep) -> Plan:
    """A plan that had ended goes on if it gets more days."""
    if plan.status == ABANDONED:
        raise LearnError(
            _("this plan was abandoned; `learn plan resume {plan}` takes it up again", plan=plan.slug), plan.slug
        )
    with collection.lock, plan.in_its_language():
        collection.refresh()
        plan = open_plan(collection, plan.slug)
        decided = plan._replace(path=change(draft_of(collection, plan)).decided)
        changed = plan._replace(path=draft_of(collection, decided).path)
        if plan.status == COMPLETED and changed.total_days > plan.total_days:
            steps += tuple(PlanStep(action="status", status=status) for status in (COMPLETED, ACTIVE))
        return _store(collection, changed, *steps)


def marked(draft: Draft, chapters: Sequence[ChapterEntry], state: str) -> Draft:
    """Unless the plan has to end on a date, it gets shorter by the days that held only those chapters."""
    path, files = draft.decided, {chapter.file for chapter in chapters}
    draft = draft.marked(chapters, state)
    if state == TO_READ or draft.is_bound or path.end_date or not path.pacing.days:
        return draft
    open_ = (day for day in path.days if day.sections and day.number not in draft.settled)
    freed = sum({place.source for place in day.sections} <= files for day in open_)
    return draft.with_pacing(days=max(path.pacing.days - freed, FEWEST_DAYS))


def paced(draft: Draft, factor: float) -> Draft:
    """The lessons that are not begun take that many times as many days."""
    days = draft.path.days
    lessons = sum(bool(day.sections) and day.number not in draft.settled for day in days)
    return draft.paced_to(len(days) + math.ceil(lessons * factor) - lessons)


def resize_day(collection: Collection, plan: Plan, number: int, minutes: int) -> Plan:
    """That day takes what fits those minutes. What it gives up comes next, and what it gains is what came next."""
    plan = up_to_date(collection, plan)
    day = plan.day(number)
    if not day.sections or number in plan.progress.done:
        return plan
    draft = draft_of(collection, plan)
    own, most = draft.book.passages_of(day), syllabus.most_minutes(plan.path, minutes)
    if minutes > plan.path.daily_time_min:
        ahead = {each.number: each.sections for each in plan.path.days[:number]}
        later = replace(draft, settled={**ahead, **draft.settled}).unread
        gained = pacing.first_run(later, max(most - syllabus.most_minutes(plan.path), 1) * _fullness(plan, own))
        run = _without_seams([*own, *gained])
    else:
        run = pacing.first_run(own, most)
    if (names := [passage.place.name for passage in run]) == [place.name for place in day.sections]:
        return plan
    return up_to_date(collection, plan, PlanStep(action="resize", plan_day=number, minutes=minutes, sections=names))


def _fullness(plan: Plan, passages: Sequence[Passage]) -> float:
    """A light day grows by less than a full one."""
    return min(max(sum(passage.minutes for passage in passages), 0.1) / syllabus.most_minutes(plan.path), 1)


def _without_seams(passages: Sequence[Passage]) -> list[Passage]:
    run: list[Passage] = []
    for passage in passages:
        is_seam = run and run[-1].whole is passage.whole and run[-1].stop == passage.start
        run.append(passage.cut(run.pop().start, passage.stop) if is_seam else passage)
    return run


def first_free_date(plan: Plan, collection: Collection) -> date:
    """Today, unless a day was completed on it."""
    now = collection.now()
    finished = {plan.local(done.at, now).date() for done in plan.progress.done.values()}
    return plan.today(now) + timedelta(days=plan.today(now) in finished)


def last_date(collection: Collection, plan: Plan) -> date | None:
    """On which it ends, at one lesson a day from now on."""
    left = sum(day.number not in plan.progress.done for day in plan.path.days)
    return first_free_date(plan, collection) + timedelta(days=left - 1) if left and plan.status != ABANDONED else None


def days_until(end: date, start: date, least: int) -> int:
    """Both are counted."""
    if not least <= (days := (end - start).days + 1) <= MOST_BOOK_DAYS:
        first, last = (start + timedelta(days=n - 1) for n in (least, MOST_BOOK_DAYS))
        raise UsageError(_("give an end date from {first} to {last}", first=first, last=last))
    return days


def ending_on(collection: Collection, plan: Plan, end: date | None) -> Change:
    """Without a date, it takes the days that it needs."""
    done = sum(day.number in plan.progress.done for day in plan.path.days)
    total_days = done + days_until(end, first_free_date(plan, collection), 2) if end else 0
    return lambda draft: draft.bound_to(total_days, end)
