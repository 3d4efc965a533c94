"""The history: one event a line, only ever appended to. docs/formats.md describes it."""

import errno
import json
import os
import re
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.errors import explain
from plainlearn.workspace.files import stamp, sync_folder
from plainlearn.workspace.paths import Workspace

FOLDER = "history"
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MICROSECOND = timedelta(microseconds=1)
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), allow_nan=False, check_circular=False)
# Some tools end a line at these, and a terminal obeys the control codes among them.
_UNSAFE = re.compile("[\x80-\x9f\u2028\u2029]")


class Event(NamedTuple):
    id: str
    at: datetime
    seq: int
    day: StudyDay
    type: str
    # The card's id, and the id of the text that it had then. They differ once a card has been edited.
    card: str | None
    version: str | None
    # Everything else in the line, starting with the card's `front`.
    fields: Mapping[str, Any]

    @property
    def instant(self) -> int:
        return instant_of(self.at)

    def as_json(self) -> dict[str, Any]:
        precision = "auto" if self.at.microsecond % 1000 or not self.at.microsecond else "milliseconds"
        line = {
            "id": self.id,
            "at": self.at.isoformat(timespec=precision),
            "seq": self.seq,
            "day": self.day.isoformat(),
            "type": self.type,
        }
        if self.card:
            line["card"] = self.card
        if self.version != self.card:
            line["version"] = self.version
        return {**line, **self.fields}


def instant_of(moment: datetime) -> int:
    """Microseconds since 1970, UTC."""
    return (moment - EPOCH) // MICROSECOND


def moment_of(instant: int) -> datetime:
    return EPOCH + instant * MICROSECOND


def new_id() -> str:
    return os.urandom(8).hex()


def file_name(day: StudyDay, device: str) -> str:
    return f"{FOLDER}/{day.isoformat()[:7]}.{device}.jsonl"


def device_of(name: str) -> str:
    return name.rpartition("/")[2].removesuffix(".jsonl").partition(".")[2]


def encode(event: Event) -> bytes:
    line = _ENCODER.encode(event.as_json())
    if not line.isascii():
        line = _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line)
    return line.encode(errors="replace") + b"\n"


def _loads(line: bytes) -> Any:
    return json.loads(line.decode())


def decode(line: bytes, loads: Callable[[bytes], Any] = _loads) -> Event | None:
    """The event in a line, or None if the line is torn or is not an event."""
    try:
        fields = loads(line)
        if b"\\ud" in line or b"\\uD" in line:
            json.dumps(fields, ensure_ascii=False).encode()
        pop = fields.pop
        at = datetime.fromisoformat(pop("at"))
        card = pop("card", None)
        event = Event(
            pop("id"), at, pop("seq", 0), date.fromisoformat(pop("day")), pop("type"), card,
            pop("version", card), fields,
        )  # fmt: skip
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None
    sound = (
        type(event.id) is str
        and type(event.type) is str
        and type(event.seq) is int
        and 0 <= event.seq < 1 << 62
        and (card is event.version is None or type(card) is type(event.version) is str)
        and at.tzinfo is not None
        and 1900 < at.year < 9000
        and 1900 < event.day.year < 9000
    )
    return event if sound else None


def require_writable(workspace: Workspace) -> None:
    """Fail before a learner is asked anything, if their answer could not be kept."""
    folder = workspace.path(FOLDER)
    if not os.access(folder if folder.exists() else workspace.root, os.W_OK):
        raise explain(PermissionError(errno.EACCES, os.strerror(errno.EACCES)), FOLDER)


def append(workspace: Workspace, name: str, events: Iterable[Event]) -> str:
    """Put events on disk, all or none. Call it under the lock.

    The file is opened by name each time, since git replaces files. Returns its stamp from before.
    """
    data = b"".join(map(encode, events))
    path = workspace.place(name)
    try:
        if not os.path.isdir(folder := os.path.dirname(path)):
            os.mkdir(folder)
        descriptor = os.open(path, os.O_RDWR | os.O_APPEND | os.O_CREAT, 0o666)
        try:
            before = os.fstat(descriptor)
            if before.st_size and os.pread(descriptor, 1, before.st_size - 1) != b"\n":
                data = b"\n" + data
            try:
                while data:
                    data = data[os.write(descriptor, data) :]
                os.fsync(descriptor)
            except OSError:
                os.ftruncate(descriptor, before.st_size)
                raise
        finally:
            os.close(descriptor)
    except OSError as error:
        raise explain(error, name) from error
    if not before.st_size:
        sync_folder(Path(folder))
        sync_folder(workspace.root)
    return stamp(before)
