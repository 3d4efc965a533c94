"""Opening the SQLite file that holds the index."""

import contextlib
import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from plainlearn import __version__
from plainlearn.collection import schema
from plainlearn.workspace.paths import PRIVATE_FOLDER, Workspace

# For `column IN {AMONG}`, with `listed(values)` as the parameter.
AMONG = "(SELECT value FROM json_each(?))"
_encode = json.JSONEncoder(check_circular=False).encode
_FILES = ("index.db", "index.db-wal", "index.db-shm", "index.db-journal")


def listed(values: Iterable[object]) -> str:
    return _encode(list(values))


def batches(versions: Iterable[str]) -> Iterator[list[str]]:
    """Few enough at a time to keep memory flat."""
    rest = iter(versions)
    while batch := list(islice(rest, 1000)):
        yield batch


def connect(workspace: Workspace, afresh: bool = False) -> sqlite3.Connection:
    """The index, emptied if it is corrupt, outdated or from another folder. Call it under the lock.

    Where `.learn/` cannot be written, it lives in memory for as long as the process does.
    """
    folder = workspace.root / PRIVATE_FOLDER
    with contextlib.suppress(OSError):
        if not (folder / ".gitignore").exists():
            _make_private_folder(workspace)
        if not folder.is_symlink() and os.access(folder, os.W_OK):
            origin = f"{schema.VERSION} {__version__} {workspace.root.stat().st_ino}"
            paths = [folder / name for name in _FILES]
            for emptied in (afresh or any(path.is_symlink() for path in paths), True):
                for path in paths if emptied else ():
                    path.unlink(missing_ok=True)
                if database := _open(str(paths[0]), origin):
                    return database
    return in_memory()


def in_memory() -> sqlite3.Connection:
    database = _open(":memory:", "memory")
    assert database
    return database


def _make_private_folder(workspace: Workspace) -> None:
    folder = workspace.root / PRIVATE_FOLDER
    folder.mkdir(exist_ok=True)
    if not folder.is_symlink():
        with open(folder / ".gitignore", "x", encoding="utf-8") as file:
            file.write("*\n")


def _open(path: str, origin: str) -> sqlite3.Connection | None:
    database = None
    try:
        database = sqlite3.connect(path, isolation_level=None, timeout=30, check_same_thread=False)
        database.create_function("fold", 1, str.casefold, deterministic=True)
        # Unlike json_extract, it takes every line that history does, such as one with NaN.
        database.create_function("field", 2, lambda line, name: str(json.loads(line).get(name)), deterministic=True)
        database.execute("PRAGMA synchronous = NORMAL")
        # Up to 48 MB, which only a large rebuild comes to use.
        database.execute("PRAGMA cache_size = -49152")
        if not database.execute("SELECT 1 FROM sqlite_master LIMIT 1").fetchone():
            database.executescript(f"BEGIN; {schema.TABLES}")
            put_meta(database, "origin", origin)
            database.execute("COMMIT")
        if get_meta(database, "origin") == origin:
            if get_meta(database, "built"):
                use_log(database)
            return database
    except sqlite3.DatabaseError:
        pass
    if database:
        database.close()
    return None


def use_log(database: sqlite3.Connection) -> None:
    """Not before the first load, all of which a write-ahead log would have written twice."""
    database.execute("PRAGMA journal_mode = WAL")


def get_meta(database: sqlite3.Connection, key: str) -> Any:
    row = database.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def put_meta(database: sqlite3.Connection, key: str, value: object) -> None:
    database.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))


def create_indexes(database: sqlite3.Connection, definitions: Iterable[str]) -> None:
    for definition in definitions:
        database.execute(f"CREATE INDEX IF NOT EXISTS {definition}")
