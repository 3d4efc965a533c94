"""The progress page."""

from plainlearn.web.progress import progress_of
from plainlearn.web.rendering import View
from plainlearn.web.visit import Visit
from plainlearn.workspace.errors import Problem


def show(visit: Visit) -> View:
    collection, problems = visit.collection, list[Problem]()
    values = progress_of(collection, visit.scope(), problems)
    for problem in problems:
        visit.warn(str(problem))
    return View("progress.html", {"collection": collection, **values})
