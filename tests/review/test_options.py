import json
import os
import random
import re
from collections import Counter
from datetime import date

import pytest

from plainlearn.activity.base import Context
from plainlearn.activity.prompts import Answer
from plainlearn.collection.recording import About
from plainlearn.collection.scope import Scope
from plainlearn.history.events import Scheduled
from plainlearn.review import actions
from plainlearn.review.deck_tree import deck_tree
from plainlearn.review.queue import DayQueue
from plainlearn.review.study import Study
from plainlearn.scheduling.memory import Rating
from plainlearn.tutor.offline import Tutor
from plainlearn.workspace.settings import NEW_ORDERS, REVIEW_ORDERS
from plainlearn.workspace.settings_file import parse_setting
from tests.driver import questions

STEPS = "learning_steps: 1m 10m 1d\nrelearning_steps: 2h\n"
PAIRS = "---\nreverse: true\n{}\n---\n" + questions(2)


def offered(learn):
    with learn.collection() as collection:
        return [collection.card(id_).front for id_ in DayQueue(collection)]


def tree(learn):
    return {row["name"]: (row["new"], row["learning"], row["due"]) for row in learn.json("decks")}


def placements(learn):
    names = ("learning_step", "relearning_step", "wait", "due")
    return [{name: event[name] for name in names if name in event} for event in learn.events("rating")]


def why(learn, front):
    return learn.json("due", "--why", learn.card(front)["id"])["reason"]


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("learning_steps", "1 10", "1m 10m"),
        ("learning_steps", "[30 sec, 1.5h, 1440m]", "30s 90m 1d"),
        ("learning_steps", "1分钟，10分钟", "1m 10m"),
        ("relearning_steps", "[]", "none"),
        ("maximum_interval", "30 days", 30),
        ("bury_siblings", "No", False),
        ("bury_siblings", "reviews, new", "new review"),
        ("easy_days", "Sundays, sat: reduced", "sat=reduced sun=minimum"),
        ("easy_days", "[1, 1, 1, 1, 1, 0.5, 0]", "sat=reduced sun=minimum"),
        ("review_order", "Lowest recall", "lowest_recall"),
        ("exam_date", "2027/6/4", "2027-06-04"),
    ],
)
def test_options_are_read_as_people_write_them(key, typed, value):
    assert parse_setting(key, typed) == value == parse_setting(key, str(value))


def test_an_option_that_is_wrong_or_has_no_effect_is_named(learn):
    learn.deck("---\nlearning_steps: 1x\neasy_days: someday\nexam_date: 01/02/2027\ntags: a\n---\n", "a/_options.md")
    learn.deck("maximum_interval: 3\n", "b/_options.md")
    learn.deck("---\nscheduler: sm2\nload_balance: true\n---\n" + questions(1), "c.md")
    places = [(problem["file"], problem["line"]) for problem in learn.problems()]
    assert places == [*(("decks/a/_options.md", n) for n in range(2, 6)), ("decks/b/_options.md", 1), ("decks/c.md", 1)]


def test_a_deck_overrules_its_folders_and_they_the_workspace(learn):
    learn.write("learn.yaml", "maximum_interval: 5\n")
    learn.deck("---\nmaximum_interval: 4\nlearning_steps: 5m\n---\n", "a/_options.md")
    learn.deck("---\nmaximum_interval: 3\n---\n", "a/b/_options.md")
    for name, own in (("x", ""), ("a/x", ""), ("a/b/x", ""), ("a/b/y", "maximum_interval: 2\nlearning_steps: none")):
        learn.deck(f"---\n{own}\n---\nQ: {name}\nA: 1\n", f"{name}.md")
    found = {row["name"]: (row["maximum_interval"], row["learning_steps"]) for row in learn.json("decks", "--options")}
    assert found == {"x": (5, "none"), "a/x": (4, "5m"), "a/b/x": (3, "5m"), "a/b/y": (2, "none")}
    assert learn.grade("a/b/y", "easy")["due"] <= "2026-03-04"
    assert learn.grade("a/b/x", "easy")["due"] <= "2026-03-05"
    learn.deck("---\nmaximum_interval: 1\n---\n", "a/b/_options.md")
    assert learn.card("a/b/x")["due"] == "2026-03-03"


def test_a_decks_own_parameters_hold_for_it_alone(learn):
    weights = [0.2, 1.3, 20, 30, 6.4, 0.8, 3, 0.001, 1.9, 0.17, 0.8, 1.5, 0.06, 0.26, 1.6, 0.6, 1.9, 0.5, 0.1]
    learn.deck(f"---\nfsrs_parameters: {weights}\n---\nQ: own\nA: 1\n", "own.md")
    learn.deck("Q: usual\nA: 2\n")
    assert [round(learn.grade(front, "good")["stability"], 1) for front in ("own", "usual")] == [20, 2.3]
    assert learn("forecast").code == 0


def test_a_card_goes_through_its_steps_and_each_is_on_its_line(learn):
    learn.write("learn.yaml", STEPS)
    learn.deck(questions(1))
    for rating in ("hard", "good", "again", "good", "good"):
        card = learn.grade("q0", rating)
    assert (card["state"], card["due"], card["lapses"], offered(learn)) == ("learning", "2026-03-03", 0, [])
    learn.wait(days=1)
    assert tree(learn) == {"deck": (0, 1, 0)}
    assert learn.grade("q0", "good")["state"] == "review"
    learn.wait(days=9)
    assert learn.grade("q0", "again", "again")["lapses"] == 1
    assert placements(learn) == [
        {"learning_step": 1, "wait": 330},
        {"learning_step": 2, "wait": 600},
        {"learning_step": 1, "wait": 60},
        {"learning_step": 2, "wait": 600},
        {"learning_step": 3, "due": "2026-03-03"},
        {},
        *[{"relearning_step": 1, "wait": 7200}] * 2,
    ]
    assert (learn("next").out, why(learn, "q0")) == ("The next card in learning returns at 11:00.\n", "step")
    assert len(learn.cards("is:learn is:review")) == 1
    before = learn.cards()
    learn.drop_index()
    learn.wait(minutes=100)
    assert (learn.cards(), offered(learn)) == (before, ["q0"])


def test_a_step_that_ends_after_the_day_waits_for_the_next(learn):
    learn.write("learn.yaml", STEPS)
    learn.deck(questions(1))
    learn.at("2026-03-03T03:55:00+08:00")
    learn.grade("q0", "good")
    assert placements(learn) == [{"learning_step": 2, "due": "2026-03-03"}]


def test_a_sitting_brings_a_card_back_when_its_step_ends(learn):
    learn.write("learn.yaml", "learning_steps: 1m 10m\n")
    learn.deck(questions(3))
    fronts = []
    with learn.collection() as collection:
        sitting = Study(Context(collection, Tutor(), print, lambda card: card, lambda: None)).sitting
        while card := sitting.next_card():
            sitting.rate(card, Rating.GOOD if fronts else Rating.AGAIN)
            fronts.append(card.front)
            learn.wait(seconds=40)
    assert fronts == ["q0", "q1", "q0", "q2", "q1", "q0", "q2"]


def test_placements_written_by_hand_cannot_break_replay(learn):
    learn.deck(questions(1))
    due = learn.grade("q0", "good")["due"]
    (path,), (*others, line) = learn.root.glob("history/*"), learn.events()
    for odd in ({"due": "soon"}, {"due": "0001-01-01"}, {"due": 3}, {"wait": 10**30, "learning_step": 10**30}):
        path.write_text("".join(json.dumps(event) + "\n" for event in (*others, line | odd)))
        assert learn.card("q0")["due"] == due


@pytest.mark.parametrize(("option", "new", "due"), [("true", 2, 2), ("false", 4, 4), ("new", 2, 4), ("review", 4, 2)])
def test_siblings_are_buried_as_the_deck_says(learn, option, new, due):
    learn.deck(PAIRS.format(f"bury_siblings: {option}"))
    assert learn.counts()[2] == len(offered(learn)) == new
    for card in learn.cards():
        learn("grade", card["id"], "good")
    learn.wait(days=9)
    assert learn.counts()[2] == len(offered(learn)) == due


def test_a_parents_limit_binds_its_children_and_more_gets_past_it(learn):
    learn.deck("---\nnew_per_day: 3\n---\n", "lang/_options.md")
    learn.deck("---\nnew_per_day: 1\n---\n" + questions(5, "de"), "lang/de.md")
    learn.deck(questions(5, "nl"), "lang/nl.md")
    learn.deck(questions(9), "other.md")
    assert tree(learn) == {"lang": (3, 0, 0), "lang/de": (1, 0, 0), "lang/nl": (3, 0, 0), "other": (9, 0, 0)}
    assert sorted(offered(learn)) == ["de0", "nl0", "nl1", *(f"q{n}" for n in range(7))]
    assert "the new_per_day of lang is 3; `learn more --deck lang`" in learn("due", "decks/lang/nl.md:13").out
    assert learn.json("more", 2, "--deck", "de")["added"] == 2
    assert learn.json("more", 3)["today"] == len(offered(learn)) == 15
    learn("undo")
    assert learn.counts()[2] == 12
    learn.wait(days=1)
    assert learn.counts()[2] == 10


def test_due_says_what_holds_each_card_back(learn):
    learn.write("learn.yaml", "new_per_day: 2\n")
    learn.deck(PAIRS.format(""), "a.md")
    learn.deck(questions(3, "b"), "b.md")
    learn.grade("q0", "good")
    learn("bury", learn.card("b0")["id"])
    learn("suspend", learn.card("b2")["id"])
    fronts = ("q0", "answer to q0", "q1", "b0", "b1", "b2")
    assert [why(learn, f) for f in fronts] == ["not_due", "sibling", "new_per_day", "buried", "offered", "suspended"]
    held = {row["reason"]: row["cards"] for row in learn.json("due", "--why")["held_back"]}
    assert held == {"new_per_day": 2, "sibling": 1, "buried": 1}


def test_cards_come_in_the_order_that_their_deck_asks_for(learn):
    learn.deck("---\nreview_order: longest_interval\n---\n" + questions(4, "old"), "old.md")
    for number, rating in enumerate(("hard", "easy", "good", "again")):
        learn.grade(f"old{number}", rating)
    learn.deck("---\nnew_order: reverse\nnew_position: mixed\n---\n" + questions(2), "new.md")
    learn.wait(days=30)
    order = offered(learn)
    assert order == ["old1", "q1", "old2", "q0", "old0", "old3"]
    for done, front in enumerate(order):
        assert offered(learn) == order[done:]
        learn.grade(front, "good")


def test_every_order_offers_the_same_cards(learn):

    learn.deck(PAIRS.format("bury_siblings: false") + questions(3, "r"))
    for front in ("q0", "q1", "r0"):
        learn.grade(front, "good")
    learn.wait(days=9)
    usual = sorted(offered(learn))
    for new, review in zip(NEW_ORDERS * 3, REVIEW_ORDERS, strict=False):
        learn.write("learn.yaml", f"new_order: {new}\nreview_order: {review}\n")
        assert sorted(offered(learn)) == usual


def test_a_leech_is_suspended_where_the_deck_says_so_and_one_undo_takes_both_back(learn):
    learn.deck("---\nleech_lapses: 1\nleech_action: suspend\n---\n" + questions(1))
    id_ = learn.grade("q0", "good")["id"]
    learn.wait(days=3)
    assert re.search("leech, with 1 lapses, and is suspended", learn("grade", id_, "again").err)
    assert learn.card("q0")["state"] == "suspended"
    learn("undo")
    assert (learn.card("q0")["state"], learn.card("q0")["lapses"]) == ("review", 0)


def test_cards_keep_off_an_easy_day_and_go_where_the_button_said(learn):
    learn.write("learn.yaml", "easy_days: tue wed\nload_balance: true\n")
    learn.deck(questions(20))
    with learn.collection() as collection:
        for card in collection.cards():
            days = actions.intervals(collection, card)[Rating.EASY]
            actions.rate(collection, card, Rating.EASY, "study")
            assert (collection.card(card.id).memory.due - collection.today()).days == days
    assert {date.fromisoformat(card["due"]).weekday() for card in learn.cards()} == {6, 0, 3}


def test_load_balancing_fills_the_day_that_has_room(learn):
    learn.write("learn.yaml", "load_balance: true\n")
    learn.deck(questions(30))
    with learn.collection() as collection:
        for number, card in enumerate(collection.cards()):
            if number < 20:
                crowded = ("2026-03-08", "2026-03-09", "2026-03-11", "2026-03-12", "2026-03-13")
                collection.record(About(card, Scheduled(due=crowded[number % 5])))
            elif number < 22:
                actions.rate(collection, card, Rating.EASY, "study")
    assert Counter(event["due"] for event in learn.events("rating")) == {"2026-03-10": 2}


def test_a_better_rating_waits_longer_on_balanced_days_too(learn):
    learn.write("learn.yaml", "load_balance: true\neasy_days: sun\n")
    learn.deck(questions(10))
    with learn.collection() as collection:
        for _round in range(4):
            learn.wait(days=3)
            for card in collection.cards():
                _again, hard, good, easy = actions.intervals(collection, card).values()
                assert card.state == "new" or hard < good < easy
                actions.rate(collection, card, Rating.HARD if card.line % 2 else Rating.GOOD, "study")


def test_the_last_page_of_the_day_offers_ten_more(learn):
    learn.write("learn.yaml", "new_per_day: 0\n")
    learn.deck(questions(12))
    with learn.collection() as collection:
        study = Study(Context(collection, Tutor(), print, lambda card: card, lambda: None))
        study.answer(Answer(study.prompt().id, action="more"))
        assert (study.prompt().card.front, study.prompt().heading.total) == ("q0", 10)


@pytest.mark.parametrize("seed", range(int(os.environ.get("ANKI_SEEDS", "2"))))
def test_the_counts_are_those_of_the_queue_whatever_the_options(learn, seed):
    chance = random.Random(seed)
    choices = {
        "new_per_day": (0, 2, 5, 30), "reviews_per_day": (1, 4, 30),
        "bury_siblings": ("true", "false", "new", "review"),
        "learning_steps": ("1m 1d", "2d"), "relearning_steps": ("5m", "1d"), "new_ignore_review_limit": ("false",),
        "new_position": ("before", "mixed"), "new_order": NEW_ORDERS, "review_order": REVIEW_ORDERS,
    }  # fmt: skip

    def options():
        return "".join(f"{key}: {chance.choice(each)}\n" for key, each in choices.items() if chance.random() < 0.4)

    learn.write("learn.yaml", "learn_ahead: 1d\n" + options())
    learn.deck(f"---\n{options()}---\n", "a/_options.md")
    for name in ("a", "a/b", "a/b/c", "a/d", "e"):
        learn.deck(f"---\nreverse: true\n{options()}---\n{questions(4, name)}", f"{name}.md")
    with learn.collection() as collection:
        for _day in range(8):
            for card in chance.sample(collection.cards(), 8):
                actions.rate(collection, card, chance.choice(list(Rating)), "study")
            learn.wait(hours=chance.choice((2, 24, 72)))
            for branch in deck_tree(collection):
                queue = DayQueue(collection, Scope(decks=[branch.name]))
                ids = list(queue)
                assert (len(ids), len(set(ids)), queue.shares()) == (sum(branch.today), len(ids), branch.today)
            assert DayQueue(collection).counts().today == len(list(DayQueue(collection)))
