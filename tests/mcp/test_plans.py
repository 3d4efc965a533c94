import json
import re

from tests.driver import TIDES
from tests.plans.books import NAMES, chapter, write_book

LESSON = "# 潮汐\n\n## II. Key Points\n\n- 月球引力拉伸海洋。\n"
PLAIN = "The moon pulls. The sea bulges twice. We turn through both."


def test_a_plan_from_sources_through_its_first_day(learn, assistant):
    learn.write("notes/tides.md", TIDES)
    request = {"topic": "help me learn Tides", "sources": ["notes"], "days": 3, "time": "20:30"}
    shown = assistant("create_plan", **request, dry_run=True)
    assert assistant("list_plans") == {"plans": []}
    plan = assistant("create_plan", **request)
    assert [day["title"] for day in plan["days"]] == [day["title"] for day in shown["days"]]
    assert (plan["slug"], plan["next_push"]) == ("tides", "2026-03-02T20:30+08:00")
    lesson = assistant("open_lesson")
    assert lesson["day"] == 1 and "moon's gravity" in str(lesson["passages"])
    assert assistant("open_lesson", adjust="core_only")["lesson"] != lesson["lesson"]
    assert not assistant("log_feynman", restate="The moon pulls.", weak_points=["two bulges"])["completed"]
    assert "stars" in assistant.refused("log_feynman", restate="Again.", stars=5)
    assert not assistant("log_feynman", simplified=PLAIN, stars=2)["completed"]
    assert assistant("log_feynman", simplified=PLAIN, stars=4, mood="positive", model="tiny-1")["next_day"] == 2
    assert "two bulges" in learn.read("learning-data/tides/daily-log.md")
    assert json.loads(learn.read("learning-data/tides/path.json"))["days"][0]["completed"]
    assert learn.events("plan")[-1]["model"] == "tiny-1"
    assert assistant("get_plan")["map"] == learn.json("plan", "map")
    assert learn.cards() == []
    offer = assistant("start_activity", name="lesson-cards", parameters={"mark": ["moon's gravity"]})
    assistant("answer_prompt", prompt_id=offer["id"], answer="1")
    learn.wait(days=1)
    assert assistant.answer("good")["card"]["kind"] == "cloze"


def test_a_plan_and_a_lesson_of_the_assistants_own(learn, assistant):
    outline = [{"title": "引潮力", "feynman_prompt": "为什么有潮汐？"}, {"title": "大潮", "concepts": ["大潮", "小潮"]}]
    plan = assistant("create_plan", topic="帮我学潮汐", outline=outline, sources=["A book on tides"])
    assert (plan["topic"], plan["language"], plan["total_days"]) == ("潮汐", "zh", 2)
    assert "A book on tides" in learn.read("learning-data/潮汐/sources.md")
    file = assistant("write_lesson", markdown=LESSON, model="tiny-1")["file"]
    assert learn.read(file).startswith(LESSON) and "tiny-1" in learn.read(file)
    assert "`replace`" in assistant.refused("write_lesson", markdown="Another")
    assert assistant("open_lesson")["key_points"] == ["月球引力拉伸海洋。"]
    learn("push", "add", "inbox")
    learn.wait(days=1)
    assert "为什么有潮汐？" in next(push["text"] for push in learn.json("tick") if push["kind"] == "lesson")
    assert assistant("log_feynman", skipped=True)["completed"]
    assert "月球引力拉伸海洋" in learn.card("为什么有潮汐？")["back"]
    statuses = [
        assistant("change_plan", action=action)["status"] for action in ("pause", "resume", "abandon", "restart")
    ]
    assert statuses == ["paused", "active", "abandoned", "active"]
    assert assistant("change_plan", action="halve", time="07:15")["daily_time_min"] == 15
    assert learn.json("plan", "status")["preferred_time"] == "07:15" and learn.problems() == []


def test_an_article_is_broken_down_rewritten_and_explained(learn, assistant):
    learn.write("tides.md", TIDES)
    assert "read_text" in assistant.refused("log_feynman", plan="quick-tides", skipped=True)
    reading = assistant("read_text", source="tides.md")
    assert assistant("write_lesson", plan=reading["slug"], markdown="Mine")["file"] == reading["file"]
    assert assistant("log_feynman", plan=reading["slug"], simplified=PLAIN, stars=3)["completed"]
    assert learn.read(reading["file"]).startswith("Mine") and PLAIN in learn.read(
        "learning-data/quick-tides/daily-log.md"
    )


def test_it_reads_no_file_outside_the_workspace_and_no_private_address(learn, assistant, tmp_path, server):
    (tmp_path / "private.md").write_text(TIDES)
    learn.write("notes/own.md", TIDES)
    (learn.root / "notes/link.md").symlink_to(tmp_path / "private.md")
    for source in ("../private.md", str(tmp_path / "private.md"), "notes/link.md", ".git/config", "~"):
        assert "only inside the workspace" in assistant.refused("create_plan", topic="Tides", sources=[source])
        assert "only inside the workspace" in assistant.refused("read_text", source=source)
    assert "not a public address" in assistant.refused("read_text", source=server.url)
    assert "not a public address" in assistant.refused("create_plan", topic="Tides", sources=[server.url])


def test_a_table_of_contents_does_not_lead_outside(learn, assistant, tmp_path):
    (learn.root / "book").mkdir()
    for name in "abcd":
        (tmp_path / f"{name}.md").write_text(TIDES)
        (learn.root / f"book/{name}.md").symlink_to(tmp_path / f"{name}.md")
    for folder in (".", "../.."):
        learn.write("book/index.md", "# Tides\n\n" + "".join(f"- [Chapter {n}]({folder}/{n}.md)\n" for n in "abcd"))
        assistant.refused("create_plan", topic="Tides", sources=["book/index.md"])
        assistant.refused("create_plan", topic="Tides", sources=["book"])


def test_cards_keep_a_lessons_markup_and_drop_its_citations(learn, assistant):
    assistant("create_plan", topic="Tides", outline=[{"title": "Kinds", "concepts": ["Spring tides", "Neap tides"]}])
    points = [
        "**Spring tide**: the pull is $F_1 + F_2$. [Book](https://example.org/a)",
        "A [neap tide](https://example.org/n) is\n  the weakest ([Book](../sources.md)).",
        "Spring tides come with the [full moon](https://example.org/m)",
    ]
    assistant("write_lesson", markdown="## II. Key Points\n\n" + "".join(f"- {point}\n" for point in points))
    assert assistant("open_lesson")["key_points"][0] == "Spring tide: the pull is $F_1 + F_2$."
    assistant("log_feynman", skipped=True)
    assert {card["back"] for card in learn.cards()} == {
        "- **Spring tide**: the pull is $F_1 + F_2$.\n- Spring tides come with the full moon",
        "- A neap tide is the weakest.",
    }


def test_a_late_or_repeated_call_does_not_fall_on_the_next_day(learn, assistant):
    assistant("create_plan", topic="Tides", outline=[{"title": title} for title in ("Moon", "Sun", "Coasts", "Power")])
    assert [assistant("log_feynman", simplified=PLAIN, stars=4)["day"] for _try in range(2)] == [1, 1]
    assert sum(event.get("simplified") == PLAIN for event in learn.events("plan")) == 1
    assistant("open_lesson", day=3)
    assert assistant("write_lesson", markdown=LESSON)["file"].endswith("day-03.md")
    assert assistant("log_feynman", simplified=PLAIN, stars=4)["day"] == 3
    assert assistant("log_feynman", simplified=PLAIN, stars=4, mood="positive")["day"] == 3
    learn.wait(days=1)
    assert assistant("log_feynman", simplified=PLAIN, stars=4, mood="positive")["day"] == 2


def test_the_assistant_teaches_from_the_book_and_changes_its_syllabus(learn, assistant):
    write_book(learn.root / "sailing", {name: chapter(name) for name in NAMES} | {"Radio": chapter("Radio", 1, 60)})
    shown = assistant("create_plan", topic="Sailing", sources=["sailing"], days=4, dry_run=True)
    assert "4 Weather" in shown["too_few_days"]["message"]
    assistant("create_plan", topic="Sailing", sources=["sailing"], days=4, known=[1], choice="more_days")
    syllabus = assistant("change_syllabus", skip=["Knots", "4-5"], order=[6])
    assert [day["title"] for day in syllabus["days"][:2]] == ["Lights", "Charts"]
    assert "leave_out" in assistant("change_syllabus", end="2026-03-04")["too_few_days"]["choices"]
    assert assistant("get_syllabus") == syllabus
    (hit,) = assistant("find_sections", query='"Radio-1-55"')["hits"]
    assert hit["section"] in [each["section"] for each in assistant("get_syllabus", chapter=7)["sections"]]
    first = assistant("get_section", source=hit["source"], section=hit["section"])
    rest = assistant("get_section", source=hit["source"], section="Radio part 1", paragraph=first["next_paragraph"])
    assert re.findall(r"Radio-1-(\d+)", first["text"] + rest["text"]) == [str(n) for n in range(60)]
    assert "none of the plan's sources" in assistant.refused("get_section", source="../../learn.yaml")
