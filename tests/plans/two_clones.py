"""A plan with a syllabus, lived through on two clones."""

from tests.driver import snapshot
from tests.plans.books import NAMES, chapter, finish, paragraph, places, sailing, titles, write_book
from tests.plans.learners import path_json, tick
from tests.sync.machines import Network, meet


def agree(one, other):
    assert meet(one, other)["conflicts"] == []
    assert snapshot(one.root) == snapshot(other.root)
    plan = path_json(one, "sailing")
    assert len(set(places(plan))) == len(places(plan))
    return plan


def on(day, *machines):
    for machine in machines:
        machine.at(f"2026-03-{day:02}T19:00:00+08:00")


def test_a_skipped_chapter_a_short_day_a_missed_week_a_changed_source_and_the_end(learn, tmp_path):
    desk, laptop = Network(tmp_path).pair({})
    whole = places(sailing(laptop, "--end", "2026-03-09"))
    meet(laptop, desk)

    # The laptop has a short first day, while the desk skips the second chapter.
    laptop("plan", "today", "--short", stdin="done\n")
    desk("plan", "skip", "charts")
    plan = agree(laptop, desk)
    assert plan["days"][0]["minutes"] <= 15
    assert places(plan) == [place for place in whole if not place.startswith("charts")]
    assert plan["days"][1]["sections"][0]["section"] == "tides-part-3"

    # A week passes. Three lessons are pushed, and then the plan waits.
    pushes = [tick(desk, day)[0] for day in range(3, 10)]
    assert [push["kind"] for push in pushes] == ["lesson"] * 3 + ["reminder"] * 4
    assert "At this pace it ends on 2026-03-15, and not on 2026-03-09" in pushes[-1]["text"]
    on(10, desk, laptop)
    agree(desk, laptop)
    assert laptop.json("plan", "end", "2026-03-17")["total_days"] == 9

    # The author adds to a chapter that was read, writes a new one and drops another, while the laptop reads on.
    chapters = {name: chapter(name) for name in [*NAMES[:3], "Sails", *NAMES[3:6]]}
    chapters["Tides"] += f"\n## Neaps\n\n{paragraph('neaps')}\n"
    told = desk("plan", "sources", "--source", write_book(chapters=chapters)).err
    assert "Changed: “Tides”\nNew: “Sails”\nGone: “Radio”" in told
    read = finish(laptop)["days"][1]["sections"]
    plan = agree(desk, laptop)
    assert plan["days"][1]["sections"] == read

    for day in range(11, 18):
        on(day, desk, laptop)
        reader, other = (desk, laptop) if day % 2 else (laptop, desk)
        finish(reader)
        meet(reader, other)
    plan = agree(desk, laptop)
    kept = [place for place in whole if not place.startswith(("charts", "radio"))]
    assert sorted(places(plan)) == sorted([*kept, "neaps", "sails", *(f"sails-part-{n}" for n in range(1, 5))])
    assert (plan["status"], titles(plan)[-1]) == ("completed", "Self-test")
    assert "learn plan include sailing 2" in tick(desk, 18)[0]["text"]
    assert laptop.problems() == []


def test_a_day_of_the_same_number_read_differently_loses_and_repeats_nothing(learn, tmp_path):
    desk, laptop = Network(tmp_path).pair({})
    whole = places(sailing(laptop))
    meet(laptop, desk)
    desk("plan", "order", "7")
    desk("plan", "known", "3")
    laptop("plan", "skip", "3", "4")
    finish(desk)
    finish(laptop)
    plan = agree(desk, laptop)
    assert {section["title"].split()[0] for section in plan["days"][0]["sections"]} == {"Radio", "Tides"}
    assert titles(plan)[1:] == ["Charts", "Anchors", "Lights", "Self-test"]
    assert sorted(places(plan)) == sorted(place for place in whole if not place.startswith(("knots", "weather")))

    desk("plan", "restart", "--yes")
    finish(laptop)
    laptop("plan", "time", "21:00")
    plan = agree(laptop, desk)
    assert (plan["version"], plan["preferred_time"], plan["recorded"]["completed"]) == (2, "21:00", [])
