"""What is said of plans: how far they have come, their last week, and what to learn next."""

import shlex
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from plainlearn.collection.collection import Collection
from plainlearn.plans import path_file
from plainlearn.plans.book import open_book
from plainlearn.plans.cards import KnowledgeMap, knowledge_map
from plainlearn.plans.changes import STATUS_NAMES, reason_to_offer
from plainlearn.plans.contents import headline
from plainlearn.plans.daily_log import stars_text
from plainlearn.plans.layout import RULE
from plainlearn.plans.lessons import style_of
from plainlearn.plans.path_file import (
    ABANDONED,
    ACTIVE,
    BALANCED,
    CODE,
    COMPLETED,
    CONCISE,
    DIAGRAMS,
    LEFT_OUT,
    LESSON,
    PAUSED,
    SKIPPED_CHAPTER,
    Lead,
    PathFile,
    concept_question,
    in_words,
    prompt_of,
    simplify_target,
)
from plainlearn.plans.plan import Plan, day_of, open_plan, plan_as_json
from plainlearn.plans.progress import MOODS, PASSED, SIMPLIFIED, LessonSitting
from plainlearn.plans.replanning import first_free_date, last_date
from plainlearn.plans.selecting.points import gist
from plainlearn.plans.selecting.statements import pages_of
from plainlearn.workspace.encoding import read_decoded
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _, deferred, language, speaking
from plainlearn.workspace.paths import Workspace

OPEN_DAYS_THAT_HOLD = 3
_STYLE_NAMES = {
    BALANCED: deferred("balanced"),
    DIAGRAMS: deferred("diagrams"),
    CODE: deferred("code"),
    CONCISE: deferred("concise"),
}
_ICONS = {ACTIVE: "🚀", PAUSED: "⏸", COMPLETED: "🎉", ABANDONED: "🛑"}

_BAR = 14
_FACES = dict(zip(MOODS, "😊😐😩😞", strict=True))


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


def lateness(collection: Collection, plan: Plan) -> list[str]:
    """A line, if it will not be done by its end date."""
    end, last = plan.path.end_date, last_date(collection, plan)
    if not (end and last and last > end):
        return []
    remedy = f"learn plan end {plan.slug}" + " DATE" * (end <= first_free_date(plan, collection))
    return [
        _(
            "At this pace it ends on {last}, and not on {end}. To fit it in: {command}",
            last=last,
            end=end,
            command=remedy,
        )
    ]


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
        style=_(_STYLE_NAMES[style]),
        folder=plan.folder,
    )
    whole = [headline(plan.path, last_date(collection, plan))] if plan.path.has_syllabus else []
    return "\n".join([*lines, "", *whole, *lateness(collection, plan), settings])


def status_as_json(collection: Collection, plan: Plan) -> dict[str, Any]:
    """path.json as of now, with what follows from it."""
    push, is_complete = next_push(plan, collection.now()), plan.status == COMPLETED
    return plan_as_json(plan) | {
        "next_day": plan.next_day and plan.next_day.number,
        "open_days": plan.open_days,
        "percent_complete": plan.percent,
        "concept_counts": knowledge_map(collection, plan).counts,
        "next_push": push and push.isoformat(timespec="minutes"),
        "held": is_held(plan),
        "pace_offer": reason_to_offer(plan),
        "recommendations": [each._asdict() for each in recommendations(collection, plan)] if is_complete else [],
    }


class WeeklyReport(NamedTuple):
    plan: Plan
    studies: dict[date, list[LessonSitting]]
    concepts: KnowledgeMap
    # The last sitting up to the week's end.
    last: LessonSitting | None

    def _minutes(self) -> dict[date, int]:
        return {day: round(sum(study.minutes for study in studies)) for day, studies in self.studies.items()}

    def _all(self) -> list[LessonSitting]:
        return [study for studies in self.studies.values() for study in studies]

    def as_json(self) -> dict[str, Any]:
        return {
            "plan": self.plan.slug,
            "minutes": {day.isoformat(): minutes for day, minutes in self._minutes().items()},
            "percent_complete": self.plan.percent,
            "concepts": self.concepts.counts,
            "moods": [study.mood for study in self._all() if study.mood],
            "stars": [study.stars for study in self._all() if study.stars],
            "last_activity": self.last and self.last.at.isoformat(timespec="seconds"),
            "text": self.as_text(),
        }

    def as_text(self) -> str:
        title = _("Weekly Report | {topic}", topic=self.plan.path.topic)
        lines = [f"📊 {title} · {min(self.studies):%m-%d} – {max(self.studies):%m-%d}", RULE]
        return "\n".join(lines + (self._figures() if self._all() else self._way_back()))

    def _figures(self) -> list[str]:
        plan, minutes = self.plan, self._minutes()
        names, full = _("Mon Tue Wed Thu Fri Sat Sun").split(), max(*minutes.values(), plan.path.daily_time_min)
        moods = " → ".join(f"{_FACES[s.mood]} {_(MOODS[s.mood])}" for s in self._all() if s.mood)
        stars = [study.stars for study in self._all() if study.stars]
        mean = sum(stars) / (len(stars) or 1)
        done = _("Days finished: {done} of {total}", done=len(plan.progress.learnt_days), total=plan.total_days)
        return [
            f"⏱ {_('Study time: {n} min', n=sum(minutes.values()))}",
            *(f"{names[day.weekday()]} {_bar(n / full)} {_('{n} min', n=n)}" for day, n in minutes.items()),
            f"📈 {_bar(plan.percent / 100)} {plan.percent}% · {done}",
            f"🧩 {_('Concepts: {counts}', counts=self.concepts.line())}",
            f"💭 {_('Mood')}: {moods or '—'}",
            f"✏️ {_('Simplify Quality')}: {stars_text(round(mean))}" + (f" {mean:.1f}/5" if stars else ""),
        ]

    def _way_back(self) -> list[str]:
        plan, last = self.plan, self.last
        activity = (
            _("Last activity: day {day} of the plan, on {date}.", day=last.day, date=last.at.date()) if last else ""
        )
        way = {ACTIVE: f"today {plan.slug} --short", COMPLETED: f"test {plan.slug}"}.get(
            plan.status, f"resume {plan.slug}"
        )
        return [
            _("No study this week."),
            activity or _("Last activity: none since the plan was made."),
            _("Fifteen minutes is enough to get back in: learn plan {command}", command=way),
        ]


def _bar(share: float) -> str:
    filled = max(round(share * _BAR), share > 0)
    return "█" * filled + "░" * (_BAR - filled)


def week_of(collection: Collection, plan: Plan, last_day: date) -> WeeklyReport:
    """The seven days up to `last_day`."""
    studies: dict[date, list[LessonSitting]] = {last_day - timedelta(days=back): [] for back in range(6, -1, -1)}
    last = None
    for study in plan.progress.studies.values():
        day = plan.local(study.at, collection.now()).date()
        studies.get(day, []).append(study)
        last = study if day <= last_day else last
    return WeeklyReport(plan, studies, knowledge_map(collection, plan), last)


class Recommendation(NamedTuple):
    title: str
    why: str
    command: str


def _weak_concepts(collection: Collection, plan: Plan) -> list[str]:
    """Weakest first: by misses in review and in the last test, and then by how their day went."""
    progress, weakness = plan.progress, Counter[str]()
    for concept in knowledge_map(collection, plan).concepts:
        studies, done = progress.studies_of(concept.day), progress.done.get(concept.day)
        weakness[concept.name] = (
            3 * (concept.lapses + (concept.name in progress.missed_in_test))
            + sum(max(4 - (study.stars or 4), 0) + (study.adjusted == SIMPLIFIED) for study in studies)
            + (done is None or done.outcome != PASSED)
        )
    return [name for name, weight in weakness.most_common() if weight]


def recommendations(collection: Collection, plan: Plan) -> list[Recommendation]:
    return list(islice(_all_recommendations(collection, plan), 3))


def _all_recommendations(collection: Collection, plan: Plan) -> Iterator[Recommendation]:
    topic = plan.path.topic
    if weak := _weak_concepts(collection, plan)[:3]:
        title = _("Go over {names} again", names=in_words(weak))
        day = next(day.number for day in plan.path.days if weak[0] in (concept.name for concept in day.concepts))
        yield Recommendation(title, _("they gave you the most trouble"), f"learn plan today {plan.slug} --day {day}")
    for state, why in ((LEFT_OUT, _("the days were too few for it")), (SKIPPED_CHAPTER, _("you skipped it"))):
        rest = [each for each in plan.path.chapters if each.state == state or (state == LEFT_OUT and each.only)]
        for chapter in rest[:1]:
            yield Recommendation(chapter.title, why, f"learn plan include {plan.slug} {chapter.number}")
    further = {source.file for source in plan.path.sources} - {chapter.file for chapter in plan.path.chapters}
    inside = [lead for lead in plan.path.leads if lead.source in further - {""}]
    outside = [lead for lead in plan.path.leads if not lead.source]
    for lead in (*inside[:1], *outside[:1], *inside[1:], *outside[1:]):
        yield _from_lead(plan, lead)
    for title, why, command in (
        (_("{topic} in practice", topic=topic), _("using it shows what reading hides"), "--hands-on"),
        (_("{topic} in depth", topic=topic), _("the sources hold nothing further, so search for more"), "--systematic"),
    ):
        yield Recommendation(title, why, f"learn plan new {shlex.quote(title)} {command}")
    yield Recommendation(
        _("Test yourself in a month"), _("what survives a month stays"), f"learn plan test {plan.slug}"
    )


def _from_lead(plan: Plan, lead: Lead) -> Recommendation:
    if lead.source and plan.path.has_syllabus:
        command = f"learn read {shlex.quote(f'{plan.folder}/{lead.source}')}"
        return Recommendation(lead.title, _("your sources cover it, and this plan did not"), command)
    if lead.source:
        command = f"learn read {shlex.quote(f'{plan.folder}/{lead.source}')} --section {shlex.quote(lead.title)}"
        return Recommendation(lead.title, _("your sources cover it, and this plan did not"), command)
    if lead.url:
        return Recommendation(lead.title, _("your sources lead to it"), f"learn read {shlex.quote(lead.url)}")
    command = f"learn plan new {shlex.quote(f'{plan.path.topic}: {lead.title}')}"
    return Recommendation(lead.title, _("your sources cover it, and this plan did not"), command)


def completion_text(collection: Collection, plan: Plan) -> str:
    minutes = round(sum(study.minutes for study in plan.progress.studies.values()))
    left = [day.number for day in plan.path.days if day.number not in plan.progress.done]
    lines = [
        f"🎉 {_('Plan Complete | {topic}', topic=plan.path.topic)}",
        _("Days finished: {done} of {total}", done=plan.total_days - len(left), total=plan.total_days),
        _("Study time: {n} min", n=minutes),
        _("Concepts: {counts}", counts=knowledge_map(collection, plan).line()),
        *([open_days_line(plan, left)] if left else []),
        "",
    ]
    ranks = (f"🥇 {_('Recommended')}", f"🥈 {_('Alternative')}", f"🥉 {_('Expand')}")
    for rank, each in zip(ranks, recommendations(collection, plan), strict=True):
        lines += [f"{rank}: {each.title} ({each.why})", f"   {each.command}"]
    return "\n".join(lines)


def open_days_line(plan: Plan, days: list[int]) -> str:
    names = ", ".join(_("Day {day}", day=day) for day in days)
    return _("Left open: {days}. Catch up with: learn plan today {plan}", days=names, plan=plan.slug)


def _read_path(file: Path) -> PathFile:
    return path_file.parse_path(read_decoded(file, str(file)).text, str(file))


def listing(folder: Path, collection: Collection | None, warn: Callable[[str], None]) -> list[dict[str, Any]]:
    """With the `collection` whose folder it is, progress comes from history."""
    rows = []
    for file in sorted(folder.glob(f"[!.]*/{path_file.FILE}")):
        slug = file.parent.name
        try:
            path = (
                path_file.parse_path(path_file.as_text(plan_as_json(open_plan(collection, slug))), "")
                if collection
                else _read_path(file)
            )
        except LearnError as error:
            warn(str(error))
            continue
        done = sum(day.completed for day in path.days)
        rows.append(
            {"topic": path.topic, "slug": slug, "status": path.status, "current_day": path.current_day}
            | {"total_days": len(path.days), "completed_days": done, "preferred_time": path.preferred_time}
        )
    return rows


def quiz_for(file: Path, number: int) -> dict[str, Any]:
    """A day that teaches nothing new asks about all that came before. Answers come from the kept sources."""
    path = _read_path(file)
    day = day_of(path, number)
    book = open_book(Workspace(file.parent), ".", path)
    concepts = day.concepts if day.kind == LESSON else [c for each in path.days[:number] for c in each.concepts]
    with speaking(path.language or language()):
        questions: list[dict[str, Any]] = [{"type": "feynman", "question": prompt_of(path, day)}]
        for concept in concepts:
            answer = " ".join(gist(pages_of(book.passages_on(concept))))
            questions.append(
                {"type": "concept", "question": concept_question(path.topic, concept), "answer": answer or None}
            )
        for keyword in day.keywords if day.kind == LESSON else ():
            question = _("What does “{word}” mean for {topic}? Give an example.", word=keyword, topic=path.topic)
            questions.append({"type": "keyword", "question": question})
        questions.append({"type": "simplify", "question": simplify_target(day)})
    return {
        "topic": path.topic,
        "day": number,
        "title": day.title,
        "keywords": list(day.keywords),
        "questions": questions,
    }
