import json
from pathlib import Path

import pytest

from plainlearn.plans import making
from plainlearn.sync.rules.chunks import ThreeWay
from plainlearn.sync.rules.entries import merge_plan
from tests.driver import snapshot
from tests.plans import material
from tests.plans.books import NAMES, chapter, finish, paragraph, places, sailing, titles, write_book
from tests.plans.learners import edit_path, path_json


def states(plan):
    return {each["title"]: each["state"] for each in plan["chapters"] if each["state"] != "read"}


def test_a_book_is_covered_in_its_order_and_no_day_overruns(learn):
    plan = sailing(learn)
    assert (titles(plan), plan["coverage"]) == ([*NAMES, "Self-test"], 1)
    assert plan["days"][1]["sections"][1] == {
        "title": "Charts part 1", "source": "sources/02-charts.md", "section": "charts-part-1",
        "origin": "charts.md#charts-part-1",
    }  # fmt: skip
    whole = places(plan)
    for minutes, days in ((15, 15), (60, 4)):
        plan = learn.json("plan", "time", "--minutes", minutes)
        assert (places(plan), plan["total_days"]) == (whole, days)
        assert max(day.get("minutes", 0) for day in plan["days"]) <= minutes


def test_a_long_section_is_cut_between_paragraphs_and_never_before_its_code(learn):
    steps = (f"{paragraph(f'step-{n}', 160)} Run this:\n\n```sh\nhoist {n}\n```" for n in range(70))
    plan = sailing(learn, chapters={"Rigging": "# Rigging\n\n" + "\n\n".join(steps)})
    assert titles(plan)[:3] == ["Rigging", "Rigging (2)", "Rigging (3)"]
    spans = [place.partition(":")[2].split("-") for place in places(plan)]
    assert [int(start) for start, _stop in spans] == [1, *(int(stop) + 1 for _start, stop in spans[:-1])]
    assert all(int(start) % 2 for start, _stop in spans) and spans[-1][1] == ""


def test_the_learner_changes_it_before_confirming(learn):
    typed = "skip 2，3\nknown tides\nskip 9\nfly\norder ７\ninclude 3\ny\n"
    shown = learn("plan", "new", "Sailing", "-s", write_book(), stdin=typed).out
    assert "8 days of up to 30 minutes, with 100% coverage; it ends on 2026-03-09" in shown
    assert "there is no chapter 9; give one from 1 to 7" in shown
    plan = path_json(learn, "sailing")
    assert titles(plan) == ["Knots", "Radio", "Weather", "Anchors", "Lights", "Self-test"]
    assert (states(plan), plan["coverage"]) == ({"Tides": "known", "Charts": "skipped"}, 0.714)


@pytest.mark.parametrize(
    ("typed", "days", "minutes", "coverage"),
    [("1\n", 5, 30, 0.571), ("2\n", 8, 30, 1), ("3\n", 5, 40, 1), ("1\nskip 1-3\n", 5, 30, 0.571)],
)
def test_with_too_few_days_the_learner_chooses(learn, typed, days, minutes, coverage):
    shown = learn("plan", "new", "Sailing", "-s", write_book(), "--days", 5, stdin=f"{typed}y\n").out
    assert "They leave out: 5 Anchors; 6 Lights; 7 Radio." in shown
    plan = path_json(learn, "sailing")
    assert (plan["total_days"], plan["daily_time_min"], plan["coverage"]) == (days, minutes, coverage)
    assert ("Radio" in states(plan)) == (typed == "1\n")


def test_what_was_left_out_is_named_and_can_be_read_after_the_end(learn):
    told = learn("plan", "new", "Sailing", "-ys", write_book(), "--end", "2026/3/4").err
    assert ("3 Knots; 4 Weather" in told, "Take the 8 days" in told) == (True, True)
    assert learn.json("plan", "end", "2026年3月20日")["coverage"] == 1
    learn("plan", "end", "2026-03-04", "--yes")
    for _day in range(3):
        finish(learn)
    assert "learn plan include sailing 3" in learn("plan", "status").out
    plan = learn.json("plan", "include", "3-4")
    assert (plan["status"], titles(plan)[2:]) == ("active", ["Self-test", "Knots", "Weather", "Self-test"])


def test_changes_later_leave_what_was_read(learn):
    sailing(learn)
    finish(learn)
    assert "Next: Knots" in learn("plan", "skip", "sailing", "1-2").out
    assert titles(learn.json("plan", "order", "lights", "5"))[:4] == ["Tides", "Lights", "Anchors", "Knots"]
    assert titles(learn.json("plan", "order", "1-"))[:3] == ["Tides", "Knots", "Weather"]
    assert learn.json("plan", "pace", "extend")["total_days"] == 10
    assert learn.json("plan", "end", "2026-03-06", "--minutes", 90)["total_days"] == 5
    before = snapshot(learn.root)
    for words, cause in (
        (["skip"], "name the chapters"), (["skip", "s"], "fits several"), (["known", "oars"], "no chapter is called"),
        (["end", "2026-03-01"], "give an end date from 2026-03-04"), (["end", "2026-02-30"], "a date such as"),
    ):  # fmt: skip
        assert cause in learn("plan", *words, code=2).err
    assert snapshot(learn.root) == before


def test_an_edit_of_the_file_or_the_kept_text_takes_effect_and_reading_writes_nothing(learn):
    plan = sailing(learn)
    plan["chapters"][0]["state"], plan["days"][0]["note"] = "known", "mine"
    edit_path(learn, "sailing", chapters=plan["chapters"], days=plan["days"])
    file = "learning-data/sailing/sources/02-charts.md"
    learn.write(file, f"{learn.read(file)}\n## Soundings\n\n{paragraph('new')}\n")
    before = snapshot(learn.root)
    shown = learn.json("plan", "syllabus")
    assert (titles(shown)[0], places(shown)[5], snapshot(learn.root)) == ("Charts", "soundings", before)
    finish(learn)
    assert learn.events("plan")[-1]["sections"][-1] == "sources/02-charts.md#soundings"
    (learn.root / "learning-data/sailing/sources/03-knots.md").unlink()
    assert "03-knots.md" in learn("plan", "skip", 7, code=1).err
    assert "Changed: “Charts”, “Knots”" in learn("plan", "sources", "-s", "sailing").err
    assert learn.json("plan", "skip", 7)["days"][0]["note"] == "mine"


def test_one_source_is_the_spine_and_search_finds_the_others_too(learn):
    Path("bees.md").write_text(material.markdown())
    options = ["plan", "new", "Sailing", "-s", "bees.md", "-s", write_book()]
    assert learn.json(*options, "--read-all", "--dry-run")["coverage"] == 1
    plan = learn.json(*options, "--yes")
    assert (titles(plan)[:-1], 0.9 < plan["coverage"] < 1) == (NAMES, True)
    assert learn.json("plan", "syllabus")["further_reading"] == ["Keeping bees"]
    (hit,) = learn.json("plan", "search", '"Knots-2-3"')
    assert (hit["trail"], hit["day"], hit["section"]) == (["Knots", "Knots part 2"], 3, "knots-part-2")
    shown = learn("plan", "search", "sailing", "varroa", "mite").out.split("\n")
    assert (shown[0], "varroa mite" in shown[1]) == ("Keeping bees › The year › Varroa mites", True)
    assert "No section" in learn("plan", "search", "zeppelin").err


def test_a_narrow_topic_takes_its_sections_of_a_large_source(learn):
    chapters = {name: chapter(name) for name in NAMES}
    source = write_book("sailing", chapters)
    options = ["plan", "new", "Sailing knots", "-s", source, "--minutes", 5, "--dry-run"]
    assert {place.partition("-")[0] for place in places(learn.json(*options))} == {"knots"}
    assert learn.json(*options, "--read-all")["coverage"] == 1


def test_a_failure_while_writing_leaves_no_plan(learn, monkeypatch):
    def write_some(files):
        written(dict(list(files.items())[:2]))
        raise OSError(28, "No space left on device")

    written = making.write_together
    monkeypatch.setattr(making, "write_together", write_some)
    learn("plan", "new", "Sailing", "-ys", write_book(), code=1)
    assert (snapshot(learn.root), learn.json("plan")) == ({}, [])


def test_a_restart_keeps_the_choice_of_chapters_and_the_old_run(learn):
    sailing(learn, "--skip", "2-3", "--order", "7")
    finish(learn)
    plan = learn.json("plan", "restart", "--yes", "--known", "1")
    assert titles(plan) == ["Radio", "Weather", "Anchors", "Lights", "Self-test"]
    assert json.loads(learn.read("learning-data/sailing/path-v1-backup.json"))["days"][0]["completed"]
    assert len(list((learn.root / "learning-data/sailing/sources").iterdir())) == 7


def test_only_a_whole_chapter_is_set_aside_for_reference(learn):
    chapters = {"Tides": chapter("Tides") + f"\n## Glossary\n\n{paragraph('a')}\n", "Glossary": chapter("Glossary")}
    plan = sailing(learn, chapters=chapters)
    assert (states(plan), places(plan)[-1], plan["coverage"]) == ({"Glossary": "reference"}, "glossary", 1)


def test_a_merge_keeps_the_choices_of_both_sides_and_what_either_has_read(learn):
    file, base = "learning-data/sailing/path.json", json.dumps(sailing(learn))
    ours = json.dumps(learn.json("plan", "skip", 1, 3))
    learn.write(file, base)
    learn("plan", "order", 7)
    learn("plan", "known", 3)
    finish(learn)
    learn.write(file, merge_plan(ThreeWay(base, ours, learn.read(file))))
    plan = learn.json("plan", "status")
    assert titles(plan) == ["Radio", "Charts", "Weather", "Anchors", "Lights", "Self-test"]
    assert (states(plan), "conflict" in json.dumps(plan)) == ({"Tides": "skipped", "Knots": "skipped"}, False)
