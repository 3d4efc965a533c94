"""`learn setup` and `learn practice`."""

import json

import pytest

from plainlearn.reminders.jobs import reminder_jobs
from tests.driver import questions, snapshot
from tests.practice.learners import SPANISH, set_up, sit
from tests.terminal import Terminal
from tests.tutor.endpoint import completion


@pytest.fixture
def spanish(learn):
    set_up(learn, "es", "A1")
    learn.write("patterns/es.yaml", SPANISH)


def test_practice_without_a_profile_points_to_setup_and_stops(learn):
    assert "learn setup" in learn("practice", "mix", stdin="x\n", code=1).err
    learn("setup", stdin="", code=1)
    learn("setup", "--name", "A", "--level", "Z9", code=2)
    learn("setup", "--name", "A", "--level", "B2", "--goal", "A1", "--yes", code=2)
    assert snapshot(learn.root) == {}


def test_setup_by_questions(learn):
    profile = learn.json("setup", stdin="Ann\nEnglish\nDutch\nZ\na2\n\n15\n")
    assert list(profile.values()) == ["Ann", "en", "nl", "A2", "B1", 15]
    out = learn("practice", stdin="stop\n").out
    assert out.startswith("Goedemorgen, Ann! 👋") and "⭐ Level: A2 → B1 (0%)" in out and "Exercise 1" in out


def test_the_first_setup_names_ielts_the_vocabulary_test_and_chinese_messages(learn):
    out = learn("setup", stdin="小明\n\n\nB1\n\n\n").out
    assert "IELTS 7" in out and "learn activity placement" in out and "`learn config language zh` 可切换" in out
    assert "placement" not in learn("setup", "--minutes", "30", "--yes").out


def test_an_ielts_goal_sets_the_exam(learn):
    assert learn.json("setup", "--name", "Lin", "--level", "B1", "--goal", "雅思 7", "--yes")["target_level"] == "C1"
    learn("setup", "--minutes", "30", "--yes")
    assert learn("config", "exam").out == "ielts\n" and "exam" not in learn.read("learn.yaml")


def test_learn_and_the_reminder_name_the_days_practice_until_it_is_done(learn, spanish):
    def told():
        with learn.collection() as collection:
            (job,) = reminder_jobs(collection)
            return learn().out.splitlines()[-1], getattr(job.compose(collection), "body", None)

    learn("config", "daily_minutes", 2)
    assert told() == ("Next: learn practice (2 min)",) * 2
    sit(learn, "mix", lambda exercise: False)
    assert "learn practice" not in str(told())
    learn.wait(days=1)
    assert all(line.endswith("Next: learn practice (2 min; focus: Ser or estar)") for line in told())


def test_a_whole_sitting(learn, spanish):
    out = learn("practice", "1", stdin="es\nbanana\nwrong again\nestoy en casa\nHola amiga\n11\n7\n").out
    for part in (
        "Buenos días, Lin!", "Hint: A place", "✗ 4/10 · moderate\nRight: está\nWhy: Estar is for places.",
        "✗ 0/10 · critical", "✓ Greets\n✓ At least 2 words", "One good answer:\nHola Ana",
        "Exercises: 3\n📊 Accuracy: 0% at the first try\nMarked by yourself: 1 of 1 right",
        "- Ser or estar", "Hasta mañana! 👏",
    ):  # fmt: skip
        assert part in out
    assert out.count("Now type the right form yourself") == 2
    transcript = learn.read("results/learn-session-001.laptop.md")
    assert "> banana\n" in transcript and "Hasta mañana" in transcript
    assert "Missed: Madrid" in learn.read("memory/conversations/2026-03-02.md")
    assert "2× Ser or estar\n    ✗ es  ✓ está" in learn("mistakes").out
    assert "2026-03-02   0%   1×" in learn("progress").out


@pytest.mark.parametrize("lines", range(7))
def test_stopping_at_any_prompt_keeps_what_was_answered(learn, spanish, lines):
    learn(
        "practice",
        "writing",
        stdin="".join(["es\n", "banana\n", "estoy en casa\n", "Hola\n", "7\n", ""][:lines]) + "stop\n",
    )
    assert len(learn.events("exercise")) == [0, 1, 2, 2, 2, 3, 3][lines]
    assert len(learn.events("answer")) == (lines >= 4)
    assert len(learn.json("context")["databases"]["session_log"]["sessions"]) == (lines > 0)


def test_a_wrong_verdict_can_be_overruled(learn, spanish):
    out = learn("practice", "writing", stdin="se encuentra\n!\n!\n?\nestoy en casa\n").out
    assert "Counted as right." in out and "Accuracy: 100%" in out
    assert (learn.json("mistakes"), learn.cards()) == ([], [])


def test_a_missed_pattern_comes_due_as_a_card_with_another_exercise_each_time(learn, spanish):
    learn("practice", "writing", stdin="es\nstop\n")
    learn.drop_index()
    (card,) = learn.cards()
    assert (card["kind"], card["front"], learn.counts()) == ("pattern", "Ser or estar", (1, 0, 1))
    assert "Yo soy en casa." in learn.json("next")["front"]
    out = learn("study", stdin="yo estoy en casa\n1\nestá\n3\n").out
    assert out.count("✓ You typed") == 2 and "Madrid [...] en España." in out
    # The learner's own ratings can only count against them.
    assert (learn.json("mistakes")[0]["frequency"], learn.json("mistakes")[0]["consecutive_correct"]) == (2, 0)


def test_review_covers_patterns_words_and_other_cards(learn, spanish):
    learn("practice", "writing", stdin="es\nstop\n")
    learn("words", "add", "casa", "house")
    learn.deck(questions(1))
    for front in ("casa", "q0"):
        learn.grade(front, "good")
    learn.wait(days=5)
    assert sorted(step.type for step in sit(learn, "review")[0]) == ["correction", "production", "recall"]
    assert learn.counts() == (0, 0, 0)


def test_a_model_writes_exercises_on_weak_patterns_and_comments(learn, model):
    set_up(learn, "es", "A1", minutes=1)
    error = {"pattern_id": "gender", "your_answer": "el casa", "correct_answer": "la casa"}
    learn("record", stdin=json.dumps({"errors": [error]}))
    fresh = {"type": "completion", "prompt": "___ mesa", "answers": ["la"], "mistake": "el", "why": "Feminine."}
    verdict = {"points_made": [1], "comment": "Bien.", "rating": "good", "has_misconception": False}
    model.script = [
        completion({"exercises": [fresh, fresh | {"prompt": "no gap"}]}),
        completion(verdict | {"correction_question": "", "correction_answer": ""}),
    ]
    out = learn("practice", "writing", stdin="la\nla casa\nHola\n8\n").out
    assert "written by the model tiny\nFill the gap" in out and "no gap" not in out and "Bien. (8/10)" in out
    assert "el casa" in model.requests[0]["messages"][1]["content"]


def test_enter_after_a_choices_number_does_not_give_up_the_next_exercise(learn):
    set_up(learn, "es", "A1")
    asked = [
        {"prompt": f"¿Dónde está {name}?", "choices": ["Aquí", "Allí"], "answer": "Aquí"} for name in ("Ana", "Luis")
    ]
    text = {"id": "t", "level": "A1", "title": "Aquí", "text": "Ana y Luis están aquí.", "questions": asked}
    learn.write("patterns/es.yaml", json.dumps({"texts": [text]}))
    with Terminal(learn, "practice", "reading") as terminal:
        terminal.expect("Exercise 1", ">").send("1\r").expect("Exercise 2", ">").send("2").expect("> 2")
        assert "no answer" not in terminal.text


def test_on_a_narrow_terminal(learn, spanish):
    with Terminal(learn, "practice", "writing", columns=40) as terminal:
        terminal.expect("Madrid", ">").send("está\r")
        terminal.expect("Yo soy", ">").send("\x03")
        assert terminal.finish() == 0 and "> está\n✓ 10/10" in terminal.text and "Exercises: 1" in terminal.text


def test_a_missed_word_of_a_pack_becomes_a_card(learn):
    set_up(learn, "nl", "A1", minutes=1)
    sit(learn, "vocabulary", lambda exercise: exercise.type != "production")
    assert ([card["kind"] for card in learn.cards()], learn.counts()) == (["item"], (1, 0, 1))


def test_a_written_answer_is_in_the_results_even_without_a_mark(learn, spanish):
    learn("practice", "speaking", stdin="Me llamo Sam.\nstop\n")
    assert "Me llamo Sam." in learn.read("results/learn-session-001.laptop.md")
