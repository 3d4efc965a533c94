"""Plans and their lessons. An address follows the folders of `learning-data/`, as the links in a lesson do."""

import os
from typing import NamedTuple
from urllib.parse import quote

from plainlearn.collection.collection import Collection
from plainlearn.plans import layout
from plainlearn.plans.cards import STATE_NAMES, ConceptState, KnowledgeMap, knowledge_map
from plainlearn.plans.changes import STATUS_NAMES
from plainlearn.plans.lessons import Lessons
from plainlearn.plans.path_file import ChapterEntry
from plainlearn.plans.plan import FOLDER, Plan, open_plan, readings_in, slugs_in
from plainlearn.plans.replanning import as_it_stands, standing_plans
from plainlearn.tutor.offline import Tutor
from plainlearn.web import markup
from plainlearn.web.rendering import Rendered, warn_of_macros
from plainlearn.web.request import NotFoundError, PageRequest, Pages
from plainlearn.workspace.encoding import read_decoded
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.front_matter import without_front_matter
from plainlearn.workspace.messages import _


class PlanMap(NamedTuple):
    plan: Plan
    knowledge: KnowledgeMap

    @property
    def url(self) -> str:
        return f"/plans/{quote(self.plan.slug)}"

    @property
    def status(self) -> str:
        return _(STATUS_NAMES[self.plan.status])

    @property
    def is_over(self) -> bool:
        return not self.plan.is_under_way

    @property
    def state_names(self) -> dict[str, str]:
        return {state: _(name) for state, name in STATE_NAMES.items()}

    def concepts_of(self, day: int) -> list[ConceptState]:
        return [concept for concept in self.knowledge.concepts if concept.day == day]

    def file_url(self, file: str) -> str:
        return f"{self.url}/{quote(file)}"

    def around(self, name: str) -> tuple[ChapterEntry | None, ChapterEntry | None]:
        """The chapters before and after a kept file, in the author's order."""
        chapters = [None, *sorted(self.plan.path.chapters), None]
        places = (n for n, each in enumerate(chapters) if each and f"{self.plan.folder}/{each.file}" == name)
        return (chapters[place - 1], chapters[place + 1]) if (place := next(places, 0)) else (None, None)

    def lesson_url(self, day: int) -> str:
        return "/plans" + quote(self.plan.lesson_file(day).removeprefix(FOLDER))


def map_of(collection: Collection, plan: Plan) -> PlanMap:
    return PlanMap(plan, knowledge_map(collection, plan))


def overview(request: PageRequest) -> Rendered:
    collection, problems = request.collection, list[Problem]()
    maps = [map_of(collection, plan) for plan in standing_plans(collection, problems)]
    for problem in problems:
        request.warn(str(problem))
    return Rendered("plans.html", {"maps": maps, "breakdowns": readings_in(collection.workspace)})


def read(request: PageRequest) -> Rendered:
    """A lesson that has no file yet is made from the sources, and is not written."""
    collection, plan = request.collection, plan_in(request)
    workspace, name = collection.workspace, "{}/{slug}/{file}".format(FOLDER, **request.http.path_params)
    day = next((day for day in plan.path.days if plan.lesson_file(day.number) == name), None) if plan else None
    is_text = name.endswith(".md") and "/." not in name and "\0" not in name and workspace.holds(workspace.root / name)
    if is_stored := is_text and os.path.isfile(path := workspace.path(name)) and path.suffix == ".md":
        text = without_front_matter(layout.without_checksum(read_decoded(path, name).text))
    elif plan and day:
        text = Lessons(collection, plan, Tutor()).compose(day, None)
    else:
        raise NotFoundError(_("there is no page at this address"))
    html = markup.article(workspace, name, layout.in_own_language(text) if day else text)
    warn_of_macros(workspace, name, html, request.warn)
    titles = (each.title for each in plan.path.sources if f"{plan.folder}/{each.file}" == name) if plan else iter(())
    values = {
        "title": day.title if day else next(titles, name.rpartition("/")[2]),
        "day": day,
        "name": name,
        "is_stored": is_stored,
        "html": html,
    }
    return Rendered("lesson.html", {"map": plan and map_of(collection, plan), **values})


def plan_in(request: PageRequest) -> Plan | None:
    slug = request.http.path_params["slug"]
    is_a_plan = slug in slugs_in(request.collection.workspace)
    return as_it_stands(request.collection, open_plan(request.collection, slug)) if is_a_plan else None


PAGES: Pages = (
    ("GET", "/plans", overview),
    ("GET", "/plans/{slug}/{file:path}", read),
)
