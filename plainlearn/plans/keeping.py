"""Recording a plan's events, and bringing its views up to date."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from typing import Any

from plainlearn.collection.collection import Collection
from plainlearn.collection.recording import Draft
from plainlearn.plans import path_file
from plainlearn.plans.daily_log import log_files
from plainlearn.plans.plan import RECORDED, Plan, all_plans, open_plan
from plainlearn.plans.progress import EDITED, EVENT, Completion, Study, events_of, progress_of
from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.files import write_together

Fields = Mapping[str, Any]


def event_draft(slug: str, plan_id: str, fields: Fields) -> Draft:
    return Draft(EVENT, None, {"plan": slug, "plan_id": plan_id, **fields})


def record(
    collection: Collection,
    plan: Plan,
    *events: Fields,
    also: Sequence[Draft] = (),
    change: Callable[[dict[str, Any]], None] | None = None,
) -> Plan:
    """Returns the plan as it then stands. `change` edits what path.json itself holds, such as the time of day."""
    with collection.lock:
        collection.refresh()
        plan = open_plan(collection, plan.slug)
        stored = plan.path.fields
        if change:
            change(changed := deepcopy(dict(stored)))
            plan = plan._replace(path=path_file.parse_path(path_file.as_text(changed), plan.file))
        collection.record(*(event_draft(plan.slug, plan.path.id, fields) for fields in (*plan.edits, *events)), *also)
        progress = progress_of(events_of(collection.events_named(EVENT), plan.slug, plan.path.id))
        _write(collection, plan._replace(progress=progress), stored, events and events[-1].get("sitting"))
        return open_plan(collection, plan.slug)


def update_views(collection: Collection) -> list[Problem]:
    """For before and after a merge. Edits become events, and a plan that has neither is left as it was written."""
    problems: list[Problem] = []
    for plan in all_plans(collection, []):
        try:
            if plan.edits or RECORDED in plan.path.fields:
                record(collection, plan)
        except LearnError as error:
            problems.append(error.as_problem(plan.file))
    return problems


def as_json(plan: Plan) -> dict[str, Any]:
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


def _day_view(written: Fields, done: Completion | None, studies: Sequence[Study]) -> Fields:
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


def _write(collection: Collection, plan: Plan, stored: Fields, live: object) -> None:
    workspace, fields = collection.workspace, as_json(plan)
    with plan.in_its_language():
        files = log_files(workspace, plan.folder, plan.path.topic, plan.progress.studies.values(), live)
    if fields != stored:
        files[plan.file] = path_file.as_text(fields)
    write_together({workspace.path(name): text for name, text in files.items()})
