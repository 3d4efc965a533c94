"""Steps and daily limits, held against Anki's own scheduler. `make test-anki` tries many more."""

import os
import random

import pytest

from plainlearn.review.deck_tree import deck_tree
from plainlearn.scheduling.fsrs import Fsrs
from plainlearn.scheduling.memory import Memory, Rating, Review
from plainlearn.scheduling.placement import Placement, next_step, placed
from plainlearn.workspace.deck_options import step_seconds
from tests.driver import questions
from tests.exchange.anki.packages import FIRST_DAY, Anki

SEEDS = range(int(os.environ.get("ANKI_SEEDS", "2")))
STEPS = ("1m 10m", "10m", "30s 5m 2h", "15m 1d 3d", "1d", "3d 4d", "20h 2d")


def step_of(state):
    normal = state.normal
    match normal.WhichOneof("kind"):
        case "learning":
            return "learning", normal.learning.scheduled_secs
        case "relearning":
            return "relearning", normal.relearning.learning.scheduled_secs
    return None


@pytest.mark.parametrize("seed", SEEDS)
def test_steps_and_lapses_are_ankis(tmp_path, seed):
    chance, anki = random.Random(seed), Anki(tmp_path)
    anki.col.set_config("fsrs", True)
    for number in range(6):
        learning, relearning = (step_seconds(chance.choice(STEPS)) for _each in range(2))
        preset = anki.col.decks.get_config(1)
        preset["new"]["delays"], preset["lapse"]["delays"] = ([s / 60 for s in each] for each in (learning, relearning))
        anki.col.decks.update_config(preset)
        card, memory = anki.add(f"q{number}", "a").cards()[0], Memory()
        for rating in chance.choices(list(Rating), (3, 2, 5, 1), k=12):
            states = anki.col._backend.get_scheduling_states(card.id)
            ours = {each: next_step(memory, each, learning, relearning) for each in Rating}
            named = [step and ("learning" if step[0] > 0 else "relearning", step[1]) for step in ours.values()]
            assert named == [step_of(getattr(states, each.word)) for each in Rating]
            card.start_timer()
            anki.col.sched.answerCard(card, int(rating))
            memory = Fsrs().advance(memory, [Review(rating, FIRST_DAY)], "id")
            if step := ours[rating]:
                memory = placed(memory, Placement(None, step[1], step[0]), 0, 36500)
            # Anki counts every lapse, and we one a day, so each rating is as if on a day of its own.
            memory = memory._replace(last_lapse=memory.last_lapse and FIRST_DAY.replace(year=2024))
            assert memory.lapses == card.lapses
    anki.col.close()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_tree_of_limits_gives_ankis_counts(learn, tmp_path, seed):
    chance, anki = random.Random(seed), Anki(tmp_path)
    ignores, from_top = seed % 2 == 0, seed % 3 == 1
    anki.col.set_config("newCardsIgnoreReviewLimit", ignores)
    anki.col.set_config("applyAllParentLimits", from_top)
    settings = f"new_per_day: unlimited\nnew_ignore_review_limit: {ignores}\nlimits_from_top: {from_top}\n"
    learn.write("learn.yaml", settings)
    names = ("a", "a/b", "a/b/c", "a/b/d", "a/e", "f", "f/g")
    for name in names:
        new, due, new_limit, review_limit = (chance.randrange(most) for most in (8, 8, 12, 16))
        deck = anki.col.decks.get(anki.col.decks.id(name.replace("/", "::")))
        anki.col.decks.save(deck | {"newLimit": new_limit, "reviewLimit": review_limit})
        for number in range(new + due):
            note = anki.add(f"{name}{number}", "a", deck=deck["name"])
            if number < due:
                anki.set(note.card_ids()[0], "2025-02-01")
        limits = f"---\nnew_per_day: {new_limit}\nreviews_per_day: {review_limit}\n---\n"
        learn.deck(limits + questions(new + due, name), f"{name}.md" if new + due else f"{name}/_options.md")
        for card in learn.cards("--deck", name)[:due] if due else ():
            learn("grade", card["id"], "good")
    learn.wait(days=30)
    with learn.collection() as collection:
        ours = {branch.name: (branch.today.new, branch.today.due) for branch in deck_tree(collection)}
    queued = {}
    for name in ours:
        anki.col.decks.select(anki.col.decks.id(name.replace("/", "::")))
        queued[name] = anki.col.sched.counts()[::2]
    anki.col.close()
    assert ours == queued
