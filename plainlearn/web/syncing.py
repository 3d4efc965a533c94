"""Syncing with git: how things stand, and a sync that never asks for a password."""

from contextlib import closing
from typing import Any

from starlette.responses import Response

from plainlearn.review.wording import orphans_line
from plainlearn.sync import syncing
from plainlearn.sync.conflicts import open_conflicts
from plainlearn.sync.git import find_repository
from plainlearn.sync.remote import Timeouts, address_of
from plainlearn.sync.report import count_unsynced
from plainlearn.web.rendering import Notice, Rendered
from plainlearn.web.request import PageRequest, Pages, see_other
from plainlearn.web.site import SYNC
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _

# With a time limit, git has no terminal and may ask nothing.
_TIMEOUTS = Timeouts(60, 300)


def show(request: PageRequest) -> Rendered:
    task = request.site.slow_work.get(SYNC)
    values: dict[str, Any] = {"task": task, "is_running": task and not task.awaited()}
    values["may_name_remote"] = request.visitor.is_at_the_computer
    collection = values["collection"] = request.collection
    if not values["is_running"]:
        # A sync that was asked for has a report instead.
        if task and not (task.result or task.error):
            request.notices += map(Notice, request.site.sync_lines)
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
    address = request.form.get("address", "").strip() or None
    # Git would reach it with this user's keys and rights, and bring what it holds into the workspace.
    if address and not request.visitor.is_at_the_computer:
        raise UsageError(_("a repository is named on the computer; run `learn sync --remote URL` there"))

    def work(_progress: object) -> dict[str, Any]:
        with closing(request.open()) as collection:
            report = syncing.sync_if_reached(collection, _TIMEOUTS, address)
            return {"report": report, "at": collection.now(), "address": address or ""}

    request.site.slow_work.start(SYNC, work, again=lambda _task: True)
    return see_other("/sync")


PAGES: Pages = (("GET", "/sync", show), ("POST", "/sync", start))
