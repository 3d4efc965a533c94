"""Anki's library, which is an optional extra, and a package opened in it."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from plainlearn.exchange.anki import archive
from plainlearn.workspace.errors import LearnError, MissingExtraError
from plainlearn.workspace.messages import _

try:
    from anki import import_export_pb2, notes_pb2
    from anki._backend import RustBackend
    from anki.collection import Collection as AnkiCollection
    from anki.errors import BackendError
    from anki.models import NotetypeId
    from anki.notes import NoteId
except ImportError:
    raise MissingExtraError("anki") from None

__all__ = ["AnkiCollection", "BackendError", "NoteId", "NotetypeId", "import_export_pb2", "notes_pb2"]


def rows(anki: AnkiCollection, query: str) -> list[Any]:
    assert anki.db
    return anki.db.all(query)


@contextmanager
def empty_collection() -> Iterator[AnkiCollection]:
    with _scratch() as folder, closing(AnkiCollection(f"{folder}/collection.anki2")) as anki:
        yield anki


@contextmanager
def unpacked(path: Path) -> Iterator[AnkiCollection]:
    """The package as a collection in a temporary folder. Anki's own import would change its ids and due days."""
    archive.check(path)
    with _scratch() as folder:
        backend, file = RustBackend(langs=["en"]), f"{folder}/collection.anki2"
        try:
            backend.import_collection_package(
                col_path=file,
                backup_path=str(path.absolute()),
                media_folder=f"{folder}/collection.media",
                media_db=f"{folder}/media.db",
            )
            with closing(AnkiCollection(file, backend)) as anki:
                yield anki
        except BackendError as error:
            cause = " ".join(str(error).replace(folder, "").split())[:200].rstrip(".")
            message = _("Anki's library cannot read this package ({cause}); export it again", cause=cause)
            raise LearnError(message, str(path)) from error


def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="plainlearn-anki-")
