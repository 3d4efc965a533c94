"""A card's review log and state in Anki, as events that replay to the same memory."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from typing import Any, NamedTuple, TypeVar

from plainlearn.exchange.anki.notes import OWN
from plainlearn.exchange.anki.package import BURIED, SUSPENDED, AnkiCard, Calendar, LogRow, Package, RowKind
from plainlearn.exchange.anki.presets import Scheduling
from plainlearn.exchange.incoming import CardHistory, DatedNote, Fitted, OfNote, Stage, answer_time, derived_id
from plainlearn.exchange.receipts import ANKI
from plainlearn.exchange.transfer import Progress
from plainlearn.history.events import CRAM, IMPORT, Buried, Event, Flagged, Rated, Scheduled, Suspended, Unsuspended
from plainlearn.scheduling.memory import Memory, Rating, Review
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.messages import _

_RATINGS = {rating.value: (rating, rating.word) for rating in Rating}
_Event = TypeVar("_Event", bound=Event)
_CARDS_PER_QUERY = 4000
# A row's interval is in days, or in seconds if it is negative.
_A_DAY_IN_SECONDS = -86400
# Up to this, a row's factor is no ease but FSRS's difficulty.
_MOST_DIFFICULTY = 1100
_LEAST_FACTOR, _USUAL_FACTOR = 1300, 2500
# A scheduler takes an interval without a memory to have been meant for this.
_USUAL_RETENTION = 0.9
# Anki counts milliseconds, so nothing of its own comes between a row and what is this much later.
JUST_AFTER = timedelta(microseconds=500)


class Histories(NamedTuple):
    package: Package
    calendar: Calendar
    is_first_scheduler: bool
    # By the deck's id.
    scheduling: Mapping[int, Scheduling]
    notes: Sequence[DatedNote]
    # Each note's.
    cards: Sequence[Sequence[AnkiCard]]

    def of_used_cards(self, progress: Progress) -> Iterator[CardHistory]:
        cards = self._cards(used=True)
        for start in range(0, len(cards), _CARDS_PER_QUERY):
            progress(_("Recording history"), start / len(cards))
            batch = cards[start : start + _CARDS_PER_QUERY]
            logs = self.package.logs((card for _name, card in batch), self.is_first_scheduler)
            yield from (self._history(name, card, logs[card.id]) for name, card in batch)

    def of_blank_cards(self) -> Iterator[CardHistory]:
        return (self._history(name, card, ()) for name, card in self._cards(used=False))

    def days_of_making(self) -> Iterator[tuple[OfNote, StudyDay]]:
        """A card's id is the time of its making, which for one of our own notes is only that of its export."""
        for name, card in self.named_cards():
            if not name.guid.startswith(OWN):
                yield name, self.calendar.day(card.id)

    def named_cards(self) -> Iterator[tuple[OfNote, AnkiCard]]:
        for note, cards in zip(self.notes, self.cards, strict=True):
            for place, card in enumerate(cards):
                yield OfNote(note.guid, card.ordinal if note.text.card.back is None else place), card

    def _cards(self, used: bool) -> list[tuple[OfNote, AnkiCard]]:
        reviewed, held = self.package.reviewed(), (SUSPENDED, *BURIED)
        return [
            (name, card)
            for name, card in self.named_cards()
            if used == bool(not card.is_new or card.id in reviewed or card.queue in held or card.flag)
        ]

    def _history(self, name: OfNote, card: AnkiCard, rows: Sequence[LogRow]) -> CardHistory:
        is_own = self.package.is_own or name.guid.startswith(OWN)
        return _Card(name, card, self.calendar, self.scheduling[card.deck]).history(rows, is_own)


def _start(rows: Sequence[LogRow], cutoff: int) -> tuple[LogRow | None, bool]:
    """The rating from which Anki works out a memory, and whether the card was new at it.

    That is the first of the latest run of learning steps. If there is none since the last reset and the cutoff, it is
    the first rating since both that gave an interval of a day or more.
    """
    learnt = spaced = None
    for row in reversed(rows):
        if row.is_cram:
            continue
        is_rated = row.rating in _RATINGS
        if is_rated and row.milliseconds > cutoff and not _A_DAY_IN_SECONDS < row.interval < 1:
            spaced = row
        if is_rated and row.kind == RowKind.LEARNING:
            learnt = row
        elif learnt or row.is_reset:
            break
    if learnt and (learnt.milliseconds >= cutoff or learnt is rows[-1]):
        return learnt, True
    return spaced, False


class _Card:
    def __init__(self, name: OfNote, card: AnkiCard, calendar: Calendar, scheduling: Scheduling) -> None:
        self._name, self._card, self._calendar, self._scheduling = name, card, calendar, scheduling
        self._source = f"{ANKI} {name.guid} {card.ordinal}"
        self._log: list[Event] = []
        self._around: dict[str, list[Event]] = {}
        # What was known of it when the log stopped telling all, and the ratings since.
        self._known, self._reviews = Memory(), list[Review]()
        # The last rating since it was last new.
        self._last: Review | None = None
        # The time of the last of all.
        self._seen = 0

    def history(self, rows: Sequence[LogRow], is_own: bool) -> CardHistory:
        card = self._card
        start, was_new = _start(rows, self._scheduling.cutoff)
        for row in rows:
            if row.rating in _RATINGS:
                self._rate(row, row is start, was_new)
            elif self._last and row.is_reset:
                self._log.append(self._event(Scheduled, row.milliseconds, row.milliseconds, due=None))
                self._last, self._reviews = None, []
        last = rows[-1].milliseconds if rows else self._calendar.created * 1000
        schedule = self._schedule(last, is_explained=start is not None)
        stored = card.memory if schedule and schedule.due else {}
        time = max(card.modified * 1000, last + 2)
        classes: list[type[Event]] = [
            Suspended if card.queue == SUSPENDED else Unsuspended,
            *[Buried] * (card.queue in BURIED),
        ]
        holds = [self._event(class_, time, card.modified) for class_ in classes]
        holds.append(self._event(Flagged, time, f"{card.modified} {card.flag}", flag=card.flag))
        return CardHistory(
            self._name, self._log, self._around, schedule,
            Fitted(stored, self._known, self._reviews) if stored else None,
            holds, len(rows) - len(self._log), is_own=is_own,
        )  # fmt: skip

    def _event(self, class_: type[_Event], time: int, identity: object, **fields: Any) -> _Event:
        id_, calendar = derived_id(f"{self._source} {class_.type} {identity}"), self._calendar
        return class_(id=id_, at=calendar.moment(time), day=calendar.day(time), flow=IMPORT, **fields, source=ANKI)

    def _rate(self, row: LogRow, is_start: bool, was_new: bool) -> None:
        time, calendar, is_cram = row.milliseconds, self._calendar, row.is_cram
        (rating, word), day, id_ = _RATINGS[row.rating], calendar.day(time), derived_id(f"{self._source} rating {time}")
        flow, ms = CRAM if is_cram else IMPORT, answer_time(row.duration)
        self._log.append(Rated(id=id_, at=calendar.moment(time), day=day, flow=flow, rating=word, ms=ms, source=ANKI))
        if is_cram:
            return
        if not self._last and row.kind != RowKind.LEARNING:
            # Its learning is not in the log, so its interval is all that tells how well it was known.
            known = _sm2(row.last_interval, row.factor)
            self._around[id_] = [self._event(Scheduled, time - 1, time - 1, due=str(day), memory=known)]
        if is_start and was_new and self._last:
            # Old versions of Anki logged no reset.
            self._around[id_] = [self._event(Scheduled, time - 1, f"anew {time}", due=None)]
            self._reviews = []
        self._last, self._seen = Review(rating, day), time
        self._reviews.append(self._last)
        if is_start and not was_new:
            guessed = self._guessed(max(row.interval, 1), row.factor or _USUAL_FACTOR)
            if 0 < row.factor <= _MOST_DIFFICULTY:
                guessed["difficulty"] = round(1 + 9 * (row.factor - 100) / 1000, 4)
            memory = {**_sm2(max(row.interval, 1), row.factor), **guessed, "last_day": str(day)}
            event = self._event(Scheduled, time, f"{time} {guessed}", due=str(day), memory=memory)
            self._around.setdefault(id_, []).append(event.replace(at=event.at + JUST_AFTER))
            self._known = Memory(last_day=day, stability=guessed["stability"], difficulty=guessed["difficulty"])
            self._reviews = []

    def _guessed(self, interval: int, factor: int) -> dict[str, float]:
        """FSRS's state for a card of which only SM-2's is known."""
        scheduling = self._scheduling
        state = scheduling.model.memory_state_from_sm2(factor / 1000, interval, scheduling.past_retention)
        return {"stability": round(state.stability, 4), "difficulty": round(state.difficulty, 4)}

    def _schedule(self, last: int, is_explained: bool) -> Scheduled | None:
        """Where the card stands, unless the ratings alone lead there.

        It is dated just after the last row of the log, so that it gives way to any rating made here since.
        """
        card, identity = self._card, f"{self._card.stage} {self._card.due} {last}"
        if card.is_new:
            # Anki's reset may take the lapses away too.
            may_differ = card.lapses or any(isinstance(one, Rated) and one.rating == "again" for one in self._log)
            counts = {"lapses": card.lapses} if may_differ else None
            return self._event(Scheduled, last + 1, identity, due=None, memory=counts) if self._last or counts else None
        due, further = self._calendar.due(card), self._step()
        if not is_explained:
            further |= self._without_log()
        elif not further and self._last == Review(Rating.AGAIN, due):
            return None
        memory: dict[str, object] = {**_sm2(card.interval, card.factor), "lapses": card.lapses}
        memory |= ({"last_day": str(self._last.day)} if self._last else {}) | further
        # An import by an earlier release said less. This must be another event than that, and come after it.
        identity += f" {further}" if further else ""
        event = self._event(Scheduled, last + 1, identity, due=str(due), memory=memory)
        return event.replace(at=event.at + JUST_AFTER / 2) if further else event

    def _without_log(self) -> dict[str, object]:
        """For a card whose log gives no memory. Its next rating starts from its interval, and from its last day.

        If that day is unknown, Anki takes no time to have passed.
        """
        card, self._reviews = self._card, []
        seen = self._seen or card.last_seen
        fields: dict[str, object] = {"last_day": str(self._calendar.day(seen)) if seen else None}
        is_usual = abs(self._scheduling.past_retention - _USUAL_RETENTION) < 1e-6 and card.factor >= _LEAST_FACTOR
        if card.interval > 0 and not is_usual:
            return fields | self._guessed(card.interval, card.factor)
        return fields | {"stability": None, "interval": max(card.interval, 0)}

    def _step(self) -> dict[str, object]:
        card, scheduling = self._card, self._scheduling
        if not card.is_in_step:
            return {}
        is_first = card.stage == Stage.LEARNING
        count = max(scheduling.learning_steps if is_first else scheduling.relearning_steps, 1)
        # Anki keeps how many steps are left.
        step = {"learning_step" if is_first else "relearning_step": min(max(count - card.left % 1000 + 1, 1), count)}
        return {**step, "due_at": self._calendar.moment(card.due * 1000).isoformat()} if card.is_timed else {**step}


def _sm2(interval: int, factor: int) -> dict[str, float]:
    return ({"interval": interval} if interval > 0 else {}) | (
        {"ease": factor / 1000} if factor >= _LEAST_FACTOR else {}
    )
