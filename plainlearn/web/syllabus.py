"""A plan's page: its days, its chapters with the buttons that change them, and search in its sources."""

import re
from collections.abc import Collection, Mapping
from datetime import date
from typing import Any, NamedTuple
from urllib.parse import quote

from markupsafe import Markup, escape
from starlette.responses import Response

from plainlearn.plans import contents, replanning, reports
from plainlearn.plans.book import open_book
from plainlearn.plans.draft import Draft, chapters_named
from plainlearn.plans.path_file import (
    KNOWN,
    SKIPPED_CHAPTER,
    TO_READ,
    ChapterEntry,
    PathFile,
    parse_date,
    parse_minutes,
)
from plainlearn.plans.plan import BREAKDOWN, Plan
from plainlearn.plans.search import Query, hit_as_json
from plainlearn.plans.syllabus import days_of
from plainlearn.web.markup.links import address_of
from plainlearn.web.plans import map_of, plan_in
from plainlearn.web.rendering import Rendered
from plainlearn.web.request import NotFoundError, PageRequest, Pages, see_other
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _

_STATES = {"skip": SKIPPED_CHAPTER, "known": KNOWN, "include": TO_READ}
_MOST_HITS = 30


class ChapterRow(NamedTuple):
    chapter: ChapterEntry
    standing: str
    is_done: bool


def chapter_rows(path: PathFile, done: Collection[int] = ()) -> list[ChapterRow]:
    days = days_of(path)
    return [
        ChapterRow(each, contents.standing(each, days[each.file]), contents.is_read(each, days, done))
        for each in path.chapters
    ]


def with_chapter_changed(draft: Draft, form: Mapping[str, str]) -> tuple[Draft, int] | None:
    """With the chapter's number. None if no chapter's button was pressed."""
    if not (verb := next((verb for verb in (*_STATES, "order") if verb in form), None)):
        return None
    named = chapters_named(draft.decided, [form[verb]])
    return draft.ordered(named) if verb == "order" else replanning.marked(draft, named, _STATES[verb]), named[0].number


def show(request: PageRequest) -> Rendered | Response:
    if not (plan := plan_in(request)):
        return see_other(f"/plans/{quote(request.http.path_params['slug'], safe='')}/{BREAKDOWN}")
    if words := request.query.get("q", "").strip():
        return _page(request, plan, "hits", hits=_hits(request, plan, words[:500]))
    return _page(request, plan, request.choice("view", ("days", "chapters") if plan.path.has_syllabus else ("days",)))


def _page(request: PageRequest, plan: Plan, view: str, **values: Any) -> Rendered:
    collection, path = request.collection, plan.path
    for line in reports.lateness(collection, plan):
        request.warn(line)
    own = {chapter.file for chapter in path.chapters}
    values |= {"map": map_of(collection, plan), "view": view, "chapters": chapter_rows(path, plan.progress.learnt_days)}
    values |= {"further": [source for source in path.sources if source.file not in own]}
    headline = path.has_syllabus and contents.extent(path, replanning.last_date(collection, plan))
    return Rendered("plan.html", {"headline": headline, "end": None, "minutes": None, "remedies": {}, **values})


def _hits(request: PageRequest, plan: Plan, words: str) -> list[tuple[dict[str, Any], str, Markup]]:
    book = open_book(request.collection.workspace, plan.folder, plan.path)
    hits = [hit_as_json(hit, plan.path) for hit in book.search(words, _MOST_HITS)]
    for problem in book.problems:
        request.warn(problem)
    any_word = re.compile(f"({'|'.join(pattern.pattern for pattern in Query(words).patterns)})", re.IGNORECASE)

    def marked(text: str) -> Markup:
        pieces = enumerate(any_word.split(text.replace("`", "")))
        return Markup().join(Markup("<mark>{}</mark>").format(each) if n % 2 else escape(each) for n, each in pieces)

    return [
        (hit, address_of(plan.file, f"{quote(hit['source'])}#{hit['section']}"), marked(hit["text"])) for hit in hits
    ]


def change(request: PageRequest) -> Rendered | Response:
    if not (plan := plan_in(request)):
        raise NotFoundError(_("there is no page at this address"))
    collection, form = request.collection, request.form
    draft, anchor = replanning.draft_of(collection, plan), ""
    if changed := with_chapter_changed(draft, form):
        draft, anchor = changed[0], f"#chapter-{changed[1]}"
    else:
        end, minutes = _end_and_minutes(request, plan)
        if end or plan.path.end_date:
            draft = replanning.ending_on(collection, plan, end)(draft)
        draft = draft.with_fields({"daily_time_min": minutes})
        if (remedies := contents.remedies(draft)) and form.get("fit") not in remedies:
            shortage = contents.shortage_text(draft)
            return _page(request, plan, "chapters", end=end, minutes=minutes, remedies=remedies, shortage=shortage)
        draft = remedies[form["fit"]].draft if remedies else draft
    replanning.replan(collection, plan, lambda current: current.with_decisions_of(draft))
    return see_other(f"/plans/{quote(plan.slug)}?view=chapters{anchor}")


def _end_and_minutes(request: PageRequest, plan: Plan) -> tuple[date | None, int]:
    end, minutes = request.form.get("end"), request.form.get("minutes")
    try:
        return parse_date(end) if end else None, parse_minutes(minutes) if minutes else plan.path.daily_time_min
    except ValueError as error:
        raise UsageError(_("'{key}' cannot be used; give {expected}", key=f"{end} {minutes}", expected=error)) from None


PAGES: Pages = (
    ("GET", "/plans/{slug}", show),
    ("POST", "/plans/{slug}", change),
)
