"""Sound files that have been made, kept outside the workspace. Those that were heard longest ago make room."""

import contextlib
import hashlib
import os
from collections.abc import Callable
from pathlib import Path

from plainlearn.workspace import user
from plainlearn.workspace.errors import explain

MOST_BYTES = 200_000_000


def folder() -> Path:
    return user.cache_folder() / "sound"


def cached(key: str, suffix: str, write: Callable[[Path], object]) -> Path:
    """The file for a key. If there is none yet, `write` makes it."""
    path = folder() / f"{hashlib.sha256(key.encode(errors='replace')).hexdigest()[:32]}{suffix}"
    with contextlib.suppress(OSError):
        os.utime(path)
        return path
    partial = path.with_name(f"{os.urandom(8).hex()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write(partial)
        _make_room(partial)
        partial.replace(path)
    except OSError as error:
        raise explain(error, str(folder())) from error
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
    return path


def _make_room(new: Path) -> None:
    # Another process may be making room too.
    with contextlib.suppress(FileNotFoundError):
        files = sorted((file.stat().st_mtime_ns, file.stat().st_size, file.path) for file in os.scandir(new.parent))
        excess = sum(size for _time, size, _path in files) - MOST_BYTES
        for _time, size, path in files:
            if excess > 0 and path != str(new):
                os.unlink(path)
                excess -= size
