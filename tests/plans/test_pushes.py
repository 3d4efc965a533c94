import json
import shutil
from pathlib import Path

from plainlearn.reminders import tick as ticking
from tests.driver import snapshot
from tests.plans import material
from tests.plans.learners import edit_path, kinds, new_plan, path_json, study, tick
from tests.sync.machines import Network, meet

LESSON, REVIEW, MAP, REPORT, END = (("bees", kind) for kind in ("lesson", "review", "map", "report", "completion"))
QUEEN = "Bees: What is the queen?"


def review(learn, missing=()):
    while card := learn.json("next"):
        learn("grade", card["id"], "again" if card["front"] in missing and not card["retry"] else "good")


def test_seven_days_with_a_missed_day_a_pause_a_failed_review_and_a_second_plan(learn):
    learn.at("2026-03-02T08:00:00+08:00")
    new_plan(learn, "Bees", "--days", "7")
    new_plan(learn, "Hives", "--time", "07:30", "--zone", "Europe/Amsterdam", "--channel", "inbox")
    assert tick(learn, 2, "08:59") == []
    (first,) = tick(learn, 2)
    assert (kinds([first]), tick(learn, 2, "09:01")) == ([LESSON], [])
    heading, title, question, way = first["text"].split("\n")[:4]
    assert (heading, title, way) == (
        "📚 Bees · Day 1/7 · 5 min",
        "The colony: The queen",
        "Open it: learn plan today bees",
    )
    assert ("queen" in question, len(first["text"]) < 300) == (True, True)
    assert (path_json(learn)["current_day"], path_json(learn)["days"][0]["completed"]) == (2, False)
    assert (learn.root / "learning-data/bees/lessons/day-01.md").exists()
    study(learn, "bees")
    (other,) = tick(learn, 2, "14:30")
    assert (other["plan"], other["channels"]) == ("hives", ["inbox"])
    learn("plan", "abandon", "hives", "--yes")

    lesson, cards = tick(learn, 3)
    assert kinds([lesson, cards]) == [LESSON, REVIEW]
    assert (QUEEN in cards["text"], "fertilised" in cards["text"]) == (True, False)
    review(learn, missing=[QUEEN])
    pushes = tick(learn, 4)
    assert kinds(pushes) == [LESSON, REVIEW, MAP]
    assert "Left open: Day 2." in pushes[0]["text"]
    assert pushes[1]["text"].count("What is") == 1
    assert "🔄 The queen" in pushes[2]["text"]
    review(learn)
    study(learn)
    study(learn, stars=5, mood=2, minutes=20)

    learn("plan", "pause")
    assert tick(learn, 5) == tick(learn, 6) == []
    learn.wait(hours=3)
    learn("plan", "resume")
    assert LESSON not in kinds(tick(learn, 6, "12:01"))
    for day in (7, 8):
        assert f"Day {day - 3}/7" in tick(learn, day)[0]["text"]
        study(learn)
        review(learn)
    (report,) = tick(learn, 8, "20:00")
    assert kinds([report]) == [REPORT]
    for line in (
        "Study time: 140 min",
        "Tue ░",
        "Wed " + "█" * 14 + " 50 min",
        "71%",
        "Positive → 😐 Neutral",
        "4.2/5",
    ):
        assert line in report["text"]
    for day in (9, 10):
        assert LESSON in kinds(tick(learn, day))
        study(learn)
        review(learn)
    end = tick(learn, 11)[0]
    assert (kinds([end]), path_json(learn)["status"]) == ([END], "completed")
    assert "🥇 Recommended: Go over “The queen” again" in end["text"]
    assert ("🥈" in end["text"], "🥉" in end["text"]) == (True, True)
    later = set()
    for day in range(12, 28):
        later.update(kinds(tick(learn, day)))
        review(learn)
    assert later == {REVIEW, REPORT}
    assert learn.json("plan", "map", "bees")["progress"] == 100
    assert tick(learn, 29, "20:00") == []
    before = learn.json("plan")
    learn.drop_index()
    assert learn.json("plan") == before


def test_a_concept_comes_back_after_one_three_and_seven_days(learn):
    new_plan(learn)
    study(learn)
    dues = []
    while (card := learn.card(QUEEN))["due"]:
        dues.append(card["due"])
        learn.at(f"{card['due']}T09:00:00+08:00")
        learn("grade", card["id"], "good")
    assert (dues, card["state"]) == (["2026-03-03", "2026-03-06", "2026-03-13"], "mastered")
    assert card["back"].startswith("The queen is the only bee")


def test_three_open_days_hold_the_plan_and_an_empty_week_shows_a_way_back(learn):
    new_plan(learn, "Bees", "--days", "7")
    assert [tick(learn, day)[0]["kind"] for day in range(2, 7)] == ["lesson"] * 3 + ["reminder"] * 2
    assert (path_json(learn)["current_day"], learn.json("plan", "status")["held"]) == (4, True)
    assert "Last activity: none" in tick(learn, 8, "20:00")[-1]["text"]
    study(learn)
    assert "Day 4/7" in tick(learn, 9)[0]["text"]
    empty = tick(learn, 15, "20:00")[-1]["text"]
    assert ("day 1 of the plan, on 2026-03-08" in empty, "learn plan today bees --short" in empty) == (True, True)


def test_one_lesson_a_day_whatever_happens(learn, monkeypatch):
    new_plan(learn, "Bees", "--days", "7")
    with monkeypatch.context() as patch:
        patch.setattr(ticking.Sender, "send", lambda *_arguments: (_ for _ in ()).throw(KeyboardInterrupt))
        learn("tick", code=130)
    assert "Day 1/7" in tick(learn, 2, "09:01")[0]["text"]
    learn("plan", "time", "20:00")
    assert tick(learn, 2, "20:00") == []
    learn.at("2026-03-03T08:00:00+08:00")
    study(learn)
    study(learn)
    assert LESSON not in kinds(tick(learn, 3, "20:00"))
    assert [push["kind"] for push in tick(learn, 20, "20:00")].count("lesson") == 1
    assert path_json(learn)["current_day"] == 4


def test_a_hand_edit_takes_effect_and_a_stale_view_does_not(learn):
    new_plan(learn, "Bees", "--days", "7")
    stale = learn.read("learning-data/bees/path.json")
    study(learn)
    study(learn)
    learn.write("learning-data/bees/path.json", stale)
    assert learn.json("plan", "status")["current_day"] == 3
    tick(learn, 3)
    edit_path(learn, current_day=2, status="paused")
    before = snapshot(learn.root)
    assert [learn.json("plan", "status")[key] for key in ("current_day", "status", "next_day")] == [2, "paused", 2]
    assert snapshot(learn.root) == before
    assert tick(learn, 4) == []
    edit_path(learn, status="active")
    assert "Day 2/7" in tick(learn, 5, "11:30")[0]["text"]
    assert [event["plan_day"] for event in learn.events("plan") if event.get("by") == "edit"] == [2]
    shutil.copytree(learn.root / "learning-data/bees", learn.root / "learning-data/copy")
    assert [learn.json("plan", "status", "copy")[key] for key in ("current_day", "next_day")] == [3, 2]


def test_back_and_restart(learn):
    new_plan(learn, "Bees", "--days", "7", "--time", "10:00")
    for _day in range(3):
        study(learn)
    assert learn.json("plan", "back")["current_day"] == 3
    assert [day["completed"] for day in learn.json("plan", "back", 2)["days"][:3]] == [True, False, False]
    old, cards = path_json(learn), learn.cards()
    learn("plan", "restart", code=1)
    again = learn.json("plan", "restart", "--yes")
    assert json.loads(learn.read("learning-data/bees/path-v1-backup.json")) == old
    assert (again["version"], again["current_day"], again["days"][0]["completed"]) == (2, 1, False)
    assert (learn.root / "learning-data/bees/lessons-v1/day-01.md").exists()
    Path("tea.html").write_text(material.CHINESE)
    other = learn.json("plan", "restart", "--yes", "--source", "tea.html")
    assert (other["version"], other["preferred_time"], other["days"][0]["title"][:2]) == (3, "10:00", "杀青")
    assert (learn.root / "learning-data/bees/path-v2-backup.json").exists()
    assert all(title in learn.read("learning-data/bees/sources.md") for title in ("Keeping bees", "绿茶入门"))
    assert learn.cards() == cards


def test_abandoning_asks_why_and_offers_a_remedy_first(learn):
    new_plan(learn, "Bees", "--days", "7")
    study(learn)
    tick(learn, 3)
    assert learn.json("plan", "abandon", stdin="")["status"] == "active"
    assert learn.json("plan", "abandon", stdin="3\n1\n")["daily_time_min"] == 15
    assert learn.json("plan", "abandon", stdin="2\n1\n")["total_days"] == 5
    plan = learn.json("plan", "abandon", stdin="3\n3\n")
    assert (plan["status"], [day["completed"] for day in plan["days"][:3]]) == ("abandoned", [True, True, False])
    summary = learn.read("learning-data/bees/summary-abandoned.md")
    assert ("I am too busy" in summary, "Days finished: 1 of 5" in summary) == (True, True)
    assert tick(learn, 4) == []
    assert "resume" in learn("plan", "today", code=1).err
    assert learn.json("plan", "resume")["days"][1]["completed"] is False


def test_the_self_test_asks_what_was_studied_and_misses_come_due(learn):
    new_plan(learn, "Bees", "--days", "4")
    study(learn)
    result = learn.json("plan", "test", stdin="She lays\nn\n" + "\ny\n" * 2)
    assert (result["missed"], len(result["known"])) == (["The queen"], 2)
    states = {card["front"]: (card["retry"], card["due"]) for card in learn.cards()}
    assert states[QUEEN] == (True, "2026-03-03")
    assert states["Bees: What are drones?"] == (False, "2026-03-03")


def test_pushes_on_one_clone_and_study_on_another_never_conflict(learn, tmp_path):
    server, laptop = Network(tmp_path).pair({})
    new_plan(laptop, "Bees", "--days", "7")
    meet(laptop, server)
    for day in range(2, 9):
        assert f"Day {day - 1}/7" in tick(server, day)[0]["text"]
        if day % 2:
            meet(server, laptop)
        # On the other days the laptop has not heard of the push, and writes the lesson itself in another style.
        study(laptop, before="" if day % 2 else "more diagrams\n", minutes=20 + day)
        review(laptop)
        if day == 4:
            server("plan", "pause")
            server("plan", "resume")
            edit_path(laptop, daily_time_min=40)
        assert meet(*((server, laptop) if day % 3 else (laptop, server)))["conflicts"] == []
        assert snapshot(server.root) == snapshot(laptop.root)
    assert tick(server, 9)[0]["kind"] == "completion"
    meet(server, laptop)
    plan = path_json(laptop)
    assert (plan["status"], plan["daily_time_min"]) == ("completed", 40)
    assert [day["actual_time_min"] for day in plan["days"]] == list(range(22, 29))
    assert laptop.problems() == []


def test_one_day_studied_on_two_clones_and_an_edit_made_during_a_push(learn, tmp_path):
    desk, laptop = Network(tmp_path).pair({})
    new_plan(laptop, "Bees", "--days", "7")
    meet(laptop, desk)
    study(desk, minutes=10)
    study(laptop, minutes=15, before="short\n")
    assert meet(desk, laptop)["conflicts"] == []
    assert (path_json(desk)["days"][0]["actual_time_min"], len(desk.cards())) == (25, 1)
    assert desk.read("learning-data/bees/daily-log.md").count("## Day 1") == 2
    tick(desk, 3)
    desk.wait(minutes=5)
    edit_path(laptop, current_day=1)
    assert meet(desk, laptop)["conflicts"] == []
    assert path_json(desk)["current_day"] == 1


def test_the_night_that_skips_an_hour_sends_the_next_lesson(learn):
    new_plan(learn, "Bees", "--days", "7", "--zone", "America/New_York", "--time", "02:30")
    assert "Day 1/7" in tick(learn, 7, "15:31")[0]["text"]
    assert "Day 2/7" in tick(learn, 8, "15:00")[0]["text"]


def test_a_lesson_that_no_longer_fits_its_day_is_written_again(learn):
    new_plan(learn, "Bees", "--days", "7")
    learn("plan", "lesson")
    assert "lies ahead" in learn("plan", "back", 4, code=2).err
    learn("plan", "skip", "1-2")
    assert all(text in learn("plan", "lesson").out for text in ("Day 1/3", "Swarming is the way"))
