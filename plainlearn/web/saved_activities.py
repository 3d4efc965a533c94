"""The files from which activities go on after a restart.

They are in the user's cache, and not in the workspace, which may be a stranger's. Each has a line for every state, and
before an answer is taken, a line that says so. If that is the last line, the server died while taking the answer.
"""

import fcntl
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

from plainlearn import history
from plainlearn.collection.collection import Collection
from plainlearn.history.events import Event
from plainlearn.history.lines import decode as event_in
from plainlearn.web.state_encoding import Encoder, decode

_LONGEST = 1_000_000


class ActivityStatus(NamedTuple):
    """What can be known of a saved activity without taking it up."""

    path: str
    used_at: float
    is_under_way: bool
    # Whether its end is recorded.
    is_finished: bool


class Saved(NamedTuple):
    state: Any
    # What was being done when the server died, and the events that this device has written since that began.
    doing: Any = None
    written: tuple[Event, ...] = ()


def statuses(folder: Path) -> list[ActivityStatus]:
    found = []
    for file in folder.glob("*.jsonl"):
        with suppress(OSError, LookupError, TypeError):
            found.append([ActivityStatus(*line["status"]) for line in _lines(file.read_bytes()) if "state" in line][-1])
    return found


def _lines(data: bytes) -> Iterator[dict[str, Any]]:
    """The last may be torn."""
    with suppress(ValueError):
        yield from map(json.loads, data.splitlines())


class SavedActivity:
    """It is locked while it is open, so that two servers do not both go on with it."""

    def __init__(self, folder: Path, path: str) -> None:
        self._name = folder / f"{re.sub('[^a-z0-9]', '-', path)[1:100]}.jsonl"
        self._file: IO[bytes] | None = None
        # None: the file must be written anew.
        self._encoder: Encoder | None = None

    def exists(self) -> bool:
        return os.path.isfile(self._name)

    def load(self, collection: Collection) -> Saved:
        self._file = self._file or _locked(self._name, os.O_RDWR)
        lines = list(_lines(self._name.read_bytes()))
        records = [record for line in lines for record in line["records"]]
        state = decode([line["state"] for line in lines if "state" in line][-1], records)
        if "doing" not in (last := lines[-1]):
            return Saved(state)
        return Saved(state, decode(last["doing"], records), tuple(_written_since(collection, *last["history"])))

    def save(self, state: object, status: ActivityStatus) -> None:
        if self._file and self._encoder and self._file.tell() < _LONGEST:
            self._add(self._file, "state", state, status=status)
            return
        self._name.parent.mkdir(0o700, parents=True, exist_ok=True)
        file = _locked(fresh := self._name.with_suffix(".new"), os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
        self.close()
        self._file = file
        self._add(file, "state", state, status=status)
        fresh.replace(self._name)

    def announce(self, doing: object, collection: Collection) -> None:
        if self._file and self._encoder:
            name = _history_file(collection)
            try:
                size = os.path.getsize(f"{collection.workspace.root}/{name}")
            except OSError:
                size = 0
            self._add(self._file, "doing", doing, history=[name, size])

    def discard(self) -> None:
        self.close()
        with suppress(OSError):
            self._name.unlink()

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._file = self._encoder = None

    def _add(self, file: IO[bytes], name: str, value: object, **others: object) -> None:
        self._encoder = self._encoder or Encoder()
        plain, records = self._encoder.encode(value)
        line = json.dumps({"records": records, name: plain, **others}, check_circular=False).encode() + b"\n"
        if file.write(line) != len(line):
            raise OSError(0, "it could be written only in part", str(self._name))


def _locked(name: Path, flags: int) -> IO[bytes]:
    file = os.fdopen(os.open(name, flags, 0o600), "wb", buffering=0)
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        file.close()
        raise
    return file


def _history_file(collection: Collection) -> str:
    return history.file_name(collection.today(), collection.index.device)


def _written_since(collection: Collection, name: str, size: int) -> Iterator[Event]:
    for each, start in ({_history_file(collection): 0} | {name: size}).items():
        with suppress(OSError), collection.workspace.path(each).open("rb") as file:
            file.seek(start)
            yield from filter(None, map(event_in, file))
