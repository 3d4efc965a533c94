"""Sync when the network, the repository or the machine is not as it should be."""

import os
import shlex
import shutil
import sys

import pytest

from plainlearn.sync import auto_sync, syncing
from plainlearn.sync.remote import Timeouts
from tests.driver import COMMAND, questions, snapshot
from tests.sync.machines import git, meet, script
from tests.terminal import Terminal

DECK = "decks/d.md"


def automatically(machine):
    with machine.collection() as collection:
        return auto_sync(collection)


def through(machine, body):
    """Reach the remote through a script, as git does through ssh."""
    program = script(machine.root.parent / "transport", body)
    machine.git("config", "remote.origin.uploadpack", program)


def test_offline_the_work_is_committed_and_goes_later(network):
    laptop = network.first({DECK: questions(2), "learn.yaml": "auto_sync: true\n"})
    away = network.remote.rename(network.folder / "away")
    laptop.grade("q0", "good")
    result = laptop("sync", code=1)
    assert result.out == "Committed 1 file.\n" and result.err.startswith("origin could not be reached")
    assert result.err.count("\n") == 1
    assert "Not synced: origin could not be reached" in laptop("study", stdin="\n3\n").err
    assert laptop.json()["unsynced"] == 2
    away.rename(network.remote)
    assert automatically(laptop) == [] and len(network.clone().events("rating")) == 2


def test_auto_sync_is_off_unless_set_and_makes_no_repository(learn, network):
    laptop, desk = network.pair({DECK: questions(1)})
    laptop.grade("q0", "good")
    laptop.sync()
    assert automatically(desk) == [] and desk.events() == []
    desk("config", "auto_sync", "true")
    with desk.collection() as collection:
        assert auto_sync(collection) == ["Arrived: 1 review"] and collection.cards()[0].memory.reps == 1
    learn("config", "auto_sync", "true")
    assert "no git repository" in automatically(learn)[0] and not (learn.root / ".git").exists()


def test_a_push_race_is_merged_and_an_answer_given_meanwhile_goes_along(network):
    laptop, desk = network.pair({DECK: questions(3)})
    laptop.grade("q0", "good")
    laptop.sync()
    laptop.grade("q1", "good")
    laptop.commit()
    # The grade would wait for ever if the workspace were locked during the push.
    grade = shlex.join([*COMMAND, "-C", str(desk.root), "grade", desk.card("q2")["id"], "good"])
    rival = f"LEARN_DEVICE=desk {grade}; git -C {laptop.root} push -q"
    script(desk.root / ".git/hooks/pre-push", f'rm "$0"; {rival}')
    desk.append(DECK, questions(1, "new"))
    report = desk.sync()
    assert (report["arrived"]["reviews"], report["sent"]["reviews"]) == (2, 1)
    assert [card["reps"] for card in network.clone("phone").cards()] == [1, 1, 1, 0]


def test_the_workspace_is_locked_for_the_merge_and_not_for_the_fetch(network, monkeypatch):
    laptop, desk = network.pair({DECK: questions(1)})
    laptop.grade("q0", "good")
    laptop.sync()
    probe = f"import fcntl, os; fcntl.flock(os.open({str(desk.root)!r}, 0), fcntl.LOCK_EX | fcntl.LOCK_NB)"
    command = shlex.join([sys.executable, "-c", probe])
    through(desk, f'{command} && exec git upload-pack "$@"')
    check_out, free = syncing.check_out, []
    monkeypatch.setattr(syncing, "check_out", lambda *given: (free.append(not os.system(command)), check_out(*given)))
    assert desk.sync()["arrived"]["reviews"] == 1 and free == [False]


def test_a_deck_saved_during_the_merge_is_not_overwritten(network, monkeypatch):
    laptop, desk = network.pair({DECK: questions(1)})
    laptop.append(DECK, questions(1, "laptop"))
    laptop.sync()
    check_out = syncing.check_out

    def after_a_save(*given):
        monkeypatch.setattr(syncing, "check_out", check_out)
        desk.append(DECK, questions(1, "desk"))
        check_out(*given)

    monkeypatch.setattr(syncing, "check_out", after_a_save)
    desk.sync()
    assert [front for front, _back in desk.sides()] == ["q0", "desk0", "laptop0"]


def test_a_refused_push_is_told_and_never_forced(network):
    laptop = network.first({DECK: questions(1)})
    script(network.remote / "hooks/pre-receive", "echo closed for today >&2; exit 1")
    laptop.grade("q0", "good")
    report = laptop.sync(code=1)
    assert report["outcome"] == "failed" and "closed for today" in report["error"]


def test_a_remote_that_was_set_back_gets_everything_again(network):
    laptop = network.first({DECK: questions(1)})
    laptop.grade("q0", "good")
    laptop.sync()
    git(network.remote, "update-ref", "HEAD", "HEAD~")
    assert laptop.sync()["sent"]["reviews"] == 1


def test_only_a_person_at_a_terminal_is_asked_for_a_password(network):
    laptop = network.first({DECK: questions(1), "learn.yaml": "auto_sync: true\n"})
    request = "printf 'protocol=https\\nhost=example.invalid\\nusername=ada\\n'"
    through(laptop, f'{request} | git credential fill >/dev/null && exec git upload-pack "$@"')
    with Terminal(laptop, "sync") as terminal:
        terminal.expect("Password").send("word\n").expect("Up to date")
    with Terminal(laptop, "study", GIT_ASKPASS="echo") as terminal:
        terminal.expect("Not synced").expect("q0")
    assert "terminal prompts disabled" in laptop.sync(code=1)["error"]


def test_a_silent_remote_is_given_up(network):
    laptop = network.first({})
    through(laptop, "exec sleep 600")
    with laptop.collection() as collection:
        report = syncing.sync(collection, Timeouts(0.1, 0.1))
    assert report.outcome == "offline" and "no answer within" in report.error


def test_no_hook_signer_or_monitor_runs(network):
    laptop, desk = network.pair({DECK: questions(1)})
    laptop.grade("q0", "good")
    desk.grade("q0", "good")
    trace = network.folder / "ran"
    for hook in ("pre-commit", "post-merge", "pre-push", "reference-transaction", "post-index-change"):
        program = script(desk.root / "hooks" / hook, f"echo $0 >> {trace}; exit 1")
    settings = {"core.hooksPath": "hooks", "commit.gpgSign": "true", "gpg.program": program, "core.fsmonitor": program}
    for key, value in (settings | {"merge.ff": "false", "push.gpgSign": "true"}).items():
        desk.git("config", key, value)
    assert meet(laptop, desk)["pushed"] and not trace.exists()


def test_the_users_identity_is_used_where_there_is_one(network):
    laptop = network.first({})
    laptop.git("config", "user.useConfigOnly", "true")
    laptop.deck(questions(1))
    laptop.sync()
    laptop.git("config", "user.name", "Bo")
    laptop.git("config", "user.email", "bo@example.invalid")
    laptop.deck(questions(2))
    laptop.sync()
    assert laptop.git("log", "-2", "--format=%ae") == "bo@example.invalid\nplainlearn@laptop.invalid\n"


@pytest.mark.parametrize(
    ("command", "code", "advice"),
    [
        (["checkout", "--detach"], 0, " switch BRANCH"),
        (["merge", "other"], 1, " merge --abort"),
        (["rebase", "other"], 1, " rebase --abort"),
        (["merge", "--squash", "other"], 1, "git add"),
    ],
)
def test_the_users_unfinished_work_with_git_is_left_alone(network, command, code, advice):
    laptop = network.first({})
    laptop.git("switch", "-c", "other")
    laptop.write("decks/p.png", b"\0one")
    laptop.commit()
    laptop.git("switch", "-")
    laptop.write("decks/p.png", b"\0two")
    laptop.commit()
    laptop.git(*command, code=code)
    laptop.deck(questions(1))
    before = laptop.git("status", "--porcelain=2", "--branch")
    assert advice in laptop.sync(code=1)["error"]
    assert laptop.git("status", "--porcelain=2", "--branch") == before


def test_a_stale_lock_of_gits_is_named(network):
    laptop = network.first({})
    laptop.deck(questions(1))
    lock = laptop.write(".git/index.lock", "")
    assert laptop.sync(code=1)["error"].startswith(f"{lock}: another git")


def test_a_merge_cut_short_among_the_files_is_made_again(network):
    names = [f"decks/{letter}.md" for letter in "abcd"]
    laptop, desk = network.pair({name: questions(3, name) for name in names})
    for name in [*names, "decks/e.md"]:
        laptop.write(name, questions(1, f"new {name}") + questions(3, name))
    laptop.sync()
    # As a full disk does, the filter stops git once it has replaced some files.
    desk.write(".git/info/attributes", "c.md filter=broken\n")
    for key, value in {"smudge": "false", "clean": "cat", "required": "true"}.items():
        desk.git("config", f"filter.broken.{key}", value)
    desk.sync(code=1)
    assert desk.read(names[0]) == laptop.read(names[0]) and not (desk.root / names[2]).exists()
    (desk.root / ".git/info/attributes").unlink()
    desk.write(names[1], laptop.read(names[1])[:30])
    desk.append(names[0], questions(1, "later"))
    assert meet(desk, laptop)["conflicts"] == []
    assert len(laptop.cards()) == 21 and snapshot(desk.root) == snapshot(laptop.root)


@pytest.mark.parametrize("step", ["write-tree", "update-ref", "merge", "push"])
def test_a_sync_that_is_killed_is_finished_by_the_next(network, step):
    laptop, desk = network.pair({DECK: questions(2)})
    for machine in (laptop, desk):
        machine.grade("q0", "good")
        machine.append(DECK, questions(1, machine.device))
    laptop.sync()
    killer = f'case " $* " in *" {step} "*) kill -9 $PPID; exit 1;; esac; exec {shutil.which("git")} "$@"'
    folder = script(network.folder / "bin/git", killer).parent
    assert desk.process("sync", env=os.environ | {"PATH": f"{folder}:{os.environ['PATH']}"}).code == -9
    assert meet(desk, laptop)["conflicts"] == [] and desk.git("status", "--porcelain") == ""
    assert [card["reps"] for card in laptop.cards()] == [2, 0, 0, 0]


def test_without_git(network, monkeypatch):
    laptop = network.first({DECK: questions(1)})
    monkeypatch.setenv("PATH", "")
    assert laptop("sync", code=1).err.startswith("git is not installed") and laptop.json()["unsynced"] is None
    with laptop.collection() as collection:
        assert not syncing.sync_setup(collection.workspace).git_installed


def test_status_runs_no_git_outside_a_repository(learn, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(script(tmp_path / "bin/git", f": > {tmp_path}/ran").parent))
    assert learn.json()["unsynced"] is None and not (tmp_path / "ran").exists()
