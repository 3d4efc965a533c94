"""From what the learner names to a text on the shelf."""

import os
from collections.abc import Callable
from pathlib import Path

from plainlearn.collection.collection import Collection
from plainlearn.dictionaries.library import Library
from plainlearn.documents import sources
from plainlearn.documents.tree import Document
from plainlearn.lookup.reader import shelf
from plainlearn.lookup.reader.marking import Marker
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _


def read_named(source: str, typed: bool, progress: sources.Progress | None = None, pictures: bool = True) -> Document:
    """A file, a folder or a web address."""
    if sources.is_address(source):
        return sources.read_site(source, typed, progress)
    return sources.read_source(Path(os.path.expanduser(source)), progress, pictures)


def shelved(
    collection: Collection, library: Library, document: Document, warn: Callable[[str], None]
) -> shelf.KeptText:
    """A text in another language is refused before anything is written."""
    coverage = Marker(collection, library, document).estimate(most=500)
    if coverage.total <= coverage.unlisted / 2:
        raise no_words(library.target, document.name)
    for problem in document.problems:
        warn(str(problem))
    return shelf.keep(collection, document)


def last_read(collection: Collection) -> shelf.KeptText:
    if not (texts := shelf.kept_texts(collection)):
        raise LearnError(_("there is nothing to read yet; give a book, an article or subtitles: `learn reader FILE`"))
    return texts[0]


def no_words(language: str, name: str) -> LearnError:
    message = _(
        "no words of '{language}' are found here; to learn another language, run `learn config target_language LANG`",
        language=language,
    )
    return LearnError(message, name)
