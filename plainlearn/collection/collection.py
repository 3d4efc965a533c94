"""The collection: every card of a workspace, with its state and history."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import TYPE_CHECKING, TypeVar, cast

from plainlearn import history
from plainlearn.collection.card import COLUMNS, Brief, Card, card_of
from plainlearn.collection.database import AMONG, UNQUEUED, listed, stored_problem
from plainlearn.collection.index import Index
from plainlearn.collection.scope import EVERYTHING, Scope, condition, version_condition
from plainlearn.history.events import IMPORT, Described, Event, instant_of
from plainlearn.workspace import clock
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.content import Source
from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.lock import Lock
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import Workspace
from plainlearn.workspace.settings import Settings

# Writing events and reading them whole are imported when they are needed, which for `learn due` is never.
if TYPE_CHECKING:
    from plainlearn.collection.log import Logged, Past
    from plainlearn.collection.recording import About
    from plainlearn.collection.search.sorting import Order

E = TypeVar("E", bound=Event)
_BY_VERSION = f"SELECT {COLUMNS} FROM cards WHERE live AND version = ?"
_BY_VERSIONS = f"SELECT {COLUMNS} FROM cards WHERE live AND version IN {AMONG}"


class Collection:
    """It answers as of its last `refresh` or `record`. Use one from a single thread at a time."""

    index_type = Index
    # While it is `passing_over` them.
    _written: list[Event] | None = None

    def __init__(self, workspace: Workspace, sources: Sequence[Source]) -> None:
        self.workspace = workspace
        self.index = self.index_type(workspace, sources)
        self.refresh()

    def refresh(self) -> None:
        self.index.refresh()

    def close(self) -> None:
        self.index.close()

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

    def is_current(self, card: Card) -> bool:
        """Whether the card's file, the settings and history are unchanged since the last refresh."""
        return self.index.is_current(card.file)

    def record(self, *events: "Event | About", batch: str | None = None) -> list[Event]:
        """Put events on disk and into the index, and return them complete. See `recording.record`."""
        from plainlearn.collection import recording

        if self._written:
            return recording.record_the_rest(self.index, self._written, events, batch)
        return recording.record(self.index, events, batch)

    @contextmanager
    def passing_over(self, written: Iterable[Event]) -> Iterator[None]:
        """For doing something a second time: `record` does not write again what the first try has `written`."""
        self._written = list(written)
        try:
            yield
        finally:
            self._written = None

    def record_for_each(self, cards: Sequence[Brief], event: Event) -> None:
        """As `record`, with one event about each of many cards. They are one batch."""
        from plainlearn.collection import recording

        recording.record_for_each(self.index, cards, event)

    def is_recorded(self, event: Event) -> bool:
        """Whether history has the id that this event brings, in force or undone."""
        from plainlearn.collection import recording

        return recording.is_recorded(self.index, event)

    def as_it_was(self, card: Card, moment: datetime) -> Card:
        """With the memory that it had then."""
        from plainlearn.collection.replay import memory_at

        self.index.catch_up_on([card.id])
        return card._replace(memory=memory_at(self.index.database, self.settings, card, instant_of(moment)))

    def descriptions(self, cards: Iterable[Card], for_device: bool = False) -> list[Described]:
        """What history still needs in order to follow these cards through edits. `About` brings that by itself."""
        from plainlearn.collection import recording

        return recording.descriptions(self.index, cards, for_device)

    def cards(self, scope: Scope = EVERYTHING, limit: int | None = None, order: "Order | None" = None) -> list[Card]:
        sql, parameters = found = condition(self.index, scope)
        if order:
            from plainlearn.collection.search.sorting import sorted_rows

            return self.cards_in_rows(sorted_rows(self.index, found, order, self.today(), limit))
        query = f"SELECT {COLUMNS} FROM cards WHERE live AND {sql} ORDER BY file, position LIMIT ?"
        return [card_of(row) for row in self.index.rows(query, *parameters, -1 if limit is None else limit)]

    def cards_in_rows(self, rows: Sequence[int]) -> list[Card]:
        query = f"SELECT no, {COLUMNS} FROM cards WHERE no IN {AMONG}"
        cards = {row[0]: card_of(row[1:]) for row in self.index.rows(query, listed(rows))}
        return [cards[row] for row in rows if row in cards]

    def unqueued(self, cards: Iterable[Card]) -> set[str]:
        """The ids of those that were only saved, and wait to be asked for."""
        query = f"SELECT id FROM cards WHERE live AND version IN {AMONG} AND {UNQUEUED}"
        return {id_ for (id_,) in self.index.rows(query, listed(card.version for card in cards))}

    def briefs(self, scope: Scope) -> list[Brief]:
        sql, parameters = condition(self.index, scope)
        query = f"SELECT id, version, front FROM cards WHERE live AND {sql} ORDER BY +file, position"
        return list(map(Brief._make, self.index.rows(query, *parameters)))

    def has_cards(self, scope: Scope = EVERYTHING) -> bool:
        sql, parameters = condition(self.index, scope)
        return bool(self.index.rows(f"SELECT 1 FROM cards WHERE live AND {sql} LIMIT 1", *parameters))

    def deck_names(self) -> list[str]:
        return [name for (name,) in self.index.rows("SELECT DISTINCT name FROM decks ORDER BY name")]

    def files_of_deck(self, name: str) -> list[str]:
        query = "SELECT DISTINCT file FROM cards WHERE deck IN (SELECT no FROM decks WHERE fold(name) = ?)"
        return sorted(file for (file,) in self.index.rows(query, name.casefold()))

    def decks_by_file(self) -> dict[str, str]:
        """The name of the first deck in each file that has cards."""
        first = "SELECT deck FROM cards WHERE file = files.name ORDER BY position LIMIT 1"
        return dict(self.index.rows(f"SELECT files.name, decks.name FROM files JOIN decks ON decks.no = ({first})"))

    def files_of_source(self, name: str) -> list[str]:
        return [file for (file,) in self.index.rows("SELECT name FROM files WHERE source = ?", name)]

    def files_holding(self, versions: Iterable[str]) -> list[str]:
        """With those in which a card stands a second time."""
        query = f"SELECT DISTINCT file FROM cards WHERE version IN {AMONG} ORDER BY file"
        return [file for (file,) in self.index.rows(query, listed(versions))]

    def cards_at(self, file: str, line: int) -> list[Card]:
        """The cards of the text that starts at or last before a line."""
        in_file = "FROM cards JOIN lines USING (no) WHERE file = ?1"
        start = f"SELECT max(line) {in_file} AND line <= ?2"
        query = f"SELECT {COLUMNS} {in_file} AND live AND line = ({start}) ORDER BY position"
        return [card_of(row) for row in self.index.rows(query, file, line)]

    def find(self, version: str) -> Card | None:
        """The card that has, or once had, the text with this id."""
        rows = self.index.peek(_BY_VERSION, version) or self.index.peek(_BY_VERSIONS, listed(self.card_ids([version])))
        if not rows:
            return None
        card = card_of(rows[0])
        return self.find(version) if self.index.catch_up_on([card.id]) else card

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

    def card_ids(self, versions: Iterable[str]) -> dict[str, str]:
        """Every version of these versions' cards, each with its card's id."""
        return self.index.card_ids(versions)

    def events(self, *classes: type[E], day: StudyDay | None = None) -> list[E]:
        """The events of these types, which cannot include ratings, in order and without those that were undone."""
        from plainlearn.collection import log

        on_day = f"day = {day.toordinal()}" if day else "1"
        return cast(list[E], log.events_of_types(self.index, _types(classes), on_day))

    def card_events(self, cards: Iterable[Card], *classes: type[E]) -> list[E]:
        """These cards' events of some types, in order and without those that were undone."""
        return self.version_events((card.id for card in cards), *classes)

    def version_events(self, versions: Iterable[str], *classes: type[E]) -> list[E]:
        """As `card_events`, also for cards that no file holds."""
        from plainlearn.collection import log

        return cast(list[E], log.events_of_versions(self.index, _types(classes), self.card_ids(versions)))

    def log(
        self, card: Card | None = None, scope: Scope = EVERYTHING, since: StudyDay | None = None
    ) -> "Iterator[Logged]":
        """Events from the newest back, undone ones too, without the descriptions of cards."""
        from plainlearn.collection import log

        where, parameters = version_condition(self.index, scope)
        if card:
            where, parameters = f"{where} AND version IN {AMONG}", (*parameters, listed(self.card_ids([card.version])))
        return log.newest_first(self.index, since.toordinal() if since else 0, where, parameters)

    def last_written(self, *classes: type[E]) -> Iterator[E]:
        """This device's events that are in force and were not imported, from the last written back."""
        from plainlearn.collection import log

        return cast(Iterator[E], log.last_written(self.index, self.index.device, _types(classes)))

    def undone_imports(self) -> set[str]:
        """The ids of the events that were undone when their imports were taken back."""
        query = "SELECT json_extract(CAST(data AS TEXT), '$.target') FROM events WHERE target NOT NULL AND flow = ?"
        return {target for (target,) in self.index.rows(query, IMPORT)}

    def pasts(self) -> "Iterator[tuple[str, list[Past]]]":
        """Each card's ratings and schedules in order, by its id. Cards that no file holds are among them."""
        from plainlearn.collection import log

        return log.pasts(self.index)

    def file_fingerprints(self) -> dict[str, str]:
        """For each file, something that changes when its content does."""
        query = "SELECT name, CASE source WHEN ? THEN stamp ELSE size || ' ' || crc END FROM files"
        return dict(self.index.rows(query, history.FOLDER))

    def packed_cards(self, file: str) -> str:
        """A file's cards with commas between, each as its version, its id and a key for either side."""
        row = "version || ' ' || coalesce(id, version) || ' ' || question_key || ' ' || answer_key"
        return self.index.value(f"SELECT group_concat({row}) FROM cards WHERE file = ?", file) or ""

    def problems(self, errors_only: bool = False) -> list[Problem]:
        """What reading the files found wrong."""
        rows = self.index.rows("SELECT * FROM problems WHERE level = 'error' OR NOT ?", errors_only)
        listing = (problem for problems in self.index.listing_problems.values() for problem in problems)
        return sorted({*listing, *map(stored_problem, rows)})


def _types(classes: Iterable[type[Event]]) -> list[str]:
    return [class_.type for class_ in classes]
