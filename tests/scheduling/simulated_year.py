"""A learner who forgets as FSRS expects, and studies every day through the real queue and the real ratings.

`make test-anki` runs this, and prints the figures.
"""

import random
from datetime import date
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

import pytest

from plainlearn.review import actions
from plainlearn.review.queue import DayQueue
from plainlearn.scheduling.fsrs import Fsrs
from plainlearn.scheduling.memory import Rating
from tests.driver import START, Learner, questions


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
    learn.at(START)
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
    year = Year(reviews, *map(fmean, zip(*outcomes, strict=True)))
    print(
        f"\nseed {seed}, {settings or 'defaults'}: {len(outcomes)} reviews, spread {year.spread:.1f}, recall expected"
        f" {year.expected:.1%} and found {year.retention:.1%}, by weekday {[round(year.on(day)) for day in range(7)]}"
    )
    return year


@pytest.mark.parametrize("seed", [4, 5])
def test_load_balancing_evens_out_a_year_at_the_same_retention(learn, tmp_path, seed):
    plain, balanced = live(learn, "", seed), live(Learner(tmp_path / "balanced"), "load_balance: true", seed)
    assert balanced.spread < 0.75 * plain.spread
    assert balanced.expected == pytest.approx(plain.expected, abs=0.003)
    assert balanced.retention == pytest.approx(plain.retention, abs=0.01)


@pytest.mark.parametrize("balance", ["false", "true"])
def test_easy_days_get_fewer_reviews(learn, balance):
    year = live(learn, f"easy_days: sat=reduced sun=minimum\nload_balance: {balance}", seed=3)
    assert year.on(6) < year.on(5) < 0.8 * year.on(2)
