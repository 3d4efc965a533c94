"""What Anki would show today. Its own scheduler says so, on the unpacked copy of a package, which this changes."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from plainlearn.exchange.anki.package import TIMED_STEP, AnkiCard, AnkiCollection, BackendError, Calendar, DeckId
from plainlearn.exchange.incoming import Hold, OfNote, Waiting
from plainlearn.workspace.causes import reported
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

_DAY = 86400


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except BackendError as error:
        cause = " ".join(str(error).split())[:200].rstrip(".")
        raise LearnError(_("Anki's library could not count today's cards ({cause})", cause=reported(cause))) from error


class AnkiDay:
    """An `Offer`: the sum of what choosing each top-level deck would give, with every step that ends today."""

    def __init__(
        self, anki: AnkiCollection, calendar: Calendar, today: StudyDay, cards: Iterable[tuple[OfNote, AnkiCard]]
    ) -> None:
        assert anki.db
        self._anki, self._database, self._named = anki, anki.db, cards
        with _explained():
            self._turn_to(calendar, today)
            self._tops = [DeckId(deck["id"]) for deck in anki.decks.all() if "::" not in deck["name"]]
            self.count = sum(_size(self._queue(top, 0)) for top in self._tops)

    def _turn_to(self, calendar: Calendar, today: StudyDay) -> None:
        """Anki reads the system's clock and zone, and the workspace's day may be another."""
        anki = self._anki
        if anki.sched_ver() == 1:
            anki.upgrade_to_v2_scheduler()
        anki.set_config("sched2021", True)
        anki.set_config("collapseTime", _DAY)
        self._day = max((today - calendar.first_day).days, 0)
        anki.crt = round(time.time()) - (self._day + 2) * _DAY
        # Asking for the day would bring back what was buried, if it were not for this.
        unburied = anki.get_config("lastUnburied", 0)
        anki.set_config("lastUnburied", self._day + 4)
        anki.crt += (self._reopened().sched.today - self._day) * _DAY
        anki.set_config("lastUnburied", unburied)
        end, now = calendar.start_of(today + timedelta(days=1)), round(time.time())
        query = "UPDATE cards SET due = iif(due < ?, ?, ?) WHERE queue = ?"
        self._database.execute(query, end, now - 1, now + 2 * _DAY, TIMED_STEP)
        self._reopened()

    def _reopened(self) -> AnkiCollection:
        """Anki remembers the day that it has worked out."""
        self._anki.close()
        self._anki.reopen()
        assert self._anki.db
        self._database = self._anki.db
        return self._anki

    def _queue(self, deck: DeckId, size: int) -> Any:
        self._anki.decks.select(deck)
        return self._anki._backend.get_queued_cards(fetch_limit=size, intraday_learning_only=False)

    @_explained()
    def cards(self) -> list[Waiting]:
        """Every card of the package that is carried or shown."""
        anki, names = self._anki, {card.id: name for name, card in self._named}
        shown = {one.card.id: one.card.note_id for top in self._tops for one in self._queue(top, self.count).cards}
        notes, decks = set(shown.values()), {deck["id"]: deck for deck in anki.decks.all()}
        limits = {id_: Hold.FILTERED if deck["dyn"] else Hold.LIMIT for id_, deck in decks.items()}
        buries = {id_: self._buried_queues(DeckId(id_)) for id_ in decks}
        is_due = "queue = 0 OR queue IN (2, 3) AND due <= ?"
        found = []
        for id_, note, deck, queue, due in self._database.all(
            f"SELECT id, nid, did, queue, {is_due} FROM cards", self._day
        ):
            hold = limits.get(deck, Hold.LIMIT)
            if id_ not in shown:
                hold = (
                    Hold.STATE if not due else Hold.SIBLING if note in notes and queue in buries.get(deck, ()) else hold
                )
            if id_ in shown or id_ in names:
                found.append(Waiting(names.get(id_), id_ in shown, hold))
        return found

    def _buried_queues(self, deck: DeckId) -> list[int]:
        preset = self._anki.decks.config_dict_for_deck_id(deck)
        if preset["dyn"]:
            return []
        chosen = {0: preset["new"]["bury"], 2: preset["rev"]["bury"], 3: preset.get("buryInterdayLearning")}
        return [queue for queue, is_on in chosen.items() if is_on]


def _size(queue: Any) -> int:
    return int(queue.new_count + queue.learning_count + queue.review_count)
