"""A workspace that is one folder of someone's repository."""

import pytest

from plainlearn.sync import auto_sync
from tests.driver import questions, snapshot
from tests.sync.machines import git, meet

DECK = "decks/d.md"


@pytest.fixture
def pair(network):
    laptop = network.clone("laptop", inside="my [cards]")
    laptop("init")
    for name, text in {DECK: questions(2), "../code.py": "1\n2\n3\n4\n", "../README.md": "Read me.\n"}.items():
        laptop.write(name, text)
    laptop.commit()
    laptop.sync()
    return laptop, network.clone(inside="my [cards]")


def test_other_files_and_staged_changes_stay_as_they_are(pair):
    laptop, desk = pair
    for machine in pair:
        machine.grade("q0", "good")
        machine.append(DECK, questions(1, machine.device))
    desk.write("../code.py", "staged\n")
    desk.write("../new.md", "staged\n")
    desk.git("add", "../code.py", "../new.md")
    desk.write("../code.py", "not staged\n")
    desk.write("../loose.md", "untracked\n")
    assert desk.json()["unsynced"] == 1
    assert meet(laptop, desk)["arrived"]["files"] == [DECK]
    assert desk.git("status", "--porcelain") == "MM code.py\nA  new.md\n?? loose.md\n"
    assert (desk.git("show", ":code.py"), desk.read("../code.py")) == ("staged\n", "not staged\n")
    assert laptop.read("../code.py") == "1\n2\n3\n4\n" and laptop.cards() == desk.cards()


def test_other_files_merge_only_where_git_would_merge_them(pair):
    laptop, desk = pair
    for machine, old in zip(pair, "14", strict=True):
        machine.edit("../code.py", old, machine.device)
        machine.commit()
    meet(laptop, desk)
    assert laptop.read("../code.py") == "laptop\n2\n3\ndesk\n"
    for machine in pair:
        machine.write("../README.md", machine.device)
    laptop.commit()
    laptop.sync()
    before = snapshot(desk.root.parent)
    assert desk.sync(code=1)["error"].startswith("README.md: the remote changed this too")
    desk.commit()
    assert desk.sync(code=1)["error"].startswith("README.md: both sides changed this")
    assert snapshot(desk.root.parent) == before and desk.git("status", "--porcelain") == ""


def test_auto_sync_does_not_publish_other_commits(pair, network):
    laptop, _desk = pair
    laptop("config", "auto_sync", "true")
    with laptop.collection() as collection:
        assert auto_sync(collection) == []
        laptop.write("../code.py", "unfinished\n")
        laptop.commit()
        assert "publish your other commits" in auto_sync(collection)[0]
    assert git(network.remote, "show", "HEAD:code.py") == "1\n2\n3\n4\n"


def test_a_topic_branch_is_not_pushed_to_the_one_it_follows(pair):
    laptop, _desk = pair
    laptop.git("switch", "--track", "-c", "topic", "@{upstream}")
    assert "would push the branch topic" in laptop.sync(code=1)["error"]


def test_a_repository_that_ignores_the_workspace_is_not_used(learn, tmp_path):
    git(tmp_path, "init")
    (tmp_path / ".gitignore").write_text("*\n")
    learn.deck(questions(1))
    assert f"run `git init {learn.root}`" in learn("sync", code=1).err
