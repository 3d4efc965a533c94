"""The collection as it would be if an editor saved its buffers. Its index is its own, so it never needs the lock."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from plainlearn.collection.card import COLUMNS, Card, card_of
from plainlearn.collection.collection import Collection
from plainlearn.collection.database import private_index
from plainlearn.collection.index import Index
from plainlearn.collection.lineage import recorded_lineage
from plainlearn.history.spare import MISSING_FOLDER
from plainlearn.workspace.content import Reading, Source
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.lock import NoLock
from plainlearn.workspace.unsaved import UnsavedWorkspace

_PLACED = "FROM cards JOIN lines USING (no) WHERE file = ?"


class Placed(NamedTuple):
    version: str
    id: str
    line: int


class _PrivateIndex(Index):
    lock_type = NoLock

    def _connect(self, afresh: bool = False) -> sqlite3.Connection:
        return private_index(self.workspace, afresh)


class Preview(Collection):
    """It is for reading. Events are recorded through a `Collection`, and reach it as any other process's do."""

    index_type = _PrivateIndex

    def __init__(self, workspace: UnsavedWorkspace, sources: Sequence[Source]) -> None:
        self._sources = {source.name: source for source in sources}
        workspace.copy_private(MISSING_FOLDER)
        super().__init__(workspace, sources)

    def source_of(self, file: str) -> Source | None:
        return self._sources.get(self.index.value("SELECT source FROM files WHERE name = ?", file))

    def read(self, file: str, text: str) -> Reading:
        """What this text would give in that file."""
        if not (source := self.source_of(file)):
            return Reading([], [])
        if source.adapted:
            source = source.adapted(self.workspace, self.files_of_source(source.name), [])
        try:
            return source.read(file, text.encode(errors="replace"), self.settings)
        except LearnError as error:
            return Reading([], [error.as_problem(file)])

    def placed(self, file: str) -> list[Placed]:
        return list(map(Placed._make, self.index.rows(f"SELECT version, coalesce(id, version), line {_PLACED}", file)))

    def cards_between(self, file: str, first: int, last: int) -> list[Card]:
        """Those that start on these lines. A repeated card has its own place, and the state of the one that counts."""
        query = f"SELECT live, {COLUMNS} {_PLACED} AND line BETWEEN ? AND ? ORDER BY position"
        cards = []
        for is_live, *row in self.index.rows(query, file, first, last):
            card = card_of(tuple(row))
            counted = None if is_live else self.find(card.version)
            cards.append(counted._replace(file=file, line=card.line) if counted else card)
        return cards

    def texts_with(self, file: str, signs: Sequence[str]) -> list[tuple[int, str]]:
        """The line and text of each side or extra that holds one of these."""
        extra = "coalesce(json_extract(details, '$.extra'), '')"
        holds = " OR ".join(["instr(front || back || coalesce(details, ''), ?)"] * len(signs))
        rows = self.index.rows(f"SELECT line, front, back, {extra} {_PLACED} AND ({holds}) ORDER BY line", file, *signs)
        return [(line, text) for line, *texts in rows for text in texts if any(sign in text for sign in signs)]

    def tags(self) -> list[str]:
        rows = self.index.rows("SELECT DISTINCT tags FROM cards WHERE tags != ''")
        return sorted({tag for (tags,) in rows for tag in tags.split("\t")})

    def inherited_from(self, card: Card) -> str | None:
        """The version that came before today's."""
        if card.id == card.version:
            return None
        matched = self.index.value("SELECT old FROM matches WHERE sure AND new = ?", card.version)
        return matched or recorded_lineage(self.index.database).parent(card.version)
