"""The collection: every card of a workspace, with its state and history."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime

from plainlearn.collection.card import COLUMNS, Card, card_of
from plainlearn.collection.changes import stored_problem
from plainlearn.collection.database import AMONG, listed
from plainlearn.collection.index import Index
from plainlearn.collection.recording import Draft, family, record
from plainlearn.collection.scope import EVERYTHING, Scope, condition
from plainlearn.workspace import clock
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.content import Source
from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.history import Event
from plainlearn.workspace.lock import Lock
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import Workspace
from plainlearn.workspace.settings import Settings


class Collection:
    """It answers as of its last `refresh` or `record`. Use one from a single thread at a time."""

    def __init__(self, workspace: Workspace, sources: Sequence[Source]) -> None:
        self.workspace = workspace
        self.index = Index(workspace, sources)
        self.refresh()

    def refresh(self) -> None:
        self.index.refresh()

    def close(self) -> None:
        self.index.database.close()

    @property
    def settings(self) -> Settings:
        return self.index.settings

    @property
    def lock(self) -> Lock:
        return self.index.lock

    def now(self) -> datetime:
        return clock.now()

    def today(self) -> StudyDay:
        return clock.study_day(clock.now(), self.settings.day_starts_at)

    def record(self, *drafts: Draft) -> list[Event]:
        return record(self.index, drafts)

    def cards(self, scope: Scope = EVERYTHING, limit: int | None = None) -> list[Card]:
        sql, parameters = condition(self.index, scope)
        query = f"SELECT {COLUMNS} FROM cards WHERE live AND {sql} ORDER BY file, position LIMIT ?"
        return [card_of(row) for row in self.index.rows(query, *parameters, -1 if limit is None else limit)]

    def has_cards(self, scope: Scope = EVERYTHING) -> bool:
        sql, parameters = condition(self.index, scope)
        return bool(self.index.rows(f"SELECT 1 FROM cards WHERE live AND {sql} LIMIT 1", *parameters))

    def deck_names(self) -> list[str]:
        return [name for (name,) in self.index.rows("SELECT DISTINCT name FROM decks ORDER BY name")]

    def files_of_deck(self, name: str) -> list[str]:
        query = "SELECT DISTINCT file FROM cards WHERE deck IN (SELECT no FROM decks WHERE fold(name) = ?)"
        return sorted(file for (file,) in self.index.rows(query, name.casefold()))

    def cards_at(self, file: str, line: int) -> list[Card]:
        """The cards of the text that starts at or last before a line."""
        start = "SELECT max(line) FROM cards WHERE file = ?1 AND line <= ?2"
        query = f"SELECT {COLUMNS} FROM cards WHERE live AND file = ?1 AND line = ({start}) ORDER BY position"
        return [card_of(row) for row in self.index.rows(query, file, line)]

    def find(self, version: str) -> Card | None:
        """The card that has, or once had, the text with this id."""
        query = f"SELECT {COLUMNS} FROM cards WHERE live AND version IN {AMONG}"
        rows = self.index.rows(query, listed(family(self.index, version)))
        return card_of(rows[0]) if rows else None

    def card(self, name: str) -> Card:
        """The card that a person names by its id, the start of its id, or `file:line`."""
        if place := re.fullmatch(r"(.+):([0-9]{1,9})", name) if ":" in name else None:
            found = self.cards_at(place[1], int(place[2]))
        elif card := self.find(name):
            found = [card]
        else:
            cards = map(self.find, self.versions_starting(name))
            found = list({card.id: card for card in cards if card}.values())
        if len(found) == 1:
            return found[0]
        if found:
            ids = ", ".join(card.id for card in found[:5])
            raise LearnError(_("'{name}' fits several cards; give one of {ids}", name=name, ids=ids))
        raise LearnError(_("there is no card '{name}'; `learn cards WORD` shows the ids", name=name))

    def versions_starting(self, prefix: str) -> list[str]:
        """Ids, of cards in the files or gone from them, that start with at least four given characters."""
        if len(prefix) < 4:
            return []
        between = "WHERE version >= ?1 AND version < ?1 || '~'"
        query = f"SELECT version FROM cards {between} UNION SELECT version FROM absent {between} LIMIT 20"
        return [version for (version,) in self.index.rows(query, prefix.lower())]

    def events_of(self, cards: Iterable[Card], types: Sequence[str]) -> list[Event]:
        """These cards' events of some types in order, without those that were undone."""
        from plainlearn.collection.retrieval import in_order, ratings_where, rows_where

        ids = listed(card.id for card in cards)
        where = (
            "version IN (SELECT value FROM json_each(?1)"
            " UNION SELECT version FROM lineage, json_each(?1) WHERE card = value)"
        )
        found = rows_where(self.index, "standing", f"{where} AND +type IN {AMONG}", ids, listed(types))
        return in_order(self.index, found + ratings_where(self.index, where, ids) if "rating" in types else found)

    def events_named(self, type_: str, day: StudyDay | None = None) -> list[Event]:
        """The events of a type other than `rating` in order, without those that were undone."""
        from plainlearn.collection.retrieval import in_order, rows_where

        on_day = f"AND day = {day.toordinal()}" if day else ""
        return in_order(self.index, rows_where(self.index, "standing", f"type = ? {on_day}", type_))

    def problems(self, errors_only: bool = False) -> list[Problem]:
        """What reading the files found wrong."""
        rows = self.index.rows("SELECT * FROM problems WHERE level = 'error' OR NOT ?", errors_only)
        listing = (problem for problems in self.index.listing_problems.values() for problem in problems)
        return sorted({*listing, *map(stored_problem, rows)})
