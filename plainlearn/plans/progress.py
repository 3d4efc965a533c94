"""A plan's progress, from its events."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from plainlearn.history.events import PlanStep
from plainlearn.plans.path_file import ABANDONED, ACTIVE, STATUSES
from plainlearn.workspace.messages import deferred

# How a day came to be complete.
PASSED, SKIPPED, EDITED = "passed", "skipped", "edited"
PASSING_STARS = 3
CORE_ONLY, SIMPLIFIED, EXTENDED, NO_FEYNMAN = ADJUSTMENTS = ("core_only", "simplified", "extended", "no_feynman")
MOODS = {
    "positive": deferred("Positive"),
    "neutral": deferred("Neutral"),
    "exhausted": deferred("Exhausted"),
    "want_to_quit": deferred("Want to quit"),
}


class LessonSitting(NamedTuple):
    """One sitting over a lesson. Each answer adds its part."""

    id: str
    day: int
    at: datetime
    minutes: float = 0
    planned: int = 0
    restate: str = ""
    weak_points: tuple[str, ...] = ()
    simplified: str = ""
    stars: int | None = None
    # The model that gave the stars. Without one, they are the learner's own.
    model: str | None = None
    mood: str | None = None
    adjusted: str | None = None
    outcome: str | None = None

    def with_answer(self, step: PlanStep) -> "LessonSitting":
        """What the step leaves out, or gives out of range, stays as it was."""
        given: dict[str, Any] = {
            "minutes": step.minutes if 0 <= (step.minutes or 0) < 10_000 else None,
            "planned": step.planned if (step.planned or 0) > 0 else None,
            "restate": step.restate,
            "weak_points": None if step.weak_points is None else tuple(step.weak_points),
            "simplified": step.simplified,
            "stars": step.stars if step.stars in range(1, 6) else None,
            "model": step.model,
            "mood": step.mood if step.mood in MOODS else None,
            "adjusted": step.adjusted,
            "outcome": step.outcome,
        }
        return self._replace(**{name: value for name, value in given.items() if value is not None})


class Completion(NamedTuple):
    at: datetime
    outcome: str


@dataclass
class PlanProgress:
    status: str = ACTIVE
    # The day that the next push sends.
    current_day: int = 1
    done: dict[int, Completion] = field(default_factory=dict)
    studies: dict[str, LessonSitting] = field(default_factory=dict)
    # When it was last started or resumed.
    since: datetime | None = None
    # When a lesson was first and last handed out, by a push or by studying ahead of it.
    first_lesson: datetime | None = None
    last_lesson: datetime | None = None
    last_push: tuple[int, datetime] | None = None
    # When the completion message was written.
    announced: datetime | None = None
    # Sittings up to this one have had their offer of another pace.
    paced_after: int = 0
    missed_in_test: tuple[str, ...] = ()
    # The names of the sections that each day held when it was completed, or else last studied or resized.
    sections: dict[int, tuple[str, ...]] = field(default_factory=dict)
    # The concepts that were known when a self-test last asked them.
    known_in_tests: frozenset[str] = frozenset()
    # The minutes that each day was cut or grown to.
    resized: dict[int, int] = field(default_factory=dict)

    @property
    def open_days(self) -> list[int]:
        """Handed out, and not complete."""
        return [day for day in range(1, self.current_day) if day not in self.done]

    @property
    def learnt_days(self) -> set[int]:
        return {day for day, completion in self.done.items() if completion.outcome != ABANDONED}

    def studies_of(self, day: int) -> list[LessonSitting]:
        return [study for study in self.studies.values() if study.day == day]

    def apply(self, step: PlanStep) -> None:
        """A step that makes no sense changes nothing."""
        action, at = step.action, step.at
        day = step.plan_day if step.plan_day and 0 < step.plan_day < 10_000 else None
        if day and step.sections:
            self._hold(day, step)
        if action == "start":
            self.since = at
        elif action == "status" and step.status and step.status in STATUSES:
            # When an edit was made is not known, so it must not put the next push off.
            self._set_status(self.since if step.by else at, step.status)
        elif action == "announce":
            self.announced = at
        elif action == "pace":
            self.paced_after = len(self.studies)
        elif action == "test":
            self.missed_in_test = tuple(step.missed or ())
            self.known_in_tests = self.known_in_tests.union(step.known or ()).difference(self.missed_in_test)
        elif day and action == "push":
            self.last_push = (day, at)
            self._hand_out(day, at)
        elif day and action == "resize" and 1 <= (step.minutes or 0) < 10_000:
            self.resized[day] = int(step.minutes or 0)
        elif day and action == "move":
            self._move(day)
        elif day and action == "reopen":
            self.done.pop(day, None)
        elif day and action == "complete":
            self.done.setdefault(day, Completion(at, str(step.outcome)))
        elif day and action == "study":
            self._study(day, step)

    def _hold(self, day: int, step: PlanStep) -> None:
        """Two clones may each complete a day of the same number, with other sections in it."""
        if day not in self.done:
            self.sections[day] = tuple(step.sections or ())
        elif step.outcome is not None:
            self.sections[day] = tuple(dict.fromkeys((*self.sections.get(day, ()), *(step.sections or ()))))

    def _set_status(self, since: datetime | None, status: str) -> None:
        if status == ACTIVE and self.status != ACTIVE:
            self.since, self.announced = since, None
            self.done = {day: self.done[day] for day in sorted(self.learnt_days)}
        self.status = status

    def _move(self, day: int) -> None:
        """Going back opens the days from there on. Going forward leaves the days in between open."""
        if day < self.current_day:
            self.done = {number: completion for number, completion in self.done.items() if number < day}
            self.announced = None
        self.current_day = day

    def _hand_out(self, day: int, at: datetime) -> None:
        if day >= self.current_day:
            self.current_day = day + 1
            self.first_lesson, self.last_lesson = self.first_lesson or at, at

    def _study(self, day: int, step: PlanStep) -> None:
        sitting, at = str(step.sitting), step.at
        study = self.studies.get(sitting, LessonSitting(sitting, day, at)).with_answer(step)
        self.studies[sitting] = study if study.outcome and step.outcome is None else study._replace(at=at)
        if day == self.current_day:
            self._hand_out(day, at)
        if step.outcome is not None:
            self.done.setdefault(day, Completion(at, step.outcome))


def progress_of(steps: Iterable[PlanStep]) -> PlanProgress:
    progress = PlanProgress()
    for step in steps:
        progress.apply(step)
    return progress


def steps_of(steps: Iterable[PlanStep], slug: str, plan_id: str) -> list[PlanStep]:
    return [step for step in steps if (step.plan, step.plan_id) == (slug, plan_id)]
