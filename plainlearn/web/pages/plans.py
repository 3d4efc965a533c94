"""Plans and their lessons. An address follows the folders of `learning-data/`, as the links in a lesson do."""

import os
from urllib.parse import quote

from starlette.responses import Response

from plainlearn.plans import seal
from plainlearn.plans.lessons.composing import Lessons
from plainlearn.plans.plan import BREAKDOWN, FOLDER, Plan, all_plans, open_plan, readings_in, slugs_in
from plainlearn.tutor.offline import Tutor
from plainlearn.web import markup
from plainlearn.web.maps import map_of
from plainlearn.web.rendering import View
from plainlearn.web.sides import macros_in
from plainlearn.web.visit import NotFoundError, Visit, see_other
from plainlearn.workspace.encoding import read_decoded
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import without_front_matter


def overview(visit: Visit) -> View:
    collection, problems = visit.collection, list[Problem]()
    maps = [map_of(collection, plan) for plan in all_plans(collection, problems)]
    for problem in problems:
        visit.warn(str(problem))
    return View("plans.html", {"maps": maps, "breakdowns": readings_in(collection.workspace)})


def show(visit: Visit) -> View | Response:
    if plan := _plan(visit):
        return View("plan.html", {"map": map_of(visit.collection, plan)})
    return see_other(f"/plans/{quote(visit.request.path_params['slug'], safe='')}/{BREAKDOWN}")


def read(visit: Visit) -> View:
    """A lesson that has no file yet is made from the sources, and is not written."""
    collection, plan = visit.collection, _plan(visit)
    workspace, name = collection.workspace, "{}/{slug}/{file}".format(FOLDER, **visit.request.path_params)
    day = next((day for day in plan.path.days if plan.lesson_file(day.number) == name), None) if plan else None
    is_text = name.endswith(".md") and "/." not in name and "\0" not in name and workspace.holds(workspace.root / name)
    if is_stored := is_text and os.path.isfile(path := workspace.path(name)) and path.suffix == ".md":
        text = without_front_matter(seal.unsealed(read_decoded(path, name).text))
    elif plan and day:
        text = Lessons(collection, plan, Tutor()).compose(day, None)
    else:
        raise NotFoundError(_("there is no page at this address"))
    html = markup.article(workspace, name, text)
    macros = macros_in(workspace, name, html, visit.warn)
    values = {"day": day, "name": name, "is_stored": is_stored, "html": html, "macros": macros}
    return View("lesson.html", {"map": plan and map_of(collection, plan), **values})


def _plan(visit: Visit) -> Plan | None:
    slug = visit.request.path_params["slug"]
    return open_plan(visit.collection, slug) if slug in slugs_in(visit.collection.workspace) else None
