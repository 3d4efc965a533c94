"""Tools for making and managing learning plans."""

from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from plainlearn.activities import permitted_source
from plainlearn.mcp.connection import Connection, Filled, Json, PlanName
from plainlearn.mcp.syllabus import Chapters, Remedy, remedied, too_few_days, within_bounds
from plainlearn.plans import making, reports
from plainlearn.plans.cards import knowledge_map
from plainlearn.plans.changes import abandon, change_pace, go_back, pause, resume, set_field
from plainlearn.plans.outline import (
    FEWEST_DAYS,
    MOST_BOOK_DAYS,
    MOST_DAYS,
    Pace,
    PlanRequest,
    day_entry,
    topic_and_language,
)
from plainlearn.plans.path_file import (
    FEWEST_MINUTES,
    LESSON,
    LOCAL_ZONE,
    MOST_MINUTES,
    USUAL_MINUTES,
    USUAL_TIME,
    Concept,
)
from plainlearn.plans.plan import find_plan
from plainlearn.plans.proposing import from_outline, propose
from plainlearn.plans.replanning import as_it_stands, standing_plans
from plainlearn.plans.reports import week_of
from plainlearn.reminders import has_sender
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.messages import _, speaking

Time = Annotated[str, Field(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$", description="Of the daily push, as HH:MM.")]
Minutes = Annotated[int, Field(ge=FEWEST_MINUTES, le=MOST_MINUTES, description="The learner's time each day.")]


class OutlinedDay(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)
    title: Filled
    kind: Literal["lesson", "hands_on", "review", "self_test"] = "lesson"
    concepts: list[Filled] = Field([], description="About three. Each becomes a card once the day is complete.")
    keywords: list[Filled] = []
    feynman_prompt: str = Field("", description="What the learner is to explain in their own words.")

    def as_entry(self, topic: str) -> Json:
        concepts = [Concept(name) for name in self.concepts or [self.title] * (self.kind == LESSON)]
        entry = day_entry(topic, self.title, self.kind, concepts, self.keywords)
        return entry | {"feynman_prompt": self.feynman_prompt or entry["feynman_prompt"]}


class PlanTools:
    def __init__(self, connection: Connection) -> None:
        self._connection, self._collection = connection, connection.collection

    def list_plans(self) -> Json:
        """Every plan, with how far it has come."""
        problems: list[Problem] = []
        plans = [reports.status_as_json(self._collection, plan) for plan in standing_plans(self._collection, problems)]
        for problem in problems:
            self._connection.warn(str(problem))
        shown = ("slug", "topic", "status", "next_day", "total_days", "percent_complete", "concept_counts", "next_push")
        return {"plans": [{key: plan[key] for key in shown} for plan in plans]}

    def get_plan(self, plan: PlanName = None) -> Json:
        """A plan day by day, its knowledge `map`, the report of its last `week`, and once it is complete,
        `recommendations`. If `pace_offer` gives a reason, offer the learner another pace."""
        collection = self._collection
        found = as_it_stands(collection, find_plan(collection, plan))
        today = found.today(collection.now())
        with found.in_its_language():
            concepts, week = knowledge_map(collection, found), week_of(collection, found, today)
            status = within_bounds(reports.status_as_json(collection, found))
            return status | {"map": concepts.as_json(), "week": week.as_json()}

    def create_plan(
        self,
        topic: str,
        outline: Annotated[tuple[OutlinedDay, ...], Field(max_length=MOST_DAYS)] = (),
        sources: Annotated[
            tuple[Filled, ...], Field(description="Public web addresses, or files in the workspace.")
        ] = (),
        days: Annotated[int, Field(ge=FEWEST_DAYS, le=MOST_BOOK_DAYS)] | None = None,
        background: Literal["none", "some", "related"] = "some",
        time: Time = USUAL_TIME,
        minutes: Minutes = USUAL_MINUTES,
        language: Literal["en", "zh"] | None = None,
        dry_run: bool = False,
        end: Annotated[date, Field(description="The last day, in place of `days`.")] | None = None,
        skip: Chapters = (),
        known: Chapters = (),
        order: Chapters = (),
        choice: Remedy = None,
    ) -> Json:
        """Make a plan of daily lessons. Give your own `outline`, and then write each lesson yourself; `sources` are
        then only noted. Or give none: the sources, or else a web search, are read, and shared out over `days`, or
        as many as they need. The first long source is the spine, and others are further reading. Show the learner the
        `chapters`, `days` and `coverage` of a `dry_run` first. If it has `too_few_days`, let them choose; without a
        `choice`, the last chapters are left out."""
        subject, asked_in = topic_and_language(topic)
        collection, today = self._collection, self._collection.now().date()
        slug = making.free_slug(collection, subject)
        zone = collection.settings.timezone or LOCAL_ZONE
        settings = {"daily_time_min": minutes, "preferred_time": time, "timezone": zone}
        request = PlanRequest(subject, sources, False, days, Pace(background), settings, typed=False, end=end)
        request = request._replace(skipped=[*map(str, skip)], known=[*map(str, known)], first=[*map(str, order)])
        with speaking(language or asked_in):
            if outline:
                proposal = from_outline(request, [day.as_entry(subject) for day in outline], today)
            else:
                given = [permitted_source(collection.workspace, source) for source in sources]
                proposal = propose(request._replace(sources=given), today, True, lambda _task, _done: None)
            shortage = too_few_days(proposal.draft) if proposal.draft.shortage else {}
            if shortage:
                proposal = proposal._replace(draft=remedied(proposal.draft, choice or "leave_out"))
            shortage = {} if choice else shortage
            for note in proposal.notes:
                self._connection.warn(note)
            if dry_run:
                return within_bounds(proposal.fields) | {"slug": slug} | shortage
            plan = making.create_plan(collection, proposal)
        if not has_sender(collection):
            self._connection.warn(_("For a push each day, run: learn cron install"))
        return within_bounds(reports.status_as_json(collection, plan)) | shortage

    def change_plan(
        self,
        plan: PlanName = None,
        action: Literal["pause", "resume", "back", "restart", "abandon", "extend", "halve", "hurry", "keep"]
        | None = None,
        day: Annotated[int, Field(ge=1, description="With back: the day to open again.")] | None = None,
        reason: Annotated[str, Field(description="With abandon: hard, easy, busy, or the learner's words.")] = "other",
        time: Time | None = None,
        minutes: Minutes | None = None,
        style: Literal["auto", "balanced", "diagrams", "code", "concise"] | None = None,
    ) -> Json:
        """Change a plan as the learner asks. The paces are extend (more days), halve (less time a day), hurry and
        keep. Before you abandon one, ask what is in the way, and offer a pace or a pause."""
        collection = self._collection
        found = find_plan(collection, plan, prefer_idle=action == "resume")
        if day and action != "back":
            self._connection.warn(_("`day` has no effect without the action `back`"))
        if action in ("pause", "resume"):
            found = (pause if action == "pause" else resume)(collection, found)
        elif action == "back":
            found = go_back(collection, found, day)
        elif action == "restart":
            with found.in_its_language():
                proposal = making.propose_restart(collection, found, PlanRequest(""), True, lambda _task, _done: None)
                found = making.restart_plan(collection, found, proposal)
        elif action == "abandon":
            found = abandon(collection, found, reason)[0]
        elif action:
            found = change_pace(collection, found, action)
        given = {"preferred_time": time, "daily_time_min": minutes, "style": style}
        if changes := {key: value for key, value in given.items() if value}:
            found = set_field(collection, found, **changes)
        return within_bounds(reports.status_as_json(collection, found))
