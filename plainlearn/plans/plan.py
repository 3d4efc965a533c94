"""A plan: its path.json together with its progress. Opening one writes nothing; `record` updates its files."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from copy import deepcopy
from datetime import date, datetime
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from plainlearn.collection.collection import Collection
from plainlearn.history.events import Event, PlanStep
from plainlearn.plans import path_file
from plainlearn.plans.daily_log import log_files
from plainlearn.plans.path_file import ABANDONED, ACTIVE, COMPLETED, PAUSED, Day, PathFile
from plainlearn.plans.progress import EDITED, Completion, LessonSitting, PlanProgress, progress_of, steps_of
from plainlearn.workspace.encoding import read_decoded
from plainlearn.workspace.errors import LearnError, Problem, UsageError
from plainlearn.workspace.files import write_together
from plainlearn.workspace.messages import _, language, speaking
from plainlearn.workspace.paths import Workspace

FOLDER = "learning-data"
# Beside the plans, each text that was read has a folder that starts so, and holds this file.
READING_PREFIX, BREAKDOWN = "quick-", "breakdown.md"
# In path.json: its progress as it was last written, by which an edit is told from a view that is out of date.
RECORDED = "recorded"

_Fields = Mapping[str, Any]


class Plan(NamedTuple):
    # The name of its folder.
    slug: str
    path: PathFile
    progress: PlanProgress
    # Edits of path.json that count already, and become events with the next write.
    edits: Sequence[PlanStep]

    @property
    def folder(self) -> str:
        return f"{FOLDER}/{self.slug}"

    @property
    def file(self) -> str:
        return f"{self.folder}/{path_file.FILE}"

    @property
    def total_days(self) -> int:
        return len(self.path.days)

    @property
    def status(self) -> str:
        return _status(self.progress, self.path)

    @property
    def is_under_way(self) -> bool:
        return self.status in (ACTIVE, PAUSED)

    @property
    def next_day(self) -> Day | None:
        """The first that is not complete."""
        return next((day for day in self.path.days if day.number not in self.progress.done), None)

    @property
    def percent(self) -> int:
        return round(100 * sum(day.number in self.progress.learnt_days for day in self.path.days) / self.total_days)

    @property
    def open_days(self) -> list[int]:
        return [day for day in self.progress.open_days if day <= self.total_days]

    def day(self, number: int | None) -> Day:
        """Without a number, the next."""
        if number is None and self.next_day:
            return self.next_day
        if number is None:
            raise LearnError(
                _(
                    "every day is complete; `learn plan test {plan}` tests you, and --day N opens a day again",
                    plan=self.slug,
                ),
                self.slug,
            )
        return day_of(self.path, number)

    def lesson_file(self, day: int) -> str:
        return f"{self.folder}/lessons/day-{day:02}.md"

    def local(self, moment: datetime, now: datetime) -> datetime:
        """On the plan's wall clock."""
        return moment.astimezone(ZoneInfo(self.path.zone) if self.path.zone else now.tzinfo)

    def today(self, now: datetime) -> date:
        return self.local(now, now).date()

    def in_its_language(self) -> AbstractContextManager[None]:
        return speaking(self.path.language or language())


def day_of(path: PathFile, number: int) -> Day:
    if not 1 <= number <= len(path.days):
        raise UsageError(_("there is no day {day}; give one from 1 to {most}", day=number, most=len(path.days)))
    return path.days[number - 1]


def _status(progress: PlanProgress, path: PathFile) -> str:
    is_over = progress.announced or all(day.number in progress.done for day in path.days)
    return COMPLETED if progress.status != ABANDONED and is_over else progress.status


def slugs_in(workspace: Workspace) -> list[str]:
    return sorted(file.parent.name for file in (workspace.root / FOLDER).glob(f"[!.]*/{path_file.FILE}"))


def readings_in(workspace: Workspace) -> list[str]:
    return sorted(file.parent.name for file in (workspace.root / FOLDER).glob(f"{READING_PREFIX}*/{BREAKDOWN}"))


def all_plans(collection: Collection, problems: list[Problem]) -> list[Plan]:
    plans, slugs = [], slugs_in(collection.workspace)
    steps = collection.events(PlanStep) if slugs else []
    for slug in slugs:
        try:
            plans.append(_read(collection, slug, steps))
        except LearnError as error:
            problems.append(error.as_problem(f"{FOLDER}/{slug}"))
    return plans


def open_plan(collection: Collection, slug: str) -> Plan:
    return _read(collection, slug, collection.events(PlanStep))


def find_plan(collection: Collection, name: str | None, prefer_idle: bool = False) -> Plan:
    """By its folder, its topic or the start of either. Without a name, the only one, or the only one under way."""
    if name in slugs_in(collection.workspace):
        return open_plan(collection, str(name))
    problems: list[Problem] = []
    plans, wanted = all_plans(collection, problems), (name or "").casefold()
    fitting = [plan for plan in plans if plan.path.topic.casefold() == wanted]
    fitting = fitting or [p for p in plans if p.slug.startswith(wanted) or p.path.topic.casefold().startswith(wanted)]
    for statuses in ((PAUSED, ABANDONED), (PAUSED,)) if prefer_idle else ((ACTIVE, PAUSED), (ACTIVE,)):
        fitting = [plan for plan in fitting if plan.status in statuses] or fitting
    if len(fitting) == 1:
        return fitting[0]
    if problems and not fitting:
        raise LearnError(problems[0].message, problems[0].file, problems[0].line)
    if not plans:
        raise LearnError(_("there is no plan yet; make one with `learn plan new TOPIC --source PATH_OR_URL`"))
    names = ", ".join(plan.slug for plan in fitting or plans)
    if fitting:
        raise UsageError(_("name one of these plans: {names}", names=names))
    raise LearnError(_("there is no plan '{name}'; the plans are: {names}", name=name, names=names))


def _read(collection: Collection, slug: str, steps: Sequence[PlanStep]) -> Plan:
    file = f"{FOLDER}/{slug}/{path_file.FILE}"
    path = path_file.parse_path(read_decoded(collection.workspace.path(file), file).text, file)
    own = steps_of(steps, slug, path.id)
    progress = progress_of(own)
    # Without its history, as in a copy of the folder, a plan starts from what its file says.
    recorded = path.fields.get(RECORDED) if own else None
    edits = [edit.replace(by="edit") for edit in _edits(path, recorded if isinstance(recorded, dict) else {}, progress)]
    for edit in edits:
        progress.apply(edit.replace(at=collection.now()))
    return Plan(slug, path, progress, edits)


def _edits(path: PathFile, recorded: Mapping[str, Any], progress: PlanProgress) -> Iterator[PlanStep]:
    listed = recorded.get("completed")
    completed = listed if isinstance(listed, list) else list(progress.done)
    if "current_day" in path.fields and path.current_day not in (recorded.get("current_day"), progress.current_day):
        yield PlanStep(action="move", plan_day=path.current_day)
    if "status" in path.fields and path.status not in (recorded.get("status"), _status(progress, path)):
        yield PlanStep(action="status", status=path.status)
    for day in path.days:
        if day.completed and day.number not in completed and day.number not in progress.done:
            yield PlanStep(action="complete", plan_day=day.number, outcome=EDITED)
        elif not day.completed and listed and day.number in completed and day.number in progress.done:
            yield PlanStep(action="reopen", plan_day=day.number)


def record(
    collection: Collection,
    plan: Plan,
    *steps: PlanStep,
    also: Sequence[Event] = (),
    change: Callable[[dict[str, Any]], None] | None = None,
) -> Plan:
    """Returns the plan as it then stands. `change` edits what path.json itself holds, such as the time of day."""
    steps = tuple(_with_sections(step, plan) for step in steps)
    with collection.lock:
        collection.refresh()
        plan = open_plan(collection, plan.slug)
        stored = plan.path.fields
        if change:
            change(changed := deepcopy(dict(stored)))
            plan = plan._replace(path=path_file.parse_path(path_file.as_text(changed), plan.file))
        collection.record(
            *(step.replace(plan=plan.slug, plan_id=plan.path.id) for step in (*plan.edits, *steps)), *also
        )
        progress = progress_of(steps_of(collection.events(PlanStep), plan.slug, plan.path.id))
        _write(collection, plan._replace(progress=progress), stored, steps[-1].sitting if steps else None)
        return open_plan(collection, plan.slug)


def _with_sections(step: PlanStep, plan: Plan) -> PlanStep:
    """History says what was read on a day, since another clone may be laying the days out differently."""
    if step.action not in ("study", "complete") or not step.plan_day or step.plan_day > plan.total_days:
        return step
    return step.replace(sections=[place.name for place in plan.day(step.plan_day).sections] or None)


def plan_as_json(plan: Plan) -> dict[str, Any]:
    """What path.json holds, with its progress as of now."""
    progress, fields = plan.progress, dict(plan.path.fields)
    state = {"status": plan.status, "current_day": min(progress.current_day, plan.total_days + 1)}
    days = []
    for place, day in enumerate(fields["days"], 1):
        number = int(day.get("day") or place)
        days.append({**day, **_day_view(day, progress.done.get(number), progress.studies_of(number))})
    recorded = {**state, "completed": sorted(progress.done)}
    identity = {"slug": plan.slug, "plan_id": plan.path.id, "total_days": plan.total_days}
    return {**fields, **identity, **state, "days": days, RECORDED: recorded}


def _day_view(written: _Fields, done: Completion | None, studies: Sequence[LessonSitting]) -> _Fields:
    completed_at = done and done.at.isoformat(timespec="seconds")
    if done and done.outcome == EDITED and written.get("completed_at"):
        completed_at = written["completed_at"]
    view: dict[str, Any] = {"completed": done is not None, "completed_at": completed_at}
    if studies:
        planned, actual = studies[0].planned, round(sum(study.minutes for study in studies))
        adjusted = [study.adjusted for study in studies if study.adjusted]
        view |= {
            "planned_time_min": planned,
            "actual_time_min": actual,
            "time_ratio": round(actual / planned, 2) if planned else None,
            "adjusted_content": adjusted[-1] if adjusted else None,
        }
    return view


def _write(collection: Collection, plan: Plan, stored: _Fields, live: str | None) -> None:
    workspace, fields = collection.workspace, plan_as_json(plan)
    with plan.in_its_language():
        files = log_files(workspace, plan.folder, plan.path.topic, plan.progress.studies.values(), live)
    if fields != stored:
        files[plan.file] = path_file.as_text(fields)
    write_together({workspace.path(name): text for name, text in files.items()})
