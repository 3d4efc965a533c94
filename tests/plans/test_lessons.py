import json
from pathlib import Path

import pytest

from plainlearn.plans.layout import with_checksum
from tests.plans import material
from tests.plans.books import paragraph, places, sailing
from tests.plans.learners import SIMPLE, new_plan, path_json, study, tick
from tests.terminal import Terminal
from tests.tutor.endpoint import completion, failure

DAY_1 = "learning-data/bees/lessons/day-01.md"
DRONES = "Drones are the males of the colony, and their one task is to mate with a young queen."


@pytest.fixture
def bees(learn):
    return new_plan(learn, "Bees", "--days", "4")


def test_a_lesson_is_the_authors_whole_sections_between_questions(learn, bees):
    lesson = learn("plan", "lesson", "--day", 2).out
    before, _rule, rest = lesson.partition("## I. Core Concepts")
    core, _rule, after = rest.partition("## II. Key Points")
    assert all(text in core for own in material.CHAPTERS["The hive"].values() for text in own)
    assert ("1. What is the queen?" in before, "only bee" in before) == (True, False)
    assert "4. What is the smoker?" in before
    assert "1. The queen is the only bee" in after.partition("Answers")[2]
    assert ("4. The smoker is a tin" in after.partition("Answers")[2], "🔄" in after) == (True, False)
    assert "Tell a friend what the author says in “" in after
    learn("plan", "style", "diagrams")
    assert "├─ ✅ The hive\n└─ 🔄 The year\n   ├─ 🔄 Swarming" in learn("plan", "lesson", "--day", 3).out
    assert "❓ What is the queen?" in tick(learn, 3)[0]["text"]


def test_only_a_confirmed_gap_comes_back_and_no_card_is_added_unseen(learn, bees):
    learn("plan", "lesson", "--day", 2)
    shown = learn("plan", "today", "--minutes", 9, stdin=f"Nothing at all.\n5\n{SIMPLE}\n4\n1\n1\n").out
    assert json.loads(learn.read("learning-data/bees/daily-log.json"))[0]["weak_points"] == [DRONES]
    assert "1. What are drones?" in shown.partition("Which shall become cards?")[2]
    assert "1. What are drones?" in learn("plan", "lesson").out
    (card,) = learn.cards()
    assert (card["front"], card["back"], card["due"]) == ("Bees: What are drones?", DRONES, "2026-03-03")
    assert "(../../learning-data/bees/sources/01-the-colony.md#drones)" in learn.read("decks/plans/bees.md")
    again = learn("plan", "cards", stdin="none\n").out
    assert ("What is the queen?" in again, "drones" in again, len(learn.cards())) == (True, False, 1)


@pytest.mark.parametrize(
    ("mark", "typed", "front", "back"),
    [
        ("SIX\nweeks", "1\n", "Summer workers wear out their wings and die within [...].", "six weeks"),
        ("sting", "2\nunfertilised\n1\n", "They hatch from [...] eggs and have no sting.", "unfertilised"),
        ("no orders, and she eats only what she is", "Does she rule?\nkeep\n", "Does she rule?", "She gives no orders"),
        ("scent", "1\n1\n", "A queen gives off a [...] that the workers pass", "scent"),
    ],
)
def test_a_mark_gives_a_cloze_or_a_question_to_finish(learn, bees, mark, typed, front, back):
    learn("plan", "cards", "--mark", mark, stdin=typed)
    (card,) = learn.cards()
    assert front in card["front"]
    assert card["back"].startswith(back)


def test_marks_in_a_lesson_and_in_the_editor(learn, bees, monkeypatch):
    shown = learn("plan", "today", stdin="mark: wasps\nmark: lime tree\n3\nmark:\n50,000\n1\n").out
    assert "“wasps” is not in one paragraph" in shown
    assert [card["back"] for card in learn.cards()] == ["50,000"]
    monkeypatch.setenv("VISUAL", 'sh -c \'sed -i "s/two years/==two years==/" "$1"\'')
    assert "gives off a scent" not in learn("plan", "today", "--in", "editor", stdin="1\n").out
    assert [card["back"] for card in learn.cards()] == ["50,000", "two years"]


@pytest.mark.parametrize(
    ("command", "typed"), [(["today"], "mark: two years\n1\n"), (["cards", "--mark", "two years"], "1\n")]
)
def test_a_mark_may_be_in_another_days_text(learn, bees, command, typed):
    assert "two years" not in learn("plan", "lesson", "--day", 3).out
    learn("plan", *command, "--day", 3, stdin=typed)
    assert [card["back"] for card in learn.cards()] == ["two years"]


def test_a_short_day_moves_the_rest_to_tomorrow(learn):
    before = sailing(learn)
    shown = learn("plan", "today", stdin="I only have 12 minutes\n").out.partition("The rest moves to tomorrow.")[2]
    assert ("Tides-1-0" in shown, "Tides-4-0" in shown) == (True, False)
    assert paragraph("Tides-4-0") in learn("plan", "lesson", "--day", 2).out
    assert places(path_json(learn, "sailing")) == places(before)


@pytest.mark.parametrize("typed", ["What is the smoker?", "I didn't get smoker", "什么是 smoker", "没看懂smoker"])
def test_a_term_leads_to_the_section_that_defines_it(learn, bees, typed):
    shown = learn("plan", "today", "--day", 3, stdin=f"{typed}\nwhat is a wasp\n").out
    assert "Give two puffs" in shown.partition("“smoker” is explained")[2]
    assert "No section defines “wasp”." in shown


def test_not_getting_it_leads_to_what_it_builds_on(learn, bees):
    shown = learn("plan", "lesson", "--day", 3, "--simpler").out
    assert ("Today builds on" in shown, "Think of the queen as the heart" in shown) == (True, True)


def test_an_extract_of_the_first_release_is_written_again_and_an_edit_is_not(learn, bees):
    heading = "\n".join(learn("plan", "lesson").out.split("\n")[:4])
    learn.write(DAY_1, with_checksum(f"{heading}\n\nAn extract.\n"))
    assert "An extract" not in learn("plan", "lesson").out
    learn.write(DAY_1, learn.read(DAY_1).replace("the males", "the sons"))
    assert "the sons" in learn.json("plan", "lesson")["key_points"][4]


def test_a_plan_without_a_syllabus_keeps_its_concept_cards(learn):
    Path("b.md").write_text(material.markdown())
    learn.write("learning-data/bees/path.json", json.dumps({"topic": "Bees", "days": [{"title": "Drones"}]}))
    learn("plan", "sources", "--source", "b.md")
    assert DRONES in study(learn).partition("Day 1 is complete.")[2]
    assert [(card["kind"], card["due"]) for card in learn.cards()] == [("concept", "2026-03-03")]


def test_a_model_writes_from_the_sections_and_its_quotations_are_checked(learn, model):
    sailing(learn)
    true, false = "“known as Tides-1-0 alone”", "“the moon commands all the oceans”"
    points = [{"text": "True.", "quote": "known as Tides-2-3 alone"}, {"text": "False.", "quote": "the moon commands"}]
    lesson = {"questions": ["Why?"], "points": points, "relationships": "Kin.", "analogies": ["Like a bath."]}
    told = f"It is <b>so</b>. He says {true}. He adds {false}. The end."
    judged = {"points_made": [], "comment": "Thin.", "rating": "hard", "has_misconception": False}
    model.script = [
        completion(lesson | {"paragraphs": [told]}),
        completion(lesson | {"paragraphs": [told, *["The tide turns. " * 60] * 3]}),
        completion(judged | {"correction_question": "", "correction_answer": ""}),
    ]
    shown = learn("plan", "today", stdin="original\nIt turns.\nnone\n").out
    first, second = (request["messages"][-1]["content"] for request in model.requests[:2])
    assert (paragraph("Tides-4-7") in first, "last_try_had_words" in second) == (True, True)
    written = learn.read("learning-data/sailing/lessons/day-01.md")
    assert f"It is \\<b>so\\</b>. He says {true}. The end.\n\nThe tide turns." in written
    assert "- True. → [Tides part 2](../sources/01-tides.md#tides-part-2)\n\n" in written
    assert all(text in written for text in ("model tiny", "2 statements were left out", "1. Why?", "Like a bath."))
    assert ("Tides-4-7" in written, "Tides-4-7" in shown, "tiny thinks that you missed" in shown) == (False, True, True)
    assert learn.events("plan")[-1]["weak_points"] == []
    model.script = [failure(400)]
    assert "Made without a model" in learn("plan", "lesson", "--day", 2).out


def test_a_long_lesson_goes_through_the_pager(learn, bees, monkeypatch):
    monkeypatch.setenv("PAGER", f"dd status=none of={Path('paged').resolve()}")
    with Terminal(learn, "plan", "today", rows=24) as terminal:
        terminal.expect("without looking", ">").send("\x03")
        assert (terminal.finish(), "gives off a scent" in terminal.text) == (0, False)
    assert "gives off a scent" in Path("paged").read_text()
