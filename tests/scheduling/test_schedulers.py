"""Each sequence is worked out from the rules in docs/reference/scheduling.md."""

from datetime import date, timedelta

import pytest

from plainlearn.scheduling.memory import Memory, Rating, Review
from plainlearn.scheduling.schedulers import Ladder, Sm2, Steps
from plainlearn.workspace.settings import CURVES
from tests.driver import questions

DAY = date(2026, 3, 2)
LETTERS = dict(zip("ahge", Rating, strict=True))


def waits(scheduler, letters):
    """The days until due after each rating, given on the day that the card comes due."""
    memory, day, result = Memory(), DAY, []
    for letter in letters:
        memory = scheduler.advance(memory, [Review(LETTERS[letter], day)], "card")
        result.append(memory.due and (memory.due - day).days)
        day = memory.due
    return result


def same_day(scheduler, letters, memory=Memory()):  # noqa: B008
    day = memory.due or DAY
    return scheduler.advance(memory, [Review(LETTERS[letter], day) for letter in letters], "card")


@pytest.mark.parametrize(
    ("curve", "letters", "days"),
    [
        ("default", "ggggggg", [3, 7, 14, 30, 60, 60, 60]),
        ("default", "hhgh", [1, 1, 3, 3]),
        ("default", "ggag", [3, 7, 1, 3]),
        ("default", "eee", [7, 30, None]),
        ("default", "ggggge", [3, 7, 14, 30, 60, None]),
        ("quick", "gee", [2, 8, None]),
        ("extended", "egg", [10, 21, 45]),
    ],
)
def test_ladder(curve, letters, days):
    assert waits(Ladder(CURVES[curve]), letters) == days


@pytest.mark.parametrize(
    ("letters", "days"),
    [
        ("gggggg", [1, 6, 15, 38, 95, 238]),
        # Ease 2.6, 2.7, 2.8: 6 x 2.7 = 16.2, and 17 x 2.8 = 47.6.
        ("eeee", [1, 6, 17, 48]),
        # Ease 2.36, 2.22, 2.08: 6 x 2.22 = 13.32, and 14 x 2.08 = 29.12.
        ("hhhh", [1, 6, 14, 30]),
        # Ease 1.96 after the lapse: 6 x 1.96 = 11.76.
        ("gggaggg", [1, 6, 15, 1, 1, 6, 12]),
        # Ease stops at 1.3: 6 x 1.3 = 7.8.
        ("aaaaggg", [1, 1, 1, 1, 1, 6, 8]),
    ],
)
def test_sm2(letters, days):
    assert waits(Sm2(), letters) == days


@pytest.mark.parametrize(("score", "ease"), [(10, 260), (9, 250), (7, 236)])
def test_a_score_out_of_ten_is_halved_for_sm2(score, ease):
    assert Sm2().advance(Memory(), [Review(Rating.GOOD, DAY, score)], "card").ease == ease


@pytest.mark.parametrize(("letters", "days"), [("ggg", [3, 7, None]), ("ggaghe", [3, 7, 1, 3, 7, None])])
def test_steps(letters, days):
    assert waits(Steps(), letters) == days


@pytest.mark.parametrize("scheduler", [Ladder(CURVES["default"]), Sm2(), Steps()], ids=lambda s: type(s).__name__)
def test_one_step_a_day(scheduler):
    learnt = same_day(scheduler, "g")
    assert same_day(scheduler, "geg") == learnt._replace(reps=3)
    failed = same_day(scheduler, "a", learnt)
    assert (failed.retry, failed.due, failed.lapses) == (learnt.due, learnt.due + timedelta(days=1), 1)
    assert same_day(scheduler, "gagae", learnt) == failed._replace(reps=6, retry=None)


def test_changing_the_scheduler_replays_the_same_history(learn):
    learn.deck(questions(1))
    learn.deck("---\nscheduler: ladder\ncurve: [2, 5, 50]\n---\n" + questions(1, "own"), "own.md")
    for _day in range(2):
        learn.wait(days=1)
        fsrs, _own = learn.grade("q0", "good"), learn.grade("own0", "good")
    for scheduler, due in [("ladder", "2026-03-11"), ("sm2", "2026-03-10"), ("fsrs", fsrs["due"])]:
        learn("config", "scheduler", scheduler)
        assert [card["due"] for card in learn.cards()] == [due, "2026-04-23"]
