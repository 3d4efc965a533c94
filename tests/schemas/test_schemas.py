import json
import re
from functools import cache

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from plainlearn.schemas import SCHEMAS, schema_path
from plainlearn.workspace.settings import Settings
from plainlearn.workspace.settings_file import PARSERS
from plainlearn.workspace.yamltext import read_mapping
from tests.driver import PROJECT, TIDES, corpus
from tools.schemas import text_of

OLD = "tests/project/format_1/workspace"


@cache
def validator(name):
    return Draft202012Validator(json.loads(schema_path(name).read_text()))


def faults(name, text, is_yaml=True):
    yaml = YAML(typ="safe")
    yaml.constructor.add_constructor("tag:yaml.org,2002:timestamp", lambda _self, node: node.value)
    given = yaml.load(text) if is_yaml else json.loads(text)
    return [f"{error.json_path}: {error.message[:200]}" for error in validator(name).iter_errors(given)]


def faults_in(name, paths):
    paths = list(paths)
    assert paths
    return [(path.name, fault) for path in paths for fault in faults(name, path.read_text(), path.suffix != ".json")]


@pytest.mark.parametrize("name", SCHEMAS)
def test_the_command_prints_a_schema_that_is_up_to_date(learn, name):
    assert learn("schema", name).out == text_of(name), "run `make docs`"
    Draft202012Validator.check_schema(validator(name).schema)


def test_the_list_says_where_they_are(learn):
    assert {one["name"]: one["path"] for one in learn.json("schema")} == {n: str(schema_path(n)) for n in SCHEMAS}
    assert "settings" in learn("schema", "nothing", code=2).err


@pytest.mark.parametrize(
    ("name", "patterns"),
    [
        ("settings", ["plainlearn/workspace/templates/learn.yaml", f"{OLD}/learn.yaml"]),
        ("deck", ["decks/*.yaml", f"{OLD}/decks/*/*.yaml"]),
        ("shard", ["words/*.json", f"{OLD}/words/*.json", f"{OLD}/phrases/*.json"]),
        ("pack", ["plainlearn/practice/packs/ja/*.yaml", "plainlearn/practice/packs/nl/t*.yaml", f"{OLD}/patterns/*"]),
        ("plan", ["learning-data/*/path.json", f"{OLD}/learning-data/*/path*.json"]),
    ],
)
def test_the_projects_own_files_are_valid(name, patterns):
    assert [fault for pattern in patterns for fault in faults_in(name, PROJECT.glob(pattern))] == []


def test_another_programs_shards_are_valid():
    assert faults_in("shard", corpus("english-learner").glob("**/words/*.json")) == []


def test_a_plan_that_is_made_today_is_valid(learn):
    learn("plan", "new", "Tides", "--source", learn.write("tides.md", TIDES), "--days", "3", "--yes")
    assert faults_in("plan", learn.root.glob("learning-data/*/path.json")) == []


@pytest.mark.parametrize("page", ["decks.md", "notes.md"])
def test_the_manuals_decks_are_valid(page):
    decks = re.findall(r"(?s)```yaml\n(.*?)```", (PROJECT / "docs/reference" / page).read_text())
    assert decks and [fault for deck in decks for fault in faults("deck", deck)] == []


def test_every_default_is_valid():
    assert faults("settings", json.dumps(Settings()._asdict()), is_yaml=False) == []


@pytest.mark.parametrize(
    "line",
    [
        *("retention: 0.85", "retention: 85%", "retention: 1.5", "new_per_day: unlimited", "new_per_day: -1"),
        *("new_per_day: many", "scheduler: sm2", "scheduler: sm3", "curve: [1, 3]", "curve: [0]", "auto_sync: no"),
        *("auto_sync: perhaps", "learning_steps: 1m 10m", "learning_steps: [1m, 10]", "learning_steps: soon"),
        *("day_starts_at: 4:30", "day_starts_at: 25:00", "exam_date: 2027-06-14", "exam_date: June", "daily_target: 0"),
        *("level: IELTS 6.5", "level: D1", "bury_siblings: new review", "bury_siblings: old", "reminder: 08:00"),
        *("reminder: off", "reminder: daily at 8", "fsrs_parameters: [1, 2]", "fsrs_parameters: []", "name: 007"),
    ],
)
def test_the_schema_and_the_reader_agree_on_a_setting(line):
    ((key, node),) = read_mapping(line, "").items()
    try:
        PARSERS[key](node.plain())
    except ValueError:
        assert faults("settings", line)
    else:
        assert faults("settings", line) == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("settings", "new_per_dya: 5"),
        ("deck", "- q: no answer"),
        ("deck", "cards: [{q: a, a: b, c: both}]"),
        ("deck", "cards: [{q: a, a: b, tgas: c}]"),
        ("deck", "{scheduler: other, cards: []}"),
        ("deck", "cards: [{Word: a field without templates}]"),
        ("deck", "templates: {read: {q: a, anwser: b}}"),
        ("deck", "- {image: a.png, boxes: {a: 1 2 3 4}, hide: some}"),
        ("shard", "{dog: 3}"),
        ("shard", "{dog: {definitions: [{learning: 1}]}}"),
        ("pack", "patterns: [{name: no id}]"),
        ("pack", "texts: [{id: a, text: b, level: Z9}]"),
        ("plan", "{topic: a}"),
        ("plan", "{topic: a, days: [{kind: holiday}]}"),
    ],
)
def test_a_mistake_is_found(name, text):
    assert faults(name, text)
