import json
from pathlib import Path

import pytest

from plainlearn.cli.learner import main as learner
from plainlearn.plans.outline import Pace, slug_of, topic_and_language
from plainlearn.workspace.paths import is_portable
from tests.driver import run, snapshot
from tests.plans import material
from tests.plans.learners import assert_citations_hold, lessons_of, new_plan, path_json, study, tick

BY_HAND = {
    "topic": "Bees", "slug": "bees", "total_days": 2, "created_at": "2026-03-01", "status": "active", "current_day": 1,
    "daily_time_min": 30, "preferred_time": "09:00", "timezone": "auto-detect", "push_channel": "webchat",
    "learning_method": "feynman", "language": "en", "coach": {"mine": True},
    "days": [
        {"day": 1, "title": "Who lays", "keywords": ["queen", "eggs"], "feynman_prompt": "What is {topic} about?",
         "simplify_target": "For a child.", "completed": False, "completed_at": None, "note": "kept"},
        {"day": 2, "title": "Pests", "keywords": ["mites"], "completed": False, "completed_at": None},
    ],
}  # fmt: skip


def concepts(plan):
    return [concept["name"] for day in plan["days"] for concept in day.get("concepts", [])]


@pytest.mark.parametrize(
    ("count", "pace", "days"),
    [
        (2, Pace(), 3), (10, Pace(), 4), (30, Pace("none"), 13), (30, Pace("related"), 7), (9, Pace("related"), 3),
        (21, Pace(systematic=True), 11), (21, Pace(hands_on=True), 9), (21, Pace(crash=True), 5),
        (9, Pace(crash=True), 3), (60, Pace("none", systematic=True), 30), (12, Pace("none", True, True), 10),
    ],
)  # fmt: skip
def test_the_estimate(count, pace, days):
    assert pace.days_for(count) == days


@pytest.mark.parametrize(
    ("request_", "expected"),
    [
        ("帮我学 React Hooks", ("React Hooks", "zh")), ("help me learn Docker", ("Docker", "en")),
        ("我想学习一下C++", ("C++", "zh")), ("快速入门 Rust。", ("Rust", "zh")),
        ("I want to learn 书法", ("书法", "en")),
        ("机器学习", ("机器学习", "zh")), ("学习方法", ("学习方法", "zh")),
        ("Learning theory", ("Learning theory", "en")),
    ],
)  # fmt: skip
def test_a_request_gives_its_topic_and_language(request_, expected):
    assert topic_and_language(request_) == expected


def test_slugs_are_safe_and_distinct():
    topics = [
        "C",
        "C++",
        "C#",
        "../x",
        "x",
        "/x",
        "..",
        ".NET",
        "NET",
        "con",
        "Node.js",
        "🐝",
        "🦋",
        "a" * 200,
        "线性代数",
    ]
    slugs = [slug_of(topic) for topic in topics]
    assert len(set(slugs)) == len(topics)
    assert all(is_portable(slug) and len(slug) < 60 for slug in slugs)
    assert (slugs[1], slugs[2], slug_of("React Hooks")) == ("c-plus-plus", "c-sharp", "react-hooks")


@pytest.mark.parametrize(
    ("name", "content"),
    [("b.md", material.markdown), ("b.txt", material.plain), ("b.epub", material.epub), ("b.pdf", material.pdf)],
)
def test_every_format_gives_the_same_concepts_and_cited_lessons(learn, name, content):
    text = content()
    Path(name).write_bytes(text if isinstance(text, bytes) else text.replace("\n", "\r\n").encode("utf-16"))
    plan = learn.json("plan", "new", "Bees", "-s", name, "--days", "4", "--yes")
    Path(name).unlink()
    assert concepts(plan) == material.CONCEPTS
    assert [day["kind"] for day in plan["days"]] == ["lesson"] * 3 + ["self_test"]
    assert plan == path_json(learn)
    for lesson in lessons_of(learn, plan):
        assert "Made without a model" in lesson
        assert "spring edition" not in lesson and "Printed on" not in lesson
        assert ". → [" in lesson
        assert_citations_hold(learn.root / "learning-data/bees", lesson)
    assert str(Path.home()) not in "".join(map(str, snapshot(learn.root).values()))
    assert learn.cards() == []


def test_hands_on_days_and_thin_sources(learn):
    plan = new_plan(learn, "Bees", "--hands-on")
    assert [day["kind"] for day in plan["days"]] == ["lesson", "hands_on", "lesson", "hands_on", "self_test"]
    assert "🛠" in lessons_of(learn, plan)[1]
    result = learn("plan", "new", "Hives", "-s", "bees.md", "--days", "20", "--yes")
    assert "fill only 10 days, and not 20" in result.err


def test_nothing_is_written_without_confirmation_or_sources(learn):
    Path("bees.md").write_text(material.markdown())
    Path("scan.pdf").write_bytes(material.pdf(has_text=False))
    Path("cut.pdf").write_bytes(material.pdf()[:300])
    Path("cut.epub").write_bytes(material.epub()[:300])
    Path("empty.md").write_text("# One\n\n## Two\n\n## Three\n")
    Path("folder").mkdir()
    for options, cause in [
        (["-s", "bees.md"], "confirm with --yes"), (["-y"], "no sources were found"), (["-ys", "scan.pdf"], "OCR"),
        (["-ys", "cut.pdf"], "damaged"), (["-ys", "cut.epub"], "damaged"), (["-ys", "empty.md"], "too little"),
        (["-ys", "nowhere.md"], "no such file"), (["-ys", "folder"], "holds no Markdown"),
    ]:  # fmt: skip
        assert cause in learn("plan", "new", "Bees", *options, code=1).err
    assert "--time" in learn("plan", "new", "Bees", "-ys", "bees.md", "--time", "25:00", code=2).err
    assert learn.json("plan", "new", "Bees", "-s", "bees.md", "--dry-run")["total_days"] == 3
    assert snapshot(learn.root) == {}
    learn("plan", "new", "Bees", "-s", "bees.md", stdin="y\n")
    assert "restart" in learn("plan", "new", "bees", "-ys", "bees.md", code=1).err


def test_output_follows_the_request_and_a_foreign_source_is_flagged_first(learn):
    Path("bees.md").write_text(material.markdown())
    declined = learn("plan", "new", "帮我学 Beekeeping", "-s", "bees.md", stdin="n\n", code=1)
    assert "另一种语言" in declined.err
    plan = new_plan(learn, "帮我学 Beekeeping")
    assert (plan["topic"], plan["language"]) == ("Beekeeping", "zh")
    assert "Beekeeping · 第 1/3 天" in tick(learn, 2)[0]["text"]


def test_a_plan_written_by_hand_works_and_keeps_its_fields(learn):
    learn.write("learning-data/bees/path.json", json.dumps(BY_HAND))
    before = snapshot(learn.root)
    assert "Bees — Day 1/2" in learn("plan", "list").out
    assert snapshot(learn.root) == before
    (push,) = tick(learn, 2)
    assert "No source of this plan" in learn("plan", "lesson").out
    assert "What is Bees about?" in push["text"]
    study(learn)
    assert learn.card("What is Bees about?")["back"] == "One mother lays. Daughters work. Sons mate."
    Path("bees.md").write_text(material.markdown())
    learn("plan", "sources", "-s", "bees.md")
    tick(learn, 3)
    assert "The varroa mite is a parasite" in learn.read("learning-data/bees/lessons/day-02.md")
    written = path_json(learn)
    assert (written["coach"], written["days"][0]["note"], written["current_day"]) == ({"mine": True}, "kept", 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"topic": "x",\n}', "path.json:3: this is not valid JSON"),
        ("[]", "path.json:1: this is no plan"),
        ('{"topic": "x", "days": []}', "'days' cannot be used"),
        ('{"topic": "x", "days": [{"day": 2}]}', "numbered from 1"),
        ('{"topic": "x", "days": [{}],\n"preferred_time": "noonish"}', "path.json:2: 'preferred_time'"),
        ('{"topic": "x", "days": [{}], "timezone": "../Mars"}', "a time zone such as"),
        ('{"topic": "x", "days": [{}], "n": NaN}', "not valid JSON"),
    ],
)
def test_a_broken_plan_is_named_left_alone_and_stops_no_other(learn, text, message):
    new_plan(learn)
    learn.write("learning-data/x/path.json", text)
    assert message in learn("plan", "today", "x", code=1).err
    assert message in learn("check", code=1).out
    listed = learn("plan")
    assert ("Bees" in listed.out, message in listed.err) == (True, True)
    assert "Day 1/3" in learn("tick", "--quiet", code=1).out
    assert learn("tick", "--quiet").err == ""
    assert learn.read("learning-data/x/path.json") == text


def test_a_plan_names_nothing_outside_its_workspace(learn):
    Path("secret.md").write_text(material.markdown())
    sources = [{"title": "x", "file": "../" * 12 + str(Path("secret.md").resolve())}]
    learn.write("learning-data/bees/path.json", json.dumps(BY_HAND | {"sources": sources}))
    lesson = learn("plan", "lesson").out
    assert ("leads outside" in lesson, "fertilised" in lesson) == (True, False)


def test_the_learner_script(learn):
    def script(*arguments, code=0):
        result = run("-C", learn.root, *arguments, entry=learner)
        assert result.code == code, result
        return json.loads(result.out) if not code else result.err

    file = learn.root / "learning-data/c-sharp/path.json"
    blank = script("path", "C#", 9, "--output", file)
    assert json.loads(file.read_text()) == blank
    assert set(BY_HAND) - set(blank) == {"coach"}
    assert len({day["title"] for day in blank["days"]}) == blank["total_days"] == 9
    assert "exists" in script("path", "C#", 3, "--output", file, code=1)
    assert "from 1 to 9" in script("quiz", file, 10, code=2)
    new_plan(learn)
    quiz = script("quiz", learn.root / "learning-data/bees/path.json", 1, "--output", "quiz.json")
    assert json.loads(Path("quiz.json").read_text()) == quiz
    assert quiz["questions"][1]["answer"].startswith("The queen is the only bee")
    assert script("pause", "bees", "--json")["status"] == "paused"
    rows = [(row["topic"], row["current_day"], row["total_days"], row["status"]) for row in script("list")]
    assert rows == [("Bees", 1, 3, "paused"), ("C#", 1, 9, "active")]
    assert script("list", "--dir", Path.home()) == []


def test_notes_lose_their_editors_marks_and_vague_headings_get_their_notes_name(learn):
    note = "# {}\n\n%%\n\n```\nhidden()\n```\n\n%%\n\n## procedure\n\n{}\n\n"
    note += "- ==hot== :: {{{{c1::cold::hint}}}} `{{{{x}}}}`\n"
    for name, paragraphs in material.CHAPTERS["The hive"].items():
        learn.write(f"notes/{name}.md", note.format(name, " ".join(paragraphs)))
    plan = learn.json("plan", "new", "Bees", "-ys", learn.root / "notes")
    assert sorted(concepts(plan)) == [f"{name}: procedure" for name in sorted(material.CHAPTERS["The hive"])]
    lesson = lessons_of(learn, plan)[0]
    assert ("hidden" in lesson, "- **hot** — cold `{{x}}`" in lesson) == (False, True)


def test_a_manuals_pages_are_taken_in_the_order_of_their_next_links(learn):
    names = ["index", "zoo", "mid", "art"]
    for name, following, chapter in zip(names, [*names[1:], "index"], [None, *material.CHAPTERS], strict=True):
        page = material.page(chapter) if chapter else "<html><head></head><h1>Bees</h1>"
        learn.write(f"manual/{name}.html", page.replace("<head>", f'<head><link rel="next" href="{following}.html">'))
    assert concepts(learn.json("plan", "new", "Bees", "--days", 4, "-ys", learn.root / "manual")) == material.CONCEPTS
