"""The lock that lets one process at a time change a workspace."""

import fcntl
import os
from pathlib import Path

from plainlearn.workspace.paths import PRIVATE_FOLDER


class Lock:
    """An exclusive lock that its holder may take again, and that the system frees when a process dies.

    It is held on the workspace's folder itself. A lock file would stop excluding anyone as soon as
    somebody deleted `.learn/`, and could not be made in a read-only folder.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._descriptor = -1
        self._depth = 0

    def __enter__(self) -> None:
        if not self._depth:
            self._descriptor = self._acquire()
        self._depth += 1

    def __exit__(self, *_error: object) -> None:
        self._depth -= 1
        if not self._depth and self._descriptor >= 0:
            os.close(self._descriptor)

    def _acquire(self) -> int:
        try:
            descriptor = os.open(self._path, os.O_RDONLY)
        except FileNotFoundError:
            return -1
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        except OSError:
            # NFS locks only files that are open for writing.
            os.close(descriptor)
            return self._acquire_file()
        except BaseException:
            os.close(descriptor)
            raise
        return descriptor

    def _acquire_file(self) -> int:
        folder = self._path / PRIVATE_FOLDER
        folder.mkdir(exist_ok=True)
        descriptor = os.open(folder / "lock", os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        return descriptor


class NoLock(Lock):
    """For what only reads the workspace, and keeps its results to itself."""

    def _acquire(self) -> int:
        return -1
