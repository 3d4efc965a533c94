"""`learn context`, `record` and `import`."""

import json
import shutil

import pytest

from plainlearn.practice.databases import NAMES
from tests.driver import PROJECT, Learner, corpus, snapshot
from tests.practice.learners import set_up, sit

PAYLOAD = json.loads((PROJECT / "docs/reference/practice.md").read_text().partition("```json\n")[2].partition("```")[0])


def databases(learn):
    return learn.json("context")["databases"]


def differences(found, expected, path=""):
    """The paths at which something expected is missing or other. More keys and later items are fine."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return [d for key in expected for d in differences(found.get(key, KeyError), expected[key], f"{path}/{key}")]
    if isinstance(expected, list) and isinstance(found, list) and len(found) >= len(expected):
        if all(isinstance(item, str) for item in expected):
            return [] if sorted(found) == sorted(expected) else [path]
        return [d for index, item in enumerate(expected) for d in differences(found[index], item, f"{path}/{index}")]
    return [] if found == expected else [path]


def test_a_recorded_payload_reaches_every_database_once(learn):
    set_up(learn, "nl")
    assert learn.json("record", stdin=json.dumps(PAYLOAD)) == {"recorded": True}
    context = learn.json("context")
    assert learn.json("record", stdin=json.dumps(dict(reversed(PAYLOAD.items())), indent=1)) == {"recorded": False}
    learn.drop_index()
    assert learn.json("context") == context
    assert context["computed"] == {
        "today": "2026-03-02", "due_reviews_count": 1, "due_review_items": ["verb_t"], "next_session_id": "session-002",
        "streak_active": True, "days_since_last_session": 1,
    }  # fmt: skip
    expected = {
        "learner_profile": {"learner": {"name": "Lin", "target_language": "Dutch"}, "total_study_minutes": 15},
        "progress_db": {
            "overall_stats": {"total_exercises": 5, "accuracy_rate": 0.8},
            "weekly_summary": [{"week_start": "2026-02-23"}],
        },
        "mistakes_db": {"error_patterns": {"verb_t": {"frequency": 1, "examples": [{"incorrect": "Hij werk"}]}}},
        "mastery_db": {"skills": {"writing": {"mastery_level": 1}}},
        "spaced_repetition": {"items": {"huis": {"answer": "house", "due_date": "2026-03-03", "last_quality": 4}}},
        "session_log": {"sessions": [{"session_id": "session-003", "date": "2026-03-01", "command_used": "/learn"}]},
    }
    assert differences(context["databases"], expected) == []
    assert "Hij werk\n" in learn("practice", "review").out


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"review_results": [{"item_id": "nothing", "quality": 4}]}, "no item 'nothing'"),
        ({"review_results": [{"item_id": "huis", "quality": 9}]}, "review_results[0].quality"),
        ({"skill_scores": {"writing": {"exercises": 1, "correct": 2}}}, "more are correct"),
        ({"errors": [{"your_answer": "x"}]}, "pattern_id"),
        ({"new_vocabulary": [*PAYLOAD["new_vocabulary"], {"content": " ", "answer": "x"}]}, "printable"),
        ({"date": "2030-01-01"}, "a day that has come"),
        (None, "nothing was recorded"),
    ],
)
def test_a_bad_payload_records_nothing(learn, change, cause):
    assert cause in learn("record", stdin=json.dumps(PAYLOAD | change) if change else "{", code=2).err
    assert snapshot(learn.root) == {}


def write_databases(folder, views):
    folder.mkdir(exist_ok=True)
    for name, data in views.items():
        (folder / f"{name.replace('_', '-')}.json").write_text(json.dumps(data))
    return folder


@pytest.fixture
def exported(learn, tmp_path):
    set_up(learn, "nl")
    learn("record", stdin=json.dumps(PAYLOAD))
    sit(learn, "mix", lambda exercise: exercise.type != "completion")
    return write_databases(tmp_path / "six", databases(learn))


def test_our_own_databases_import_to_the_same_figures_and_go_on_from_there(learn, exported, tmp_path):
    other, before = Learner(tmp_path / "other"), databases(learn)
    count = len(before["spaced_repetition"]["items"])
    assert other.json("import", exported) == {"added": count, "updated": 0, "skipped": 0}
    for name in ("learner_profile", "mastery_db", "session_log"):
        assert differences(databases(other)[name], before[name]) == []
    other("record", stdin=json.dumps(PAYLOAD | {"session_id": "more", "date": "2026-03-02"}))
    after = databases(other)
    assert (
        after["mistakes_db"]["error_patterns"]["verb_t"]["frequency"]
        == before["mistakes_db"]["error_patterns"]["verb_t"]["frequency"] + 1
    )
    assert other.json("import", exported) == {"added": 0, "updated": 0, "skipped": count}
    assert databases(other) == after


def test_two_clones_that_import_one_folder_do_not_double_it(exported, tmp_path, monkeypatch):
    clones = [Learner(tmp_path / name) for name in "ab"]
    for clone in clones:
        monkeypatch.setenv("LEARN_DEVICE", clone.root.name)
        clone("import", exported)

    def seen():
        """Each clone has its own record of how to take its import back."""
        events = [event for event in clones[0].json("log", "-n", "0") if event.get("as") != "run"]
        return databases(clones[0]), clones[0].cards(), len(events)

    alone = seen()
    shutil.copytree(clones[1].root / "history", clones[0].root / "history", dirs_exist_ok=True)
    assert seen() == alone


def test_a_broken_or_foreign_folder_imports_nothing(exported, tmp_path):
    other = Learner(tmp_path / "other")
    set_up(other, "en")
    before = snapshot(other.root)
    assert "another language" in other("import", exported, code=1).err
    (exported / "session-log.json").write_text("{\n,")
    assert "session-log.json:2: " in other("import", exported, code=1).err
    (exported / "session-log.json").unlink()
    assert "missing" in other("import", exported, code=1).err
    assert "cannot be imported" in other("import", tmp_path, code=1).err
    assert snapshot(other.root) == before


def test_a_real_learners_databases_import_whole(learn):
    folder = corpus("fluent")
    learn.at("2026-06-25T20:00:00+00:00")
    assert learn.json("import", folder) == {"added": 28, "updated": 0, "skipped": 0}
    files = {name: json.loads((folder / f"{name.replace('_', '-')}.json").read_text()) for name in NAMES}
    found = databases(learn)
    # The streak is worked out from the sittings, and the scheduler is the workspace's.
    assert differences(found, files) == [
        "/learner_profile/current_streak_days",
        "/spaced_repetition/metadata/algorithm",
    ]
    learn.wait(days=1)
    assert learn.counts() == (28, 0, 28) and learn.json("context")["computed"]["due_reviews_count"] == 28
    assert "shi vs shui confusion" in learn("mistakes").out and learn.problems() == []
    assert len(sit(learn, "review")[0]) == 28


def test_a_recorded_sitting_counts_each_thing_once_and_its_new_words_come_due(learn):
    payload = PAYLOAD | {"review_results": [{"item_id": "verb_t", "quality": 1}]}
    for notes in ("first", "corrected"):
        learn("record", stdin=json.dumps(payload | {"session_notes": notes}))
    assert (learn.json("mistakes")[0]["frequency"], len(databases(learn)["session_log"]["sessions"])) == (1, 1)
    assert sorted(learn.json("context")["computed"]["due_review_items"]) == ["huis", "verb_t"]


def test_missing_ones_own_mistake_again_makes_no_new_exercise(learn, dictionaries):
    set_up(learn, "zh")
    learn(
        "record",
        stdin=json.dumps({"errors": [{"pattern_id": "ten", "your_answer": "shī", "correct_answer": "shí (2nd) / 十"}]}),
    )
    for typed in ("x", "y", "十"):
        out = learn("practice", "review", stdin=f"{typed}\nstop\n").out
        assert "\nshī\n" in out
    assert "✓ 10/10" in out and len(learn.json("mistakes")[0]["examples"]) == 1


def test_an_import_that_would_lose_or_double_sittings_is_refused(learn, exported, tmp_path):
    assert "would count twice" in learn("import", exported, code=1).err
    other = Learner(tmp_path / "other")
    other("import", exported)
    (exported / "session-log.json").write_text('{"sessions": []}')
    assert "imported before" in other("import", exported, code=1).err
