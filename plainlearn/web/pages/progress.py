"""The progress page."""

from plainlearn.web.progress import progress_of
from plainlearn.web.rendering import View
from plainlearn.web.visit import Visit


def show(visit: Visit) -> View:
    collection = visit.collection
    return View("progress.html", {"collection": collection, **progress_of(collection, visit.scope())})
