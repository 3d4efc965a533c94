"""The collection as its index has it, for showing it while another process holds the lock for long."""

import json
import sqlite3
from collections.abc import Sequence

from plainlearn import history
from plainlearn.collection.collection import Collection
from plainlearn.collection.database import get_meta, shared_index
from plainlearn.collection.index import Index
from plainlearn.workspace.content import Source
from plainlearn.workspace.lock import Lock, NoLock
from plainlearn.workspace.paths import Workspace
from plainlearn.workspace.settings import Settings


class _Index(Index):
    """Only opening it goes without the lock and without a look at the files. All else waits, as ever."""

    lock_type = NoLock

    def __init__(self, workspace: Workspace, sources: Sequence[Source]) -> None:
        super().__init__(workspace, sources)
        self.lock, self._history_stamps = Lock(workspace.root), {history.FOLDER: ""}
        self.settings = Settings(**json.loads(get_meta(self.database, "settings"))[1])

    def _connect(self, afresh: bool = False) -> sqlite3.Connection:
        if afresh:
            return super()._connect(afresh)
        if not (database := shared_index(self.workspace)):
            raise LookupError
        return database


class _AsIndexed(Collection):
    def __init__(self, workspace: Workspace, sources: Sequence[Source]) -> None:
        self.workspace, self.index = workspace, _Index(workspace, sources)


def as_indexed(workspace: Workspace, sources: Sequence[Source]) -> Collection | None:
    """None if there is no sound index."""
    try:
        return _AsIndexed(workspace, sources)
    except LookupError:
        return None
