"""What is waiting on a study day, before any limit or rule of order."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple, cast

from plainlearn.collection.card import deck_of
from plainlearn.collection.collection import Collection
from plainlearn.collection.database import AMONG, CARD, EVENT, NEW, SCHEDULED, listed, stored_event
from plainlearn.collection.review_log import STUDIED, unpacked
from plainlearn.collection.scope import EVERYTHING, Scope, condition
from plainlearn.history.events import Extended
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.content import Deck


class Waiting(NamedTuple):
    id: str
    # The deck's name.
    deck: str
    note: int | None
    material: str
    deck_number: int
    # One of `SIBLING_KINDS`, or "retry" for a card that returns within the day.
    kind: str
    # Where it would stand in the usual order.
    place: tuple[Any, ...] = ()


class Learning(NamedTuple):
    waiting: Waiting
    # In seconds, for a step that ends within its day.
    due_at: int | None
    # In microseconds.
    rated_at: int | None


class DeckRow(NamedTuple):
    number: int
    name: str
    material: str


class Extra(NamedTuple):
    """More cards for today, of a deck and those below it, or of any if it is empty.

    A number below 0 is of the deck's own cards that were studied elsewhere.
    """

    deck: str
    new_per_day: int
    reviews_per_day: int


class RatedToday(NamedTuple):
    """A card that was rated today. One that has since gone from the files has no deck."""

    id: str
    deck: str | None
    material: str | None
    note: int | None
    was_new: bool
    deck_number: int | None = None


class _Load(NamedTuple):
    """What one deck has waiting."""

    due: int = 0
    has_learning: bool = False
    # How many of the due cards have siblings.
    with_note: int = 0
    has_new: bool = False


_DECK_NAME = "(SELECT name FROM decks WHERE decks.no = deck)"
_WAITING = f"id, {_DECK_NAME}, note, material, deck"
_DIFFICULTY = "coalesce(difficulty, 5 + (250 - ease) / 24.0)"
# Recall falls as this grows.
_STALENESS = "({day} - last_day) / max(coalesce(stability, 1.0 * interval), 0.001)"
# Ids and notes are hashes, so their order is as good as chance, and every clone has the same.
_NEW_ORDERS = {
    "file": "rank, file, position",
    "reverse": "rank DESC, file DESC, position DESC",
    "random": "id",
    "random_notes": "iif(note, printf('%08x', note & 4294967295), id), position",
}
_REVIEW_ORDERS = {
    "due": "ready, id",
    "random": "substr(id, 1 + {day} % 8), id",
    "deck": f"fold({_DECK_NAME}), ready, id",
    "file": "file, position",
    "reverse": "file DESC, position DESC",
    "shortest_interval": "interval, id",
    "longest_interval": "interval DESC, id",
    "hardest": f"{_DIFFICULTY} DESC, id",
    "easiest": f"{_DIFFICULTY}, id",
    "lowest_recall": f"{_STALENESS} DESC, id",
    "highest_recall": f"{_STALENESS}, id",
}


class Agenda:
    def __init__(self, collection: Collection, scope: Scope = EVERYTHING) -> None:
        self._index = collection.index
        self.today = collection.today()
        self._day, self._cards = self.today.toordinal(), "cards"
        self._own_decks = ""
        clause, self._parameters = condition(collection.index, scope)
        self._narrow(clause)

    def _narrow(self, clause: str) -> None:
        self._scope, day = clause, self._day
        self._due = f"queue = {SCHEDULED} AND ready <= {day} AND {self._scope}"
        self._reviews = f"{self._due} AND retry IS NOT {day} AND learning_step = 0"
        self._new = f"queue = {NEW} AND ready <= {day} AND {self._scope}"

    def due_count(self) -> int:
        return int(self._index.value(f"SELECT count(*) FROM cards WHERE {self._due}", *self._parameters))

    def new_count(self) -> int:
        return int(self._index.value(f"SELECT count(*) FROM cards WHERE {self._new}", *self._parameters))

    def new_in(self, decks: Sequence[int]) -> int:
        """Whatever the scope, and with those that are buried."""
        return int(self._index.value(f"SELECT count(*) FROM cards WHERE queue = {NEW} AND {_in(decks)}"))

    def of_decks(self, decks: Sequence[DeckRow]) -> "Agenda":
        """The part that is in some decks."""
        part = object.__new__(_Part)
        part.__dict__.update(
            self.__dict__, _loads=self._loads, decks=list(decks), _cards="cards INDEXED BY cards_by_deck"
        )
        among = _in([deck.number for deck in decks])
        part._narrow(f"{among} AND {self._scope}")
        part._own_decks = f" WHERE no{among.removeprefix('deck')}"
        return part

    @cached_property
    def _loads(self) -> dict[int, _Load]:
        """By deck. One pass for all spares a tree of decks most of its queries."""
        is_learning = f"learning_step != 0 OR retry IS {self._day}"
        query = f"SELECT deck, count(*), max({is_learning}), count(note) FROM cards WHERE {self._due} GROUP BY +deck"
        loads = {deck: _Load(*row) for deck, *row in self._index.rows(query, *self._parameters)}
        for (deck,) in self._index.rows(f"SELECT DISTINCT +deck FROM cards WHERE {self._new}", *self._parameters):
            loads[deck] = loads.get(deck, _Load())._replace(has_new=True)
        return loads

    @cached_property
    def decks(self) -> list[DeckRow]:
        """Whatever the scope."""
        return list(map(DeckRow._make, self._index.peek("SELECT no, name, material FROM decks")))

    @cached_property
    def decks_with_options(self) -> dict[int, Deck]:
        """By number, whatever the scope."""
        return {
            number: deck_of(spec) for number, spec in self._index.peek("SELECT no, spec FROM decks WHERE has_options")
        }

    def extras(self) -> list[Extra]:
        """What has been added to today's limits. Of what imports say about a deck, the latest counts."""
        query = f"SELECT key, {EVENT} FROM in_force WHERE type = '{Extended.type}' AND day = ? ORDER BY utc, seq, key"
        stored = ((key, cast(Extended, stored_event(*row))) for key, *row in self._index.rows(query, self._day))
        events = {(event.source, event.deck) if event.source else key: event for key, event in stored}
        return [Extra(event.deck or "", event.new or 0, event.reviews or 0) for event in events.values()]

    def learning(self) -> list[Learning]:
        """The due cards that are in a step, or were failed today and not passed since, as they were last rated."""
        kind = f"iif(retry = {self._day} OR due_at, 'retry', 'learning')"
        rows = []
        for index, clause in (
            ("cards_retried", f"retry = {self._day} AND learning_step = 0"),
            ("cards_in_steps", "learning_step != 0"),
        ):
            query = (
                f"SELECT {_WAITING}, {kind}, due_at, rated_at FROM cards INDEXED BY {index}"
                f" WHERE {clause} AND {self._due} ORDER BY rated_at, rated_seq, id"
            )
            rows += self._index.rows(query, *self._parameters)
        return [Learning(Waiting(*row[:-2]), *row[-2:]) for row in rows]

    def reviews(self, order: str = "due", decks: Sequence[int] | None = None) -> Iterator[Waiting]:
        """The due cards that are not `learning`."""
        by = _REVIEW_ORDERS[order].format(day=self._day)
        return self._paged(f"{self._reviews} AND +{_in(decks)} ORDER BY {by}", kind="review", place="ready, id")

    def review_counts(self) -> list[tuple[str | None, int]]:
        """How many `reviews` each deck has. Decks may share a name."""
        query = f"SELECT {_DECK_NAME}, count(*) FROM {self._cards} WHERE {self._reviews} GROUP BY +deck"
        return self._index.rows(query, *self._parameters)

    def sibling_counts(
        self, held: Iterable[int | None], buries: bool, others: Sequence[int], by_deck: bool
    ) -> list[tuple[str | None, int]]:
        """How many `reviews` wait for a sibling, in all or for each deck.

        That is all of a `held` note's, and all but one of another's.
        The `others` are the decks of which `buries` is not true.
        """
        name, groups = (_DECK_NAME, "GROUP BY +deck") if by_deck else ("NULL", "")
        query = (
            f"SELECT {name}, count(*) - count(DISTINCT iif(note IN {AMONG}, NULL, note)) FROM {self._cards}"
            f" WHERE +note NOT NULL AND {self._reviews} AND ({_in(others)}) != {int(buries)} {groups}"
        )
        return self._index.rows(query, listed(held), *self._parameters)

    def new_cards(self, material: str, order: str = "file", decks: Sequence[int] | None = None) -> Iterator[Waiting]:
        clauses = f"{self._new} AND material = ? AND {_in(decks)} ORDER BY turn, {_NEW_ORDERS[order]}"
        table = "cards INDEXED BY cards_by_deck" if decks else None
        return self._paged(clauses, material, kind="new", place="turn, rank, file, position", table=table)

    def buried(self) -> list[str]:
        """The cards that would be waiting if the learner had not buried them."""
        query = (
            f"SELECT id FROM cards WHERE queue IN ({NEW}, {SCHEDULED}) AND ready > {self._day}"
            f" AND coalesce(retry, due, 0) <= {self._day} AND {self._scope}"
        )
        return [id_ for (id_,) in self._index.rows(query, *self._parameters)]

    def chosen_decks(self) -> list[Deck]:
        query = f"SELECT spec FROM decks WHERE no IN (SELECT deck FROM cards WHERE live AND {self._scope})"
        return [deck_of(spec) for (spec,) in self._index.rows(query, *self._parameters)]

    def all_new(self) -> Iterator[Waiting]:
        return self._paged(f"{self._new} ORDER BY material, turn, rank, file, position", kind="new")

    def hardest(self) -> Iterator[Waiting]:
        """Cards that have been studied, due or not: most lapses first, then by difficulty or ease."""
        buried = f"ready > {self._day} AND ready > due"
        return self._paged(
            f"queue = {SCHEDULED} AND NOT ({buried}) AND {self._scope} ORDER BY lapses DESC, {_DIFFICULTY} DESC, id"
        )

    def upcoming(self) -> Iterator[Waiting]:
        """The cards that are not due yet, soonest first."""
        return self._paged(
            f"queue = {SCHEDULED} AND ready > {self._day} AND ready = due AND {self._scope} ORDER BY ready, id"
        )

    def everything(self) -> Iterator[Waiting]:
        """Every card that is not suspended, soonest due first."""
        return self._paged(f"live AND state != 'suspended' AND {self._scope} ORDER BY due NULLS LAST, file, position")

    def materials_with_new_cards(self) -> dict[str, int]:
        """Each with the last day on which one of its cards was introduced, or 0."""
        query = (
            "SELECT material, coalesce((SELECT max(first_day) FROM cards"
            "   WHERE material = m.material AND first_day IS NOT NULL), 0)"
            f" FROM (SELECT DISTINCT material FROM decks{self._own_decks}) AS m"
            f" WHERE EXISTS (SELECT 1 FROM {self._cards} WHERE material = m.material AND {self._new})"
        )
        return dict(self._index.rows(query, *self._parameters))

    def due_sibling(self, note: int) -> int | None:
        """If a card of the note is due: the days since the note's latest card was introduced."""
        siblings = "FROM cards INDEXED BY cards_by_note WHERE note = ?"
        due = f"{self._due} AND retry IS NOT {self._day}"
        if not self._index.rows(f"SELECT 1 {siblings} AND {due}", note, *self._parameters):
            return None
        return self._day - (self._index.value(f"SELECT max(first_day) {siblings}", note) or 0)

    def rated_today(self) -> list[RatedToday]:
        """In any flow and on any device, leaving out undone, cram and imported ratings."""
        # Only a clock that was set back leaves ratings after today, and makes us look into a review log.
        rows = self._index.rows(
            f"SELECT {CARD}, CASE WHEN counted_day > ?1 THEN ratings END FROM review_logs AS e"
            " WHERE last_day >= ?1 AND counted_day >= ?1",
            self._day,
        )
        rated = {
            id_: None
            for id_, packed in rows
            if not packed or any(p.day == self._day and p.flow == STUDIED for p in unpacked(packed))
        }
        ids = listed(rated)
        query = (
            f"SELECT id, {_DECK_NAME}, material, note, first_day IS ?, deck FROM cards"
            f" WHERE live AND version IN (SELECT value FROM json_each(?) UNION"
            f" SELECT version FROM lineage WHERE card IN {AMONG})"
        )
        present = {row[0]: RatedToday._make(row) for row in self._index.rows(query, self._day, ids, ids)}
        return [present.get(id_) or RatedToday(id_, None, None, None, self._began_today(id_)) for id_ in rated]

    def notes_passed_over(self) -> set[int]:
        """The notes of which a card was buried today, or suspended in a sitting, perhaps with its back showing."""
        query = (
            "SELECT note FROM in_force JOIN cards USING (version) WHERE type IN ('bury', 'suspend') AND day = ?"
            " AND note NOT NULL AND (type = 'bury' OR flow NOT NULL) AND (ready > day OR state = 'suspended')"
        )
        return {note for (note,) in self._index.rows(query, self._day)}

    def _began_today(self, version: str) -> bool:
        packed = self._index.value("SELECT ratings FROM review_logs WHERE version = ?", version) or b""
        earlier = self._index.rows("SELECT 1 FROM events WHERE version = ? AND +day < ?", version, self._day)
        return not earlier and all(rating.day >= self._day for rating in unpacked(packed))

    def deck_sizes(self) -> dict[str, int]:
        query = (
            "SELECT name, sum(cards) FROM decks JOIN"
            f" (SELECT deck, count(*) AS cards FROM cards WHERE live AND {self._scope} GROUP BY deck)"
            " ON deck = decks.no GROUP BY name ORDER BY fold(name)"
        )
        return dict(self._index.rows(query, *self._parameters))

    def next_due(self) -> StudyDay | None:
        """The first day after today on which a card comes due."""
        query = f"SELECT min(ready) FROM cards WHERE queue = {SCHEDULED} AND ready > {self._day} AND {self._scope}"
        day = self._index.value(query, *self._parameters)
        return date.fromordinal(day) if day else None

    def loads(self, first: StudyDay, last: StudyDay, card: str, note: int | None) -> list[tuple[StudyDay, int, int]]:
        """The days on which other cards than this are due, each with how many, and how many of them are the note's."""
        query = (
            f"SELECT ready, count(*), total(note = ?) FROM cards WHERE queue = {SCHEDULED} AND ready BETWEEN ? AND ?"
            " AND id != ? GROUP BY ready"
        )
        rows = self._index.rows(query, note, first.toordinal(), last.toordinal(), card)
        return [(date.fromordinal(day), cards, int(siblings)) for day, cards, siblings in rows]

    def _paged(
        self, clauses: str, *parameters: object, kind: str = "review", place: str = "NULL", table: str | None = None
    ) -> Iterator[Waiting]:
        offset, size = 0, 16
        while True:
            query = (
                f"SELECT {_WAITING}, {place} FROM {table or self._cards} WHERE {clauses} LIMIT {size} OFFSET {offset}"
            )
            rows = self._index.rows(query, *self._parameters, *parameters)
            yield from (Waiting._make((*row[:5], kind, row[5:])) for row in rows)
            if len(rows) < size:
                return
            offset, size = offset + size, size * 4


class _Part(Agenda):
    """It asks the index only for what its decks are known to have."""

    def _own_loads(self) -> list[_Load]:
        return [self._loads.get(deck.number, _Load()) for deck in self.decks]

    def due_count(self) -> int:
        return sum(load.due for load in self._own_loads())

    def learning(self) -> list[Learning]:
        return super().learning() if any(load.has_learning for load in self._own_loads()) else []

    def sibling_counts(
        self, held: Iterable[int | None], buries: bool, others: Sequence[int], by_deck: bool
    ) -> list[tuple[str | None, int]]:
        has_any = any(load.with_note for load in self._own_loads())
        return super().sibling_counts(held, buries, others, by_deck) if has_any else []

    def materials_with_new_cards(self) -> dict[str, int]:
        return super().materials_with_new_cards() if any(load.has_new for load in self._own_loads()) else {}


def _in(decks: Sequence[int] | None) -> str:
    return "1" if decks is None else f"deck IN ({', '.join(map(str, decks))})"
