"""Plans in a workspace that one machine has upgraded and another has not."""

import json
from pathlib import Path

from tests.driver import snapshot
from tests.plans import material
from tests.plans.books import finish, places, sailing, titles
from tests.plans.learners import path_json


def released(learn, release):
    def run(*arguments):
        result = release.run("learn", "-C", learn.root, "plan", *arguments, LEARN_DEVICE="old")
        assert result.code == 0, result
        return result.out

    return run


def test_a_plan_of_the_release_goes_on_as_it_was_until_it_is_restarted(learn, release):
    old = released(learn, release)
    Path("bees.md").write_text(material.markdown())
    old("new", "Bees", "--source", Path("bees.md").resolve(), "--days", "4", "--yes")
    lesson, days = old("lesson"), titles(path_json(learn))
    old("log", "--restate", "She lays.", "--skipped")
    cards, files = learn.cards(), snapshot(learn.root / "learning-data/bees")
    assert learn("plan", "lesson", "--day", 1).out == lesson
    assert "learn plan restart" in learn("plan", "skip", 2, code=1).err
    assert learn.json("plan", "search", "smoker")[0]["day"] == 2
    assert snapshot(learn.root / "learning-data/bees") == files
    assert titles(finish(learn)) == days and "chapters" not in path_json(learn)

    plan = learn.json("plan", "restart", "--yes")
    assert ([each["title"] for each in plan["chapters"]], plan["coverage"]) == (list(material.CHAPTERS), 1)
    assert snapshot(learn.root / "learning-data/bees")["lessons-v1/day-01.md"] == files["lessons/day-01.md"]
    assert all(card in learn.cards() for card in cards)
    assert "She lays." in learn.read("learning-data/bees/daily-log.md")


def test_the_release_follows_a_syllabus_and_its_changes_of_pace_lose_no_section(learn, release):
    old, whole = released(learn, release), places(sailing(learn))
    assert "Tides-1-0" in old("lesson")
    old("log", "--skipped")
    assert "Charts-4-7" not in old("lesson")
    assert "Charts-4-7" in learn("plan", "lesson").out
    for pace in ("extend", "hurry"):
        days = json.loads(old("pace", pace, "--json"))["total_days"]
        plan = learn.json("plan", "status")
        assert (places(plan), plan["total_days"], titles(plan)[0]) == (whole, days, "Tides")
        learn("plan", "time", "10:00")
    old("restart", "--yes")
    assert places(learn.json("plan", "status")) == whole


def test_a_day_that_the_release_completed_on_other_sections_loses_none(learn, release):
    """Its merge takes the days from a machine that skipped a chapter, and their progress from its own history."""
    old, file = released(learn, release), "learning-data/sailing/path.json"
    before, after = json.dumps(sailing(learn)), json.dumps(learn.json("plan", "skip", 1))
    learn.write(file, before)
    old("lesson")
    old("log", "--skipped")
    learn.write(file, after)
    assert titles(learn.json("plan", "status"))[:2] == ["Review", "Charts"]
