import pytest

from plainlearn.review import forecasting
from tests.driver import questions, snapshot


@pytest.fixture(autouse=True)
def _fewer_plays(monkeypatch):
    monkeypatch.setattr(forecasting, "_PLAYED", 300)


def column(learn, name, *options):
    return [day[name] for day in learn.json("forecast", *options)["days"]]


def test_known_due_days_and_the_supply_of_new_cards_are_exact(learn):
    learn.write("learn.yaml", "scheduler: ladder\ncurve: [1, 4, 50]\nnew_per_day: 0\n")
    learn.deck(questions(9))
    for front in ("q0", "q1", "q2"):
        learn.grade(front, "good")
    learn("suspend", learn.card("q2")["id"])
    assert column(learn, "reviews", "--days", 5) == [0, 0, 0, 0, 2]
    learn("config", "new_per_day", 4)
    assert column(learn, "new", "--days", 3) == [4, 2, 0]
    assert column(learn, "new", "--days", 3, "--new-per-day", 30) == [30, 30, 30]


def test_more_retention_and_more_new_cards_cost_more(learn):
    def reviews(retention, new):
        return learn.json("forecast", "--days", 60, "--retention", retention, "--new", new)["average"]["reviews"]

    assert 0 == reviews(0.9, 0) < reviews(0.8, 10) < reviews(0.9, 10) < reviews("95%", 10)
    assert reviews(0.9, 20) == pytest.approx(2 * reviews(0.9, 10), abs=0.2)


def test_another_retention_moves_the_cards_already_studied(learn):
    learn.deck(questions(1))
    learn.grade("q0", "easy")
    before = snapshot(learn.root)
    first = [column(learn, "reviews", "--retention", aim).index(1) for aim in (0.95, 0.9, 0.85)]
    assert first == sorted(set(first)) and snapshot(learn.root) == before


def test_a_long_forecast_fits_a_screen(learn):
    assert len(learn("forecast", "--days", 365, "--new", 1).out.splitlines()) <= 33
    assert "0.7 to 0.99" in learn("forecast", "--retention", 2, code=2).err
