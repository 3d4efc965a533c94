"""Every activity from start to end, with a restart of the server at every step."""

import pytest

from plainlearn.activities import ACTIVITIES
from plainlearn.exams import PAPERS
from plainlearn.practice import ROUTES
from tests.driver import TIDES, questions
from tests.plans.learners import new_plan
from tests.web.restarts import go_through

RUNS = {
    "practice": [f"route={route}&minutes=15" for route in ROUTES],
    "exam": [f"task={paper}" for paper in PAPERS],
    "reader": ["source=tides.md"],
    "read": ["source=tides.md"],
}
_PICK = {"action": "", "value": "@3"}
FIRST = {
    "reader": [{}, _PICK, {"action": "widen-right"}, _PICK, {"action": "save"}, {"action": "undo"}],
    "lesson": [{"action": "mark", "passage": "only bee", "text": ""}, {}, {"action": "simplified", "text": ""}],
}


@pytest.mark.parametrize(("name", "query"), [(name, query) for name in ACTIVITIES for query in RUNS.get(name, [""])])
def test_an_activity_goes_on_at_every_step(learn, dictionaries, site, tab, name, query):
    learn("setup", "--name=Mei", "--native=zh", "--target=en", "--level=B1", "--goal=C1", "--minutes=5")
    learn.deck(questions(3) + "\nQ: Gone soon?\nA: Yes\n")
    for front in ("Gone soon?", "q0"):
        learn.grade(front, "again" if name in ("practice", "relink") else "good")
    learn.deck(questions(3))
    learn.write("tides.md", TIDES)
    learn("lookup", "abandon")
    new_plan(learn, "Bees", "--days", "3")
    go_through(learn, site, tab, f"{name}?{query}", FIRST.get(name, ()))
