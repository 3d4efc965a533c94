"""Checking a package before anything is unpacked: that it is whole, of a fair size, and names no other folder."""

import json
import re
import zipfile
import zlib
from pathlib import Path
from typing import IO

from plainlearn.workspace import limits
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

_COLLECTIONS = {"collection.anki2", "collection.anki21", "collection.anki21b"}
_LEAVES_FOLDER = re.compile(r"(?:^|[/\\])\.\.(?:[/\\]|$)|^[/\\]")
_CHUNK = 1 << 20
# From RFC 8878, which defines Zstandard.
_FRAME, _SKIPPABLE_FRAME, _LARGEST_BLOCK = 0xFD2FB528, 0x184D2A5, 1 << 17
_RUN, _COMPRESSED = 1, 2


def check(path: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            _check(archive)
    except LearnError as error:
        raise LearnError(error.message, str(path)) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError):
        raise LearnError(_("this package is cut short or damaged; copy or export it again"), str(path)) from None


def require_fair_size(size: int) -> None:
    if size > limits.PACKAGE_BYTES:
        most = limits.PACKAGE_BYTES // 10**9
        raise LearnError(_("this package unpacks to more than {size} GB; export its decks one by one", size=most))


def _check(archive: zipfile.ZipFile) -> None:
    names = set(archive.namelist())
    require_fair_size(sum(entry.file_size for entry in archive.infolist()))
    if not names & _COLLECTIONS:
        raise LearnError(_("this archive holds no Anki collection; give the .apkg or .colpkg file itself"))
    # Without `meta`, Anki would open the stand-in that only asks old versions to update.
    newest = "collection.anki21b" in names
    if newest and "meta" not in names:
        raise ValueError("meta")
    size = 0
    for entry in archive.infolist():
        with archive.open(entry) as file:
            size += max(_expanded(file, limits.PACKAGE_BYTES - size) if newest else 0, entry.file_size)
            require_fair_size(size)
            # Reading to the end tests the checksum, and with it the size that the entry declares.
            while file.read(_CHUNK):
                pass
    # The newest format compresses its list of media, and Anki checks that one itself.
    for name in (*names, *(() if newest else _media_names(archive))):
        if _LEAVES_FOLDER.search(name):
            message = _("the name '{name}' leads out of this package's folder; do not use the package", name=name)
            raise LearnError(message)


def _media_names(archive: zipfile.ZipFile) -> list[str]:
    if "media" not in archive.namelist() or not (size := archive.getinfo("media").file_size):
        return []
    if size > limits.FILE_BYTES or not isinstance(listed := json.loads(archive.read("media")), dict):
        raise ValueError("media")
    return [str(name) for name in listed.values()]


def _expanded(file: IO[bytes], enough: int) -> int:
    """What Zstandard data unpacks to, from its block headers alone. It may fall short by the last block."""

    def number(length: int) -> int:
        return int.from_bytes(file.read(length), "little")

    size = unknown = 0
    while size <= enough and ((magic := number(4)) == _FRAME or magic >> 4 == _SKIPPABLE_FRAME):
        if magic != _FRAME:
            file.seek(number(4), 1)
            continue
        flags = number(1)
        single = flags >> 5 & 1
        number(1 - single + (0, 1, 2, 4)[flags & 3] + (single, 2, 4, 8)[flags >> 6])
        while size <= enough and (start := file.read(3)):
            header = int.from_bytes(start, "little")
            kind, length = header >> 1 & 3, header >> 3
            file.read(1 if kind == _RUN else length)
            size += unknown + length
            unknown = max(_LARGEST_BLOCK - length, 0) if kind == _COMPRESSED else 0
            if header & 1:
                break
        number(flags & 4)
    return size
