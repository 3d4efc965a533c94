"""Reading another program's SQLite file, and leaving it as it is."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _


def rows_of(path: Path, query: str) -> list[Any]:
    # Without a log beside it, nothing need be created there, so a Kindle that is mounted read-only will do.
    mode = "mode=ro" if path.with_name(path.name + "-wal").exists() else "immutable=1"
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True)) as database:
            database.text_factory = lambda data: data.decode(errors="replace")
            return database.execute(query).fetchall()
    except (sqlite3.Error, UnicodeError):
        raise LearnError(_("the file is cut short or damaged; get a complete copy"), str(path)) from None


def tables_of(path: Path) -> set[str]:
    return {str(name).lower() for (name,) in rows_of(path, "SELECT name FROM sqlite_master WHERE type = 'table'")}
