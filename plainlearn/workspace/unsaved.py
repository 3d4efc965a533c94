"""A workspace as it would be if an editor saved its buffers."""

import os
import shutil
import tempfile
from collections.abc import Container, Iterator
from contextlib import suppress
from pathlib import Path

from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.paths import PRIVATE_FOLDER, Found, Workspace


class UnsavedWorkspace(Workspace):
    """Each unsaved text is a temporary file that its name leads to, so every reader finds it. So is `.learn/`."""

    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self.saved = Workspace(root)
        self._scratch = tempfile.TemporaryDirectory(prefix="plainlearn-")
        # By the real path of the file that each stands in for.
        self._stand_ins: dict[str, str] = {}
        self._written = 0

    def close(self) -> None:
        self._scratch.cleanup()

    def put(self, name: str, data: bytes) -> None:
        self.revert(name)
        self._written += 1
        path = os.path.join(self._scratch.name, str(self._written))
        # The system may clear out old temporary folders while an editor stays open.
        os.makedirs(self._scratch.name, 0o700, exist_ok=True)
        Path(path).write_bytes(data)
        self._stand_ins[self.saved.place(name)] = path

    def revert(self, name: str) -> None:
        if path := self._stand_ins.pop(self.saved.place(name), None):
            Path(path).unlink(missing_ok=True)

    def copy_private(self, name: str) -> None:
        """Start from what this folder inside `.learn/` holds."""
        with suppress(OSError, LearnError):
            for file, _status in self.saved.walk(name, ("",), []):
                self.path(file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(self.saved.place(file), self.place(file))

    def place(self, name: str) -> str:
        place = self.saved.place(name)
        if name.startswith(f"{PRIVATE_FOLDER}/") and ".." not in name.split("/"):
            return os.path.join(self._scratch.name, name)
        return self._stand_ins.get(place, place)

    def status(self, name: str) -> os.stat_result | None:
        with suppress(LearnError):
            name = name if name.startswith("/") else self.place(name)
        return self.saved.status(name)

    def walk(
        self, name: str, suffixes: tuple[str, ...], problems: list[Problem], skip: Container[str] = ()
    ) -> Iterator[Found]:
        # A file is known by its inode, since a link may give it another name.
        replaced = {}
        for real, path in self._stand_ins.items():
            if not (status := self.saved.status(path)):
                continue
            if saved := self.saved.status(real):
                replaced[saved.st_dev, saved.st_ino] = status
            elif _is_reached(new := os.path.relpath(real, self.root), name, skip) and new.lower().endswith(suffixes):
                yield new, status
        for file, status in self.saved.walk(name, suffixes, problems, skip):
            yield file, replaced.get((status.st_dev, status.st_ino), status)


def _is_reached(file: str, top: str, skip: Container[str]) -> bool:
    parts = file.split("/")
    below = range(top.count("/") + 1 if top else 0, len(parts))
    is_inside = not top or f"{file}/".startswith(f"{top}/")
    return is_inside and not any(parts[n].startswith(".") or "/".join(parts[: n + 1]) in skip for n in below)
