"""The week that a device keeps, against living through it at the computer."""

import pytest

from plainlearn.review import actions, week
from plainlearn.review.queue import DayQueue
from plainlearn.scheduling.memory import Rating
from tests.driver import questions, snapshot

CLOZES = "".join(f"C: {{{{c1::a{n}}}}} and {{{{c2::b{n}}}}}\n\n" for n in range(4))


def pass_the_day(collection):
    offered = []
    while card := collection.find(next(iter(DayQueue(collection)), "")):
        offered.append(card.version)
        actions.rate(collection, card, Rating.GOOD, "study")
    return set(offered)


@pytest.mark.parametrize("options", ["", "learning_steps: 1m 10m\nreviews_per_day: 5\n"])
def test_each_day_has_what_the_queue_then_offers(learn, options):
    learn.deck(f"---\nnew_per_day: 3\n{options}---\n{CLOZES}{questions(20)}")
    learn.deck(questions(9, "other"), "other.md")
    learn.grade("q5", "again")
    before = snapshot(learn.root)
    with learn.collection() as collection:
        kept = week.week_of(collection)
        assert (snapshot(learn.root), len(kept.days), kept.is_cut) == (before, 7, False)
        for day in kept.days:
            assert pass_the_day(collection) == set(day.versions) != set()
            learn.wait(days=1)
    assert week.Limit(3, {"deck"}, set()) in kept.days[1].limits


def test_a_long_week_is_cut(learn, monkeypatch):
    monkeypatch.setattr(week, "MOST_CARDS", 25)
    learn.deck(questions(40))
    with learn.collection() as collection:
        kept = week.week_of(collection)
    assert (len(kept.cards), len(kept.days), kept.is_cut) == (25, 3, True)


def test_the_buttons_say_what_a_sittings_would_at_each_asking(learn):
    learn.deck("---\nlearning_steps: 1m 10m\n---\n" + questions(1))
    with learn.collection() as collection:
        (card,) = collection.cards()
        buttons = week.buttons_on(collection, card, collection.today())
        for rating in (Rating.AGAIN, Rating.GOOD, Rating.GOOD, Rating.GOOD):
            assert [button.wait for button in buttons] == list(actions.waits(collection, card).values())
            actions.rate(collection, card, rating, "study")
            learn.wait(days=buttons[rating - 1].wait.days, seconds=buttons[rating - 1].wait.seconds or 0)
            card, buttons = collection.find(card.id), buttons[rating - 1].then
