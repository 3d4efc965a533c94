"""Fetching a large file: from the user's mirror if there is one, and onward from where an earlier try stopped."""

import contextlib
import fcntl
import json
import os
import re
import shutil
import time
from collections.abc import Callable, Iterator
from http import HTTPStatus
from pathlib import Path

from plainlearn.workspace import network, user, variables
from plainlearn.workspace.errors import LearnError, explain
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import without_logins

LARGEST_DOWNLOAD = 300_000_000
SILENCE_SECONDS = 30
TOTAL_SECONDS = 3600


class InterruptedDownloadError(LearnError):
    """The network failed. What has arrived is kept for the next try."""


class RefusedDownloadError(LearnError):
    """The server answered, but not with the file."""


@contextlib.contextmanager
def download_folder(name: str) -> Iterator[Path]:
    """A place for the files of one download. It outlasts a failed network and Ctrl-C, and nothing else."""
    folder = user.cache_folder() / "downloads" / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise explain(error) from error
    is_wanted = True
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        is_wanted = False
        yield folder
    except BlockingIOError:
        raise LearnError(_("another `learn` is downloading {name}; wait for it", name=name)) from None
    except (InterruptedDownloadError, KeyboardInterrupt):
        is_wanted = True
        raise
    except OSError as error:
        raise explain(error) from error
    finally:
        if not is_wanted:
            shutil.rmtree(folder, ignore_errors=True)
        os.close(descriptor)


def fetch(url: str, path: Path, advance: Callable[[float], None], limit: int | None = None) -> Path:
    """`path` is in a `download_folder`, and exists only once it is whole."""
    if not url.startswith(("https://", "http://")):
        raise LearnError(_("this is not a web address; for a file, use: learn dict add PATH"), url)
    advance(0)
    if not path.exists():
        if mirror := variables.mirror():
            # Most mirrors serve one site only.
            with contextlib.suppress(RefusedDownloadError):
                _Transfer(f"{mirror.rstrip('/')}/{url.partition('://')[2]}", path, limit, advance).complete()
        if not path.exists():
            _Transfer(url, path, limit, advance).complete()
    advance(1)
    return path


def too_large(place: str, limit: int) -> LearnError:
    return LearnError(_("this holds more than {size} MB; use a smaller dictionary", size=limit // 1_000_000), place)


class _Transfer:
    def __init__(self, url: str, path: Path, limit: int | None, advance: Callable[[float], None]) -> None:
        self._url, self._path, self._limit, self._advance = url, path, limit or LARGEST_DOWNLOAD, advance
        self._part, self._note = path.with_name(f"{path.name}.part"), path.with_name(f"{path.name}.edition")
        self._shown = without_logins(url)
        self._deadline = time.monotonic() + TOTAL_SECONDS

    def complete(self) -> None:
        """A connection that breaks is made again, for as long as each brings more of the file."""
        self._part.touch()
        while True:
            before = self._size()
            try:
                if self._take_rest():
                    self._part.replace(self._path)
                    return
            except network.NetworkError as error:
                if error.kind == "large":
                    raise too_large(self._shown, self._limit) from None
                if time.monotonic() > self._deadline:
                    raise self._interrupted(_("it took too long")) from None
                if self._size() > before:
                    continue
                if error.kind in ("proxy", "certificate", "address"):
                    raise InterruptedDownloadError(error.message, self._shown) from None
                cause = _("the connection closed early") if error.kind == "broken" else error.cause
                raise self._interrupted(cause) from None

    def _size(self) -> int:
        return self._part.stat().st_size

    def _take_rest(self) -> bool:
        """False: what was kept belongs to another edition of the file, and has been thrown away."""
        # A range counts the bytes as they are sent, so they must be sent as they are stored.
        headers = {"Accept-Encoding": "identity"}
        if start := self._size():
            headers["Range"] = f"bytes={start}-"
        seconds = self._deadline - time.monotonic()
        with network.stream(self._url, seconds=seconds, headers=headers, silence=SILENCE_SECONDS) as response:
            status, told = response.status, response.headers
            if status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
                raise self._interrupted(f"HTTP {status}")
            rest = re.fullmatch(rf"bytes {start}-\d+/(\d+)", told.get("Content-Range", ""))
            total = int(rest[1] if rest else told.get("Content-Length") or 0)
            edition = json.dumps([total, told.get("ETag"), told.get("Last-Modified")])
            if start and status in (HTTPStatus.PARTIAL_CONTENT, HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE):
                if not (rest and self._note.exists() and self._note.read_text() == edition):
                    self._part.write_bytes(b"")
                    return False
            elif status == HTTPStatus.OK:
                self._part.write_bytes(b"")
                self._note.write_text(edition)
            else:
                message = _("the server answers HTTP {status}; try again later, or name a mirror", status=status)
                raise RefusedDownloadError(message, self._shown)
            self._append(response, total)
            return status == HTTPStatus.OK or self._size() >= total

    def _append(self, response: network.Stream, total: int) -> None:
        if total > self._limit:
            raise too_large(self._shown, self._limit)
        with open(self._part, "ab") as file:
            start = file.tell()
            for chunk in response.chunks(self._limit - start):
                file.write(chunk)
                if file.tell() < total:
                    self._advance(file.tell() / total)
            if file.tell() == start < total:
                raise self._interrupted(_("the connection closed early"))

    def _interrupted(self, cause: str) -> LearnError:
        if self._size():
            message = _("the download stopped ({cause}); run it again, and it goes on from there", cause=cause)
        else:
            message = _("the download failed ({cause}); try again, or run: learn config mirror URL", cause=cause)
        return InterruptedDownloadError(message, self._shown)
