"""The formats, and telling them apart by content. A format's module is loaded only when it is used."""

import pkgutil
import zipfile
from pathlib import Path

from plainlearn.collection.collection import Collection
from plainlearn.exchange.transfer import Exported, ExportRequest, Imported, ImportRequest
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

_IMPORTERS = {
    "anki": "anki.importing:import_package",
    "revlog": "revlog:import_revlog",
    "practice": "fluent:import_fluent",
}
EXPORTERS = {
    "anki": "anki.exporting:export_package",
    "revlog": "revlog:export_revlog",
}


def import_from(collection: Collection, request: ImportRequest, format_: str) -> Imported:
    outcome: Imported = pkgutil.resolve_name(f"plainlearn.exchange.{_IMPORTERS[format_]}")(collection, request)
    return outcome


def export_to(collection: Collection, request: ExportRequest, format_: str) -> Exported:
    outcome: Exported = pkgutil.resolve_name(f"plainlearn.exchange.{EXPORTERS[format_]}")(collection, request)
    return outcome


def detect(path: Path) -> str:
    if path.is_dir():
        from plainlearn.exchange.fluent import files_of

        if any(file.exists() for file in files_of(path).values()):
            return "practice"
    else:
        with open(path, "rb") as file:
            start = file.read(4096)
        if path.suffix.lower() in (".apkg", ".colpkg") or (start.startswith(b"PK") and _holds_collection(path)):
            return "anki"
        if b"card_id" in start.lower() and b"review_time" in start.lower():
            return "revlog"
    raise LearnError(_("this is no format that can be imported; give the folder with learner-profile.json"), str(path))


def _holds_collection(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return any(name.startswith("collection.anki2") for name in archive.namelist())
    except zipfile.BadZipFile:
        return False
