"""A sitting: which card comes next, and what was done with each. `reviewer` asks them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import blake2b
from itertools import filterfalse, islice
from typing import Any, NamedTuple

from plainlearn.activity.resuming import Resumable, State
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.recording import About
from plainlearn.history.events import CRAM, Event, Rated, SittingEnded, Suspended, new_id
from plainlearn.review import actions
from plainlearn.review.journal import record_sitting, withdraw_sitting
from plainlearn.review.queue import learn_ahead
from plainlearn.scheduling.memory import Rating
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.text import one_line

# Gives the ids of the cards to show, best first. It is asked again before each card.
Supply = Callable[[], Iterable[str]]
LONGEST_GUESS = 2000


def id_beside(id_: str, class_: type[Event]) -> str:
    """The id of another event that the same act brings."""
    return blake2b(f"{id_} {class_.type}".encode(), digest_size=8).hexdigest()


class CardResult(NamedTuple):
    """What the learner did with a card. Suspending and burying have no rating."""

    card: Card
    events: list[Event]
    rating: Rating | None = None


class Position(NamedTuple):
    """A card's number among the sitting's different cards, how many of those there are, and how many were rated."""

    number: int
    total: int
    done: int


class Summary(NamedTuple):
    cards: int
    ratings: Mapping[Rating, int]
    missed: list[Card]
    seconds: int

    @property
    def passed(self) -> int | None:
        """The percentage of the cards that were never failed."""
        return round(100 * (self.cards - len(self.missed)) / self.cards) if self.cards else None

    def as_json(self) -> dict[str, Any]:
        return {
            "cards": self.cards,
            "ratings": {rating.word: self.ratings.get(rating, 0) for rating in Rating},
            "missed": [one_line(card.front) for card in self.missed],
            "seconds": self.seconds,
        }


class Sitting(Resumable):
    """Up to `size` different cards, and then the failed ones among them until each is passed.

    A card in its steps returns when the step ends, or a little early if nothing else is left. With `is_one_of_many`,
    the cards that are left for the next sitting count as something.
    """

    kept = ("results", "_size", "_returning", "_ended")

    def __init__(
        self,
        collection: Collection,
        supply: Supply,
        size: int,
        flow: str,
        retries: bool = True,
        ratings: Sequence[Rating] = tuple(Rating),
        is_one_of_many: bool = False,
    ) -> None:
        self._is_one_of_many = is_one_of_many
        self.collection, self.flow, self.ratings = collection, flow, ratings
        self._supply, self._size, self._retries = supply, size, retries
        self._forget()
        self._returning: str | None = None
        # What `next_card` found, until the next result.
        self._ahead: list[str] = []
        self._ended: SittingEnded | None = None

    def restore(self, state: State) -> None:
        for result in state["results"]:
            self.add(result)
        super().restore(state)

    def next_card(self) -> Card | None:
        """The card to show now, given whatever has been edited or rated elsewhere in the meantime."""
        card = self._first() if self.results else None
        # Looking at every deck takes longer than all the rest, so in mid-sitting only the card's own is looked at.
        if not (card and self.collection.is_current(card)):
            self.collection.refresh()
            card = self._first()
        return card

    def _first(self) -> Card | None:
        self._ahead = []
        if self._returning and (card := self.collection.find(self._returning)):
            return card
        self._ahead = self._upcoming()
        return self.collection.find(self._ahead[0]) if self._ahead else None

    def progress(self, card: Card) -> Position:
        total, done = len({card.id, *(self._ahead or self._upcoming()), *self._rated}), len(self._rated)
        return Position(self._rated.get(card.id, done + 1), total, done)

    def has_met(self, card: Card) -> bool:
        return card.id in self._met

    def offered(self, rating: Rating) -> Rating:
        """A pass that this sitting does not offer is Good."""
        return rating if rating in self.ratings else Rating.GOOD

    def rate(
        self,
        card: Card,
        rating: Rating,
        ms: int | None = None,
        guess: str = "",
        recall: str | None = None,
        suggested: str | None = None,
        id_: str = "",
    ) -> Card:
        """The rating is on disk when this returns the card with its new schedule.

        A device that takes a press over gives its rating the same `id_`, and the one that arrives first counts.
        """
        kept = guess[:LONGEST_GUESS] or None
        drafts = actions.rating_events(
            self.collection, card, rating, self.flow, ms=ms, guess=kept, recall=recall, suggested=suggested
        )
        id_ = id_ or new_id()
        ids = (id_, id_beside(id_, Suspended))
        drafts = [About(card, draft.event.replace(id=each)) for draft, each in zip(drafts, ids, strict=False)]
        events = self.collection.record(*drafts)
        if not (events and isinstance(events[0], Rated)):
            events = [event for event in self.collection.card_events([card], Rated, Suspended) if event.id in ids]
        if not events:
            # The device has undone it since.
            self.return_to(card)
            return card
        self.add(CardResult(card, events, rating))
        return actions.as_rated(self.collection, card, events)

    def suspend(self, card: Card) -> None:
        self.add(CardResult(card, self.collection.record(About(card, Suspended(flow=self.flow)))))

    def bury(self, card: Card) -> None:
        self.add(CardResult(card, actions.bury(self.collection, [card])))

    def undo(self) -> CardResult | None:
        """Take back the last result. Its card comes next."""
        if not self.results:
            return None
        *earlier, last = self.results
        actions.undo(self.collection, last.events)
        self._forget()
        for result in earlier:
            self.add(result)
        self._returning = last.card.version
        return last

    def return_to(self, card: Card) -> None:
        """Show this card next, as after editing it."""
        self._returning = card.version

    def summary(self) -> Summary:
        rated = [result for result in self.results if result.rating]
        missed = {result.card.id: result.card for result in rated if result.rating is Rating.AGAIN}
        return Summary(
            cards=len({result.card.id for result in rated}),
            ratings=Counter(result.rating for result in rated if result.rating),
            missed=list(missed.values()),
            seconds=round(
                sum(event.ms or 0 for result in rated for event in result.events if isinstance(event, Rated)) / 1000
            ),
        )

    def finish(self, warn: Callable[[str], None], figures: Mapping[str, Any] | None = None) -> Summary:
        """Add the sitting to the journal, if anything was rated or there are a sprint's `figures` to tell."""
        summary = self.summary()
        try:
            if summary.cards or figures:
                ended = SittingEnded(flow=self.flow, **summary.as_json(), **figures or {})
                self._ended = record_sitting(self.collection, ended)
        except LearnError as error:
            warn(str(error))
        return summary

    def unfinish(self) -> None:
        if self._ended:
            withdraw_sitting(self.collection, self._ended)
            self._ended = None

    def add(self, result: CardResult) -> None:
        """Take note of something that is in history."""
        id_ = result.card.id
        self.results.append(result)
        self._met.add(id_)
        self._failed.pop(id_, None)
        if result.rating:
            self._rated.setdefault(id_, len(self._rated) + 1)
        in_step = any(isinstance(event, Rated) and event.wait for event in result.events)
        if (result.rating is Rating.AGAIN or in_step) and self._retries:
            self._failed[id_] = result.card.version
        self._returning, self._ahead = None, []

    def _forget(self) -> None:
        self.results: list[CardResult] = []
        self._met: set[str] = set()
        # The cards that were rated, each with its number.
        self._rated: dict[str, int] = {}
        # The versions of those whose last rating was Again or began a step, from the longest ago.
        self._failed: dict[str, str] = {}

    def _retrying(self) -> list[Card]:
        cards = map(self.collection.find, self._failed.values())
        return [c for c in cards if c and c.state != "suspended" and (c.memory.retry or self.flow == CRAM)]

    def _upcoming(self) -> list[str]:
        unmet = filterfalse(self._met.__contains__, self._supply())
        fresh, returning = list(islice(unmet, max(self._size - len(self._rated), 0))), self._retrying()
        steps = {card.id: card.memory.due_at for card in returning if card.memory.due_at and self.flow != CRAM}
        failed = [card.id for card in returning if card.id not in steps]
        if not steps:
            return [*fresh, *failed]
        now, soonest = self.collection.now().timestamp(), sorted(steps, key=steps.__getitem__)
        ahead = 0 if self._is_one_of_many and any(unmet) else learn_ahead(self.collection.settings)
        early = (id_ for id_ in soonest if now < steps[id_] <= now + ahead)
        return [*(id_ for id_ in soonest if steps[id_] <= now), *fresh, *failed, *early]
