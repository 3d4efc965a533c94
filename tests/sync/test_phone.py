"""Keeping cards for a phone has no say in which card gets a history."""

import pytest

from tests.collection.test_identity import FOLLOWS, OTHER, STARTS_ANEW, reps, studied
from tests.review.test_held import act, keep, take
from tests.sync.machines import meet
from tests.sync.test_rows import table

DECK = "decks/d.md"


def rows(*meanings):
    return table([*(f"abase,{meaning},V." for meaning in meanings), "abate,subside,V."])


def in_conflict(network):
    laptop, desk = network.pair({DECK: rows("lower; humiliate")})
    laptop.grade("abase", "again")
    meet(laptop, desk)
    laptop.write(DECK, rows("lower; shame"))
    desk.write(DECK, rows("lower; degrade"))
    meet(desk, laptop)
    assert "sync conflict" in laptop.read(DECK)
    return laptop, desk


@pytest.mark.parametrize("stays", ["lower; shame", "lower; degrade"])
def test_either_side_of_a_conflict_keeps_the_history_although_a_phone_fetched_both(network, stays):
    laptop, desk = in_conflict(network)
    keep(laptop)
    laptop.write(DECK, rows(stays))
    meet(laptop, desk)
    laptop.drop_index()
    assert reps(laptop) == reps(desk) == [1, 0]


def test_relink_offers_the_other_side_of_a_conflict_that_was_studied_while_it_was_open(network):
    laptop, _desk = in_conflict(network)
    rated = next(card for card in laptop.cards() if card["reps"])
    laptop("grade", rated["id"], "good")
    laptop.write(DECK, rows("lower; degrade" if "shame" in rated["back"] else "lower; shame"))
    assert [gone["likely"]["front"] for gone in laptop.json("relink")] == ["abase"]
    laptop("relink", "--accept", DECK)
    assert reps(laptop) == [2, 0]


def test_a_namesake_is_offered_until_it_is_refused_and_never_once_it_is_studied(learn):
    old = studied(learn, "Q: bank\nA: 银行\n\nQ: bank\nA: 河岸\n\nQ: bank\nA: 倾斜\n")
    learn("grade", learn.cards()[2]["id"], "good")
    learn.deck("Q: bank\nA: 河岸\n\nQ: bank\nA: 倾斜\n")
    (gone,) = learn.json("relink")
    assert gone["likely"]["back"] == "河岸"
    learn("relink", "--split", old["id"], gone["likely"]["id"])
    assert [gone["likely"] for gone in learn.json("relink")] == [None]


@pytest.mark.parametrize("halfway", ["", FOLLOWS["changed answer to a single word"][0] + "\nQ: Hund\nA: 狗\n"])
def test_a_fetch_halfway_through_an_edit_settles_nothing(learn, halfway):
    studied(learn, "Q: Hund\nA: dog\n" + OTHER)
    learn.deck(halfway + OTHER)
    keep(learn)
    learn.deck("Q: Hund\nA: 狗\n" + OTHER)
    assert reps(learn) == [1, 0]


def test_an_unstudied_card_that_a_phone_kept_is_no_rival(learn):
    studied(learn, "Q: bank\nA: a shore\n")
    learn.deck("Q: bank\nA: a shore\n\nQ: bank\nA: river side\n")
    keep(learn)
    learn.deck("Q: bank\nA: the river side\n")
    assert reps(learn) == [1]


@pytest.mark.parametrize("case", ["changed answer", "both sides mended", "its twin remains", "replaced"])
@pytest.mark.parametrize("is_studied_meanwhile", [False, True])
def test_a_first_rating_that_arrives_after_an_edit_goes_where_a_timely_one_would(learn, case, is_studied_meanwhile):
    before, after = (FOLLOWS | STARTS_ANEW)[case]
    learn.deck(before + OTHER)
    held = act(keep(learn)[0])
    learn.wait(hours=2)
    learn.deck(after + OTHER)
    if is_studied_meanwhile:
        learn("grade", learn.cards()[0]["id"], "good")
    assert bool(take(learn, held).notes) == (case in STARTS_ANEW)
    for _rebuilt in range(2):
        assert reps(learn) == [(case in FOLLOWS) + is_studied_meanwhile, 0]
        learn.drop_index()


def test_a_late_rating_between_two_edits_joins_the_earlier_ones(learn):
    studied(learn, "Q: Hund\nA: dog\n" + OTHER)
    learn.deck("Q: Hund\nA: a dog\n" + OTHER)
    keep(learn)
    version = next(event["version"] for event in learn.events("card") if event["back"] == "a dog")
    learn.wait(hours=2)
    learn.deck("Q: Hund\nA: a dog!!, hound\n" + OTHER)
    take(learn, act(learn.cards()[0], version=version))
    assert reps(learn) == [2, 0]
