"""What one look at the files found changed, and the problems that it keeps for each file."""

import json
import sqlite3
from collections.abc import Iterable

from plainlearn.workspace.errors import Problem
from plainlearn.workspace.messages import freeze, thaw


class Changes:
    def __init__(self) -> None:
        # The versions whose text or events changed. In the order met, their rows lie near each other.
        self.versions: dict[str, None] = {}
        # Whether links and matches must be worked out again whatever the versions are.
        self.relink = False

    def touch(self, versions: Iterable[str]) -> None:
        self.versions.update(dict.fromkeys(versions))


def store_problems(database: sqlite3.Connection, problems: Iterable[Problem]) -> None:
    rows = ((p.file, p.line, p.level, json.dumps(freeze(p.message))) for p in problems)
    database.executemany("INSERT INTO problems VALUES (?, ?, ?, ?)", rows)


def stored_problem(row: tuple[str, int, str, str]) -> Problem:
    return Problem._make((*row[:3], thaw(json.loads(row[3]))))
