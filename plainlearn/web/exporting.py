"""Exporting all cards, or those of a search, as a file to download."""

import shutil

from starlette.responses import FileResponse, Response

from plainlearn.collection.statistics import Statistics
from plainlearn.exchange.transfer import ExportRequest, Progress
from plainlearn.web.rendering import Rendered
from plainlearn.web.request import NotFoundError, PageRequest, Pages, see_other
from plainlearn.web.transfer_process import Outcome, export_apart
from plainlearn.web.transfers import Transfers
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _, deferred

# By the format's name, how its file's name ends and what it holds.
_FORMATS = {
    "anki": (".apkg", deferred("An Anki package, with schedules, history and media")),
    "csv": (".csv", deferred("CSV, with a row for each card and its state")),
    "json": (".json", deferred("JSON, with cards, history and settings")),
    "revlog": ("-reviews.csv", deferred("Every review, for the FSRS optimiser")),
    "english-learner": ("", deferred("Words and phrases for english-learner, as a zipped folder")),
}


def offer(request: PageRequest) -> Rendered:
    collection, id_ = request.collection, request.query.get("id", "")
    if task := request.site.slow_work.get(f"export {id_}"):
        task.awaited()
    total = Statistics(collection, request.scope()).card_count()
    return Rendered(
        "export.html", {"collection": collection, "formats": _FORMATS, "total": total, "task": task, "id": id_}
    )


def start(request: PageRequest) -> Response:
    collection, name, scope = request.collection, request.form.get("format", ""), request.scope()
    if name not in _FORMATS:
        raise UsageError(_("'{name}' must be one of: {choices}", name="format", choices=" ".join(_FORMATS)))
    root = collection.workspace.root
    path = Transfers(root).new() / f"plainlearn-{collection.today()}{_FORMATS[name][0]}"

    def work(progress: Progress) -> Outcome:
        outcome, file = export_apart(root, ExportRequest(path, scope, progress), name), path
        if path.is_dir():
            file = path.with_name(shutil.make_archive(str(path), "zip", path.parent, path.name).rpartition("/")[2])
            shutil.rmtree(path)
        return outcome | {"name": file.name}

    request.site.slow_work.start(f"export {path.parent.name}", work, holds_lock=True)
    return see_other(f"/export?{request.http.url.include_query_params(id=path.parent.name).query}")


def download(request: PageRequest) -> Response:
    path = Transfers(request.site.workspace.root).find(request.http.path_params["id"])
    if not (path and path.is_file()):
        raise NotFoundError(_("that export is no longer kept; make it again"))
    return FileResponse(path, media_type="application/octet-stream", filename=path.name)


PAGES: Pages = (("GET", "/export", offer), ("POST", "/export", start), ("GET", "/export/{id}", download))
