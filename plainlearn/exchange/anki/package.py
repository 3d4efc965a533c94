"""What an Anki collection holds, as plain records."""

import json
from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime, timedelta, timezone
from enum import IntEnum
from typing import Any, NamedTuple

from plainlearn.exchange.anki.library import AnkiCollection, NotetypeId, rows
from plainlearn.workspace import clock
from plainlearn.workspace.clock import StudyDay

SUSPENDED, BURIED = -1, (-2, -3)
DEFAULT_DECK = "Default"
# A due number past this is a time in seconds, and not a count of days.
_A_TIME = 1_000_000_000
_MOST_DAYS = 100_000
_EPOCH, _DAY, _LATEST = date(1970, 1, 1).toordinal(), 86_400_000, 1 << 45


class RowKind(IntEnum):
    """The `type` of a row in the review log."""

    LEARNING = 0
    REVIEW = 1
    RELEARNING = 2
    FILTERED = 3
    MANUAL = 4


class AnkiCard(NamedTuple):
    """For a card in a filtered deck, `deck` and `due` are those that it returns to."""

    id: int
    ordinal: int
    deck: int
    modified: int
    stage: int
    queue: int
    due: int
    interval: int
    factor: int
    lapses: int
    flag: int
    data: str

    @property
    def memory(self) -> dict[str, float]:
        """FSRS's state, if Anki kept one."""
        try:
            data = json.loads(self.data) if '"s"' in self.data else {}
            return {"stability": float(data["s"]), "difficulty": float(data["d"])} if data else {}
        except (ValueError, KeyError, TypeError):
            return {}


class AnkiNote(NamedTuple):
    id: int
    guid: str
    type: int
    modified: int
    tags: str
    fields: list[str]
    cards: list[AnkiCard]


class Row(NamedTuple):
    """One of the review log."""

    milliseconds: int
    rating: int
    interval: int
    last_interval: int
    factor: int
    duration: int
    kind: int


class Calendar(NamedTuple):
    """How a collection counts days. It comes from the package, so that every machine reaches the same dates."""

    created: int
    first_day: StudyDay
    zone: timezone
    # Added to a time in UTC, it brings the start of a study day to midnight.
    shift: int

    def moment(self, milliseconds: int) -> datetime:
        return datetime.fromtimestamp(_sound(milliseconds) / 1000, self.zone)

    def day(self, milliseconds: int) -> StudyDay:
        return date.fromordinal(_EPOCH + (_sound(milliseconds) + self.shift) // _DAY)

    def due(self, card: AnkiCard) -> StudyDay:
        if card.due > _A_TIME:
            return self.day(card.due * 1000)
        return self.first_day + timedelta(days=min(max(card.due, -_MOST_DAYS // 10), _MOST_DAYS))


class Package:
    def __init__(self, anki: AnkiCollection, day_starts_at: str) -> None:
        self.anki = anki
        hour = anki.get_config("rollover", None)
        self.day_starts_at = f"{hour % 24:02}:00" if type(hour) is int else None
        born, lives = (_zone(anki.get_config(key, None)) for key in ("creationOffset", "localOffset"))
        zone = lives or born or timezone(clock.now().utcoffset() or timedelta())
        hours, minutes = map(int, (self.day_starts_at or day_starts_at).split(":"))
        shift = (zone.utcoffset(None) - timedelta(hours=hours, minutes=minutes)) // timedelta(milliseconds=1)
        first_day = datetime.fromtimestamp(_sound(anki.crt * 1000) / 1000, born or zone).date()
        self.calendar = Calendar(anki.crt, first_day, zone, shift)
        if anki.sched_ver() == 1:
            self._upgrade()
        self.decks: dict[int, dict[str, Any]] = {deck["id"]: deck for deck in anki.decks.all()}
        ((self.card_count, self.row_count),) = rows(anki, "SELECT count(), (SELECT count() FROM revlog) FROM cards")

    def _upgrade(self) -> None:
        """The first scheduler had three buttons for learning, so its 2 and 3 meant Good and Easy."""
        assert self.anki.db
        self.anki.db.execute("UPDATE revlog SET ease = ease + 1 WHERE ease IN (2, 3) AND type IN (0, 2)")

    def deck_name(self, number: int) -> str:
        return str(self.decks[number]["name"]) if number in self.decks else DEFAULT_DECK

    def note_type(self, number: int) -> dict[str, Any] | None:
        return self.anki.models.get(NotetypeId(number))

    def notes(self) -> list[AnkiNote]:
        """Oldest first. Other programs write packages too, and put anything in a column."""
        due = "iif(odid AND odue, odue, due)"
        numbers = ("nid", "id", "ord", "iif(odid, odid, did)", "mod", "type", "queue", due, "ivl", "factor", "lapses")
        cards: defaultdict[int, list[AnkiCard]] = defaultdict(list)
        query = f"SELECT {_whole(numbers)}, flags & 7, CAST(data AS TEXT) FROM cards ORDER BY ord, id"
        for row in rows(self.anki, query):
            cards[row[0]].append(AnkiCard._make(row[1:]))
        texts = "CAST(guid AS TEXT), CAST(tags AS TEXT), CAST(flds AS TEXT)"
        return [
            AnkiNote(id_, guid, type_, modified, tags, fields.split("\x1f"), cards[id_])
            for id_, type_, modified, guid, tags, fields in rows(
                self.anki, f"SELECT {_whole(('id', 'mid', 'mod'))}, {texts} FROM notes ORDER BY id"
            )
            if id_ in cards
        ]

    def logs(self, cards: Iterable[AnkiCard]) -> dict[int, list[Row]]:
        """By card id, each in the order of time."""
        columns = _whole(("cid", "id", "ease", "ivl", "lastIvl", "factor", "time", "type"))
        ids = ",".join(str(card.id) for card in cards)
        logs: defaultdict[int, list[Row]] = defaultdict(list)
        for row in rows(self.anki, f"SELECT {columns} FROM revlog WHERE cid IN ({ids}) ORDER BY id"):
            logs[row[0]].append(Row._make(row[1:]))
        return logs

    def reviewed(self) -> set[int]:
        return {card for (card,) in rows(self.anki, "SELECT DISTINCT cid FROM revlog")}


def _whole(columns: Iterable[str]) -> str:
    return ", ".join(f"CAST({column} AS INT)" for column in columns)


def _zone(minutes_west: object) -> timezone | None:
    sound = type(minutes_west) is int and abs(minutes_west) < 24 * 60
    return timezone(timedelta(minutes=-int(str(minutes_west)))) if sound else None


def _sound(milliseconds: int) -> int:
    return milliseconds if _DAY < milliseconds < _LATEST else _DAY
