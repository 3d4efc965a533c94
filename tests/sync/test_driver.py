"""The merge driver under plain git."""

import json
import sys

import pytest

from plainlearn.sync.syncing import sync_setup
from tests.driver import questions

DECK = "decks/it's $(a) 語.md"


@pytest.fixture
def desk(network):
    """A clone with a commit of its own, and another waiting on the remote."""
    laptop, desk = network.pair({DECK: questions(1), "decks/y.yaml": "- c: a [b]\n"})
    desk.sync()
    for machine in (laptop, desk):
        machine.append(DECK, f"Q: {machine.device}\nA: yes\n")
        machine.append("decks/y.yaml", f"- c: a [{machine.device}]\n")
        machine.write("words/ha.json", json.dumps({f"ha{machine.device}": "意思"}))
        machine.grade("q0", "good")
    laptop.sync()
    desk.commit()
    return desk


def health(machine):
    with machine.collection() as collection:
        return sync_setup(collection.workspace)


@pytest.mark.parametrize("way", ["--rebase", "--no-rebase"])
def test_a_plain_pull_merges_by_card_without_the_lock_and_imports_nothing_from_the_workspace(desk, way, monkeypatch):
    for name in ("plainlearn/__init__.py", "json.py", "sitecustomize.py"):
        desk.write(name, "open('ran', 'w')")
    monkeypatch.setenv("PYTHONPATH", ".")
    with desk.collection() as collection, collection.lock:
        desk.git("pull", way, "--no-edit")
    assert len(desk.cards()) == 8 and desk.card("q0")["reps"] == 2
    assert desk.problems() == [] and not (desk.root / "ran").exists()


def test_the_command_that_the_first_release_put_in_gits_config_still_merges(desk):
    arguments = "%O %A %B %P || git merge-file -L ours -L base -L theirs %A %O %B"
    desk.git("config", "merge.plainlearn.driver", f"{sys.executable} -E -P -m plainlearn.cli.merge_driver {arguments}")
    assert health(desk).driver_runnable
    desk.git("pull", "--no-rebase", "--no-edit")
    assert len(desk.cards()) == 8 and desk.problems() == []


def test_with_the_program_gone_git_leaves_markers_and_the_next_sync_mends_the_driver(desk):
    assert health(desk) == (True, str(desk.root), "origin", True, True, None)
    command = desk.git("config", "merge.plainlearn.driver").strip()
    desk.git("config", "merge.plainlearn.driver", command.replace(sys.executable, "/gone/python"))
    desk.git("pull", "--no-rebase", code=1)
    assert all(text in desk.read(DECK) for text in ("<<<<<<< ours", "Q: laptop", "Q: desk"))
    assert not health(desk).driver_runnable and " merge --abort" in health(desk).obstacle
    desk.git("merge", "--abort")
    assert desk.sync()["conflicts"] == [] and health(desk).driver_runnable


def test_health_before_anything_is_set_up(learn, network):
    assert health(learn) == (True, None, None, False, False, None)
    network.first({})
    assert health(network.clone())[2:] == ("origin", False, False, None)
