"""When cron's tick and the automatic sync last ran on this machine, and how they last failed. Nobody watches either."""

import contextlib
import json
import time
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from plainlearn.workspace import secrets, user
from plainlearn.workspace.errors import cause_of

RunKind = Literal["install", "tick", "sync"]


class LastRun(NamedTuple):
    at: datetime
    failed_at: datetime | None
    cause: str

    @property
    def has_failed(self) -> bool:
        return self.failed_at == self.at


def last_run(root: Path, kind: RunKind) -> LastRun | None:
    try:
        at, failed_at, cause = json.loads(_path(root, kind).read_bytes())
        return LastRun(_moment(at), _moment(failed_at) if failed_at else None, str(cause))
    except (OSError, ValueError, TypeError, OverflowError):
        return None


def note_run(root: Path, kind: RunKind, failure: str | None = None) -> None:
    """By the real clock, which is cron's. It is written every minute and may be lost, so it is not synced to disk."""
    now, last = time.time(), last_run(root, kind)
    earlier = (last.failed_at.timestamp(), last.cause) if last and last.failed_at else (None, "")
    with contextlib.suppress(OSError):
        _path(root, kind).write_text(json.dumps([now, *((now, secrets.redacted(failure)) if failure else earlier)]))


@contextlib.contextmanager
def noted(root: Path, kind: RunKind) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        note_run(root, kind, cause_of(error))
        raise
    note_run(root, kind)


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds).astimezone()


def _path(root: Path, kind: RunKind) -> Path:
    return user.data_path(root, "runs", f".{kind}")
