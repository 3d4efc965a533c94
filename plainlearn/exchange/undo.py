"""Taking an import back: its files become what they were, and its events are undone.

An import ends with an event that lists what it wrote. The former content of the files that it changed waits in
`.learn/`, so an import that only made new files can be taken back without that folder.
"""

import json
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from plainlearn import history
from plainlearn.collection.collection import Collection
from plainlearn.exchange.incoming import derived_id
from plainlearn.exchange.transfer import named
from plainlearn.history.events import IMPORT, RUN, Described, Event, Gone, Imported, Undone
from plainlearn.history.lines import decode_many
from plainlearn.review.actions import last_import
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import write_atomically, write_together
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import PRIVATE_FOLDER, Workspace

_FORMER = f"{PRIVATE_FOLDER}/imports"
_IMPORTS_KEPT = 10
# Each line takes another to undo it. Those all go into one month's file, and git hosts refuse a file of 100 MB.
_MOST_HISTORY_BYTES = 30_000_000
# These only say what a text was, and stay true.
_LASTING = (Described, Gone)


class UndoLog:
    """What one import writes. Use it under the lock."""

    def __init__(self, collection: Collection) -> None:
        self._collection, self._workspace = collection, collection.workspace
        self._sizes = self._history_sizes()
        self._former: dict[str, bytes | None] = {}

    def watch(self, files: Iterable[str]) -> None:
        """Before they are written."""
        self._former |= {file: _content(self._workspace, file) for file in files if file not in self._former}

    def add_new(self, files: Iterable[str]) -> None:
        """Those that are not watched have just been made."""
        self._former = dict.fromkeys(files) | self._former

    def finish(self, source: str) -> None:
        """An import that wrote nothing leaves no event."""
        workspace, sizes = self._workspace, self._history_sizes()
        crcs = {file: (_crc(old), _crc(_content(workspace, file))) for file, old in sorted(self._former.items())}
        files = {file: pair for file, pair in crcs.items() if pair[0] != pair[1]}
        grown = {file: (self._sizes.get(file, 0), end) for file, end in sizes.items() if end > self._sizes.get(file, 0)}
        if not files and not grown:
            return
        is_small = sum(end - start for start, end in grown.values()) <= _MOST_HISTORY_BYTES
        lines = {f: (*span, _crc(_part(workspace, f, *span)) if is_small else None) for f, span in grown.items()}
        # History only grows, so this differs for each import, and is the same in clones that make the same one.
        id_ = derived_id(json.dumps([RUN, source, list(files), sum(self._sizes.values()), sum(sizes.values())]))
        self._collection.record(Imported(id=id_, as_=RUN, file=source, files=files, lines=lines))
        # Without the copies the import stands, and an undo says that they are missing.
        with suppress(LearnError, OSError):
            self._keep(id_, {file: old for file in files if (old := self._former[file]) is not None})

    def _history_sizes(self) -> dict[str, int]:
        return {file: status.st_size for file, status in self._workspace.walk(history.FOLDER, (".jsonl",), [])}

    def _keep(self, id_: str, contents: Mapping[str, bytes]) -> None:
        if not contents:
            return
        with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
            for file, content in contents.items():
                archive.writestr(file, content)
        write_atomically(path := _archive(self._workspace, id_), packed.getvalue())
        for old in sorted(path.parent.glob("*.zip"), key=os.path.getmtime)[:-_IMPORTS_KEPT]:
            old.unlink()


class Reversal:
    """Making one raises LearnError, with what to do instead, if the import cannot be taken back whole."""

    def __init__(self, collection: Collection, run: Imported) -> None:
        self._collection, self._workspace, self._run = collection, collection.workspace, run
        # None for a file that the import made.
        self.files: dict[str, bytes | None] = {}
        for file, (before, after) in (run.files or {}).items():
            now = _crc(_content(self._workspace, file))
            if now not in (before, after) or not self._is_content(file):
                raise self._refusal(_("{file} has changed since", file=file))
            if now != before:
                self.files[file] = None if before is None else self._former(file, before)
        self.events = list(self._undos())

    def carry_out(self) -> None:
        """Under the lock that it was made under. If this is interrupted, another undo completes it."""
        workspace = self._workspace
        write_together({workspace.path(file): old for file, old in self.files.items() if old is not None})
        for file in (file for file, old in self.files.items() if old is None):
            workspace.path(file).unlink()
            for folder in Path(file).parents[:-2]:
                with suppress(OSError):
                    workspace.path(str(folder)).rmdir()
        self._collection.record(*self.events, Undone(target=self._run.id, flow=IMPORT))
        self._collection.refresh()

    def _is_content(self, file: str) -> bool:
        """History may be a stranger's, and must not reach git's own files."""
        folders = self._workspace.path(file).relative_to(self._workspace.root).parts[:-1]
        return not any(folder.startswith(".") for folder in folders) and Path(file).name.lower() != ".git"

    def _former(self, file: str, crc: int) -> bytes:
        with suppress(OSError, KeyError, zipfile.BadZipFile):
            with zipfile.ZipFile(_archive(self._workspace, self._run.id)) as archive:
                content = archive.read(file)
            if _crc(content) == crc:
                return content
        raise self._refusal(_("the former text of {file} is no longer kept", file=file))

    def _undos(self) -> Iterator[Event]:
        for file, (start, end, crc) in (self._run.lines or {}).items():
            if crc is None:
                raise self._refusal(_("it brought too much history"))
            if not self._workspace.status(file) or _crc(data := _part(self._workspace, file, start, end)) != crc:
                raise self._refusal(_("{file} has changed since", file=file))
            for event in filter(None, decode_many(data.splitlines())):
                if not isinstance(event, _LASTING):
                    yield Undone(version=event.version or event.card, target=event.id, flow=IMPORT)

    def _refusal(self, cause: str) -> LearnError:
        files = (self._run.files or {}).items()
        parts = [_("the import of {name} cannot be taken back: {cause}.", name=self._run.file, cause=cause)]
        if made := [file for file, (before, _after) in files if before is None]:
            parts.append(_("To remove its cards, delete what it made: {files}.", files=named(made)))
        if changed := [file for file, (before, _after) in files if before is not None]:
            parts.append(_("What it changed in {files} you can edit, or restore with git.", files=named(changed)))
        return LearnError(" ".join([*parts, _("`learn undo --earlier` takes back what came before it.")]))


def _archive(workspace: Workspace, id_: str) -> Path:
    return workspace.path(f"{_FORMER}/{derived_id(id_)}.zip")


def _content(workspace: Workspace, file: str) -> bytes | None:
    path = workspace.path(file)
    return path.read_bytes() if path.is_file() else None


def _part(workspace: Workspace, file: str, start: int, end: int) -> bytes:
    with open(workspace.path(file), "rb") as stored:
        return stored.read(max(end - stored.seek(max(start, 0)), 0))


def _crc(content: bytes | None) -> int | None:
    return None if content is None else zlib.crc32(content)


def undo_import(collection: Collection, id_: str) -> None:
    """It must be the last thing that was done. One that is undone already is left so."""
    with collection.lock:
        collection.refresh()
        if (run := last_import(collection)) and run.id == id_:
            Reversal(collection, run).carry_out()
        elif id_ not in collection.undone_imports():
            raise LearnError(_("something else was done since that import; `learn undo` takes that back first"))
