"""Syncing with git: how things stand, and a sync that never asks for a password."""

from contextlib import closing
from typing import Any

from starlette.responses import Response

from plainlearn.review.wording import orphans_line
from plainlearn.sync import syncing
from plainlearn.sync.conflicts import open_conflicts
from plainlearn.sync.git import find_repository
from plainlearn.sync.remote import Timeouts, address_of, remove_remote
from plainlearn.sync.report import count_unsynced
from plainlearn.web.rendering import Rendered
from plainlearn.web.request import PageRequest, Pages, see_other
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _, language, use_language

_KEY = "sync"
# With a time limit, git has no terminal and may ask nothing.
_TIMEOUTS = Timeouts(60, 300)


def show(request: PageRequest) -> Rendered:
    task = request.site.slow_work.get(_KEY)
    values: dict[str, Any] = {"task": task, "is_running": task and not task.awaited()}
    values["may_name_remote"] = request.visitor.is_at_the_computer
    collection = values["collection"] = request.collection
    if not values["is_running"]:
        setup, repository = syncing.sync_setup(collection.workspace), find_repository(collection.workspace)
        is_ready = repository and setup.remote and not setup.obstacle
        values |= {
            "setup": setup,
            "address": address_of(repository, setup.remote) if repository and setup.remote else "",
            "unsynced": count_unsynced(repository) if repository and is_ready else None,
            "conflicts": open_conflicts(collection) if repository else [],
            "orphans": orphans_line(collection),
        }
    return Rendered("sync.html", values)


def start(request: PageRequest) -> Response:
    """While one runs, asking again starts no other."""
    site, workspace = request.site, request.collection.workspace
    address, spoken = request.form.get("address", "").strip() or None, language()
    # Git would reach it with this user's keys and rights, and bring what it holds into the workspace.
    if address and not request.visitor.is_at_the_computer:
        raise UsageError(_("a repository is named on the computer; run `learn sync --remote URL` there"))

    def work(_progress: object) -> dict[str, Any]:
        is_first = address and not syncing.sync_setup(workspace).remote
        with closing(site.open()) as collection:
            use_language(spoken)
            report, at = syncing.sync(collection, _TIMEOUTS, address), collection.now()
        # A mistyped address could not be corrected here.
        if is_first and report.outcome == "offline" and (repository := find_repository(workspace)):
            remove_remote(repository)
        return {"report": report, "at": at, "address": address or ""}

    site.slow_work.start(_KEY, work, again=lambda _task: True)
    return see_other("/sync")


PAGES: Pages = (("GET", "/sync", show), ("POST", "/sync", start))
