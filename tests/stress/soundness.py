"""What must hold of a workspace after any mishap."""

import json

from plainlearn.workspace.files import TEMPORARY_SUFFIX


def assert_whole(learn):
    """Every file reads to its end, and `learn check` has no complaint."""
    for path in learn.root.glob("history/*.jsonl"):
        assert path.read_bytes()[-1:] in (b"", b"\n"), path
    for path in [*learn.root.glob("words/*.json"), *learn.root.glob("learning-data/*/*.json")]:
        json.loads(path.read_bytes())
    ids = [event["id"] for event in learn.events()]
    assert len(ids) == len(set(ids))
    assert [problem for problem in learn.problems() if problem["level"] != "note"] == []


def assert_index_is_true(learn):
    cards = learn.cards()
    learn.drop_index()
    assert learn.cards() == cards


def litter(learn):
    return [path for path in learn.root.rglob(f"*{TEMPORARY_SUFFIX}") if ".git" not in path.parts]
