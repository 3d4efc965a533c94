import csv
import json
import random
from collections import defaultdict
from datetime import UTC, date, datetime, time, timedelta

import fsrs
import pytest

from plainlearn.scheduling.fsrs import Fsrs
from plainlearn.scheduling.memory import Memory, Rating, Review
from plainlearn.workspace.clock import study_day
from tests.driver import corpus, questions

DAY = date(2026, 3, 2)


def by_py_fsrs(reviews):
    scheduler, card = fsrs.Scheduler(enable_fuzzing=False), fsrs.Card(card_id=1)
    for rating, day in reviews:
        card, _log = scheduler.review_card(card, fsrs.Rating(rating), datetime.combine(day, time(12), UTC))
    return card.stability, card.difficulty


def test_one_persons_real_reviews_agree_with_py_fsrs(learn):
    reviews = defaultdict(list)
    with (corpus("revlog") / "reviews.csv").open() as file:
        for row in csv.DictReader(file):
            reviews[row["card_id"]].append((datetime.fromisoformat(row["review_time"]), int(row["review_rating"])))
    learn.deck("".join(f"Q: {name}\nA: x\n" for name in reviews))
    events = [
        {"id": f"{card['id']}{at}", "at": at.isoformat(), "day": str(study_day(at, "04:00")), "type": "rating",
         "card": card["id"], "rating": Rating(rating).word}
        for card in learn.cards()
        for at, rating in reviews[card["front"]]
    ]  # fmt: skip
    learn.write("history/2024-03.old.jsonl", "".join(json.dumps(event) + "\n" for event in events))
    cards = learn.cards()
    assert (len(cards), sum(card["reps"] for card in cards)) == (1205, 12580)
    for card in cards:
        expected = by_py_fsrs((rating, study_day(at, "04:00")) for at, rating in sorted(reviews[card["front"]]))
        assert (card["stability"], card["difficulty"]) == pytest.approx(expected, rel=1e-4)


def test_random_histories_agree_with_py_fsrs():
    chance = random.Random(2)
    for _card in range(300):
        day, reviews = DAY, []
        for _review in range(chance.randint(1, 12)):
            day += timedelta(days=chance.choice([0, 0, 1, 3, 10, 60]))
            reviews.append((chance.choice(list(Rating)), day))
        memory = Fsrs().advance(Memory(), [Review(*review) for review in reviews], "card")
        assert (memory.stability, memory.difficulty) == pytest.approx(by_py_fsrs(reviews), rel=1e-4)


def test_one_review_at_a_time_equals_all_at_once():
    reviews = [
        Review(Rating(rating), DAY + timedelta(days=day)) for rating, day in [(1, 0), (3, 0), (3, 2), (1, 9), (4, 9)]
    ]
    memory = Memory()
    for review in reviews:
        memory = Fsrs().advance(memory, [review], "card")
    assert memory == Fsrs().advance(Memory(), reviews, "card")
    assert (memory.reps, memory.lapses) == (5, 1)


def test_fuzz_spreads_cards_and_keeps_ratings_in_order():
    memory = Memory("review", DAY, reps=3, last_day=DAY - timedelta(days=10), stability=10.0, difficulty=5.0)
    rows = [
        [Fsrs().advance(memory, [Review(rating, DAY)], f"card{n}").interval for rating in Rating] for n in range(200)
    ]
    assert all(again == 0 < hard < good < easy for again, hard, good, easy in rows)
    # Good gives a stability of 32.0, and the spread there is 3.6 days.
    assert {row[2] for row in rows} == set(range(28, 37))


def test_a_mastered_card_still_comes_due(learn):
    learn.deck(questions(1))
    while (card := learn.grade("q0", "easy"))["stability"] < 90:
        assert card["state"] == "review"
        learn.at(f"{card['due']}T09:00:00+08:00")
    learn.at(f"{card['due']}T09:00:00+08:00")
    assert (card["state"], learn.counts()) == ("mastered", (1, 0, 1))


def test_retention_and_parameters_are_settings(learn):
    learn.deck(questions(1))
    usual = learn.grade("q0", "easy")
    learn("config", "retention", "0.8")
    assert learn.card("q0")["due"] > usual["due"]
    learn("config", "fsrs_parameters", ",".join(map(str, [1, 2, 3, 40, *fsrs.Scheduler().parameters[4:]])))
    assert learn.card("q0")["stability"] == 40
