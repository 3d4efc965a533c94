import json
import random
from collections import Counter
from datetime import date

import pytest

from plainlearn.practice.day import seconds_for
from plainlearn.practice.exercises import Notice
from plainlearn.practice.profile import Skill
from plainlearn.practice.progress import PatternProgress, Score
from plainlearn.practice.selection import Gauge, starting_difficulty
from tests.practice.learners import SPANISH, drills, exercises, set_up, sit


def month(learn, route, knows):
    days = []
    for day in range(30):
        days.append(sit(learn, route, lambda exercise, day=day: knows(day, exercise), seed=day))
        ids = [exercise.id for exercise in exercises(days[-1][0])]
        assert len(ids) == len(set(ids))
        learn.wait(days=1)
    return days


@pytest.mark.parametrize(("accuracy", "most"), [(0.97, "hard"), (0.25, "easy")])
def test_a_strong_learner_reaches_hard_exercises_and_a_weak_one_easy_ones(learn, accuracy, most):
    set_up(learn)
    chance = random.Random(1)
    steps, _closing = sit(learn, "mix", lambda _exercise: chance.random() < accuracy)
    assert Counter(drill.difficulty for drill in drills(steps)[8:]).most_common(1)[0][0] == most


def test_no_text_returns_within_fourteen_days_and_running_out_is_said(learn):
    set_up(learn, "nl", "A1")
    read, notices = {}, []
    for day, (steps, _closing) in enumerate(month(learn, "reading", lambda _day, _exercise: True)):
        for step in (step for step in steps if isinstance(step, Notice)):
            notices.append(step.text)
            if step.reading:
                assert day - read.get(step.reading, -99) > 14
                read[step.reading] = day
    assert len(read) == 10
    assert any("so this one is A2" in text for text in notices) and any("every text" in text for text in notices)


@pytest.mark.parametrize("language", ["en", "nl"])
def test_all_eighteen_types_are_asked(learn, language):
    set_up(learn, language, "A2")
    asked = {
        step.type
        for route in ("writing", "speaking", "vocabulary", "reading")
        for step in exercises(sit(learn, route)[0])
    }
    assert len(asked) == 18


def test_the_day_starts_with_many_patterns_then_keeps_to_the_weak_ones_and_fits_the_minutes(learn):
    set_up(learn)
    first = drills(sit(learn, "mix", lambda exercise: exercise.pattern != "articles")[0])
    assert len({drill.pattern for drill in first}) >= 12
    steps = sit(learn, "mix")[0]
    assert Notice("Your weak patterns", is_heading=True) in steps
    assert [drill.pattern for drill in drills(steps)[:3]] == ["articles"] * 3
    for minutes in (5, 40):
        learn("config", "daily_minutes", minutes)
        assert 0.8 < sum(map(seconds_for, exercises(sit(learn, "mix")[0]))) / 60 / minutes < 1.3


def test_only_a_first_try_counts_toward_mastery(learn):
    set_up(learn, "es", "A1")
    learn.write("patterns/es.yaml", SPANISH)
    for _day in range(5):
        sit(learn, "writing")
        learn.wait(days=1)
    progress, patterns = learn.json("progress"), learn.json("context")["databases"]["mastery_db"]["patterns"]
    assert (patterns["estar"]["mastery_level"], progress["skills"]["writing"]["mastery_level"]) == (0, 1)
    assert (progress["repeated"], progress["self_marked"]) == (
        {"exercises": 8, "correct": 8},
        {"exercises": 5, "correct": 5},
    )
    assert "Repeated: 8 of 8 right\nMarked by yourself: 5 of 5 right" in learn("progress").out


def test_a_mistake_of_ones_own_returns_until_it_is_mended_twice(learn):
    set_up(learn, minutes=5)
    error = {
        "pattern_id": "articles",
        "your_answer": "She is very good doctor.",
        "correct_answer": "She is a very good doctor.",
    }
    learn("record", stdin=json.dumps({"errors": [error]}))
    days = []
    for day in range(8):
        steps = exercises(sit(learn, "mix", lambda exercise, day=day: day > 0 or "own-" not in exercise.id)[0])
        days += [day for step in steps if step.prompt == error["your_answer"]]
        learn.wait(days=1)
    assert days == [0, 1, 4]


def test_a_level_beyond_the_pack_is_said(learn):
    set_up(learn, "nl", "C1")
    notices = [step.text for step in sit(learn, "writing")[0] if isinstance(step, Notice)]
    assert "patterns stop below C1" in notices[0] and "this one is B1" in notices[1]


def test_another_language_works_from_the_learners_own_words(learn):
    set_up(learn, "es")
    for word, meaning in [
        ("casa", "house"),
        ("perro", "dog"),
        ("libro", "book"),
        ("playa", "beach"),
        ("mesa", "table"),
    ]:
        learn("words", "add", word, meaning, "--example", f"Ayer vimos {word} muy grande.")
    assert {step.type for step in exercises(sit(learn, "vocabulary")[0])} >= {"recognition", "production", "cloze"}
    # One word came as a free association, which shows no recall and so leaves its card unrated.
    assert sorted(entry["mastery"] for entry in learn.json("words")) == [0, 10, 10, 10, 10]
    assert {step.type for step in exercises(sit(learn, "writing")[0])} == {"completion", "reordering", "email"}


@pytest.mark.parametrize(
    ("mastery", "accuracy", "difficulty"),
    [
        (1, 1, "easy"),
        (2, 0.6, "easy"),
        (2, 0.61, "medium"),
        (3, 0, "medium"),
        (3, 1, "medium"),
        (4, 0.8, "medium"),
        (5, 0.81, "hard"),
    ],
)
def test_the_starting_difficulty(mastery, accuracy, difficulty):
    assert starting_difficulty(mastery, accuracy) == difficulty


def test_difficulty_moves_after_every_four_answers():
    gauge, seen = Gauge(), []
    for right in map(int, "1110" + "1111" + "1111" + "1100" + "1000" + "0000" + "0000" + "1111"):
        gauge.note(bool(right), "easy")
        seen.append(gauge.difficulty("easy")[0])
    assert "".join(seen) == "eeem" + "mmmh" + "hhhh" + "hhhh" + "hhhm" + "mmme" + "eeee" + "eeem"


def test_mastery_of_a_pattern_and_of_a_skill():
    pattern, levels = PatternProgress("p"), ""
    for right in "1111011111" + "11111" + "001000" + "000000":
        pattern.attempt(right == "1", date(2026, 1, 1))
        levels += str(pattern.mastery)
    assert levels == "0000000001" + "11112" + "222221" + "110000"
    cases = [(0, 100), (1, 0), (3, 49), (3, 50), (5, 65), (9, 100), (10, 80), (20, 89), (20, 90)]
    assert [Skill(sittings, Score(100, correct), None).mastery for sittings, correct in cases] == [
        0,
        1,
        1,
        2,
        3,
        3,
        4,
        4,
        5,
    ]


def test_undo_takes_back_an_answer_with_its_mistake_and_its_card(learn):
    set_up(learn)
    learn("config", "daily_minutes", 2)
    steps, _closing = sit(learn, "mix", knows=lambda exercise: False)
    filed = [mistake["id"] for mistake in learn.json("mistakes")]
    last = drills(steps)[-1].pattern
    assert last in filed and len(learn.cards()) == len(filed)
    assert [event["type"] for event in learn.json("undo")["undone"]] == ["rating", "keep", "exercise"]
    assert [mistake["id"] for mistake in learn.json("mistakes")] == [id_ for id_ in filed if id_ != last]
    assert len(learn.cards()) == len(filed) - 1


def test_undo_takes_back_a_recorded_sitting_which_can_then_be_recorded_again(learn):
    payload = '{"session_id": "1", "errors": [{"pattern_id": "verb_t", "your_answer": "a", "correct_answer": "b"}]}'
    for _time in range(3):
        assert learn.json("record", stdin=payload) == {"recorded": True}
        assert [(mistake["id"], mistake["frequency"]) for mistake in learn.json("mistakes")] == [("verb_t", 1)]
        learn("undo")
        assert (learn.json("mistakes"), learn.cards(), learn.problems()) == ([], [], [])
        assert learn.json("context")["computed"]["next_session_id"] == "session-001"
