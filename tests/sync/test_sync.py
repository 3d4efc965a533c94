"""`learn sync` between machines."""

import json
import os

import pytest

from plainlearn.activities import context_for
from plainlearn.review.study import Study
from plainlearn.scheduling.memory import Rating
from plainlearn.tutor.offline import Tutor
from tests.driver import questions, snapshot
from tests.sync.machines import Machine, git, meet, script

DECK, JOURNAL = "decks/d.md", "memory/conversations/2026-03-02.md"


def places(problems):
    return [(problem["file"], problem["line"]) for problem in problems]


def test_searches_that_two_machines_save_are_merged(learn, network):
    learn.deck(questions(2))
    learn("searches", "save", "first", "q0")
    learn("sync", "--remote", network.remote)
    desk = network.clone()
    desk("searches", "save", "second", "q1", "--cram")
    desk.sync()
    learn("searches", "remove", "first")
    learn("searches", "save", "third", "is:new")
    learn("sync")
    desk.sync()
    assert {saved["name"]: saved["cards"] for saved in desk.json("searches")} == {"second": 1, "third": 2}


def test_from_no_repository_to_a_second_machine(learn, network):
    learn.deck(questions(2))
    learn.grade("q0", "good")
    assert learn("sync").out == (
        "Made a git repository in the workspace.\nCommitted 3 files.\n"
        "There is no remote, so nothing left this machine. `learn sync --remote URL` adds one.\n"
    )
    assert learn.json()["unsynced"] is None
    git(learn.root, "remote", "add", "home", network.remote)
    assert learn.json()["unsynced"] == 1
    assert learn.json("sync")["sent"] == {"reviews": 1, "events": 2, "files": [".gitattributes", "decks/deck.md"]}
    desk = network.clone()
    assert desk.cards() == learn.cards()
    desk.grade("q1", "again", "good")
    desk.append("decks/deck.md", questions(1, "new"))
    assert "2 reviews are not synced" in desk().out
    desk.sync()
    assert desk.json()["unsynced"] == 0
    assert learn("sync").out.startswith(
        "Arrived: 2 reviews; 1 more card; changes to decks/deck.md\nUp to date with home/"
    )
    head = git(learn.root, "rev-parse", "HEAD", "@{upstream}")
    assert not learn.json("sync")["pushed"] and git(learn.root, "rev-parse", "HEAD", "HEAD") == head


def test_a_card_reworded_here_and_reviewed_there_keeps_both_reviews(network):
    laptop, desk = network.pair({DECK: "Q: What is the capitol of Norway?\nA: Oslo\n"})
    laptop.grade("What is the capitol of Norway?", "good")
    laptop.edit(DECK, "capitol", "capital")
    desk.grade("What is the capitol of Norway?", "hard")
    meet(laptop, desk)
    assert [(card["front"], card["reps"]) for card in desk.cards()] == [("What is the capital of Norway?", 2)]
    assert laptop.cards() == desk.cards() == network.clone("phone").cards()


def test_a_card_reviewed_only_after_its_rewording_keeps_both_reviews(network):
    laptop, desk = network.pair({DECK: "Q: What is the capitol of Norway?\nA: Oslo\n"})
    laptop.edit(DECK, "capitol", "capital")
    laptop.grade("What is the capital of Norway?", "good")
    desk.grade("What is the capitol of Norway?", "hard")
    meet(laptop, desk)
    assert laptop.cards() == desk.cards() and [card["reps"] for card in desk.cards()] == [2]


@pytest.mark.parametrize("commit_first", [True, False])
def test_a_rebase_in_the_middle_of_a_sitting_loses_nothing(network, commit_first):
    laptop = network.first({DECK: questions(6)})
    laptop.grade("q5", "good")
    laptop.sync()
    desk = network.clone()
    # With one device name, the rebase puts lines into the middle of the very file that the sitting writes.
    desk.device = "laptop"
    desk.grade("q4", "easy")
    desk.append(DECK, questions(1, "new"))
    desk.sync()
    with laptop.collection() as collection:
        sitting = Study(context_for(collection, Tutor(), print)).sitting
        sitting.rate(sitting.next_card(), Rating.GOOD)
        shown = sitting.next_card()
        if commit_first:
            laptop.commit()
        laptop.git("pull", "--rebase", "--autostash")
        sitting.rate(shown, Rating.HARD)
        sitting.rate(sitting.next_card(), Rating.GOOD)
        sitting.undo()
        sitting.finish(pytest.fail)
    meet(laptop, desk)
    assert [card["reps"] for card in laptop.cards()] == [1, 1, 0, 0, 1, 1, 0]
    assert laptop.cards() == desk.cards() and len(desk.events("rating")) == 5


def test_two_machines_that_began_apart_under_one_device_name(network):
    laptop = network.first({DECK: questions(2)})
    laptop("config", "daily_target", "20")
    laptop.grade("q0", "good")
    laptop.sync()
    desk = Machine(network.folder / "desk", "laptop")
    desk("init")
    desk.git("init", "--initial-branch", "other")
    desk("config", "new_per_day", "3")
    desk.write(DECK, questions(1) + questions(1, "own"))
    desk.grade("q0", "good")
    assert desk.json("sync", "--remote", network.remote)["conflicts"] == []
    laptop.sync()
    assert snapshot(laptop.root) == snapshot(desk.root)
    assert {card["front"]: card["reps"] for card in desk.cards()} == {"q0": 2, "q1": 0, "own0": 0}
    assert "daily_target: 20\nnew_per_day: 3\n" in desk.read("learn.yaml")
    assert desk.git("status", "-sb") == laptop.git("status", "-sb")


def test_a_clone_made_while_the_remote_was_empty_finds_the_branch(network):
    desk = network.clone()
    laptop = Machine(network.folder / "laptop", "laptop")
    laptop.git("init", "--initial-branch", "trunk")
    laptop.deck(questions(1))
    laptop("sync", "--remote", network.remote)
    assert desk.sync()["remote"] == "origin/trunk" and desk.sides() == laptop.sides()


def test_both_edits_of_one_card_are_kept_and_named_until_someone_chooses(network):
    laptop, desk = network.pair({DECK: questions(3)})
    laptop.grade("q1", "good")
    laptop.edit(DECK, "answer to q1", "one")
    desk.edit(DECK, "answer to q1", "two")
    assert places(meet(laptop, desk)["conflicts"]) == [(DECK, 4)]
    assert [back for _front, back in laptop.sides()] == ["answer to q0", "two", "one", "answer to q2"]
    assert laptop("sync").err.startswith("decks/d.md:4: both sides changed this")
    lines = laptop.read(DECK).split("\n")
    laptop.write(DECK, "\n".join(lines[:3] + lines[7:]))
    assert meet(laptop, desk)["conflicts"] == [] and desk.card("q1")["reps"] == 1


def test_history_that_no_card_owns_is_counted_after_a_sync(network):
    laptop, desk = network.pair({DECK: questions(2)})
    desk.grade("q1", "good")
    laptop.write(DECK, questions(1))
    assert meet(laptop, desk)["unowned"] == 1 and "1 card that you studied is in no deck" in laptop("sync").out


def test_an_edit_follows_a_renamed_deck(network):
    odd = "decks/-語 *\"\t'é$(x).md"
    laptop, desk = network.pair({DECK: questions(8)})
    (laptop.root / DECK).rename(laptop.root / odd)
    laptop.edit(odd, "answer to q0", "ours")
    desk.edit(DECK, "answer to q1", "theirs")
    assert meet(laptop, desk)["conflicts"] == []
    assert {card["file"] for card in desk.cards()} == {odd} and desk.sides()[:2] == [("q0", "ours"), ("q1", "theirs")]


@pytest.mark.parametrize("emptied", [False, True])
def test_an_edit_or_deletion_follows_a_card_into_another_deck(network, emptied):
    laptop, desk = network.pair({DECK: questions(3), "decks/e.md": questions(9, "e")})
    laptop.append("decks/e.md", questions(3 if emptied else 2))
    if emptied:
        (laptop.root / DECK).unlink()
    else:
        laptop.edit(DECK, questions(2), "")
    desk.edit(DECK, questions(2), "Q: q1\nA: better\n\n")
    assert meet(laptop, desk)["conflicts"] == []
    found = {(card["file"], card["front"], card["back"]) for card in desk.cards() if card["front"][0] == "q"}
    assert found == {("decks/e.md", "q1", "better"), ("decks/e.md" if emptied else DECK, "q2", "answer to q2")}
    assert desk.problems() == [] and (desk.root / DECK).exists() != emptied


def test_a_file_deleted_here_and_changed_there_stays(network):
    files = {DECK: questions(2), "decks/y.yaml": "- c: a [b]\n", "words/ha.json": '{"hat": "帽"}'}
    laptop, desk = network.pair(files)
    for name in files:
        (laptop.root / name).unlink()
    desk.append(DECK, questions(1, "new"))
    desk.append("decks/y.yaml", "- c: c [d]\n")
    desk.write("words/ha.json", '{"hat": "帽", "ham": "火腿"}')
    report = meet(laptop, desk)
    assert (places(report["conflicts"]), places(report["notes"])) == ([(DECK, 1)], [("decks/y.yaml", 1)])
    assert len(laptop.cards()) == 6 and json.loads(laptop.read("words/ha.json")) == {"ham": "火腿"}


def test_what_cannot_be_merged_is_kept_beside_the_file(network):
    laptop, desk = network.pair({"decks/p.png": b"\0old", "words/ha.json": "{}"})
    for name, content in {"decks/p.png": b"\0laptop", "words/ha.json": '{"hat": "帽"}', "decks/x/a.md": "a"}.items():
        laptop.write(name, content)
    for name, content in {"decks/p.png": b"\0desk", "words/ha.json": '{"ham": ', "decks/x": "file"}.items():
        desk.write(name, content)
    copies = [problem["file"] for problem in meet(laptop, desk)["conflicts"]]
    files = snapshot(laptop.root)
    assert [files[name] for name in copies] == [b"\0laptop", b"file", b'{"ham": '] and copies[0].endswith(".png")
    assert files["decks/p.png"] == b"\0desk" and [card["front"] for card in laptop.cards()] == ["hat"]


def test_the_journal_has_every_sitting_and_what_people_wrote(network):
    laptop, desk = network.pair({DECK: questions(3)})
    for machine in (laptop, desk):
        machine("study", stdin="\n3\nstop\n")
        machine.append(JOURNAL, f"Tired, says {machine.device}.\n")
    laptop.wait(days=1)
    laptop("study", stdin="\n3\nstop\n")
    (laptop.root / "memory/conversations/2026-03-03.md").unlink()
    assert meet(laptop, desk)["conflicts"] == []
    text = laptop.read(JOURNAL)
    assert (text.count("# 2026"), text.count("<!-- sitting"), text.count("Tired")) == (1, 2, 2)
    assert "<!-- sitting" in laptop.read("memory/conversations/2026-03-03.md")


def test_events_that_vanish_from_history_are_put_back(network):
    laptop = network.first({DECK: questions(2)})
    laptop.grade("q0", "good")
    laptop.sync()
    (laptop.root / "history/2026-03.laptop.jsonl").unlink()
    assert "put back: 2" in laptop("sync").err
    laptop.grade("q1", "good")
    laptop.sync()
    assert [card["reps"] for card in laptop.cards()] == [1, 1] and network.clone().cards() == laptop.cards()


def test_only_the_workspaces_own_files_are_committed(network):
    own = ["decks/a.md", "decks/p.png", "memory/USER.md", "words/.n.json", os.fsdecode(b"decks/\xff.png")]
    others = ["decks/.a.md.swp", "decks/a.md~", "decks/ignored.md", "secret.env", "src/README.md"]
    laptop = network.first({".gitignore": "*.jsonl\nignored.md\n"} | dict.fromkeys(own + others, "{}"))
    laptop.write("history/2026-03.x.jsonl", "")
    laptop.git("init", "decks/theirs")
    laptop.git("add", "--force", ".learn")
    laptop.git("commit", "-m", "A slip")
    assert places(laptop.sync()["notes"]) == [("decks/theirs/", 1)]
    expected = {*own, ".gitattributes", ".gitignore", "Makefile", "learn.yaml", "history/2026-03.x.jsonl"}
    desk = network.clone()
    assert set(desk.git("ls-files", "-z").split("\0")[:-1]) == expected
    desk.write(".learn/index.db", "not a database")
    desk.git("add", "--force", ".learn")
    desk.git("commit", "-m", "Another slip")
    desk.git("push")
    laptop.sync()
    assert ".learn" not in git(network.remote, "ls-tree", "HEAD")


def test_a_folder_of_notes_syncs_its_markdown_and_pictures(learn, network):
    for name in ("a.md", "trip/b.md", "trip/map.PNG", "taxes.pdf", ".obsidian/c.md", "Makefile"):
        learn.write(name, "Q: a\nA: b\n")
    report = learn.json("sync", "--remote", network.remote)
    assert report["committed"] == [".gitattributes", "a.md", "trip/b.md", "trip/map.PNG"]


def test_a_machine_with_autocrlf(network):
    laptop = network.first({DECK: questions(1)})
    desk = network.clone("desk", "-c", "core.autocrlf=true", "-c", "core.safecrlf=true")
    for machine in (laptop, desk):
        machine("add", machine.device, "yes", "--deck", "d")
        machine.grade("q0", "good")
    meet(laptop, desk)
    ours, theirs = ((machine.root / DECK).read_bytes() for machine in (laptop, desk))
    assert theirs == ours.replace(b"\n", b"\r\n") and len(desk.cards()) == 3 and desk.cards() == laptop.cards()


def test_a_newer_format_on_the_remote_is_not_taken(network):
    laptop, desk = network.pair({DECK: questions(1)})
    laptop.write("learn.yaml", "{language: en, format: 2}\n")
    laptop.commit()
    laptop.git("push")
    assert "upgrade plainlearn" in desk.sync(code=1)["error"] and len(desk.cards()) == 1


def test_the_remotes_format_is_read_in_any_encoding(network):
    laptop, desk = network.pair({})
    laptop.write("learn.yaml", "format: 2\n".encode("utf-16"))
    laptop.commit()
    laptop.git("push")
    assert "upgrade plainlearn" in desk.sync(code=1)["error"]


def test_a_symlinked_deck_folder_is_synced_with_its_files(learn, network):
    learn.write("cards/d.md", questions(1))
    (learn.root / "decks").symlink_to("cards")
    learn("sync", "--remote", network.remote)
    assert network.clone().sides() == [("q0", "answer to q0")]


def test_git_looks_for_deltas_only_in_a_push_that_has_an_earlier_version_of_a_file(network):
    laptop, windows = network.first({DECK: questions(1)}), network.folder / "windows"
    script(laptop.root / ".git/hooks/pre-push", f"git config --default usual pack.window >> {windows}")
    for _push in ("adds the history file", "appends to it"):
        laptop.grade("q0", "good")
        laptop.sync()
    assert windows.read_text().split() == ["0", "usual"]


def test_an_event_that_stands_in_two_files_is_counted_once(network):
    laptop = network.first({DECK: questions(1)})
    laptop.grade("q0", "good")
    laptop.write("history/2026-03.copy.jsonl", laptop.read("history/2026-03.laptop.jsonl") + "\n")
    assert laptop.json()["unsynced"] == 1
    assert laptop.sync()["sent"] == {"reviews": 1, "events": 2, "files": []}
