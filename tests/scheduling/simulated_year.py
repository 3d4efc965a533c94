"""A learner who forgets as FSRS expects, and studies every day through the real queue and the real ratings."""

import random
from datetime import date
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from plainlearn.review import actions
from plainlearn.review.queue import DayQueue
from plainlearn.scheduling.fsrs import Fsrs
from plainlearn.scheduling.memory import Rating
from tests.driver import questions


class Year(NamedTuple):
    reviews: dict[date, int]
    # The mean chance of recall at a review, and the share of reviews that were passed.
    expected: float
    retention: float

    @property
    def spread(self):
        """The root mean square change in reviews from one day to the next."""
        return fmean((after - before) ** 2 for before, after in pairwise(self.reviews.values())) ** 0.5

    def on(self, weekday):
        return fmean(count for day, count in self.reviews.items() if day.weekday() == weekday)


def live(learn, settings, seed, days=365, new_per_day=10):
    learn.write("learn.yaml", f"new_per_day: {new_per_day}\n{settings}\n")
    learn.deck(questions(days * new_per_day, f"{seed}-"))
    chance, fsrs, reviews, outcomes = random.Random(seed), Fsrs(), {}, []
    with learn.collection() as collection:
        for _day in range(days):
            today, before = collection.today(), len(outcomes)
            while waiting := [collection.find(id_) for id_ in DayQueue(collection)]:
                for card in waiting:
                    if card.memory.retry:
                        passed = True
                    elif (recall := fsrs.recall(card.memory, today)) is None:
                        passed = chance.random() < 0.7
                    else:
                        outcomes.append((recall, passed := chance.random() < recall))
                    actions.rate(collection, card, Rating.GOOD if passed else Rating.AGAIN, "study")
            reviews[today] = len(outcomes) - before
            learn.wait(days=1)
    return Year(reviews, *map(fmean, zip(*outcomes, strict=True)))
