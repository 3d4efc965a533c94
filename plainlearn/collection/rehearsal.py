"""The collection as it would be on a later day, after ratings that nobody has given. Nothing reaches the workspace."""

import sqlite3
from collections.abc import Sequence
from datetime import datetime

from plainlearn.collection.collection import Collection
from plainlearn.collection.database import private_index
from plainlearn.collection.history_index import HistoryIndexer
from plainlearn.collection.index import Index
from plainlearn.history.events import Rated
from plainlearn.workspace.clock import StudyDay, study_day
from plainlearn.workspace.lock import NoLock


class _Copy(Index):
    lock_type = NoLock

    def __init__(self, original: Index) -> None:
        self._original = original
        super().__init__(original.workspace, ())
        self.settings = original.settings

    def _connect(self, afresh: bool = False) -> sqlite3.Connection:
        self._original.catch_up()
        self._original.database.backup(database := private_index(self.workspace, afresh=True))
        return database

    def imagine(self, ratings: Sequence[Rated]) -> None:
        self._transact(lambda changes: HistoryIndexer(self.database, self.workspace, changes).imagine(ratings))


class Rehearsal(Collection):
    """It is for reading, and is never refreshed."""

    index: _Copy

    def __init__(self, original: Collection) -> None:
        self.workspace, self.index, self._now = original.workspace, _Copy(original.index), original.now()

    def go_on(self, ratings: Sequence[Rated], to: datetime) -> None:
        self.index.imagine(ratings)
        self._now = to

    def now(self) -> datetime:
        return self._now

    def today(self) -> StudyDay:
        return study_day(self._now, self.settings.day_starts_at)
