import json

import pytest

from tests.plans.learners import SIMPLE, new_plan, path_json, study, tick
from tests.terminal import Terminal

LOG = "learning-data/bees/daily-log"


@pytest.fixture(autouse=True)
def plan(learn):
    return new_plan(learn, "Bees", "--days", "7")


def first_day(learn):
    return path_json(learn)["days"][0]


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("", False), ("stop\n", False), ("She lays.\n", False), (f"She lays.\n{SIMPLE}\n", False),
        (f"She lays.\n{SIMPLE}\n2\n\n1\n", False), ("She lays.\n\n5\n", False), (f"She lays.\n{SIMPLE}\n3\n", True),
        (f"She lays.\n{SIMPLE}\n1\n{SIMPLE}\n9\n4\n", True), (f"She lays.\n{SIMPLE}\n2\ndone\n", True),
        ("done\n", True), ("Skip.\n", True), ("She lays.\nmove on\n", True), ("跳过费曼\n", True),
        ("I am done with drones\n", False), (f"Bees don't get old.\n{SIMPLE}\n3\n", True),
    ],
)  # fmt: skip
def test_the_completion_rules(learn, typed, completed):
    assert learn.json("plan", "today", stdin=typed)["completed"] is completed
    assert (first_day(learn)["completed"], learn.cards()) == (completed, [])


def test_a_sitting_shows_gaps_and_is_logged(learn):
    explanation = "Only the queen lays fertilised eggs in the colony."
    new_plan(learn, "Hives", "--days", "4")
    shown = learn("plan", "today", "hives", stdin=f"{explanation}\n3\n{SIMPLE}\n4\n3\n15\n").out
    assert "1. The queen is the only bee" in shown.partition(explanation)[2]
    assert (shown.count("✗ "), shown.count("✗ Worker bees are")) == (1, 1)
    day = path_json(learn, "hives")["days"][0]
    assert (day["planned_time_min"], day["actual_time_min"]) == (day["minutes"], 15)
    (entry,) = json.loads(learn.read("learning-data/hives/daily-log.json"))
    assert entry["completed_at"] == day["completed_at"] == "2026-03-02T09:00:00+08:00"
    assert (entry["study_duration_min"], entry["feynman_restate"]) == (15, explanation)
    assert (entry["simplify_quality"], entry["mood"], entry["rated_by"]) == (4, "exhausted", "learner")
    assert [point[:15] for point in entry["weak_points"]] == ["Worker bees are"]
    assert f"- Study Duration: 15 min\n- Feynman Restate: {explanation}\n" in learn.read(
        "learning-data/hives/daily-log.md"
    )


def test_what_a_person_adds_to_the_logs_stays(learn):
    study(learn)
    learn.write(f"{LOG}.md", learn.read(f"{LOG}.md").replace("Positive", "Positive, and sunny") + "\nMy note.\n")
    learn.write(f"{LOG}.json", json.dumps([json.loads(learn.read(f"{LOG}.json"))[0] | {"mine": 1}, "stray"]))
    study(learn)
    assert "Positive, and sunny\n\nMy note.\n\n<!-- study" in learn.read(f"{LOG}.md")
    first, stray, second = json.loads(learn.read(f"{LOG}.json"))
    assert (first["mine"], stray, second["day"]) == (1, "stray", 2)


@pytest.mark.parametrize(
    ("typed", "adjusted", "shown"),
    [
        ("only 15 minutes", "core_only", "Today's reading stays as it is."),
        ("只有15分钟", "core_only", "Today's reading stays as it is."),
        ("我没太看懂", "simplified", "could not retell"),
        ("I didn't get it, sorry", "simplified", "could not retell"),
        ("more", "extended", "some of tomorrow's reading"),
        ("Didn’t get it", "simplified", "could not retell"),
        ("skip Feynman", "no_feynman", "Next time try two sentences"),
    ],
)
def test_a_wish_changes_the_lesson(learn, typed, adjusted, shown):
    assert shown in learn("plan", "today", stdin=f"{typed}\n").out
    assert first_day(learn)["adjusted_content"] == adjusted


@pytest.mark.parametrize(
    ("manner", "style"),
    [
        ({}, "balanced"),
        ({"before": "simpler\n"}, "diagrams"),
        ({"before": "short\n"}, "concise"),
        ({"before": "more\n"}, "code"),
    ],
)
def test_style_follows_behaviour_from_the_third_day(learn, manner, style):
    study(learn, **manner)
    assert "style: balanced" in learn("plan", "status").out
    study(learn, **manner)
    assert f"style: {style}" in learn("plan", "status").out
    assert ("🔄" in learn("plan", "lesson").out) == (style == "diagrams")
    learn("plan", "style", "concise")
    assert "style: concise" in learn("plan", "status").out


def test_three_short_days_bring_one_offer_and_extending_loses_no_concept(learn):
    offer = "less than half the planned time"
    assert not any(offer in study(learn, minutes=minutes) for minutes in (1, 5))
    assert offer not in study(learn, minutes=2)
    before = path_json(learn)
    assert offer in learn("plan", "today", "--minutes", 1, stdin="done\n2\n1\n").out
    after = path_json(learn)
    assert after["total_days"] > before["total_days"]
    assert after["days"][:3] == before["days"][:3]
    assert [c for d in after["days"] for c in d.get("concepts", [])] == [
        c for d in before["days"] for c in d.get("concepts", [])
    ]
    assert after["days"][-1]["kind"] == "self_test"
    assert offer not in study(learn, minutes=1)


@pytest.mark.parametrize(("choice", "key", "value"), [("2", "daily_time_min", 15), ("3", "status", "paused")])
def test_two_exhausted_days_in_a_row_bring_an_offer(learn, choice, key, value):
    for mood in (3, 1, 3):
        assert "exhausted two days" not in study(learn, mood=mood)
        learn.wait(days=1)
    assert "exhausted two days" in learn("plan", "today", "--minutes", 30, stdin=f"done\n3\n{choice}\n").out
    assert path_json(learn)[key] == value


def test_an_assistant_writes_the_lesson_and_logs_the_result(learn):
    assert "fertilised eggs" in learn.json("plan", "lesson")["passages"][0]["text"]
    learn(
        "plan", "lesson", "--write", "-", stdin="# Mine\n\n## II. Key Points\n\n- Queens lay.\n\n## III. More\n- No.\n"
    )
    assert "--yes" in learn("plan", "lesson", "--write", "-", stdin="Other", code=1).err
    assert learn.json("plan", "lesson")["key_points"] == ["Queens lay."]
    tick(learn, 2)
    assert learn("plan", "lesson").out.startswith("# Mine")
    learn("plan", "log", "--stars", 5, "--restate", "x", code=2)
    assert not learn.json("plan", "log", "--restate", "She lays.", "--weak", "drones")["completed"]
    assert learn.json("plan", "log", "--simplified", SIMPLE, "--stars", 3, "--rated-by", "tiny")["completed"]
    assert "rated by the model tiny" in learn.read(f"{LOG}.md")


@pytest.mark.parametrize("columns", [80, 40])
def test_a_day_on_a_real_terminal(learn, columns):
    assert "Bees, day 1: learn plan today bees" in learn().out
    with Terminal(learn, "plan", "today", columns=columns, rows=400) as terminal:
        terminal.expect("What is the queen?", ">")
        terminal.send("She lays.\r").expect("Which did you miss").send("\r").expect("Now simplify", ">")
        terminal.send(f"{SIMPLE}\r").expect("How many stars", ">")
        terminal.send("4\r").expect("How do you feel", ">").send("1").send("\x03")
        assert terminal.finish() == 0
        assert "Day 1 is complete." in terminal.text
    assert "nothing to undo" in learn("undo", code=1).err
    assert "plan bees study" in learn("log").out
    assert any(event.get("mood") for event in learn.events("plan"))
