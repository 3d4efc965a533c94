"""Today's queue: what `study` and `next` offer, in order, within the daily limits."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple, cast

from plainlearn.collection.agenda import Agenda, DeckRow, Learning, Waiting
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import EVERYTHING, Scope, plain_deck_name
from plainlearn.review.limits import Allowance, Limits
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.content import UNLIMITED, Deck
from plainlearn.workspace.deck_options import LIMITS, Options, options_for, step_seconds
from plainlearn.workspace.messages import _
from plainlearn.workspace.settings import NEW_POSITIONS, Settings

# A failed card goes to the back of the queue, and to its front once it has waited this long.
_RETRY_SECONDS = 600
# A due card goes before its new sibling, but gives way once the sibling has waited this many days.
_SIBLING_PATIENCE = 3
_NO_DECK = Deck("", "")


class Counts(NamedTuple):
    # Before the daily limits.
    due: int
    new: int
    # After them, with siblings counted once.
    today: int
    # The first day after today on which there is something to study.
    next_day: StudyDay | None

    def line(self) -> str:
        return _("{due} due, {new} new; {today} for today", due=self.due, new=self.new, today=self.today)


class Shares(NamedTuple):
    """Today's cards, after the daily limits."""

    new: int
    learning: int
    due: int


class Exam(NamedTuple):
    """The decks that have one exam date, whatever the scope. It may be past."""

    day: StudyDay
    decks: list[str]
    # The cards that are still new, and those that were started today.
    new: int
    started: int
    # How many new cards today has room for, and how many it would have without the exam.
    pace: int
    usual: int


class _Group(NamedTuple):
    """New cards of one material that are in one order and under the same limits."""

    order: str
    # None for all of the material's.
    decks: list[int] | None
    # One of them, for the limits.
    sample: DeckRow


class _NewCards(NamedTuple):
    cards: list[Waiting]
    # By note, those that take the place of a due sibling.
    displacing: dict[int | None, Waiting]


class DayQueue:
    """A view of the collection as it is now. Make a new one after a change."""

    def __init__(self, collection: Collection, scope: Scope = EVERYTHING) -> None:
        self._collection, self._settings = collection, collection.settings
        self.agenda = agenda = Agenda(collection, scope)
        self._chosen: Sequence[str] = [plain_deck_name(name) for name in scope.decks]
        self._rated = agenda.rated_today()
        self.held_notes = {card.note for card in self._rated if card.note is not None} | agenda.notes_passed_over()
        self._usual = options_for(_NO_DECK, self._settings)
        self._own = {number: options_for(deck, self._settings) for number, deck in agenda.decks_with_options.items()}
        extras = agenda.extras()
        self._new_limits, self._review_limits = (Limits(key, agenda, self._settings, extras) for key in LIMITS)
        self._new_used = Counter(card.deck for card in self._rated if card.was_new)
        for deck, new, _reviews in extras:
            self._new_used.update({deck: -new} if new < 0 else {})
        self.exams: list[Exam] = []
        if any(options.exam_date for options in (self._usual, *self._own.values())):
            self._make_way_for_exams()
        self._reviews_used = Counter(
            card.deck
            for card in self._rated
            if not (card.was_new and self.options(card.deck_number).new_ignore_review_limit)
        )
        for deck, _new, reviews in extras:
            self._reviews_used.update({deck: -reviews} if reviews < 0 else {})
        self._open()

    def _make_way_for_exams(self) -> None:
        """Until its day, an exam's decks get the new cards that it takes, and all their reviews."""
        from plainlearn.scheduling.exam import days_for_new_cards, pace

        by_day: dict[StudyDay, list[DeckRow]] = {}
        for deck in self.agenda.decks:
            if day := self.options(deck.number).exam_date:
                by_day.setdefault(day, []).append(deck)
        for day, decks in sorted(by_day.items()):
            names, days_left = {deck.name for deck in decks}, (day - self.agenda.today).days
            new, usual = self.agenda.new_in([deck.number for deck in decks]), self._new_limits.usual(names)
            started = sum(self._new_used[name] for name in names)
            daily = pace(new + started, days_left, usual)
            self.exams.append(Exam(day, sorted(names), new, started, daily, usual))
            if days_left > 0:
                self._new_limits.set_for_exam(day, names, daily)
                self._review_limits.set_for_exam(day, names, UNLIMITED)
            # There are no more days for siblings to wait for.
            if days_left > 0 and days_for_new_cards(days_left) == 1:
                self._own |= {deck.number: self.options(deck.number)._replace(bury_siblings=()) for deck in decks}

    def _open(self) -> None:
        self._learning = self.agenda.learning()
        self._due_count: int | None = None
        self._picked: _NewCards | None = None
        # What is left once all of today's cards are taken. The second only after going through the whole queue.
        self.new_left = Allowance(self._new_limits, self._chosen, self._new_used)
        self.reviews_left = self._review_allowance()

    def of_deck(self, name: str, decks: Sequence[DeckRow]) -> "DayQueue":
        """The queue that choosing a deck would give, which consists of these."""
        queue = object.__new__(DayQueue)
        queue.__dict__.update(self.__dict__, agenda=self.agenda.of_decks(decks), _chosen=[name])
        queue._open()
        return queue

    def options(self, deck_number: int | None) -> Options:
        return self._own.get(deck_number or 0, self._usual)

    def __iter__(self) -> Iterator[str]:
        """The ids of the cards whose step or pause is over; of due and new ones; and of those whose wait is short."""
        now = self._collection.now().timestamp()
        yield from (card.waiting.id for card in self._within_day() if _ready_at(card) <= now)
        new, displacing = self._new_cards()
        places: dict[str, list[str]] = {position: [] for position in NEW_POSITIONS}
        for card in new:
            if displacing.get(card.note) != card:
                places[self.options(card.deck_number).new_position].append(card.id)
        yield from places["before"]
        self.reviews_left = self._review_allowance()
        due = self._allowed(self._due_cards(), self.reviews_left, displacing)
        reached = set()
        for id_ in self._mixed(due, places["mixed"]):
            reached.add(id_)
            yield id_
        later = {*places["after"], *(card.id for card in displacing.values())} - reached
        yield from (card.id for card in new if card.id in later)
        yield from (card.waiting.id for card in self._within_reach(now) if _ready_at(card) > now)

    def holds_until(self) -> float:
        """The time until which rating the first card leaves the rest in this order. It may be past already."""
        new, displacing = self._new_cards()
        if displacing or any(self.options(card.deck_number).new_position != "after" for card in new):
            return 0
        now, ahead = self._collection.now().timestamp(), learn_ahead(self._settings)
        moments = (_ready_at(card) - lead for card in self._within_day() for lead in (0, ahead if card.due_at else 0))
        return min((moment for moment in moments if moment > now), default=float("inf"))

    def next_step(self) -> datetime | None:
        """When the first of the steps ends that are too far off to be shown now."""
        now = self._collection.now()
        horizon = now.timestamp() + learn_ahead(self._settings)
        far = [card.due_at for card in self._within_day() if card.due_at and card.due_at > horizon]
        return datetime.fromtimestamp(far[0], now.tzinfo) if far else None

    def retries(self) -> list[str]:
        """The cards that return within the day, without those whose step is far off."""
        return [card.waiting.id for card in self._within_reach(self._collection.now().timestamp())]

    def due_cards(self) -> Iterator[Waiting]:
        """The other due cards, whatever the daily limits, without those that wait for a sibling."""
        shown = self._notes_met()
        for card in self._due_cards():
            if not (card.note in shown and self.is_buried(card)):
                yield card
            if card.note is not None:
                shown.add(card.note)

    def due(self) -> list[str]:
        return [*(card.id for card in self.due_cards()), *self.retries()]

    def hardest(self) -> Iterator[str]:
        """The hardest cards, due or not, that have not been rated today."""
        rated = {card.id for card in self._rated}
        allowance, shown = self._review_allowance(), set(self.held_notes)
        open_decks = self._open_decks()
        for card in self.agenda.hardest():
            if card.id in rated or (card.note in shown and self.is_buried(card)):
                continue
            if allowance.take(card.deck):
                yield card.id
                if card.note is not None:
                    shown.add(card.note)
            elif _is_spent(allowance, open_decks):
                break

    def new_cards(self, count: int) -> list[Waiting]:
        """The next new cards, whatever the daily limits."""
        return self._pick_new(None, None, count).cards

    def is_buried(self, card: Waiting) -> bool:
        """Whether it would wait a day for a sibling."""
        return card.kind in self.options(card.deck_number).bury_siblings

    def shares(self) -> Shares:
        new, displacing = self._new_cards()
        learning, reviews = self._take_due(self._review_allowance(), displacing.keys())
        return Shares(len(new), len(self._within_day()) + learning, reviews)

    def counts(self) -> Counts:
        agenda, shares = self.agenda, self.shares()
        due_count, new_count = self._due(), agenda.new_count()
        more_new = new_count > shares.new and any(self._new_limits.sizes.values())
        if more_new or due_count > shares.learning + shares.due:
            return Counts(due_count, new_count, sum(shares), StudyDay.fromordinal(agenda.today.toordinal() + 1))
        return Counts(due_count, new_count, sum(shares), agenda.next_due())

    def _within_day(self) -> list[Learning]:
        return sorted((card for card in self._learning if card.waiting.kind == "retry"), key=_ready_at)

    def _within_reach(self, now: float) -> list[Learning]:
        horizon = now + learn_ahead(self._settings)
        return [card for card in self._within_day() if (card.due_at or 0) <= horizon]

    def _between_days(self) -> list[Waiting]:
        return [card.waiting for card in self._learning if card.waiting.kind == "learning"]

    def _notes_met(self) -> set[int]:
        return self.held_notes | {card.waiting.note for card in self._within_day() if card.waiting.note is not None}

    def _due_cards(self) -> Iterator[Waiting]:
        """Decks that differ in their order take turns by how long the next card of each has been due."""
        yield from self._between_days()
        orders: dict[str, list[int]] = {}
        if any(options.review_order != self._usual.review_order for options in self._own.values()):
            for deck in self.agenda.decks:
                orders.setdefault(self.options(deck.number).review_order, []).append(deck.number)
        streams = [self.agenda.reviews(order, decks) for order, decks in orders.items()]
        yield from heapq.merge(*streams or [self.agenda.reviews(self._usual.review_order)], key=_place)

    def _allowed(
        self, cards: Iterable[Waiting], allowance: Allowance, displacing: Mapping[int | None, Waiting]
    ) -> Iterator[str]:
        shown, open_decks = self._notes_met(), self._open_decks()
        for card in cards:
            if not allowance.room(card.deck) and _is_spent(allowance, open_decks):
                break
            if card.note in displacing and card.note not in shown:
                yield displacing[card.note].id
            elif not (card.note in shown and self.is_buried(card)) and allowance.take(card.deck):
                yield card.id
            if card.note is not None:
                shown.add(card.note)

    def _mixed(self, due: Iterator[str], new: list[str]) -> Iterator[str]:
        """New cards evenly among the due ones, counting those of both that are done."""
        if new:
            shares, new_done = self.shares(), sum(card.was_new for card in self._rated)
            due_done = len(self._rated) - new_done
            all_new, all_due = new_done + len(new), due_done + shares.due + len(self._between_days())
            for number, id_ in enumerate(new, new_done + 1):
                before = max(number * all_due // (all_new + 1) - due_done, 0)
                yield from islice(due, before)
                due_done += before
                yield id_
        yield from due

    def _open_decks(self) -> list[str | None]:
        return [None] if self._review_limits.is_shared else [deck.name for deck in self.agenda.decks]

    def _review_allowance(self) -> Allowance:
        return Allowance(self._review_limits, self._chosen, self._reviews_used)

    def _take_due(self, allowance: Allowance, displaced: Iterable[int | None]) -> tuple[int, int]:
        """How many cards in long steps, and how many reviews, the allowance gives, without listing the reviews."""
        shown: set[int | None] = {*self._notes_met(), *displaced}
        learning = 0
        for card in self._between_days():
            learning += not (card.note in shown and self.is_buried(card)) and allowance.take(card.deck)
            shown.update([] if card.note is None else [card.note])
        buries = "review" in self._usual.bury_siblings
        others = [number for number, options in self._own.items() if ("review" in options.bury_siblings) != buries]
        by_deck = not self._review_limits.is_shared
        waiting: Counter[str | None] = Counter()
        for deck, count in self.agenda.review_counts() if by_deck else [(None, self._due() - len(self._learning))]:
            waiting[deck] += count
        for deck, count in self.agenda.sibling_counts(shown, buries, others, by_deck) if buries or others else ():
            waiting[deck] -= count
        return learning, sum(allowance.take(deck, count) for deck, count in waiting.items())

    def _due(self) -> int:
        if self._due_count is None:
            self._due_count = self.agenda.due_count()
        return self._due_count

    def _new_cards(self) -> _NewCards:
        if self._picked is None:
            reviews = None
            if not all(options.new_ignore_review_limit for options in (self._usual, *self._own.values())):
                self._take_due(reviews := self._review_allowance(), ())
            self._picked = self._pick_new(self.new_left, reviews, UNLIMITED)
        return self._picked

    def _pick_new(self, allowance: Allowance | None, reviews: Allowance | None, most: int) -> _NewCards:
        """Materials take turns, starting with the one that has gone longest without."""
        picked = _NewCards([], {})
        if allowance and self._new_limits.is_shared and not allowance.room(None):
            return picked
        today = Counter(card.material for card in self._rated if card.was_new)
        turns = [(today[name], last, name) for name, last in self.agenda.materials_with_new_cards().items()]
        heapq.heapify(turns)
        streams: dict[str, Iterator[Waiting]] = {}
        groups, shown = self._groups(), self._notes_met()

        def drawn_on(deck_number: int) -> list[Allowance]:
            is_bound = not self.options(deck_number).new_ignore_review_limit
            return [each for each in (allowance, reviews if is_bound else None) if each]

        def stream(material: str, group: _Group) -> Iterator[Waiting]:
            allowances, cards = drawn_on(group.sample.number), self.agenda.new_cards(material, group.order, group.decks)
            while all(each.room(group.sample.name) for each in allowances) and (card := next(cards, None)):
                yield card

        while turns and len(picked.cards) < most:
            count, _last, material = heapq.heappop(turns)
            if material not in streams:
                own = groups.get(material) or [_Group(self._usual.new_order, None, DeckRow(0, "", material))]
                streams[material] = heapq.merge(*(stream(material, group) for group in own), key=_place)
            for card in streams[material]:
                allowances = drawn_on(card.deck_number)
                if not all(each.room(card.deck) for each in allowances):
                    continue
                waited = None
                if card.note is not None and self.is_buried(card):
                    waited = 0 if card.note in shown else self.agenda.due_sibling(card.note)
                    if waited is not None and (waited < _SIBLING_PATIENCE or not self._gives_way(card)):
                        continue
                for each in allowances:
                    each.take(card.deck)
                picked.cards.append(card)
                if card.note is not None:
                    shown.add(card.note)
                if waited is not None:
                    picked.displacing[card.note] = card
                heapq.heappush(turns, (count + 1, self.agenda.today.toordinal(), material))
                break
        return picked

    def _gives_way(self, card: Waiting) -> bool:
        """Naming the kinds of sibling asks for Anki's rule, by which a due card always goes first."""
        own = self.agenda.decks_with_options.get(card.deck_number, _NO_DECK).bury_siblings
        return (self._settings.bury_siblings if own is None else own) is True

    def _groups(self) -> dict[str, list[_Group]]:
        """By material. Empty where all decks are alike."""
        if not self._own and self._new_limits.is_shared and self._review_limits.is_shared:
            return {}
        alike: dict[str, dict[object, _Group]] = {}
        for deck in self.agenda.decks:
            options = self.options(deck.number)
            reviews = None if options.new_ignore_review_limit else self.reviews_left.group(deck.name)
            key = options.new_order, self.new_left.group(deck.name), reviews
            group = alike.setdefault(deck.material, {}).setdefault(key, _Group(options.new_order, [], deck))
            cast(list[int], group.decks).append(deck.number)
        return {
            material: [group._replace(decks=None) if len(own) == 1 else group for group in own.values()]
            for material, own in alike.items()
        }


def learn_ahead(settings: Settings) -> int:
    """How many seconds before its step ends a card may be shown."""
    return sum(step_seconds(settings.learn_ahead))


def _ready_at(card: Learning) -> float:
    return card.due_at or (card.rated_at or 0) / 1e6 + _RETRY_SECONDS


def _place(card: Waiting) -> Any:
    return card.place


def _is_spent(allowance: Allowance, open_decks: list[str | None]) -> bool:
    """It drops the decks that have run out from the list, so that none is asked twice."""
    while open_decks and not allowance.room(open_decks[-1]):
        open_decks.pop()
    return not open_decks


class RunningQueue:
    """Today's queue for one sitting. It is worked out again only after something other than a rating of its first card.

    So it may or may not offer a card that was rated since it was made, and the sitting must pass over those.
    """

    def __init__(self, collection: Collection, scope: Scope = EVERYTHING) -> None:
        self._collection, self._scope = collection, scope
        self._ids: list[str] = []
        self._size, self._is_whole = 0, False
        self._made_for: object = None
        self._ratings_seen, self._holds_until = 0, 0.0

    def __iter__(self) -> Iterator[str]:
        if not self._follow():
            self._work_out(max(self._size, 32))
        yield from (given := self._ids)
        while not self._is_whole:
            self._work_out(4 * self._size)
            known = set(given)
            yield from (id_ for id_ in self._ids if id_ not in known)
            given = [*given, *self._ids]

    def _state(self) -> object:
        return self._collection.index.revision(), self._collection.today()

    def _follow(self) -> bool:
        """Drop the cards that were rated in their turn. False if anything else has happened."""
        if self._made_for != self._state() or self._collection.now().timestamp() >= self._holds_until:
            return False
        rated = self._collection.index.rated[self._ratings_seen :]
        if self._ids[: len(rated)] != rated or len(rated) == len(self._ids):
            return False
        self._ids, self._ratings_seen = self._ids[len(rated) :], self._ratings_seen + len(rated)
        return True

    def _work_out(self, size: int) -> None:
        self._made_for, self._ratings_seen = self._state(), len(self._collection.index.rated)
        queue = DayQueue(self._collection, self._scope)
        self._ids, self._size, self._holds_until = list(islice(queue, size)), size, queue.holds_until()
        self._is_whole = len(self._ids) < size
