"""A made-up learner who works through the real queue until an exam. Their memory is py-fsrs, which we do not use."""

import random
from datetime import UTC, datetime, time, timedelta
from statistics import fmean
from typing import NamedTuple

import fsrs

from plainlearn.review.actions import rate
from plainlearn.review.queue import DayQueue
from plainlearn.scheduling.memory import Rating

SECONDS = 8


class Outcome(NamedTuple):
    forecast: dict
    still_new: int
    last_new_day: int
    # The mean chance on the morning of the exam, and the share that one sitting of it got right.
    recall: float
    score: float
    minutes: list[float]


def study_for_exam(learn, text, days, front_matter="", strength=1.0, missed=(), seed=1):
    """`strength` scales how long the learner's memories last, and `missed` lists the days without study."""
    chance, model, memories = random.Random(seed), fsrs.Scheduler(enable_fuzzing=False), {}

    def recall(id_, day):
        if id_ not in memories:
            return 0
        felt = fsrs.Card.from_dict(memories[id_].to_dict())
        felt.stability *= strength
        return model.get_card_retrievability(felt, noon(day))

    def answer(id_, day):
        if id_ not in memories:
            rating = chance.choices(list(Rating), [25, 10, 50, 15])[0]
        elif chance.random() > recall(id_, day):
            rating = Rating.AGAIN
        else:
            rating = chance.choices(list(Rating)[1:], [10, 85, 5])[0]
        memories[id_] = model.review_card(memories.get(id_) or fsrs.Card(1), fsrs.Rating(rating), noon(day))[0]
        return rating

    with learn.collection() as collection:
        exam = collection.today() + timedelta(days=days)
        learn.deck(f"---\nexam_date: {exam}\n{front_matter}---\n\n{text}")
        (forecast,) = learn.json("forecast", "--days", "1")["exams"]
        minutes, last_new_day = [0.0] * days, 0
        for number in range(days):
            collection.refresh()
            started = len(memories)
            while number not in missed and (ids := list(DayQueue(collection))):
                for id_ in ids:
                    rate(collection, collection.card(id_), answer(id_, collection.today()), "study", ms=SECONDS * 1000)
                    minutes[number] += SECONDS / 60
            last_new_day = number + 1 if len(memories) > started else last_new_day
            assert all(card.memory.due <= exam for card in collection.cards() if card.memory.due)
            learn.wait(days=1)
        chances = [recall(card.id, exam) for card in collection.cards()]
    score = fmean(chance.random() < each for each in chances)
    return Outcome(forecast, len(chances) - len(memories), last_new_day, fmean(chances), score, minutes)


def noon(day):
    return datetime.combine(day, time(12), UTC)
