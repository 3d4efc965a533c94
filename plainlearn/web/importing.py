"""Importing a file or a folder: what would come of it, with any choices; then the import, and taking it back."""

from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from starlette.responses import Response

from plainlearn.exchange import formats
from plainlearn.exchange.tables.roles import CHOICES
from plainlearn.exchange.transfer import DECK, WORDS, ImportRequest, Layout, Progress
from plainlearn.exchange.undo import undo_import
from plainlearn.review.actions import last_import
from plainlearn.web.rendering import Notice, Rendered
from plainlearn.web.request import PageRequest, Pages, see_other, takes_files
from plainlearn.web.transfer_process import Outcome, import_apart
from plainlearn.web.transfers import Transfers
from plainlearn.workspace import limits
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

# The options of `learn import`.
_TEXTS = ("deck", "encoding", "separator", "row_separator", "columns", "sheet")
_SWITCHES = ("header", "html", "fields")


def offer(request: PageRequest, status: int = 200) -> Rendered:
    values = {"collection": request.collection, "most_bytes": limits.PACKAGE_BYTES}
    return Rendered("import.html", values, status)


@takes_files(limits.PACKAGE_BYTES)
def receive(request: PageRequest) -> Rendered | Response:
    transfers, id_ = Transfers(request.collection.workspace.root), ""
    try:
        id_ = transfers.keep(request.uploads, request.form.get("places", "").splitlines())
        path = transfers.find(id_)
        assert path
        formats.detect(path)
    except LearnError as error:
        transfers.discard(id_)
        request.warn(_without_folder(str(error), path) if id_ and path else str(error))
        return offer(request, 400)
    return see_other(f"/import/{id_}")


def _without_folder(message: str, path: Path) -> str:
    return message.replace(f"{path.parent}/", "")


def _choices(request: PageRequest) -> dict[str, str]:
    return {name: value for name in (*_TEXTS, *_SWITCHES, "as") if (value := request.query.get(name))}


def _asked(request: PageRequest, path: Path) -> ImportRequest:
    given: dict[str, Any] = {name: request.query.get(name) or None for name in _TEXTS}
    given |= {name: {"yes": True, "no": False}.get(request.choice(name, ("", "yes", "no"))) for name in _SWITCHES}
    deck, fields, columns = (given.pop(name) for name in ("deck", "fields", "columns"))
    layout = Layout(columns=columns.replace("，", ",").split(",") if columns else (), **given)
    return ImportRequest(path, deck, request.choice("as", ("", WORDS, DECK)) or None, layout, fields=fields)


def show(request: PageRequest) -> Rendered:
    """The file waits on disk and the choices are in the address, so a preview outlasts a restart."""
    collection, tasks, id_ = request.collection, request.site.slow_work, request.http.path_params["id"]
    root = collection.workspace.root
    if (run := tasks.get(f"import {id_}")) and not (run.awaited() and run.error):
        is_last = (outcome := run.result) and (last := last_import(collection)) and last.id == outcome["run"]
        return Rendered(
            "imported.html", {"collection": collection, "task": run, "outcome": outcome, "may_undo": is_last}
        )
    if not (path := Transfers(root).find(id_)):
        request.warn(_("That file is no longer kept. Choose it again: a second import doubles nothing."))
        return offer(request, 404)
    if run:
        request.warn(run.error)
    asked, choices = _asked(request, path), _choices(request)
    key = f"preview {id_} {choices} {hash(frozenset(collection.file_fingerprints().items()))}"
    preview = tasks.start(key, lambda progress: import_apart(root, asked._replace(progress=progress), dry_run=True))
    # The cause may pass, so a failure is shown once.
    if preview.awaited() and preview.error:
        tasks.forget(key)
    values = {
        "collection": collection,
        "task": preview,
        "id": id_,
        "name": path.name,
        "usual_deck": ImportRequest(path).name,
        "format": formats.detect(path),
        "choices": choices,
        "roles": CHOICES,
    }
    return Rendered("import_preview.html", values)


def carry_out(request: PageRequest) -> Response:
    """One upload is imported once, however often this is sent."""
    root, id_ = request.collection.workspace.root, request.http.path_params["id"]
    transfers = Transfers(root)
    if path := transfers.find(id_):
        asked = _asked(request, path)

        def work(progress: Progress) -> Outcome:
            outcome = import_apart(root, asked._replace(progress=progress), dry_run=False)
            transfers.discard(id_)
            return outcome | {"name": asked.path.name}

        request.site.slow_work.start(f"import {id_}", work, holds_lock=True, again=lambda task: bool(task.error))
    return see_other(f"/import/{id_}?{urlencode(_choices(request))}".rstrip("?"))


def cancel(request: PageRequest) -> Response:
    if not (run := request.site.slow_work.get(f"import {request.http.path_params['id']}")) or run.is_done:
        Transfers(request.site.workspace.root).discard(request.http.path_params["id"])
    return see_other("/import")


def undo(request: PageRequest) -> Rendered:
    collection, wanted = request.collection, request.form.get("run", "")
    try:
        undo_import(collection, wanted)
    except LearnError as error:
        request.warn(str(error))
        return offer(request, 409)
    request.notices.append(Notice(_("The import was taken back.")))
    return offer(request)


PAGES: Pages = (
    ("GET", "/import", offer),
    ("POST", "/import", receive),
    ("POST", "/import/undo", undo),
    ("GET", "/import/{id}", show),
    ("POST", "/import/{id}", carry_out),
    ("POST", "/import/{id}/cancel", cancel),
)
