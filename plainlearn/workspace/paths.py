"""Finding the workspace, and staying inside it."""

import os
import re
import stat
from collections.abc import Container, Iterator
from pathlib import Path

from plainlearn.workspace.errors import LearnError, Problem, explain
from plainlearn.workspace.messages import _

SETTINGS_FILE = "learn.yaml"
SEARCHES_FILE = "searches.yaml"
FOLDER_OPTIONS = "_options.md"
PRIVATE_FOLDER = ".learn"
HISTORY_FOLDER = "history"
# The folders that hold something other than decks.
OWN_FOLDERS = ("words", "phrases", "patterns", "learning-data", HISTORY_FOLDER, "results", "memory")

Found = tuple[str, os.stat_result]


def locate(folder: str | os.PathLike[str] | None = None) -> Path:
    """`folder`, else `$LEARN_HOME`, else the nearest folder upward with settings, else the default."""
    if chosen := folder or os.environ.get("LEARN_HOME"):
        return Path(os.path.realpath(os.path.expanduser(chosen)))
    here = Path.cwd()
    for candidate in (here, *here.parents):
        if os.path.isfile(candidate / SETTINGS_FILE):
            return candidate
    return Path(os.path.realpath(Path.home() / ".english-learner"))


class Workspace:
    """A folder of decks and history. Its files go by names such as `decks/dutch.md`."""

    def __init__(self, root: Path) -> None:
        self.root = Path(os.path.realpath(root))
        self._root = str(self.root).rstrip("/")

    def holds(self, path: str | Path) -> bool:
        real = os.path.realpath(path)
        return real == str(self.root) or real.startswith(os.path.join(self.root, ""))

    def path(self, name: str) -> Path:
        """Where a file really is. A name or symlink that leads out of the workspace is refused."""
        return Path(self.place(name))

    def place(self, name: str) -> str:
        """As `path`, for where making a `Path` would take longer than the work."""
        if "\0" in name:
            raise _leads_outside(name)
        place = self._root
        for part in name.split("/"):
            place += f"/{part}"
            if part in ("", ".", "..") or os.path.islink(place):
                if not self.holds(place := os.path.realpath(self.root / name)):
                    raise _leads_outside(name)
                break
        return place

    def status(self, name: str) -> os.stat_result | None:
        try:
            return os.stat(name if name.startswith("/") else f"{self._root}/{name}")
        except OSError:
            return None

    def walk(
        self, name: str, suffixes: tuple[str, ...], problems: list[Problem], skip: Container[str] = ()
    ) -> Iterator[Found]:
        """The files at or below `name`, leaving out hidden ones and the folders in `skip`."""
        try:
            self.place(name)
        except LearnError as error:
            problems.append(error.as_problem(name))
            return
        if (status := self.status(name or ".")) is None:
            return
        if stat.S_ISREG(status.st_mode) and name.lower().endswith(suffixes):
            yield name, status
        pending = [name] if stat.S_ISDIR(status.st_mode) else []
        followed: set[str] = set()
        while pending:
            folder = pending.pop()
            try:
                with os.scandir(os.path.join(self.root, folder)) as listing:
                    entries = [entry for entry in listing if entry.name[0] != "." or _is_old_shard(entry.name)]
            except OSError as error:
                problems.append(explain(error, folder or ".").as_problem(folder))
                continue
            prefix = f"{folder}/" if folder else ""
            for entry in entries:
                child = prefix + entry.name
                try:
                    is_folder = entry.is_dir()
                    if child in skip or not (is_folder or child.lower().endswith(suffixes)):
                        continue
                    if not child.isascii():
                        _require_unicode(child)
                    if entry.is_symlink() and not self._follows(child, name, followed):
                        continue
                    if is_folder:
                        pending.append(child)
                    elif entry.is_file():
                        yield child, entry.stat()
                except LearnError as error:
                    problems.append(error.as_problem(child))
                except FileNotFoundError:
                    continue
                except OSError as error:
                    problems.append(explain(error, child).as_problem(child))

    def _follows(self, link: str, top: str, followed: set[str]) -> bool:
        """A link is followed once, and only to what the walk would not reach anyway."""
        target = self.path(link)
        start = self.path(top)
        if str(target) in followed or target.is_relative_to(start) or start.is_relative_to(target):
            return False
        followed.add(str(target))
        return True


def _is_old_shard(name: str) -> bool:
    """The english-learner scripts filed ".net" under `.n.json`, which only looks hidden."""
    return len(name) == len(".n.json") and name.endswith(".json")


def _leads_outside(name: str) -> LearnError:
    return LearnError(_("this leads outside the workspace and is skipped; move its content inside"), name)


def _require_unicode(name: str) -> None:
    try:
        name.encode()
    except UnicodeEncodeError:
        readable = os.fsencode(name).decode(errors="replace")
        raise LearnError(_("this file's name is not UTF-8; rename it"), readable) from None


def is_portable(name: str) -> bool:
    """Whether every system can have a file of this name, and would show it."""
    return not re.search(r'(?i)^\.|^$|[<>:"/\\|?*\x00-\x1f]|[ .]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', name)
