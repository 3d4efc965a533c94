"""A spare copy of the lines that this clone has written, kept inside git's own folder.

Git takes lines out of history with many an ordinary command: an aborted rebase, a stash, a reset, a switch of branch.
It never touches the spare. Readers count the missing lines from a file in `.learn/`, and a writer puts them back.
"""

import os
import re
import zlib
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from plainlearn.history.lines import decode
from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.git_folder import find_git, unfinished_command
from plainlearn.workspace.messages import plural
from plainlearn.workspace.paths import HISTORY_FOLDER, PRIVATE_FOLDER, Workspace

MISSING_FOLDER = f"{PRIVATE_FOLDER}/missing"
_ID = re.compile(rb'"id": ?"([^"\n]*)"')
_MONTH = len("2026-03")
_MONTHS_KEPT = 2


def spare_folder(workspace: Workspace) -> str | None:
    """None outside a repository. One repository may hold several workspaces."""
    if not (found := find_git(workspace.root)):
        return None
    top, git_folder = found
    return f"{git_folder}/plainlearn-history-{zlib.crc32(os.fsencode(str(workspace.root)[len(top) :])):08x}"


def add_to_spare(workspace: Workspace, name: str, data: bytes) -> None:
    """Call it once the lines are safely in history. The spare guards against git and not against a power cut."""
    if not (folder := spare_folder(workspace)):
        return
    path, flags = f"{folder}/{name.rpartition('/')[2]}", os.O_RDWR | os.O_APPEND | os.O_NOFOLLOW
    try:
        try:
            descriptor = os.open(path, flags)
        except FileNotFoundError:
            # The file may be older than the repository.
            data = workspace.path(name).read_bytes()
            Path(folder).mkdir(exist_ok=True)
            descriptor = os.open(path, flags | os.O_CREAT, 0o666)
        try:
            if (size := os.lseek(descriptor, 0, os.SEEK_END)) and os.pread(descriptor, 1, size - 1) != b"\n":
                data = b"\n" + data
            os.write(descriptor, data)
        finally:
            os.close(descriptor)
    except OSError:
        # The event is recorded, and failing now would make the learner give it twice.
        return


def missing_files(
    workspace: Workspace, files: Mapping[str, os.stat_result], changed: Container[str], problems: list[Problem]
) -> dict[str, os.stat_result]:
    """Files in `.learn/` with the lines that history's `files` have lost. Only those that `changed` are read."""
    found = {}
    for name, spare in _spares(workspace).items():
        derived = f"{MISSING_FOLDER}/{spare.name}"
        with suppress(OSError, LearnError):
            if name in changed or name not in files or files[name].st_size < spare.stat().st_size:
                _replace(workspace.path(derived), _missing(workspace, name, spare))
            if status := workspace.status(derived):
                found[derived] = status
                message = plural(
                    workspace.path(derived).read_bytes().count(b"\n"),
                    "{n} event is missing here but still counts; the next rating or `learn sync` puts it back",
                    "{n} events are missing here but still count; the next rating or `learn sync` puts them back",
                )
                problems.append(Problem(name, 1, "note", message))
    return found


def missing_lines(workspace: Workspace) -> dict[str, list[bytes]]:
    """By the name of the file that has lost them."""
    return {name: lines for name, spare in _spares(workspace).items() if (lines := _missing(workspace, name, spare))}


def put_back(workspace: Workspace) -> None:
    """Call it under the lock. A rebase that is under way may yet bring the lines itself, so it is left to finish."""
    if (found := find_git(workspace.root)) and not unfinished_command(found[1]):
        for name, lines in missing_lines(workspace).items():
            add_lines(workspace, name, lines)


def add_lines(workspace: Workspace, name: str, lines: Iterable[bytes]) -> None:
    """The file is replaced, which every process that has history open notices."""
    path = workspace.path(name)
    write_atomically(path, b"\n".join([*_content(path).splitlines(), *lines, b""]))


def absent_lines(lines: Iterable[bytes], contents: Iterable[bytes]) -> list[bytes]:
    """Those of the lines that are events, and whose ids none of these files' contents have."""
    wanted = {found[1]: line for line in lines if (found := _ID.search(line))}
    for content in contents if wanted else ():
        for id_ in wanted.keys() & _ID.findall(content):
            del wanted[id_]
    return [line for line in wanted.values() if decode(line)]


def forget(workspace: Workspace, lines: Iterable[bytes]) -> None:
    """For events that were deleted on purpose."""
    deleted = set(lines)
    for spare in _spares(workspace).values():
        _replace(spare, [line for line in spare.read_bytes().splitlines() if line not in deleted])
        workspace.path(f"{MISSING_FOLDER}/{spare.name}").unlink(missing_ok=True)


def prune(workspace: Workspace) -> None:
    """Once all of history is committed, only the latest months need a spare."""
    spares = _spares(workspace).values()
    kept = sorted({spare.name[:_MONTH] for spare in spares})[-_MONTHS_KEPT:]
    for spare in spares:
        if spare.name[:_MONTH] not in kept:
            spare.unlink()


def _spares(workspace: Workspace) -> dict[str, Path]:
    folder = spare_folder(workspace)
    try:
        names = sorted(os.listdir(folder)) if folder else []
    except OSError:
        return {}
    return {f"{HISTORY_FOLDER}/{name}": Path(f"{folder}/{name}") for name in names if name.endswith(".jsonl")}


def _missing(workspace: Workspace, name: str, spare: Path) -> list[bytes]:
    """A line that stands in another file of its month, such as a conflicted copy, is not missing."""
    written, content = spare.read_bytes(), _content(workspace.path(name))
    if written in content:
        return []
    present, month = set(content.splitlines()), f"{HISTORY_FOLDER}/{spare.name[:_MONTH]}"
    names = (other for other, _status in workspace.walk(HISTORY_FOLDER, (".jsonl",), []) if other.startswith(month))
    lines = (line for line in written.splitlines() if line not in present)
    return absent_lines(lines, (_content(workspace.path(other)) for other in names))


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def _replace(path: Path, lines: list[bytes]) -> None:
    if not lines:
        path.unlink(missing_ok=True)
    elif (content := b"\n".join([*lines, b""])) != _content(path):
        write_atomically(path, content)
