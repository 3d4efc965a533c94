"""A clock that jumps about, by minutes or by years, and across time zones."""

import random
from datetime import datetime, timedelta, timezone

import pytest

from tests.driver import START, questions
from tests.stress.size import SEED, sized
from tests.stress.soundness import assert_index_is_true

RATINGS = ("again", "hard", "good", "easy")
READERS = (("due",), ("next",), ("stats",), ("log",), ("progress",), ("words",), ("tick",), ())


def jump(learn, chance):
    back = timedelta(seconds=chance.choice((60, 3600, 86_400, 40 * 86_400, 3650 * 86_400)) * chance.uniform(-0.5, 1))
    zone = timezone(timedelta(hours=chance.randint(-11, 13)))
    learn.at((datetime.fromisoformat(START) - back).astimezone(zone).isoformat())


@pytest.mark.parametrize("scheduler", sized(["fsrs"], ["fsrs", "ladder", "sm2"]))
def test_ratings_keep_their_order_and_undo_takes_the_last(learn, scheduler):
    learn.deck(questions(2))
    learn.write("learn.yaml", f"scheduler: {scheduler}\n")
    chance, given = random.Random(SEED), []
    for step in range(sized(9, 200)):
        jump(learn, chance)
        before, rating = learn.card("q0"), chance.choice(RATINGS)
        card = learn.grade("q0", rating)
        assert card["retry"] == (rating == "again") and card["reps"] == len(given) + 1
        jump(learn, chance)
        if chance.random() < 0.3:
            learn("undo")
            assert learn.card("q0") == before
        else:
            given.append(rating)
        learn(*READERS[step % len(READERS)])
    history = learn.json("show", card["id"])["history"]
    assert [event["rating"] for event in history if event["type"] == "rating"] == given
    assert_index_is_true(learn)


def test_a_reminder_is_not_sent_again(learn):
    learn.deck(questions(1))
    learn("push", "add", "inbox")
    assert len(learn.json("tick")) == 1
    for hours in (-2, -24, 24, 2):
        learn.wait(hours=hours)
        assert learn.json("tick") == []
    learn.wait(days=1)
    assert len(learn.json("tick")) == 1


def test_a_day_spent_in_the_future_does_not_stop_study_or_reminders(learn):
    learn.deck(questions(3))
    learn("push", "add", "inbox")
    learn.wait(days=3650)
    learn.grade("q0", "good"), learn("tick")
    learn.wait(days=-3650)
    assert "Reviewed 2 cards" in learn("study", stdin="\n3\n\n1\nstop\n").out
    learn.wait(days=1)
    assert learn.json("next")["front"] == "q2" and len(learn.json("tick")) == 1
    assert "2036" in str(learn.problems())
