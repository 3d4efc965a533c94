"""A timed sprint over all materials, and the short test after it. It has no input or output of its own."""

import math
import random
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from statistics import fmean
from typing import Any, NamedTuple

from plainlearn.collection.agenda import Agenda, Waiting
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import EVERYTHING, Scope
from plainlearn.review.interleaving import interleave
from plainlearn.review.queue import DayQueue
from plainlearn.review.sitting import Sitting, Summary
from plainlearn.scheduling.fsrs import Fsrs
from plainlearn.scheduling.memory import Rating

FLOW, TEST_FLOW = "sprint", "sprint-test"
MOST_CARDS = {15: 20, 25: 35, 45: 60}
LEAST_CARDS, TEST_CARDS, CHECK_EVERY, BREAK_SECONDS = 15, 5, 10, 300
RATINGS = (Rating.AGAIN, Rating.GOOD)


class Report(NamedTuple):
    """Shares are whole percentages, or None where there was nothing to measure."""

    minutes: int
    summary: Summary
    retention: int | None
    tested: int
    test_retention: int | None
    # What FSRS expected before the sprint, and for how many of its cards. It knows nothing of new ones.
    predicted: int | None
    predicted_cards: int

    @property
    def gain(self) -> int | None:
        return None if self.retention is None or self.test_retention is None else self.test_retention - self.retention

    def figures(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if name != "summary"} | {"gain": self.gain}


class Sprint:
    def __init__(
        self, collection: Collection, minutes: int, scope: Scope = EVERYTHING, chance: random.Random | None = None
    ) -> None:
        self._collection, self.minutes, self._chance = collection, minutes, chance or random.Random()
        chosen = [collection.card(id_) for id_ in _choose(collection, scope, MOST_CARDS[minutes])]
        self.cards = interleave(chosen, lambda card: card.deck.material, self._chance)
        self.sitting = Sitting(collection, self._supply, len(self.cards), FLOW, retries=False, ratings=RATINGS)
        self._test: Sitting | None = None
        self.start()

    @property
    def materials(self) -> list[str]:
        return sorted({card.deck.material for card in self.cards})

    def start(self) -> None:
        self._started = self._collection.now(), time.monotonic()

    def elapsed(self) -> float:
        """Seconds by the clock, or by the system's own count if the clock has stopped or been set back."""
        return max((self._collection.now() - self._started[0]).total_seconds(), time.monotonic() - self._started[1])

    def is_time_up(self) -> bool:
        return self.elapsed() >= self.minutes * 60

    def cards_left(self) -> int:
        return len(self.cards) - len(self.sitting.turns)

    def minutes_needed(self) -> int:
        """For the cards that are left, at the learner's pace so far."""
        return math.ceil(round(self.elapsed() / max(len(self.sitting.turns), 1) * self.cards_left() / 60, 6))

    def test(self) -> Sitting:
        rated = [turn.card for turn in self.sitting.turns if turn.rating]
        picked = self._chance.sample(rated, min(TEST_CARDS, len(rated)))
        self._test = Sitting(
            self._collection, lambda: self._standing(picked), len(picked), TEST_FLOW, retries=False, ratings=RATINGS
        )
        return self._test

    def finish(self) -> Report:
        """Write the journal's entry, however far the sprint got."""
        fsrs, today = Fsrs(self._collection.settings.fsrs_parameters), self._collection.today()
        recalls = [fsrs.recall(turn.card.memory, today) for turn in self.sitting.turns if turn.rating]
        known = [recall for recall in recalls if recall is not None]
        summary = self.sitting.summary()
        tested = self._test.summary() if self._test else summary._replace(cards=0)
        predicted = round(100 * fmean(known)) if known else None
        report = Report(self.minutes, summary, summary.passed, tested.cards, tested.passed, predicted, len(known))
        return report._replace(summary=self.sitting.finish(**report.figures()))

    def _supply(self) -> Iterator[str]:
        return self._standing([] if self.is_time_up() else self.cards)

    def _standing(self, cards: list[Card]) -> Iterator[str]:
        found = (self._collection.find(card.version) for card in cards)
        return (card.id for card in found if card and card.state != "suspended")


def _choose(collection: Collection, scope: Scope, most: int) -> list[str]:
    """Due cards; and under fifteen, new ones and then those due soonest. The daily limits do not apply."""
    agenda, queue = Agenda(collection, scope), DayQueue(collection, scope)
    retries = [id_ for id_, _failed in agenda.retries()]
    shown = set(queue.held_notes)

    def without_siblings(cards: Iterable[Waiting]) -> Iterator[Waiting]:
        for card in cards:
            if card.note not in shown:
                shown.update([card.note] if card.note is not None else [])
                yield card

    chosen = [*retries, *(card.id for card in _by_turns(without_siblings(agenda.reviews())))][:most]
    if (room := LEAST_CARDS - len(chosen)) > 0:
        more = without_siblings(chain(queue.new_cards(2 * LEAST_CARDS), agenda.upcoming()))
        chosen += [card.id for card in islice(more, room)]
    return chosen


def _by_turns(cards: Iterable[Waiting]) -> list[Waiting]:
    """Each material's oldest card, then each one's second oldest, so that a backlog in one leaves room for others."""
    seen: Counter[str] = Counter()
    ranked = []
    for card in cards:
        seen[card.material] += 1
        ranked.append((seen[card.material], card))
    return [card for _rank, card in sorted(ranked, key=lambda pair: pair[0])]
