"""Opening the dictionaries for a command."""

from plainlearn.cli.dictionaries import progress_bar
from plainlearn.cli.exits import at_exit
from plainlearn.cli.output import warn
from plainlearn.collection.collection import Collection
from plainlearn.vocab.dictionaries import Library, open_library


def library_for(collection: Collection) -> Library:
    with progress_bar() as progress:
        library = open_library(collection.settings.target_language, collection.settings.own_language, progress)
    at_exit.callback(library.close)
    for warning in library.warnings:
        warn(str(warning))
    return library
