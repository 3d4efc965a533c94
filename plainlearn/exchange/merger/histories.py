"""Merging cards' histories. A review counts once, however often and by whatever way it arrives."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice
from operator import attrgetter
from typing import NamedTuple

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.recording import About
from plainlearn.exchange.incoming import CardHistory, Fitted, Merged, OfHash, OfNote, OfVersion, is_retired
from plainlearn.exchange.merger.decks import FolderCopy
from plainlearn.exchange.merger.notes import DatedNoteMerger, cards_by_version
from plainlearn.exchange.merger.writer import Writer
from plainlearn.history.events import Buried, Event, Flagged, Rated, Scheduled, Suspended, Unsuspended
from plainlearn.scheduling.fsrs import Fsrs
from plainlearn.scheduling.memory import Memory
from plainlearn.workspace.content import Deck
from plainlearn.workspace.deck_options import options_for
from plainlearn.workspace.settings import Settings

_CARDS_PER_WRITE = 4000
# Anki names a review by its millisecond, so one that shares it with another is moved on.
_DRIFT_MILLISECONDS = 60_000
_LATER_FIELDS = frozenset(("stability", "learning_step", "relearning_step"))
# Anki rounds the state that it stores.
_TOLERANCE, _ROUNDING = 0.0005, {"stability": 0.0001, "difficulty": 0.005}


class _Owner(NamedTuple):
    """The card that a history belongs to."""

    id: str
    # None if no file holds it, or does yet.
    card: Card | None
    # What it is counted by: its hash, or else its version.
    key: str


class _KnownRatings:
    """The ratings that history holds. Our own come back from an export under other ids, so their times tell."""

    def __init__(self, collection: Collection) -> None:
        # By card and rating, the milliseconds of those that are not claimed.
        self._times: defaultdict[str, dict[str, list[int]]] = defaultdict(dict)
        self._claimed: list[tuple[str, int]] = []
        for card, past in collection.pasts():
            for event in past:
                if event.rating:
                    self._times[card].setdefault(event.rating.word, []).append(event.instant // 1000)

    def __contains__(self, card: str) -> bool:
        return card in self._times

    def claim(self, card: str, event: Rated) -> bool:
        """Whether the card has this rating already. Each one in history answers for only one that arrives."""
        times, time = self._times[card].get(event.rating, []), event.instant // 1000
        index = bisect_left(times, time - _DRIFT_MILLISECONDS)
        exact = bisect_left(times, time, index)
        index = exact if times[exact : exact + 1] == [time] else index
        if found := index < len(times) and times[index] <= time:
            self._claimed.append((event.rating, times.pop(index)))
        return found

    @cached_property
    def every(self) -> set[tuple[str, int]]:
        """The rating and time of each, whatever its card."""
        left = ((rating, time) for own in self._times.values() for rating, times in own.items() for time in times)
        return {*left, *self._claimed}


class HistoryMerger:
    def __init__(
        self,
        collection: Collection,
        settings: Settings,
        notes: DatedNoteMerger | None,
        folder: FolderCopy | None,
        merged: Merged,
    ) -> None:
        self._collection, self._settings, self._merged = collection, settings, merged
        self._notes, self._folder = notes, folder
        self._changed: set[str] = set()
        self._schedulers: dict[Deck, Fsrs] = {}

    def merge(self, given: Iterable[CardHistory], blank: Iterable[CardHistory], writer: Writer) -> set[str]:
        """After the content is written. Returns the keys of the cards that it changed."""
        remaining = chain(given, blank if self._notes and any(self._marks.values()) else ())
        for number, batch in enumerate(iter(lambda: list(islice(remaining, _CARDS_PER_WRITE)), [])):
            if not number:
                self._start(writer)
            events: list[About | Event] = []
            for history in batch:
                events += self._events(history, writer.dry_run)
            writer.record(events)
        return self._changed

    def _start(self, writer: Writer) -> None:
        collection = self._collection
        collection.refresh()
        self._cards = cards_by_version(collection, collection.cards())
        self._hashed = self._folder.cards_by_hash() if self._folder else {}
        self._ratings = _KnownRatings(collection)
        schedules = collection.events(Scheduled)
        self._resets = {(event.card, event.instant // 1000) for event in schedules if event.due is None}
        # A source that knows cards by hash keeps times without a zone, so in another zone only their ids tell.
        rated = collection.card_events(self._hashed.values(), Rated)
        others = (*schedules, *rated, *collection.events(Suspended, Unsuspended, Buried, Flagged))
        self._recorded = writer.as_imported({event.id for event in others})

    @cached_property
    def _marks(self) -> dict[tuple[str | None, str | None, bool], int]:
        """By source, card and whether it is the flag or the suspension: what the last import said."""
        events = self._collection.events(Suspended, Unsuspended, Flagged)
        return {(one.source, one.card, isinstance(one, Flagged)): _mark(one) for one in events if one.source}

    def _owner(self, name: OfNote | OfHash | OfVersion, dry_run: bool) -> _Owner | None:
        match name:
            case OfNote():
                card = self._notes.card(name, self._cards, dry_run) if self._notes else None
                return card and _Owner(card.id, card, card.version)
            case OfHash(hash_):
                card, is_copied = self._hashed.get(hash_), self._folder is not None and hash_ in self._folder.added
                self._merged.copied += is_copied
                if card:
                    return _Owner(card.id, card, hash_)
                return _Owner(hash_, None, hash_) if is_copied and dry_run else None
            case OfVersion(version):
                card = self._cards.get(version)
                return _Owner(card.id if card else self._collection.card_ids([version])[version], card, version)

    def _events(self, history: CardHistory, dry_run: bool) -> list[About] | list[Event]:
        """Those that history lacks."""
        if not (owner := self._owner(history.card, dry_run)):
            self._merged.unmatched.add(history.card)
            return []
        self._merged.ignored += history.ignored
        events, card = self._new_in_log(history, owner), owner.card
        memory = card.memory if card else Memory()
        if is_retired(memory) and not events:
            return []
        schedule = history.schedule
        if schedule and schedule.id not in self._recorded and (events or _differs(history, schedule, memory)):
            # A state that the ratings explain is left to them, so that it follows parameters fitted later.
            if history.fitted and not self._explains(history.fitted, card):
                schedule = schedule.replace(memory={**(schedule.memory or {}), **history.fitted.memory})
            events.append(schedule)
        events += self._new_holds(history, owner)
        if events:
            self._changed.add(owner.key)
        if card:
            return [About(card, event) for event in events]
        if events:
            self._merged.textless.add(owner.id)
        return [event.replace(version=owner.id) for event in events]

    def _new_in_log(self, history: CardHistory, owner: _Owner) -> list[Event]:
        merged, ratings, recorded, events = self._merged, self._ratings, self._recorded, []
        # A review log of Anki's may follow its package, whose cards go by other ids here.
        elsewhere = ratings.every if isinstance(history.card, OfVersion) and history.card.is_foreign else ()
        is_rated, around, is_mended = owner.id in ratings, history.around, False
        may_mend = _may_mend(history)
        for event in history.log:
            if not isinstance(event, Rated):
                is_known = (owner.id, event.instant // 1000) in self._resets
                merged.known += is_known
                merged.resets += not is_known
                events += [event] * (not is_known and event.id not in recorded)
            elif (is_rated and (ratings.claim(owner.id, event) or event.id in recorded)) or (
                elsewhere and (event.rating, event.instant // 1000) in elsewhere
            ):
                merged.known += 1
                if around and may_mend:
                    events += (lacking := [one for one in around.get(event.id, ()) if one.id not in recorded])
                    is_mended = is_mended or bool(lacking)
            else:
                merged.reviews += 1
                if beside := around and around.get(event.id):
                    lacking = [one for one in beside if one.id not in recorded]
                    events += sorted((*lacking, event), key=attrgetter("at"))
                else:
                    events.append(event)
        merged.mended += is_mended
        return events

    def _explains(self, fitted: Fitted, card: Card | None) -> bool:
        deck = card.deck if card else Deck("", "")
        if deck not in self._schedulers:
            self._schedulers[deck] = Fsrs(options_for(deck, self._settings).fsrs_parameters)
        ours = self._schedulers[deck].advance(fitted.start, fitted.reviews, "")
        return all(
            abs((getattr(ours, name) or 0) - value) <= max(value * _TOLERANCE, _ROUNDING[name])
            for name, value in fitted.memory.items()
        )

    def _new_holds(self, history: CardHistory, owner: _Owner) -> Iterator[Event]:
        """Only what changed at the source since the last import, so that the learner's own choice here stands."""
        card = owner.card
        for event in history.holds:
            is_flag, mark = isinstance(event, Flagged), _mark(event)
            here = card and (card.flag if is_flag else card.state == "suspended")
            is_change = mark != self._marks.get((event.source, owner.id, is_flag), 0) and not (mark and mark == here)
            if (is_change or isinstance(event, Buried)) and event.id not in self._recorded:
                self._merged.suspensions += isinstance(event, Suspended)
                self._merged.flags += is_flag and bool(mark)
                yield event


def _mark(event: Event) -> int:
    return event.flag if isinstance(event, Flagged) else isinstance(event, Suspended)


def _may_mend(history: CardHistory) -> bool:
    """An earlier release left out a card's step, and the memory of one whose log does not start at its learning."""
    return isinstance(history.card, OfNote) and not history.is_own


def _differs(history: CardHistory, schedule: Scheduled, memory: Memory) -> bool:
    if schedule.due != (memory.due and str(memory.due)):
        return True
    return _may_mend(history) and not _LATER_FIELDS.isdisjoint(schedule.memory or ())
