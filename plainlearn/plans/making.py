"""Writing a plan that was proposed, and starting one over."""

import os
import shutil
from dataclasses import replace
from itertools import count
from typing import Any

from plainlearn import history
from plainlearn.collection.collection import Collection
from plainlearn.documents.tree import Document
from plainlearn.history.events import PlanStep
from plainlearn.plans import path_file, proposing
from plainlearn.plans.book import open_book
from plainlearn.plans.gathering import GIVEN, FoundSource, Gathered, Report
from plainlearn.plans.outline import PlanRequest, slug_of, slugs_from
from plainlearn.plans.plan import FOLDER, RECORDED, Plan, all_plans, open_plan, plan_as_json, record
from plainlearn.plans.proposing import Proposal
from plainlearn.plans.replanning import draft_of, up_to_date
from plainlearn.plans.sources import RECORD, Files, record_title
from plainlearn.plans.updating import last_source_number, with_sources
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import TEMPORARY_SUFFIX, sync_folder, write_together
from plainlearn.workspace.messages import _

# In the browser, /plans/new is the page that makes a plan.
_PAGE = "new"
_DAY_PROGRESS = ("planned_time_min", "actual_time_min", "time_ratio", "adjusted_content", "fixed")


def free_slug(collection: Collection, topic: str) -> str:
    for plan in all_plans(collection, []):
        if plan.path.topic.casefold() == topic.casefold():
            raise LearnError(
                _("there is a plan on this topic; `learn plan restart {plan}` starts it over", plan=plan.slug),
                plan.folder,
            )
    names = slugs_from(slug_of(topic))
    return next(
        name for name in names if name != _PAGE and not os.path.lexists(collection.workspace.root / FOLDER / name)
    )


def create_plan(collection: Collection, proposal: Proposal) -> Plan:
    """The folder appears whole or not at all."""
    workspace = collection.workspace
    with collection.lock:
        history.require_writable(workspace)
        slug = free_slug(collection, proposal.fields["topic"])
        fields = _fresh({**proposal.fields, "slug": slug}, 1)
        title = record_title(fields["topic"])
        files: Files = {**proposal.files, RECORD: f"{title}\n\n{proposal.record}"}
        files[path_file.FILE] = path_file.as_text(fields)
        staging = workspace.path(f"{FOLDER}/.{history.new_id()}{TEMPORARY_SUFFIX}")
        try:
            write_together({staging / name: text for name, text in files.items()})
            collection.record(PlanStep(plan=slug, plan_id=fields["plan_id"], action="start", topic=fields["topic"]))
            staging.rename(staging.with_name(slug))
        finally:
            shutil.rmtree(staging, ignore_errors=True)
        sync_folder(staging.parent)
        return open_plan(collection, slug)


def _fresh(fields: dict[str, Any], version: int) -> dict[str, Any]:
    state = {"status": path_file.ACTIVE, "current_day": 1}
    days = [
        {key: value for key, value in day.items() if key not in _DAY_PROGRESS}
        | {"completed": False, "completed_at": None}
        for day in fields["days"]
    ]
    identity = {"version": version, "plan_id": history.new_id()[:12]}
    return {**fields, **state, "days": days, **identity, RECORDED: {**state, "completed": []}}


def restart_plan(collection: Collection, plan: Plan, proposal: Proposal | None) -> Plan:
    """From day 1, with the same days or those of a proposal. The old path.json and lessons are put aside."""
    workspace = collection.workspace
    with collection.lock:
        plan = up_to_date(collection, record(collection, plan))
        taken = (f"{plan.folder}/path-v{{}}-backup.json", f"{plan.folder}/lessons-v{{}}")
        version = next(n for n in count(1) if not any(workspace.status(name.replace("{}", str(n))) for name in taken))
        backup, old_lessons = (name.replace("{}", str(version)) for name in taken)
        renewed = proposal.fields if proposal else {"created_at": collection.now().date().isoformat()}
        fields = _fresh({**plan.path.fields, **renewed, "slug": plan.slug}, version + 1)
        files: Files = {backup: path_file.as_text(plan_as_json(plan))}
        if proposal and proposal.files:
            files |= with_sources(collection, plan, proposal.files, proposal.record)
        write_together({workspace.path(name): text for name, text in files.items()})
        if workspace.status(f"{plan.folder}/lessons"):
            workspace.path(f"{plan.folder}/lessons").rename(workspace.path(old_lessons))
        collection.record(PlanStep(plan=plan.slug, plan_id=fields["plan_id"], action="start", topic=plan.path.topic))
        write_together({workspace.path(plan.file): path_file.as_text(fields)})
        return open_plan(collection, plan.slug)


def propose_restart(
    collection: Collection, plan: Plan, request: PlanRequest, has_model: bool, report: Report
) -> Proposal | None:
    """From other sources if it asks for some, and else from the kept text. None: the days that were written by hand."""
    path, today, last = plan.path, collection.now().date(), last_source_number(collection, plan)
    is_plain = request == PlanRequest("")
    settings = {key: path.fields[key] for key in path_file.SETTINGS if key in path.fields} | dict(request.settings)
    request = request._replace(topic=path.topic, settings=settings)
    if request.sources or request.searches:
        return proposing.propose(request, today, has_model, report, last)
    if path.has_syllabus:
        draft = replace(draft_of(collection, plan), settled={}, resized={})
        draft = draft.with_fields(settings | {"created_at": today.isoformat(), "end_date": None})
        return Proposal(draft if is_plain else proposing.as_requested(draft, request, today), {}, "", [])
    if is_plain and not any(concept.section for concept in path.concepts):
        return None
    book = open_book(collection.workspace, plan.folder, path)
    found = [
        FoundSource(_as_given(chapter.document, chapter.file, chapter.url), GIVEN, 3, _("kept text"))
        for chapter in book.chapters
    ]
    if not path.sources:
        return proposing.propose(request, today, has_model, report, last)
    proposal = proposing.from_sources(request._replace(reads_all=True), Gathered(found), today, has_model, report, last)
    note = _("The kept text may lack chapters, tables and pictures; give the book again with --source to have them.")
    draft = proposal.draft.with_fields({key: path.fields[key] for key in ("media", "leads") if key in path.fields})
    return proposal._replace(draft=draft, notes=[*book.problems, *proposal.notes, note])


def _as_given(document: Document, file: str, url: str | None) -> Document:
    return replace(document, name=url or file, url=url)
