"""Opening the workspace for a command."""

from plainlearn.app import open_collection
from plainlearn.cli.exits import at_exit
from plainlearn.cli.output import warn
from plainlearn.collection.collection import Collection
from plainlearn.review.wording import error_lines


def open_and_warn(folder: str | None, create: bool = False, quiet: bool = False) -> Collection:
    """Every command names what could not be read, every time, and goes on."""
    collection = open_collection(folder, create)
    at_exit.callback(collection.close)
    for line in () if quiet else error_lines(collection):
        warn(line)
    return collection
