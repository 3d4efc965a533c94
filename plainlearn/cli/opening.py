"""Opening the workspace for a command."""

from plainlearn.app import open_collection
from plainlearn.cli.exits import at_exit
from plainlearn.cli.output import warn
from plainlearn.collection.collection import Collection
from plainlearn.workspace.messages import _

_MOST_WARNINGS = 5


def open_and_warn(folder: str | None, create: bool = False, quiet: bool = False) -> Collection:
    """Every command names what could not be read, every time, and goes on."""
    collection = open_collection(folder, create)
    at_exit.callback(collection.close)
    errors = [] if quiet else collection.problems(errors_only=True)
    for problem in errors[:_MOST_WARNINGS]:
        warn(str(problem))
    if len(errors) > _MOST_WARNINGS:
        warn(_("and {n} more; `learn check` lists them", n=len(errors) - _MOST_WARNINGS))
    return collection
