"""History that git, or a service that syncs files, takes out of its files."""

import pytest

from tests.driver import questions, snapshot
from tests.sync.machines import COPY_NAMES, meet

DECK, LOG = "decks/d.md", "history/2026-03.laptop.jsonl"


def reps(machine):
    return [card["reps"] for card in machine.cards()]


def test_a_rating_during_a_stopped_pull_outlives_the_abort(network):
    laptop, desk = network.pair({DECK: questions(3)})
    laptop.grade("q0", "good")
    laptop.sync()
    desk.sync()
    for machine in (desk, laptop):
        machine.write("notes.txt", machine.device)
        machine.commit()
    desk.git("push")
    laptop.git("pull", "--rebase", code=1)
    laptop.grade("q1", "good")
    laptop.git("rebase", "--abort")
    before = snapshot(laptop.root)
    for _index in ("kept", "deleted"):
        assert reps(laptop) == [1, 1, 0] and snapshot(laptop.root) == before
        laptop.drop_index()
    assert laptop("due").err.startswith(f"{LOG}:1: 2 events are missing here but still count")
    laptop("export", "json", network.folder / "all.json")
    assert (network.folder / "all.json").read_text().count('"good"') == 2
    laptop.grade("q2", "good")
    assert len(laptop.events("rating")) == 3 and laptop("due").err == ""


@pytest.mark.parametrize(
    "commands",
    [
        ["stash"],
        ["reset --hard"],
        ["checkout ."],
        ["rm -r --cached history", "clean -fdx"],
        ["commit -am Rated", "reset --hard HEAD~2"],
        ["switch --detach", "commit -am Rated", "switch -"],
        ["switch -c other", "commit -am Rated", "switch -"],
        ["commit -am Rated", "revert --no-edit HEAD"],
    ],
    ids=" && ".join,
)
def test_git_takes_no_rating_away(network, commands):
    laptop = network.first({DECK: questions(2)})
    laptop.grade("q0", "good")
    laptop.sync()
    laptop.grade("q1", "good")
    for command in commands:
        laptop.git(*command.split())
    assert reps(laptop) == [1, 1]
    assert "put back" in laptop("sync").err
    assert reps(network.clone()) == [1, 1] and len(laptop.events("rating")) == 2


def test_a_rating_that_git_took_out_can_be_undone(network):
    laptop = network.first({DECK: questions(2)})
    laptop.grade("q0", "good", "again")
    laptop.git("clean", "-fd")
    laptop("undo")
    assert reps(laptop) == [1, 0] and len(laptop.events("rating")) == 2


def test_a_second_work_tree_has_a_spare_of_its_own(network):
    laptop = network.first({DECK: questions(1)})
    laptop.git("worktree", "add", "../second")
    second = type(laptop)(network.folder / "second", "laptop")
    second.grade("q0", "good")
    second.git("clean", "-fd")
    assert (reps(second), reps(laptop)) == ([1], [0])


def test_reverting_the_commit_of_a_deck_takes_only_the_deck(network):
    laptop = network.first({DECK: questions(1)})
    laptop("study", stdin="\n3\n")
    laptop("words", "add", "hat", "帽")
    laptop("config", "daily_target", "20")
    before = snapshot(laptop.root)
    laptop.deck(questions(1, "new"))
    laptop.sync()
    laptop.git("revert", "--no-edit", "HEAD")
    assert laptop.sync()["notes"] == [] and snapshot(network.clone().root) == before


def test_history_that_another_clone_committed_with_a_deck_and_reverted_comes_back(network):
    laptop, desk = network.pair({DECK: questions(1)})
    desk.grade("q0", "good")
    desk.deck(questions(1, "new"))
    desk.commit()
    desk.git("revert", "--no-edit", "HEAD")
    desk.git("push")
    assert "put back: 2" in laptop("sync").err and reps(laptop) == [1]


def test_a_reset_behind_another_clones_events_is_mended_without_the_remote(network):
    laptop, desk = network.pair({DECK: questions(1)})
    desk.grade("q0", "good")
    meet(desk, laptop)
    laptop.git("remote", "remove", "origin")
    laptop.git("reset", "--hard", "HEAD~")
    assert "put back: 2" in laptop("sync").err and reps(laptop) == [1]


def test_a_deletion_that_is_committed_alone_holds_in_every_clone_until_it_is_reverted(network):
    laptop, desk = network.pair({DECK: questions(1)})
    laptop.grade("q0", "good")
    meet(laptop, desk)
    laptop.git("rm", LOG)
    laptop.git("commit", "-m", "Start afresh")
    (note,) = laptop.sync()["notes"]
    there = note | {"message": note["message"].replace(str(laptop.root), str(desk.root))}
    assert desk.sync()["notes"] == [there] and reps(laptop) == reps(desk) == [0]
    assert laptop.sync()["notes"] == []
    laptop.git(*note["message"].split("`")[1].split()[1:], "--no-edit")
    assert meet(laptop, desk)["notes"] == [] and reps(desk) == [1]


def test_copies_of_history_count_once_and_are_merged(network):
    laptop = network.first({DECK: questions(1)})
    laptop.grade("q0", "good")
    start = laptop.read(LOG)
    laptop.write("history/2026-03.laptop-2.jsonl", "")
    for pattern in COPY_NAMES:
        laptop.grade("q0", "good")
        laptop.write(pattern.format(LOG.removesuffix(".jsonl"), ".jsonl"), laptop.read(LOG))
        laptop.write(LOG, start)
    total = 1 + len(COPY_NAMES)
    assert reps(laptop) == [total] and [problem["level"] for problem in laptop.problems()] == ["note"] * (total - 1)
    assert len(laptop.sync()["notes"]) == total - 1
    desk = network.clone()
    assert len(desk.events("rating")) == total and len(list(desk.root.glob("history/*"))) == 2
