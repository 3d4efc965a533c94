"""What is waiting on a study day, before any limit or rule of order."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from plainlearn.collection.collection import Collection
from plainlearn.collection.database import AMONG, CARD, NEW, SCHEDULED, listed
from plainlearn.collection.review_log import STUDIED, unpacked
from plainlearn.collection.scope import EVERYTHING, Scope, condition
from plainlearn.workspace.clock import StudyDay


class Waiting(NamedTuple):
    id: str
    # The deck's name.
    deck: str
    note: int | None
    material: str


class RatedToday(NamedTuple):
    """A card that was rated today. One that has since gone from the files has no deck."""

    id: str
    deck: str | None
    material: str | None
    note: int | None
    was_new: bool


class DeckCount(NamedTuple):
    name: str
    due: int
    new: int
    cards: int


_WAITING = "id, (SELECT name FROM decks WHERE decks.no = deck), note, material"


class Agenda:
    def __init__(self, collection: Collection, scope: Scope = EVERYTHING) -> None:
        self._index = collection.index
        self.today = collection.today()
        self._day = day = self.today.toordinal()
        self._scope, self._parameters = condition(collection.index, scope)
        self._due = f"queue = {SCHEDULED} AND ready <= {day} AND {self._scope}"
        self._reviews = f"{self._due} AND retry IS NOT {day}"
        self._new = f"queue = {NEW} AND ready <= {day} AND {self._scope}"

    def due_count(self) -> int:
        return int(self._index.value(f"SELECT count(*) FROM cards WHERE {self._due}", *self._parameters))

    def new_count(self) -> int:
        return int(self._index.value(f"SELECT count(*) FROM cards WHERE {self._new}", *self._parameters))

    def retries(self) -> list[tuple[str, int]]:
        """The cards failed today and not passed since, each with the instant of failing, earliest first."""
        query = (
            f"SELECT id, rated_at FROM cards INDEXED BY cards_retried WHERE retry = {self._day} AND {self._due}"
            " ORDER BY rated_at, rated_seq"
        )
        return self._index.rows(query, *self._parameters)

    def reviews(self) -> Iterator[Waiting]:
        """The due cards that are not retries, oldest first."""
        return self._paged(f"{self._reviews} ORDER BY ready, id")

    def review_count(self, held: Iterable[int | None], deck: str | None = None) -> int:
        """How many `reviews` there are, with siblings counted once and the `held` notes left out."""
        in_deck = "AND deck IN (SELECT no FROM decks WHERE name = ?)" if deck else "AND ? IS NULL"
        query = (
            "SELECT count(*) - count(note) + count(DISTINCT note) FROM cards"
            f" WHERE {self._reviews} AND (note IS NULL OR note NOT IN {AMONG}) {in_deck}"
        )
        return int(self._index.value(query, *self._parameters, listed(held), deck))

    def new_cards(self, material: str) -> Iterator[Waiting]:
        return self._paged(f"{self._new} AND material = ? ORDER BY turn, rank, file, position", material)

    def hardest(self) -> Iterator[Waiting]:
        """Cards that have been studied, due or not: most lapses first, then by difficulty or ease."""
        difficulty = "coalesce(difficulty, 5 + (250 - ease) / 24.0)"
        buried = f"ready > {self._day} AND ready > due"
        return self._paged(
            f"queue = {SCHEDULED} AND NOT ({buried}) AND {self._scope} ORDER BY lapses DESC, {difficulty} DESC, id"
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
            " FROM (SELECT DISTINCT material FROM decks) AS m"
            f" WHERE EXISTS (SELECT 1 FROM cards WHERE material = m.material AND {self._new})"
        )
        return dict(self._index.rows(query, *self._parameters))

    def due_sibling(self, note: int) -> int | None:
        """If a card of the note is due: the days since the note's latest card was introduced."""
        siblings = "FROM cards INDEXED BY cards_by_note WHERE note = ?"
        if not self._index.rows(f"SELECT 1 {siblings} AND {self._reviews}", note, *self._parameters):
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
            "SELECT id, (SELECT name FROM decks WHERE decks.no = deck), material, note, first_day IS ? FROM cards"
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

    def deck_counts(self) -> list[DeckCount]:
        query = (
            "SELECT name, sum(due), sum(new), sum(cards) FROM decks JOIN"
            f" (SELECT deck, sum(queue = {SCHEDULED} AND ready <= {self._day}) AS due,"
            f"   sum(queue = {NEW} AND ready <= {self._day}) AS new, count(*) AS cards"
            f"   FROM cards WHERE live AND {self._scope} GROUP BY deck)"
            " ON deck = decks.no GROUP BY name ORDER BY fold(name)"
        )
        return [DeckCount._make(row) for row in self._index.rows(query, *self._parameters)]

    def deck_limits(self) -> tuple[dict[str, int], dict[str, int]]:
        """The decks' own limits by name: on new cards, and on reviews."""
        query = "SELECT name, min({0}) FROM decks WHERE {0} NOT NULL GROUP BY name"
        new, reviews = (dict(self._index.rows(query.format(key))) for key in ("new_per_day", "reviews_per_day"))
        return new, reviews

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

    def _paged(self, clauses: str, *parameters: object) -> Iterator[Waiting]:
        offset, size = 0, 16
        while True:
            query = f"SELECT {_WAITING} FROM cards WHERE {clauses} LIMIT {size} OFFSET {offset}"
            rows = self._index.rows(query, *self._parameters, *parameters)
            yield from map(Waiting._make, rows)
            if len(rows) < size:
                return
            offset, size = offset + size, size * 4
