"""vocab_manager.py, quiz_manager.py and sentence_parser.py."""

import json
import shutil
import subprocess
import sys
import unicodedata

import pytest

from plainlearn.cli import scripts
from tests.driver import PROJECT, corpus, run, snapshot
from tests.stress.size import sized


@pytest.fixture
def script(learn, monkeypatch):
    monkeypatch.setenv("LEARN_HOME", str(learn.root))

    def call(*arguments, name="vocab_manager", stdin="", code=0):
        result = run(*arguments, stdin=stdin, entry=getattr(scripts, name))
        assert result.code == code, result
        return json.loads(result.out)

    return call


def holds(found, expected):
    """Whether everything expected is found, times aside. More keys are fine."""
    if isinstance(expected, dict):
        timed = ("created_at", "updated_at", "last_lookup")
        return all(key in found and (key in timed or holds(found[key], value)) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


@pytest.mark.parametrize("clock", ["frozen", "running"])
def test_the_original_scripts_calls_give_the_same_results(script, monkeypatch, clock):
    if clock == "running":
        monkeypatch.delenv("LEARN_NOW")
    for line in (corpus("english-learner") / "calls.jsonl").read_text().splitlines():
        call = json.loads(line)
        found = script(*call["argv"][1:], name=call["argv"][0].removesuffix(".py"))
        assert holds(found, call["stdout"]), (call, found)


def test_the_original_scripts_store_opens_in_place(learn, script):
    shutil.copytree(corpus("english-learner") / "store", learn.root, dirs_exist_ok=True, copy_function=shutil.copyfile)
    subprocess.run(["chmod", "-R", "u+w", learn.root], check=True)
    before = snapshot(learn.root)
    assert holds(script("stats"), {"total_words": 4, "total_phrases": 1, "total_lookups": 4, "learning_words": 1})
    assert script("update_mastery", "light", "true", "true") == {"mastery": 45}
    assert [query["query"] for query in learn.json("words", "history")] == ["harbor"]
    assert learn.problems() == [] and before.items() <= snapshot(learn.root).items()


def test_an_old_store_opens_whole_and_history_counts_on_top(learn, script):
    old = {
        "word": "tide",
        "definition": "潮汐",
        "pos": "n.",
        "examples": ["High tide."],
        "lookup_count": 3,
        "mastery": 95,
    }
    learn.write("words/ti.json", json.dumps({"tide": old | {"mine": 1}}))
    learn.write("words/.n.json", json.dumps({".net": {"word": ".net", "definition": "平台"}}))
    learn.write(
        "history/2024-01-15.json", '{"queries": [{"query": "tide", "type": "word", "timestamp": "2024-01-15"}]}'
    )
    assert holds(script("get_word", "tide"), old | {"definitions": [{"pos": "n.", "meaning": "潮汐"}]})
    results = [script("update_mastery", "tide", "true", result)["mastery"] for result in ("true", "false", "partial")]
    assert results == [100, 95, 100]
    saved = script("save_word", "tide", "潮水")
    assert holds(saved, {"definitions": [{"meaning": "潮水"}], "lookup_count": 4, "mastery": 100, "mine": 1})
    assert holds(json.loads(learn.read("words/ti.json"))["tide"], {"lookup_count": 3, "mastery": 95})
    assert (script("stats")["total_words"], script("stats")["total_lookups"], learn.problems()) == (2, 4, [])


def test_generate_and_review_rank_saved_words(learn, script):
    for word in ("old", "known", "sought"):
        script("save_word", word, f"meaning of {word}", "", '["An example."]')
    script("save_phrase", "by far", "远远")
    script("batch_get", stdin='["sought", "sought"]')
    script("get_word", "sought")
    script("update_mastery", "known", "true", "true")
    script("update_mastery", "sought", "true", "partial")

    def ids(*arguments):
        return [item["id"] for item in script("generate", *arguments, name="quiz_manager")]

    assert ids("9", "word", "low_mastery") == ["old", "sought", "known"]
    assert (ids("1", "all", "high_lookup"), ids("2", "all", "new"), ids("9", "phrase")) == (
        ["sought"],
        ["by far", "sought"],
        ["by far"],
    )
    assert len(set(ids("9", "all", "random"))) == 4
    assert holds(
        script("generate", "1", "word", name="quiz_manager"),
        [{"answer": "meaning of old", "examples": ["An example."]}],
    )
    assert script("review", "1", name="quiz_manager") == [
        {
            "item": "sought",
            "type": "word",
            "mastery": 5,
            "lookup_count": 2,
            "definition": "meaning of sought",
            "score": 105,
        }
    ]


AWKWARD = [
    "../x",
    "/x",
    "a/b",
    "con man",
    "con",
    "I",
    "C++",
    "don’t",
    "你好",
    "café",
    "-ing",
    ".",
    "a:b",
    "nul x",
    "a\\b",
]


@pytest.mark.parametrize("kind", ["word", "phrase"])
def test_any_word_is_saved_safely_and_found_again(learn, script, kind):
    for text in AWKWARD:
        script(f"save_{kind}", text, f"means {text}")
    learn.drop_index()
    for text in [*AWKWARD, "don't", "i", unicodedata.normalize("NFD", "CAFÉ")]:
        assert "error" not in script(f"get_{kind}", text), text
    assert len(learn.cards()) == len(AWKWARD) and learn.problems() == []
    for name in snapshot(learn.root.parent):
        _workspace, folder, file = name.split("/")
        assert folder in (f"{kind}s", "history") and not set(file) & set('<>:"\\|?* ')
        assert file.split(".")[0] not in ("", "con", "nul")


def test_parallel_saves_are_all_kept(learn):
    count = sized(12, 40)
    command = [sys.executable, PROJECT / "vocab_manager.py", "-C", learn.root, "save_word"]
    savers = [subprocess.Popen([*command, f"ab{n}", "x"], stdout=subprocess.DEVNULL) for n in range(count)]
    assert [saver.wait() for saver in savers] == [0] * count
    shard = json.loads(learn.read("words/ab.json"))
    assert len(shard) == count and learn.read("words/ab.json") == json.dumps(shard, indent=2, sort_keys=True) + "\n"


@pytest.mark.parametrize(
    "arguments",
    [
        ["save_word", " ", "x"],
        ["save_word", "a", "x", "", "[oops"],
        ["get_word", ""],
        ["batch_get", "[1]"],
        ["batch_save", "{}"],
        ["batch_save", '[{"word": "fine", "definition": "x"}, {"word": ""}]'],
        ["batch_save", '[{"word": "fine", "definition": "x"}, {"word": "b", "definitions": 3}]'],
        ["batch_save", '[{"word": "a", "definition": "\\ud83d"}]'],
        ["batch_save", json.dumps([{"word": "a", "definition": "x" * 200_000}])],
        ["update_mastery", "a", "true", "maybe"],
        ["save_word", "a"],
        ["dance"],
    ],
    ids=lambda arguments: ascii(arguments)[:60],
)
def test_bad_input_is_a_clear_error_and_saves_nothing(learn, script, arguments):
    assert "error" in script(*arguments, code=2)
    assert snapshot(learn.root) == {}


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('{\n  "harbor": {"definition": "港口"},\n}\n', 3),
        ('{\n  "harbor": {"definition": "港口"}\n  "hat": {}\n}\n', 3),
        ('{\n  "harbor": "港口",\n  "harbor": "避难所"\n}\n', 3),
        ('{\n  "harbor": {"definition": "a", "definition": "b"}\n}\n', 2),
        ("{\n<<<<<<< ours\n}", 2),
        ("[]", 1),
        ('{"harbor": ' + "[" * 5000, 1),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_broken_shard_is_named_and_never_overwritten(learn, script, text, line):
    learn.write("words/ha.json", text)
    before = snapshot(learn.root)
    batch = '[{"word": "apple", "definition": "x"}, {"word": "hat", "definition": "x"}]'
    for arguments in (["get_word", "harbor"], ["save_word", "hat", "帽子"], ["batch_save", batch]):
        assert script(*arguments, code=1)["message"].startswith(f"words/ha.json:{line}: ")
    assert snapshot(learn.root) == before
    assert script("save_word", "apple", "苹果")["word"] == "apple"


def test_a_word_typed_into_the_wrong_shard_is_found_and_stays_one_word(learn, script):
    learn.write("words/ha.json", '{\n  "hat": {"definition": "帽子", "mastery": "40"},\n  "Zebra": "斑马"\n}')
    assert script("get_word", "hat")["mastery"] == 40
    assert script("get_word", "zebra")["definitions"][0]["meaning"] == "斑马"
    assert learn("check", code=1).out == "words/ha.json:3: 'zebra' belongs in words/ze.json; move it there\n"
    script("save_word", "zebra", "斑马 (n.)")
    assert script("stats")["total_words"] == 2 and not (learn.root / "words/ze.json").exists()


def test_the_sentence_parser(script):
    script("save_word", "café", "咖啡馆")
    parsed = script("parse", "I", "don’t like the Café, the café!", name="sentence_parser")
    assert (parsed["words"], parsed["known_ratio"]) == (["don't", "like", "the", "café"], 0.25)
    for arguments, stdin in [(["café", "tea"], ""), (['["café", "tea"]'], ""), ([], "café\ntea\n")]:
        assert script("batch_check", *arguments, stdin=stdin, name="sentence_parser")["unknown"] == ["tea"]
    types = [
        script("classify", text, name="sentence_parser")["type"] for text in ("港口", "by far", "It is.", "我想去。")
    ]
    assert types == ["word", "phrase", "sentence", "sentence"]


def test_a_python_without_the_dependencies_uses_the_checkouts_or_says_how_to_make_it(learn, tmp_path):
    checkout = tmp_path / "checkout"
    shutil.copytree(PROJECT / "plainlearn", checkout / "plainlearn")
    shutil.copy(PROJECT / "vocab_manager.py", checkout)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    command = [tmp_path / "bare/bin/python", checkout / "vocab_manager.py", "-C", learn.root, "save_word", "a", "b"]
    refused = subprocess.run(command, capture_output=True, text=True)
    assert refused.returncode == 1 and f"run `make setup` in {checkout}" in refused.stderr
    (checkout / ".venv").symlink_to(sys.prefix)
    assert json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["word"] == "a"
