"""The weekly report of a plan."""

from datetime import date, timedelta
from typing import Any, NamedTuple

from plainlearn.collection.collection import Collection
from plainlearn.plans.cards import KnowledgeMap, knowledge_map
from plainlearn.plans.daily_log import stars_text
from plainlearn.plans.lessons.layout import RULE
from plainlearn.plans.path_file import ACTIVE, COMPLETED
from plainlearn.plans.plan import Plan
from plainlearn.plans.progress import MOODS, Study
from plainlearn.workspace.messages import _

_BAR = 14
_FACES = dict(zip(MOODS, "😊😐😩😞", strict=True))


class Week(NamedTuple):
    plan: Plan
    studies: dict[date, list[Study]]
    concepts: KnowledgeMap
    # The last sitting up to the week's end.
    last: Study | None

    def _minutes(self) -> dict[date, int]:
        return {day: round(sum(study.minutes for study in studies)) for day, studies in self.studies.items()}

    def _all(self) -> list[Study]:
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


def week_of(collection: Collection, plan: Plan, last_day: date) -> Week:
    """The seven days up to `last_day`."""
    studies: dict[date, list[Study]] = {last_day - timedelta(days=back): [] for back in range(6, -1, -1)}
    last = None
    for study in plan.progress.studies.values():
        day = plan.local(study.at, collection.now()).date()
        studies.get(day, []).append(study)
        last = study if day <= last_day else last
    return Week(plan, studies, knowledge_map(collection, plan), last)
