import math
import random
from datetime import datetime, timedelta

import pytest
from fsrs_rs_python import DEFAULT_PARAMETERS

from plainlearn.scheduling import fitting
from plainlearn.scheduling.memory import Rating, Review
from tests.driver import corpus, snapshot

START = datetime.fromisoformat("2025-06-01T10:00+08:00")


def bring_history(learn, cards, recall):
    """`recall` gives the chance of a pass from the days since the start."""
    chance, rows = random.Random(1), ["card_id,review_time,review_rating"]
    for card in range(cards):
        day = chance.randrange(100)
        for gap in (0, 2, 5, 12, 25):
            day += gap
            rating = 3 if not gap or chance.random() < recall(day) else 1
            rows.append(f"{card},{(START + timedelta(days=day, seconds=card)).isoformat()},{rating}")
    learn("import", learn.write("log.csv", "\n".join(rows)))


def test_a_better_fit_is_saved_once(learn):
    learn.write("learn.yaml", "# mine\nretention: 0.9\n")
    bring_history(learn, 200, lambda _day: 0.6)
    before = snapshot(learn.root)
    assert "dry run" in learn("optimize", "--dry-run").out and snapshot(learn.root) == before
    result = learn.json("optimize")
    assert (result["outcome"], result["saved"], result["reviews"]) == ("better", True, 800)
    assert all(result["after"][name] < result["before"][name] for name in ("log_loss", "calibration_error"))
    assert learn.read("learn.yaml") == f"# mine\nretention: 0.9\nfsrs_parameters: {result['parameters']}\n"
    assert learn.json("optimize")["outcome"] == "not_better"


def test_a_fit_that_later_reviews_refute_is_not_saved(learn):
    bring_history(learn, 200, lambda day: 0.5 if day < 90 else 1)
    result = learn.json("optimize")
    assert result["after"]["log_loss"] > result["before"]["log_loss"]
    assert not result["saved"] and not (learn.root / "learn.yaml").exists()


def test_too_little_history_is_said(learn):
    assert learn.json("optimize")["outcome"] == "too_little_history"
    bring_history(learn, 20, lambda _day: 0.6)
    assert "too little history" in (said := learn("optimize").out) and "you have 80" in said


def test_the_log_loss_is_that_of_the_forgetting_curve():
    day = START.date()
    runs = [[Review(Rating.GOOD, day), Review(last, day + timedelta(days=10))] for last in (Rating.HARD, Rating.AGAIN)]
    stability, decay = DEFAULT_PARAMETERS[2], DEFAULT_PARAMETERS[20]
    chance = (1 + (0.9 ** (-1 / decay) - 1) * 10 / stability) ** -decay
    score = fitting.score(None, runs, fitting.trials_of(runs))
    assert score.log_loss == pytest.approx(-(math.log(chance) + math.log(1 - chance)) / 2)
    assert (score.predicted, score.recalled) == (pytest.approx(chance), 0.5)


def test_on_a_real_history_the_fit_beats_the_defaults(learn):
    assert learn.json("import", corpus("revlog/reviews.csv"))["added"] == 12_580
    result = learn.json("optimize")
    assert result["saved"] and result["after"]["log_loss"] < result["before"]["log_loss"]
