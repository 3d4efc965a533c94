"""Memory states, steps and lapses against Anki's own. real_schedules.py has the long form."""

import json

import pytest

from tests.driver import snapshot
from tests.exchange.anki.oracle import Lockstep, memory_gaps, odd_logs, restored
from tests.exchange.anki.packages import MANUAL, REVIEW, milliseconds


@pytest.fixture
def amiable(anki):
    """Reset, given a due day, and then rated Easy."""
    card = anki.add("amiable", "friendly").card_ids()[0]
    anki.log(card, "2026-01-01T10:00", 0, MANUAL, factor=0, interval=0)
    anki.log(card, "2026-01-02T10:00", 0, MANUAL, interval=0)
    anki.log(card, "2026-01-30T10:00", 4, REVIEW, factor=2650, interval=33, last=1)
    anki.set(card, "2026-03-04", ivl=33, factor=2650)
    return card


def test_any_log_gives_ankis_memory(learn, anki):
    odd_logs(anki, seed=1, count=80)
    with restored(package := anki.save("colpkg")) as col:
        learn("import", package)
        gaps = memory_gaps(col, learn)
    assert len(gaps) > 30 and max(gaps.values()) < 1e-3


def test_importing_again_mends_a_memory_and_the_ratings_made_since(learn, anki, amiable):
    learn("import", package := anki.save())
    assert learn.card("amiable")["stability"] == pytest.approx(33, rel=1e-4)
    right = learn.grade("amiable", "good")["stability"]
    # The first release wrote no guess.
    for path in learn.root.glob("history/*.jsonl"):
        lines = path.read_text().splitlines(keepends=True)
        path.write_text("".join(line for line in lines if "stability" not in (json.loads(line).get("memory") or ())))
    assert learn.card("amiable")["stability"] < right / 1.5
    result = learn.json("import", package)
    assert (result["updated"], result["carried"]["memory states that an earlier import had wrong"]) == (1, 1)
    assert learn.card("amiable")["stability"] == right
    before = snapshot(learn.root)
    learn("import", package)
    assert snapshot(learn.root) == before


def test_a_guessed_memory_is_guessed_alike_after_an_export(learn, anki, amiable, new_anki, tmp_path):
    learn("import", anki.save())
    stability = learn.grade("amiable", "good")["stability"]
    learn("export", "anki", tmp_path / "out.apkg")
    with restored(tmp_path / "out.apkg") as col:
        assert col.compute_memory_state(col.find_cards("")[0]).stability == pytest.approx(stability, rel=1e-4)


def test_a_card_goes_on_from_its_step_here_and_back_in_anki(learn, anki, new_anki, tmp_path):
    anki.preset("Default", new_delays=[1, 10, 60], lapse_delays=[5, 2880])
    first, lapsed = (anki.add(front, "a").card_ids()[0] for front in ("first", "lapsed"))
    anki.log(first, "2026-03-02T08:55")
    anki.set(first, due := milliseconds("2026-03-02T09:05") // 1000, type=1, queue=1, left=2002)
    anki.log(lapsed, "2026-03-01T08:00")
    anki.set(lapsed, "2026-03-03", type=3, queue=3, left=1)
    learn("import", anki.save())
    learn("export", "anki", tmp_path / "out.apkg")
    (back := new_anki()).load(tmp_path / "out.apkg")
    assert [(card.type, card.queue, card.left) for card in back.cards()] == [(1, 1, 2), (3, 3, 1)]
    assert back.cards()[0].due == due
    learn.grade("first", "good")
    learn.grade("lapsed", "hard")
    on, again = learn.events("rating")[-2:]
    assert (on["learning_step"], on["wait"], again["relearning_step"], again["due"]) == (3, 3600, 2, "2026-03-04")


def test_the_same_answers_give_the_same_steps_and_memories(learn, anki):
    odd_logs(anki, seed=2, count=12)
    anki.preset(
        "Steps", new_delays=[2, 30, 1440], lapse_delays=[20], rev_maxIvl=3, lapse_leechFails=2, lapse_leechAction=0
    )
    for number in range(6):
        anki.add(f"new {number}", "a", deck="Steps")
    with restored(package := anki.save("colpkg")) as col:
        learn("import", package)
        both = Lockstep(col, learn, seed=1)
        both.live(days=4, most=12)
    assert both.faults == [] and both.worst < 1e-3 and both.tally["steps"] > 10
