import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.driver import PROJECT, snapshot
from tools.reference import reference

BIN = Path(sys.executable).parent
OUTPUTS = {
    "today": "The forgetting curve",
    "study": "Reviewed 1 card.",
    "due": "10 for today",
    "check": "No problems",
    "stats": "Streak",
    "quiz": "Reviewed 1 card.",
    "sprint": "Sprint: 25 minutes",
}


def make(folder, *arguments, stdin="3\n3\n"):
    environment = {**os.environ, "PATH": f"{BIN}:{os.environ['PATH']}"}
    done = subprocess.run(
        ["make", "-C", folder, *arguments], input=stdin, capture_output=True, text=True, env=environment
    )
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def make_in_checkout(*arguments):
    """With this test run's environment standing in for the one that make would set up."""
    return make(PROJECT, f"VENV={BIN.parent}", f"--assume-old={BIN.parent}/.installed", *arguments)


@pytest.mark.parametrize("target", OUTPUTS)
def test_a_workspaces_targets(learn, target):
    learn("init", "--starter")
    assert OUTPUTS[target] in make(learn.root, target)
    assert f"make {target} " in make(learn.root)


@pytest.mark.parametrize("text", ["don't", 'a "b" $HOME $(shell touch x) `id`; c', "-ing"])
def test_make_lookup_takes_any_text(learn, text):
    learn("init")
    learn("words", "add", "--", text, "its meaning")
    assert "its meaning" in make(learn.root, "lookup", f"Q={text}")
    assert learn.events("query")[0]["text"] == text and not (learn.root / "x").exists()
    assert "its meaning" in make(learn.root, "lookup", stdin=f"{text}\n")


def test_the_checkouts_targets_work_on_a_copy_of_the_starter_decks():
    starter, workspace = snapshot(PROJECT / "decks"), Path.home() / ".english-learner"
    first = make_in_checkout("study")
    assert f"Workspace: {workspace}" in first and "Reviewed 1 card." in first
    assert snapshot(workspace / "decks") == starter == snapshot(PROJECT / "decks")
    (workspace / "decks/git.md").unlink()
    assert "9 for today" in make_in_checkout("due")
    assert not (workspace / "decks/git.md").exists() and not (PROJECT / "history").exists()
    assert "make test" in make_in_checkout("help")


def test_the_command_reference_is_current():
    assert (PROJECT / "docs/reference/commands.md").read_text() == reference(), "run `make docs`"


def test_make_sync_and_cron_call_their_commands(learn, tmp_path, monkeypatch):
    """The crontab is a stand-in that keeps what it is given."""
    learn("init")
    (tmp_path / "crontab").write_text(
        f'#!/bin/sh\nif [ "$1" = -l ]; then cat {tmp_path}/table; else cat "$1" > {tmp_path}/table; fi\n'
    )
    (tmp_path / "crontab").chmod(0o755)
    (tmp_path / "table").touch()
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    make(learn.root, "cron")
    assert "tick" in (tmp_path / "table").read_text()
    subprocess.run(["git", "init", "-q", "--bare", tmp_path / "remote"], check=True)
    make(learn.root, "sync", f"ARGS=--remote {tmp_path}/remote")
    assert subprocess.run(["git", "-C", tmp_path / "remote", "rev-list", "--all"], capture_output=True).stdout


def test_make_watch_runs_the_watcher(learn):
    learn("init")
    assert "watch" in make(learn.root, "watch", "ARGS=--service")


def test_make_practice(learn, dictionaries):
    learn("init")
    learn("setup", "--name", "Ann", "--yes")
    assert "Exercise 1" in make(learn.root, "practice", "ARGS=mix", stdin="stop\n")
