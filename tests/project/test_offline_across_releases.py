"""Ratings that arrive late from a device, under this checkout and the first release."""

import json

import pytest

from tests.driver import questions
from tests.review.test_held import HOUR, act, keep, take

SPHERE = "Q: What is the volume of a spere?\nA: four thirds of pi r cubed\n\n"


@pytest.mark.parametrize("rated_after", [HOUR, 30 * HOUR])
def test_a_rating_follows_its_card_through_what_was_done_at_the_computer_and_the_release_agrees(
    learn, release, rated_after
):
    learn.deck(SPHERE + questions(3))
    cards = keep(learn)
    learn.wait(hours=5)
    learn("suspend", cards[1]["id"])
    learn("delete", cards[2]["id"], "--yes")
    learn.deck(learn.read("decks/deck.md").replace("spere", "sphere"))
    learn.grade("What is the volume of a sphere?", "good")
    learn.wait(days=2)
    receipt = take(learn, *(act(card, after=rated_after) for card in cards))
    assert receipt.notes == ["1 card that you rated offline has since been deleted. Its rating is kept in history."]
    assert [(c["id"], c["reps"], c["state"] == "suspended") for c in learn.cards()] == [
        (cards[0]["id"], 2, False), (cards[1]["id"], 1, True), (cards[3]["id"], 1, False),
    ]  # fmt: skip
    assert len(learn.events("rating")) == 5
    assert learn("due").err == ""
    ours = learn.json("cards")
    learn.drop_index()
    theirs = json.loads(release.run("learn", "-C", learn.root, "cards", "--json").out)
    shared = ("id", "state", "due", "reps", "stability")
    assert [[card[key] for key in shared] for card in theirs] == [[card[key] for key in shared] for card in ours]
